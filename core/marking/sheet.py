"""The table of a hand-made trace, without the titles and sentences around it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from core.basics.numbers import is_number
from core.basics.problems import InputError, Notice
from core.marking.cells import is_readable
from core.marking.headings import ANSWERS, BOOKKEEPING, UNMARKED, WEIGHTS, Meaning, meanings
from core.reading.grid import HEAD_ROWS, Grid, trimmed
from core.reading.headings import bare
from core.reading.table import ragged

_WORD = re.compile(r"[^\W\d]{3}|[^\W\d] ?=")
_SUMMARY = re.compile(r"\b(start|init\w*|inici\w*|final\w*|result\w*|total|solu[ct]ion|end|fin)\b")


class Sheet(NamedTuple):
    headings: list[str]
    rows: list[list[str]]
    """Each is as long as the headings."""
    lines: list[int]
    notices: tuple[Notice, ...] = ()
    asides: tuple[tuple[int, list[str]], ...] = ()
    """Lines with numbers that are no steps."""

    def name(self, column: int) -> str:
        return self.headings[column] or str(column + 1)

    def filled(self, column: int) -> list[str]:
        """The first cells of a column that are not blank."""
        return [cell for row in self.rows[:HEAD_ROWS] if (cell := row[column].strip())]


def find_sheets(grids: Iterable[Grid], size: int) -> Iterator[Sheet | InputError]:
    """Each grid's table, or why it has none."""
    for grid in grids:
        try:
            yield _find_sheet(grid, size)
        except InputError as error:
            yield error


def _find_sheet(grid: Grid, size: int) -> Sheet:
    grid = _steps_in_rows(grid)
    start = max(range(min(len(grid.rows), HEAD_ROWS)), key=lambda i: _merit(grid.rows[i]), default=None)
    if start is None or not _merit(grid.rows[start])[0]:
        raise InputError("no_answer_columns")
    top, bottom = _header_rows(grid, start)
    pairs = zip_longest(grid.rows[top], grid.rows[bottom], fillvalue="")
    headings = [" ".join((lower.strip() or upper).split()) for upper, lower in pairs]
    likely = [meanings(heading)[0] for heading in headings]
    sheet, skipped, elsewhere = Sheet(headings, [], []), [], False
    for line, row in zip(grid.lines[bottom + 1 :], grid.rows[bottom + 1 :], strict=True):
        wordy = not (row[0].isdecimal() and row[0].isascii()) and not is_number(next(filter(str.strip, row)))
        if wordy and _is_header(row):
            # Another table, such as a last check of every row, lasts until the trace's own headings return.
            elsewhere = all(_kinds(row) != _kinds(grid.rows[own]) for own in (top, bottom))
        elif elsewhere or (wordy and _is_remark(row, likely, size)):
            skipped += [(line, row)] if any(map(is_number, row)) else []
        else:
            beyond = trimmed(row[len(headings) :])
            if beyond and is_number(beyond[0]):
                raise ragged(row, len(headings), grid.delimiter).at(line=line)
            # A typed row has no commas for the blanks at its end.
            sheet.rows.append(row[: len(headings)] + [""] * (len(headings) - len(row)))
            sheet.lines.append(line)
    return sheet._replace(notices=grid.notices, asides=tuple(skipped))


def _merit(row: Sequence[str]) -> tuple[int, int]:
    """How many headings plainly name an answer, and how many are known at all."""
    known = {each for cell in row if not is_number(cell) and (each := meanings(cell)) != (UNMARKED,)}
    return sum(each[0].kind in ANSWERS and UNMARKED not in each for each in known), len(known)


def _is_header(row: list[str]) -> bool:
    answers, known = _merit(row)
    return answers > 0 and known > 1 and 2 * known > sum(map(bool, row)) and sum(map(is_number, row)) < 2


def _kinds(row: list[str]) -> list[Meaning]:
    return [meanings(cell)[0] for cell in trimmed(row)][1:]


def _steps_in_rows(grid: Grid) -> Grid:
    """Some give each step a column, with the headings down the side."""
    head = grid.rows[:HEAD_ROWS]
    if not head or is_number(head[-1][0]):
        return grid
    side = [row for row in head if meanings(row[0]) != (UNMARKED,) and sum(map(is_number, row)) > 1]
    if len(head) == HEAD_ROWS or _merit([row[0] for row in side]) <= max((1, 1), *map(_merit, head)):
        return grid
    width = max(map(len, side))
    return grid._replace(rows=[row + [""] * (width - len(row)) for row in side]).transposed()


def _header_rows(grid: Grid, start: int) -> tuple[int, int]:
    """Headings may take two rows, with the names of groups in the upper."""

    def has_headings(index: int) -> bool:
        beside = 0 <= index < len(grid.rows) and abs(grid.lines[index] - grid.lines[start]) == 1
        return beside and _merit(grid.rows[index])[1] > 1 and sum(map(is_number, grid.rows[index])) < 2

    return (start, start + 1) if has_headings(start + 1) else (start - has_headings(start - 1), start)


def _is_remark(row: list[str], likely: list[Meaning], size: int) -> bool:
    """A sentence, a subheading, or a line that only gives the first or the last weights."""
    if not any(re.search(r"[^\W\d]", cell) for cell in row):
        # Such as a drawing below a Markdown table.
        return len(row) == 1 < len(likely) and likely[0] == UNMARKED
    marked = [column for column, meaning in enumerate(likely) if meaning.kind not in ("", *BOOKKEEPING)]
    read = {
        column
        for column in marked
        if column < len(row) and row[column].strip()
        if is_readable(likely[column].kind, row[column], size if _is_vector(likely[column], row[column]) else 0)
    }  # fmt: skip
    first = next(column for column, cell in enumerate(row) if cell.strip())
    if first in read or not _WORD.search(row[first]):
        return not read and not any(map(is_number, row))
    working = {column for column in marked if likely[column].kind not in WEIGHTS} or set(marked)
    enough = len(read) >= max(2, len(marked) / 2) if first in marked else 2 * len(working & read) >= len(working)
    return not enough or bool(_SUMMARY.search(bare(row[first])))


def _is_vector(meaning: Meaning, cell: str) -> bool:
    return meaning.kind in ("x", "w") and meaning.number is None and not is_number(cell)
