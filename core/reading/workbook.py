"""The sheets of an xlsx, xls or ods workbook as grids."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from core.basics.limits import MAX_CELLS, MAX_UNPACKED_BYTES
from core.basics.numbers import AMBIGUOUS
from core.basics.problems import InputError, Notice
from core.reading.grid import Grid, collect

# The address of a cell that holds something, and not just a format.
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]+)(\d+)["'][^>]*(?<!/)>(?!</)""")
_LOCKS = ("EncryptedPackage".encode("utf-16-le"), b"encryption-data")


def read_sheets(content: bytes, wanted: str | None) -> Iterator[Grid]:
    """The named sheet, or else each that the user sees. At least one."""
    with _library_errors(content):
        _refuse_if_huge(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    shown = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    names = shown if wanted is None else [s.name for s in sheets if s.name.casefold() == wanted.casefold()]
    if not names:
        raise InputError("no_rows") if wanted is None else InputError("no_such_sheet", value=wanted, choices=shown)
    for name in names:
        with _library_errors(content):
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            columns = [_texts(column) for column in zip(*sheet.to_python(), strict=True)]
        first_line = sheet.start[0] + 1 if sheet.start else 1
        grid = collect(enumerate(map(list, zip(*columns, strict=True)), first_line))
        yield grid._replace(notices=(Notice("sheet_chosen", {"sheet": name, "choices": names}),) if names[1:] else ())


@contextmanager
def _library_errors(content: bytes) -> Iterator[None]:
    """On a damaged file zipfile raises errors of many kinds, and calamine may panic, which is no `Exception`."""
    try:
        yield
    except InputError, KeyboardInterrupt:
        raise
    except BaseException as error:
        locked = "password" in str(error).lower() or any(lock in content for lock in _LOCKS)
        raise InputError("locked_workbook" if locked else "bad_workbook") from None


def _refuse_if_huge(content: bytes) -> None:
    """The library lays a sheet out whole, so one value in a far corner would take all the memory."""
    if not content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError("workbook_too_big", cells=MAX_CELLS)
        for name in archive.namelist():
            if "sheets/" in name and _span(archive.read(name)) > MAX_CELLS:
                raise InputError("workbook_too_big", cells=MAX_CELLS)


def _span(sheet: bytes) -> int:
    """The cells from A1 to the last row and column with a value. The size that a sheet declares counts formats too."""
    letters, rows = set(), {b"0"}
    for cell in _FILLED_CELL.finditer(sheet):
        letters.add(cell[1])
        rows.add(cell[2])
    last = max(letters, key=lambda each: (len(each), each), default=b"")
    return max(map(int, rows)) * sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))


def _texts(column: Sequence[object]) -> list[str]:
    """The cells as the user sees them. Where a formula should give 0, it leaves a trace far below its neighbours."""
    largest = max((abs(cell) for cell in column if isinstance(cell, float)), default=0)
    noise = min(1e-9, 1e-13 * largest)
    return [str(cell) if not isinstance(cell, float) else "0" if abs(cell) < noise else _text(cell) for cell in column]


def _text(cell: float) -> str:
    # A formula's 0.30000000000000004 is the 0.3 that the sheet shows; a number that is really long stays whole.
    text, rounded = f"{cell:.15g}", f"{cell:.12g}"
    if text != rounded:
        typed = float(f"{cell:.14g}") == cell
        text = rounded if not typed and rounded == f"{cell:.6g}" else repr(cell)
    # Unlike a cell of text, a real number's point cannot be between thousands.
    return f"{text}0" if AMBIGUOUS.fullmatch(text) else text
