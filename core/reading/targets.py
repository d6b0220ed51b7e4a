"""Columns that hold a target, as their headings or their values show. Beside the label, they are no features."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from core.reading import headings
from core.reading.classes import has_few_classes, is_two_valued
from core.reading.table import Table

# With fewer rows, one 0/1 column may well be the opposite of another by chance.
_MANY_ROWS = 8


class Rivals(NamedTuple):
    """Columns that are, or may be, other targets, and so no features."""

    columns: list[int]
    certain: bool


def is_headed_as_output(table: Table, column: int) -> bool:
    heading, before = headings.bare(table.heading(column)), headings.bare(table.heading(column - 1)) if column else ""
    # Beside an x, y is the other coordinate.
    if heading.startswith("y") and before == "x" + heading[1:]:
        return False
    # The books' t and d, but for a time, or the d of a, b, c, d.
    if heading in ("t", "d"):
        return not headings.follows(before, heading) and is_two_valued(table.columns[column])
    return headings.is_output(heading) or (column in (0, len(table.columns) - 1) and headings.is_outcome(heading))


def is_numbered_input(table: Table, column: int) -> bool:
    return bool(re.fullmatch(r"(x|in|input|entrada|feature|f)[ _]?\d+", headings.bare(table.heading(column))))


def rivals(table: Table, label: int) -> Rivals:
    if table.names is None:
        return Rivals([], certain=True)
    name = table.heading(label)
    outputs = [
        column
        for column in range(len(table.columns))
        if column != label and is_headed_as_output(table, column)
        # Beside a plain y, a gate is a feature made from the others.
        if not (headings.is_label(name) and headings.is_gate(table.heading(column)))
        # Beside a class, y1 and y2 are features too.
        if not (headings.is_label(name) and len(name) > 1 and re.fullmatch(r"y_?\d+", table.heading(column)))
        if is_two_valued(table.columns[column]) or _restates(table.columns[column], table.columns[label])
    ]  # fmt: skip
    named_as_the_label = is_headed_as_output(table, label)
    if named_as_the_label and not outputs:
        return Rivals([], certain=True)
    unnamed = [
        column
        for column in _after_every_case(table) or _numbered_alike(table, label) or _one_hot(table, label)
        if column not in (label, *outputs)
    ]
    return Rivals(sorted(outputs + unnamed), certain=not unnamed and (named_as_the_label or not outputs))


def _restates(cells: Sequence[str], labels: Sequence[str]) -> bool:
    """The same classes under other names."""
    return has_few_classes(cells) and len(set(zip(cells, labels, strict=True))) == len(set(cells)) == len(set(labels))


def _after_every_case(table: Table) -> list[int]:
    """In a truth table, inputs such as p and q take every combination once, and the rest are functions of them."""
    start = int(not is_two_valued(table.columns[0]))
    end = start + 1
    while end < len(table.columns) and headings.follows(table.heading(end - 1), table.heading(end)):
        end += 1
    inputs = table.columns[start:end]
    if len(inputs) < 2 or not len(table.lines) == 2 ** len(inputs) == len(set(zip(*inputs, strict=True))):
        return []
    rest = list(range(end, len(table.columns)))
    # x1·x2 is the feature that is added to solve XOR, unless it is the AND beside an OR written x1 + x2.
    if rest and "+" not in table.heading(rest[-1]):
        rest = [column for column in rest if not _is_product(table, column, range(start, end))]
    return rest if all(map(is_two_valued, (*inputs, *(table.columns[column] for column in rest)))) else []


def _is_product(table: Table, column: int, inputs: range) -> bool:
    names = "|".join(re.escape(headings.bare(table.heading(each))) for each in inputs)
    return bool(re.fullmatch(rf"({names})( ?[*·×_]? ?({names})|\^?2)+", headings.bare(table.heading(column))))


def _numbered_alike(table: Table, label: int) -> list[int]:
    """t1 and t2, after features that are named otherwise."""
    places = [headings.place_in_series(name) for name in table.names or ()]
    own = places[label]
    if own is None or own[0].endswith("?") or is_numbered_input(table, label):
        return []
    alike = [column for column, place in enumerate(places) if place and place[0] == own[0]]
    return alike if alike[0] > 0 and all(is_two_valued(table.columns[column]) for column in alike) else []


def _one_hot(table: Table, label: int) -> list[int]:
    """A column for each class, with a single 1 in each row."""
    start = len(table.columns)
    while start > 0 and {cell.strip() for cell in table.columns[start - 1][:100]} <= {"0", "1"}:
        start -= 1
        classes = table.columns[start:]
        enough = len(classes) > 2 or (len(classes) == 2 and len(table.lines) >= _MANY_ROWS)
        if enough and 0 < start <= label and all(row.count("1") == 1 for row in zip(*classes, strict=True)):
            return list(range(start, len(table.columns)))
    return []
