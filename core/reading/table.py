"""A grid as named columns, without the titles, comments and empty columns around them."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from core.basics.limits import MAX_ROWS
from core.basics.problems import InputError, Notice, Problem
from core.reading.columns import fold
from core.reading.grid import HEAD_ROWS, Grid, trimmed
from core.reading.header import find_head, is_comment
from core.reading.shapes import may_be_transposed, reshape, stand_abreast

_TOTAL = re.compile(r"(totale?s?|suma?|mean|average|media|promedio):?", re.IGNORECASE)


class Table(NamedTuple):
    names: list[str] | None
    """None where the file has no header."""
    columns: list[Sequence[str]]
    lines: Sequence[int]
    delimiter: str = ""
    decimal: str | None = None
    notices: tuple[Notice, ...] = ()
    doubt: Problem | None = None
    """Why this may not be one table of examples. It is refused unless the user names its label."""

    def heading(self, column: int) -> str:
        return self.names[column] if self.names else ""

    def name(self, column: int) -> str:
        """A column's heading, or else its number."""
        return self.heading(column) or str(column + 1)

    def find(self, wanted: str) -> int:
        """The column with this heading, with or without its unit, or else with this number."""
        headings = [fold(name) for name in self.names or ()]
        for spelt in (headings, list(map(without_unit, headings))):
            if spelt.count(fold(wanted)) > 1:
                raise InputError("repeated_column", value=wanted)
            if fold(wanted) in spelt:
                return spelt.index(fold(wanted))
        if re.fullmatch(r"[0-9]{1,4}", wanted.strip()) and 1 <= int(wanted) <= len(self.columns):
            return int(wanted) - 1
        raise InputError("no_such_column", value=wanted, choices=list(map(self.name, range(len(self.columns)))))


def without_unit(heading: str) -> str:
    return re.sub(r" ?[(\[].*", "", heading)


def find_table(grid: Grid) -> Table:
    """The table of data in a grid, with or without a header."""
    grid = reshape(grid)
    head = find_head(grid.rows[:HEAD_ROWS])
    rows, lines = grid.rows[head.start :], grid.lines[head.start :]
    skipped = [grid.lines[i] for i in range(head.start) if i != head.header]
    asides = {i for i, row in enumerate(rows) if row[0][:1] == "#" and is_comment(row)}
    if rows and _ends_in_a_total(rows):
        asides.add(len(rows) - 1)
    if asides:
        skipped += [lines[i] for i in sorted(asides)]
        kept = [i for i in range(len(rows)) if i not in asides]
        rows, lines = [rows[i] for i in kept], [lines[i] for i in kept]
    abreast = head.names is not None and stand_abreast(head.names, grid.rows[head.header - 1] if head.header else ())
    try:
        table = _cut(grid._replace(rows=rows, lines=lines), head.names, head.width)
    except InputError as error:
        raise InputError("side_by_side") if abreast else error from None
    turned = may_be_transposed(table.columns, table.names)
    notices = [Notice("lines_skipped", {"lines": skipped})] if skipped else []
    notices += [Notice("numbered_header", {"line": grid.lines[0]})] if head.numbered else []
    doubt: Problem | None = "side_by_side" if abreast else "maybe_transposed" if turned else None
    return table._replace(notices=(*table.notices, *notices), doubt=doubt)


def _cut(grid: Grid, header: list[str] | None, width: int) -> Table:
    """The rows of a grid, which must all be as wide as `header` or else `width`."""
    rows, lines = grid.rows, grid.lines
    if not rows:
        raise InputError("no_rows")
    if len(rows) > MAX_ROWS:
        raise InputError("too_many_rows", most=MAX_ROWS)
    if header is not None:
        # R's write.table gives the row names no heading at all.
        header = ["", *header] if len(header) == width - 1 and _counts_rows(rows, grid.delimiter) else header
        if len(trimmed(header)) > max(map(len, rows)) or len(header) < width:
            raise ragged(rows[0], len(trimmed(header)), grid.delimiter).at(line=lines[0])
        width = max(width, len(trimmed(header)))
    if set(map(len, rows)) != {width}:
        for row, line in zip(rows, lines, strict=True):
            if not len(trimmed(row)) <= width <= len(row):
                raise ragged(row, width, grid.delimiter).at(line=line)
    names = [" ".join(unicodedata.normalize("NFC", name).split()) for name in header or [""] * width]
    columns = list(zip(*rows, strict=False))[:width]
    used = [i for i, column in enumerate(columns) if names[i] or any(map(str.strip, column))]
    names_used = None if header is None else [names[i] for i in used]
    return Table(names_used, [columns[i] for i in used], lines, grid.delimiter, grid.decimal, grid.notices)


def ragged(row: list[str], width: int, delimiter: str) -> InputError:
    """A decimal comma cuts a number into two whole ones."""
    found = len(trimmed(row))
    cut_in_two = delimiter == "," and found > width and re.search(r"(^|,)\s*[-+−]?\d+,\d+\s*(,|$)", ",".join(row))
    return InputError("decimal_comma" if cut_in_two else "ragged_row", expected=width, found=found)


def _ends_in_a_total(rows: list[list[str]]) -> bool:
    """A word that other rows hold too is a class, not a total."""
    word = next(filter(str.strip, rows[-1]))
    return bool(_TOTAL.fullmatch(word.strip())) and not any(word in row for row in rows[:-1])


def _counts_rows(rows: list[list[str]], delimiter: str) -> bool:
    """Between commas, a first cell too many is more often half of a decimal."""
    names = [row[0].strip() for row in rows]
    if delimiter == ",":
        return len(rows) > 3 and names == [str(i + 1) for i in range(len(rows))]
    return all(map(str.isdecimal, names)) and len(set(names)) == len(names)
