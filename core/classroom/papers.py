"""An upload, opened: its tables, and what is written above them."""

import re
from typing import NamedTuple

from core.basics.files import about
from core.basics.numbers import is_number
from core.basics.problems import InputError
from core.classroom.origins import TABLES, Origin
from core.classroom.uploads import Upload
from core.reading.grid import HEAD_ROWS, Grid
from core.reading.source import parse_grids

_FOR_THE_EYE = frozenset({"pdf", "jpg", "jpeg", "png", "heic", "webp", "tif", "tiff", "doc", "docx", "odt", "pages"})
_HEAD_LINES = 4
_NAME = re.compile(r"(?i)\W*(?:name|student|nombre(?: y apellidos)?|alumn[oa]|estudiante)\s*:[\s\\_]*([^(\\_]*).*")
# A number or two in a receipt or a note do not make it a trace.
_FEWEST_NUMBERS = 8


class Paper(NamedTuple):
    upload: Upload
    origin: Origin
    grids: list[Grid]
    error: InputError | None = None

    @property
    def head(self) -> list[str]:
        return [" ".join(row) for grid in self.grids for row in grid.rows[:_HEAD_LINES]]

    @property
    def typed_name(self) -> str:
        return next((name for line in self.head if (found := _NAME.fullmatch(line)) and (name := found[1].strip())), "")

    @property
    def may_be_work(self) -> bool:
        """A table of numbers, or something that only a person can read, such as a scan."""
        if self.upload.suffix == "toml":
            return False
        if self.error or self.upload.suffix in TABLES:
            return True
        cells = (cell for grid in self.grids for row in grid.rows[:HEAD_ROWS] for cell in row)
        return sum(map(is_number, cells)) >= _FEWEST_NUMBERS


def open_paper(upload: Upload, origin: Origin) -> Paper:
    try:
        with about(upload.name):
            if upload.suffix in _FOR_THE_EYE:
                raise InputError("for_the_eye")
            return Paper(upload, origin, list(parse_grids(upload.read())))
    except InputError as error:
        return Paper(upload, origin, [], error)
