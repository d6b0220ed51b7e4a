"""Layouts that are no plain table: a line of counts on top, vectors in cells, examples in columns, tables abreast."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from core.numbers import is_number, split_vector
from core.problems import InputError, Notice
from core.reading.classes import class_names, is_two_valued
from core.reading.columns import is_value
from core.reading.grid import HEAD_ROWS, Grid, trimmed
from core.reading.headings import bare, follows, is_label, is_output

_VECTOR = re.compile(r"[(\[].*\d[,; ].*[)\]]")
_COUNT = re.compile(r"\s*[0-9]{1,7}\s*")
# The mark of a class on a heading, as in x_A, "A x", xB and pandas' x.1.
_CLASS_MARKS = (
    r"^(class|clase)? ?[a-z0-9+-][ _.]",
    r"[ _.(]+(class|clase)? ?([a-z0-9+-]|pos|neg)\)?$",
    r"(?<=[xy\d])[ab]$",
)


def reshape(grid: Grid) -> Grid:
    return _spread_vectors(_examples_in_rows(_without_counts(grid))) if grid.rows else grid


def _without_counts(grid: Grid) -> Grid:
    """Many exercise files start with how many rows and features follow, on a line or two."""
    width = len(trimmed(grid.rows[-1]))
    for lines in (1, 2):
        top, rows = [trimmed(row) for row in grid.rows[:lines]], len(grid.rows) - lines
        counts = [int(cell) for row in top for cell in takewhile(_COUNT.fullmatch, row)]
        if rows < 2 or rows not in counts[:2] or not all(_COUNT.fullmatch(row[0]) for row in top):
            continue
        sizes = counts[1:2] if counts[0] == rows else counts[:1]
        classes = {row[width - 1].strip() for row in grid.rows[lines:] if len(row) >= width}
        no_example = all(len(row) != width or (len(classes) == 2 and row[-1].strip() not in classes) for row in top)
        if no_example and set(sizes) <= {width - 1, width} and len(trimmed(grid.rows[lines])) == width:
            notices = (*grid.notices, Notice("counts_line", {"lines": grid.lines[:lines]}))
            return grid._replace(rows=grid.rows[lines:], lines=grid.lines[lines:], notices=notices)
    return grid


def _examples_in_rows(grid: Grid) -> Grid:
    """A table is turned if the headings down its side name a label, and that row holds two classes."""
    if len(grid.rows) > 4 * HEAD_ROWS:
        return grid
    width = Counter(len(trimmed(row)) for row in reversed(grid.rows)).most_common(1)[0][0]
    kept = [i for i, row in enumerate(grid.rows) if len(trimmed(row)) == width]
    rows = [grid.rows[i][:width] for i in kept]
    side = [next(filter(str.strip, row[:2]), "") for row in rows]
    if len(rows) < 2 or width < 3 or kept != list(range(kept[0], len(grid.rows))) or len(set(side)) < len(side):
        return grid
    if any(map(is_number, side[1:])):
        return grid
    headed = [
        index
        for index, name in enumerate(side)
        if is_output(name) or (bare(name) in ("t", "d") and not follows(side[index - 1], name))
    ]
    start = rows[-1].index(side[-1]) + 1
    # A header on top has no values beside its first heading.
    labelled = any(is_two_valued(rows[i][start:]) and (i > 0 or is_value(rows[0][-1])) for i in headed)
    if not labelled or (is_label(rows[0][-1]) and rows[0][-1] not in rows[0][:-1]):
        return grid
    return grid._replace(rows=rows, lines=[grid.lines[i] for i in kept]).transposed()


def may_be_transposed(columns: Sequence[Sequence[str]]) -> bool:
    """Whether the last row of a table with no header looks more like labels than its last column does."""
    columns = columns[1:] if columns and not any(map(is_value, columns[0])) else columns
    if not columns or not 2 <= len(columns[-1]) < len(columns):
        return False
    *features, labels = (list(row) for row in zip(*columns, strict=True))
    classes = set(class_names(labels, most=3))
    if len(classes) != 2 or any(is_number(name) and name.strip("+-−.0") not in ("", "1") for name in classes):
        return False
    every_case = len(set(zip(*features, strict=True))) == 2 ** len(features) == len(labels)
    if every_case and all(map(is_two_valued, features)):
        return True
    return len(class_names(columns[-1], most=3)) == 3 or (len(labels) > 4 and not any(map(is_two_valued, features)))


def stand_abreast(header: Sequence[str], above: Sequence[str] = ()) -> bool:
    """Whether the headings are those of two tables side by side, as in x, y, x, y."""
    names = [bare(name) for name in header if name.strip()]
    for spelt in (names, *([re.sub(mark, "", name) for name in names] for mark in _CLASS_MARKS)):
        half = len(spelt) // 2
        if len(set(spelt)) == half > 1 and spelt[:half] == spelt[half:]:
            return True
    titles = [bare(name) for name in (above if any(above) else header) if name.strip()]
    return len(titles) == 2 and all(re.fullmatch(r"(class|clase|group|grupo) ?\S+", title) for title in titles)


def _spread_vectors(grid: Grid) -> Grid:
    """A cell such as (0, 1) becomes a column for each of its numbers."""
    last = grid.rows[:HEAD_ROWS][-1]
    sizes = {}
    for at, cell in enumerate(last):
        if _VECTOR.fullmatch(cell.strip()) and all(map(is_value, parts := split_vector(cell))):
            sizes[at] = len(parts)
    if not sizes:
        return grid
    if len(sizes) == len(last) > 1:
        raise InputError("side_by_side")

    def spread(at: int, cell: str) -> list[str]:
        if at not in sizes:
            return [cell]
        return split_vector(cell) if "(" in cell or "[" in cell else [f"{cell}{i + 1}" for i in range(sizes[at])]

    return grid._replace(rows=[[part for each in enumerate(row) for part in spread(*each)] for row in grid.rows])
