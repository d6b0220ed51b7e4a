"""Layouts that are no plain table: a line of counts on top, vectors in cells, examples in columns, tables abreast."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from core.basics.numbers import is_number, split_vector
from core.basics.problems import InputError, Notice
from core.reading.classes import class_names, is_two_valued
from core.reading.columns import is_value
from core.reading.grid import HEAD_ROWS, Grid, collect, trimmed
from core.reading.headings import bare, follows, is_label, is_output

_VECTOR = re.compile(r"[(\[].*\d[,; ].*[)\]]")
_COUNT = re.compile(r"\s*[0-9]{1,7}\s*")


def reshape(grid: Grid) -> Grid:
    return _spread_vectors(_examples_in_rows(_without_counts(_without_side_notes(grid)))) if grid.rows else grid


def _without_side_notes(grid: Grid) -> Grid:
    """Past the label and an empty column, a sheet often has η, the weights and the like, in cells here and there."""
    head = grid.rows[:HEAD_ROWS]
    for row in head:
        for gap in range(2, len(row) - 1):
            ends_the_data = not row[gap].strip() and (is_label(row[gap - 1]) or row[gap - 1] in ("t", "d"))
            if ends_the_data and not any("".join(each[gap : gap + 1]).strip() for each in head):
                ragged = any(any(each[:gap]) and not any(each[gap:]) for each in head[head.index(row) :])
                if ragged and not stand_abreast(row):
                    cut = collect(zip(grid.lines, (each[:gap] for each in grid.rows), strict=True))
                    notices = (*grid.notices, Notice("side_notes", {"column": row[gap - 1]}))
                    return grid._replace(rows=cut.rows, lines=cut.lines, notices=notices)
    return grid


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
        # Some add the number of outputs, and so make a line as long as an example.
        gate = all(cell.strip() in ("0", "1", "-1") for row in grid.rows[lines:HEAD_ROWS] for cell in row[:width])
        no_example = all(
            len(row) != width or (gate and width > 2) or (len(classes) == 2 and row[-1].strip() not in classes)
            for row in top
        )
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


def may_be_transposed(columns: Sequence[Sequence[str]], header: Sequence[str] | None) -> bool:
    """Whether the last row looks more like labels than the last column does."""
    named = bool(columns) and not any(map(is_value, columns[0]))
    if header and (not named or any(map(is_output, header))):
        return False
    columns = columns[named:]
    if not columns or not 2 <= len(columns[-1]) < len(columns):
        return False
    *features, labels = (list(row) for row in zip(*columns, strict=True))
    classes = set(class_names(labels, most=3))
    if len(classes) != 2 or any(is_number(name) and name.strip("+-−.0") not in ("", "1") for name in classes):
        return False
    every_case = len(set(zip(*features, strict=True))) == 2 ** len(features) == len(labels)
    if every_case and all(map(is_two_valued, features)):
        return True
    stands_out = not header and len(labels) > (3 if named else 4) and not any(map(is_two_valued, features))
    return stands_out or len(class_names(columns[-1], most=3)) == 3


def stand_abreast(header: Sequence[str], above: Sequence[str] = ()) -> bool:
    """Whether the headings are those of two tables side by side, as in x, y, x, y."""
    names = [bare(name) for name in header if name.strip()]
    half = len(names) // 2
    if half > 1 and len(names) == 2 * half:
        left, right = _without_their_mark(names[:half]), _without_their_mark(names[half:])
        if left == right and len(set(left)) == half:
            return True
    titles = [bare(name) for name in (above if any(above) else header) if name.strip()]
    return len(titles) == 2 and all(re.fullmatch(r"(class|clase|group|grupo) ?\S+", title) for title in titles)


def _without_their_mark(names: list[str]) -> list[tuple[str, ...]]:
    """Headings less what they all have, such as the A of x_A and y_A, or the .1 that pandas adds."""
    words = [re.findall(r"[^\W\d_]+|\d+", re.sub(r"^([xy])([ab])$", r"\1 \2", name)) for name in names]
    marks = set(words[0]).intersection(*words)
    return [tuple(word for word in each if word not in marks) for each in words]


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
