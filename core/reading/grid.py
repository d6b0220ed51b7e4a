"""Rows of text cells: what every kind of file is read into."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.basics.limits import MAX_COLUMNS, MAX_ROWS
from core.basics.problems import InputError, Notice

HEAD_ROWS = 60
"""How far down the layout of a file is looked for."""

# Nothing, or the ruling or fence of a Markdown table.
_BLANK = re.compile(r"\s*|(?=.*([-=]{3}|-:|:-))[-=:+|\s]*|```\w*")


type Rows = Iterator[tuple[int, list[str]]]
"""What a reader gives: each row after the number of its line."""


class Grid(NamedTuple):
    rows: list[list[str]]
    """No row is blank."""
    lines: list[int]
    """The line of the file on which each row starts."""
    delimiter: str = ""
    decimal: str | None = None
    """The decimal mark, where the format fixes it."""
    notices: tuple[Notice, ...] = ()

    def transposed(self) -> Grid:
        """The rows must be of one length. A new row has no line of its own, so it gets its old column's number."""
        rows = [list(column) for column in zip(*self.rows, strict=True)]
        turned = collect(enumerate(rows, 1))
        return self._replace(rows=turned.rows, lines=turned.lines, notices=(*self.notices, Notice("transposed", {})))


def collect(numbered_rows: Iterable[tuple[int, list[str]]]) -> Grid:
    """The rows that hold something, up to the limits."""
    grid = Grid([], [])
    for line, row in numbered_rows:
        if not (row and row[-1][-1:].isdigit()) and _BLANK.fullmatch("".join(row)):
            continue
        if len(row) > MAX_COLUMNS:
            raise InputError("too_many_columns", most=MAX_COLUMNS)
        if len(grid.rows) >= MAX_ROWS + HEAD_ROWS:
            raise InputError("too_many_rows", most=MAX_ROWS)
        grid.rows.append(row)
        grid.lines.append(line)
    return grid


def trimmed(row: list[str]) -> list[str]:
    return row[: max((i + 1 for i, cell in enumerate(row) if cell.strip()), default=0)]
