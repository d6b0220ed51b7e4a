"""Which reader a file or a pasted text needs. Those that are slow to import wait for their first use."""

import re
from collections.abc import Iterator
from pathlib import Path

from core.basics.files import decode, read_bytes
from core.basics.numbers import is_number
from core.basics.problems import InputError
from core.reading.delimited import read_delimited
from core.reading.grid import HEAD_ROWS, Grid
from core.reading.notations import read_notation
lazy from core.reading.literals import read_literals
lazy from core.reading.workbook import read_sheets

_WORKBOOK_STARTS = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|table|body|div|meta)\b", re.IGNORECASE)
# A line that opens a list, or gives one a name.
_CODE = re.compile(
    r"^[ \t]*(([\w.]*(array|tensor)\()?[\[{]|\( ?[(\[]|[\w, :>]+(= *[\w.]*\(?\s*[\[{]|= *\(\s*\(|<- ?c\())",
    re.MULTILINE,
)
_HEAD_CHARACTERS = 20_000


def is_workbook(content: bytes) -> bool:
    return content.startswith(_WORKBOOK_STARTS)


def table_sheet(content: bytes, sheet: str | None = None) -> Grid:
    """Of a workbook, the first sheet that holds a table of numbers."""
    passed_over = []
    for grid in parse_grids(content, sheet):
        if sum(sum(map(is_number, row)) > 1 for row in grid.rows[:HEAD_ROWS]) > 1:
            return grid
        passed_over.append(grid)
    return max(passed_over, key=lambda grid: (sum(any(map(is_number, row)) for row in grid.rows), bool(grid.rows)))


def read_grids(path: Path, sheet: str | None = None) -> Iterator[Grid]:
    return parse_grids(read_bytes(path), sheet)


def parse_grids(content: bytes, sheet: str | None = None) -> Iterator[Grid]:
    """A text file's one grid, or else the named sheet, or else each sheet that is not hidden."""
    if not is_workbook(content):
        yield parse_grid(decode(content))
        return
    for grid in read_sheets(content, sheet):
        yield _split_again(grid) if all(len(list(filter(None, row))) == 1 for row in grid.rows) else grid


def parse_grid(text: str) -> Grid:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    head = text[:_HEAD_CHARACTERS]
    if _MARKUP.match(head):
        raise InputError("markup")
    if grid := read_notation(text, head):
        return grid
    if _CODE.search(head) and (grid := read_literals(text, head)):
        return grid
    return read_delimited(text)


def _split_again(grid: Grid) -> Grid:
    """Text that was opened or pasted with the wrong delimiter has each whole line in one cell."""
    lines = [""] * max(grid.lines, default=0)
    for line, row in zip(grid.lines, grid.rows, strict=True):
        lines[line - 1] = "".join(row).replace("\n", " ")
    # Lone numbers and names are a real column.
    if not any(len(re.findall(r"[\d.]+", line)) > 1 and not is_number(line) for line in lines):
        return grid
    return parse_grid("\n".join(lines))._replace(notices=grid.notices)
