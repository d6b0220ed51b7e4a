"""Which column holds the labels, where the user does not say, and which others could."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from core.numbers import is_number, parse_number
from core.problems import InputError
from core.reading import headings
from core.reading.classes import MOST_CLASSES, class_names, has_class, is_two_valued
from core.reading.columns import is_numeric, truth_words
from core.reading.features import counts_up
from core.reading.table import Table

_MOST_NUMBERED_CLASSES = 10
# With fewer rows, one 0/1 column may well be the opposite of another by chance.
_MANY_ROWS = 8


class Rivals(NamedTuple):
    """Columns that are, or may be, other targets, and so no features."""

    columns: list[int]
    certain: bool


def default_label(table: Table, named_class: str | None = None) -> int:
    """The one column that can be meant. Where there is none, the error still has the `likeliest`."""
    choices = _choices(table, named_class)
    if len(choices) == 1:
        choices = [*choices, *rivals(table, choices[0]).columns]
    if len(choices) > 1:
        raise InputError(
            "which_label", choices=[table.name(column) for column in sorted(choices)], likeliest=choices[0]
        )
    return choices[0]


def _choices(table: Table, named_class: str | None) -> list[int]:
    columns, last = table.columns, _last_of_the_data(table)
    first = int(last > 1 and (counts_up(columns[0]) or headings.names_rows(table.heading(0))))

    @cache
    def fits(column: int) -> bool:
        if named_class is None:
            return is_two_valued(columns[column])
        return has_class(columns[column], named_class) and _has_few_classes(columns[column])

    headed = [column for column in range(last + 1) if _is_headed_as_output(table, column)]
    fitting = [column for column in headed if fits(column)]
    if last in fitting or len(table.lines) < 2:
        return [last]
    if fitting:
        return fitting if not fits(last) or _is_numbered_input(table, last) else [*fitting, last]
    if last in headed or len(table.lines) < 3:
        return [last]
    classes = [column for column in headed if _has_few_classes(columns[column])]
    words = [first] if first < last and _names_classes(table, first, last) else []
    if fits(last) and _is_numbered_input(table, last):
        apart = [column for column in range(last) if not _is_numbered_input(table, column) and fits(column)]
        return apart or [last]
    if fits(last):
        return [last] if named_class and not any(map(fits, classes + words)) else [*(classes or words), last]
    if classes or (named_class and words and fits(first)):
        return classes or words
    others = [column for column in range(last) if fits(column)]
    if _has_few_classes(columns[last]) or not is_numeric(columns[last]):
        in_doubt = is_numeric(columns[last]) and (words or others == [first])
        return [first, last] if in_doubt else [last]
    if words or others == [first] or (first in others and _stands_out(columns, first, others)):
        return [first]
    if others:
        raise InputError("label_not_last", choices=list(map(table.name, others)), likeliest=others[0])
    if named_class is None and class_names(columns[last], most=1):
        raise InputError("no_label_column", likeliest=last)
    return [last]


def _last_of_the_data(table: Table) -> int:
    last = len(table.columns) - 1
    while last > 1 and table.names and _holds_remarks(table, last):
        last -= 1
    return last


def _holds_remarks(table: Table, column: int) -> bool:
    """They are headed so and follow the label, or else have no heading, and gaps."""
    cells, heading = table.columns[column], table.heading(column)
    if not heading:
        return not all(cells)
    headed_so = headings.is_remark(heading) and not is_numeric(cells)
    # A few words under "name" may well be the classes.
    classes = len(class_names(cells, most=2)) > 1 and all(cells) and _has_few_classes(cells)
    return headed_so and not classes and is_two_valued(table.columns[column - 1])


def _is_headed_as_output(table: Table, column: int) -> bool:
    """Beside an x, y is the other coordinate."""
    coordinate = column > 0 and headings.follows(table.heading(column - 1), table.heading(column))
    return headings.is_output(table.heading(column)) and not (coordinate and table.heading(column).lower() == "y")


def _is_numbered_input(table: Table, column: int) -> bool:
    return bool(re.fullmatch(r"(x|in|input|entrada|feature|f)[ _]?\d+", headings.bare(table.heading(column))))


def _has_few_classes(cells: Sequence[str]) -> bool:
    """Words or whole numbers that come up again and again."""
    names = class_names(cells, MOST_CLASSES)
    numbers = [parse_number(name) for name in names if is_number(name)]
    most = min(_MOST_NUMBERED_CLASSES if numbers else MOST_CLASSES - 1, max(3, len(cells) // 2))
    whole = len(names) <= 2 or all(number.denominator == 1 for number in numbers)
    return whole and 0 < len(names) <= most and (len(names) < len(cells) or not numbers or len(names) < 3)


def _names_classes(table: Table, first: int, last: int) -> bool:
    """Whether a first column of words has as good a claim to be the label as the last."""
    cells = table.columns[first]
    count = len(class_names(cells, MOST_CLASSES))
    if any(map(is_number, cells[:5])) or count == len(cells) or count < 2 or not _has_few_classes(cells):
        return False
    if not is_numeric(table.columns[last]) or headings.is_trait(table.heading(first)):
        return False
    if not is_two_valued(table.columns[last]):
        return True
    if truth_words(cells):
        return table.names is None and not any(truth_words(column) for column in table.columns[first + 1 :])
    return count == 2 or table.names is None


def _stands_out(columns: Sequence[Sequence[str]], first: int, two_valued: list[int]) -> bool:
    """A ±1 column before 0/1 ones."""
    signed = [column for column in two_valued if any(name[0] in "-−" for name in class_names(columns[column], 2))]
    return signed == [first]


def rivals(table: Table, label: int) -> Rivals:
    if table.names is None:
        return Rivals([], certain=True)
    name = table.heading(label)
    outputs = [
        column
        for column in range(len(table.columns))
        if column != label and _is_headed_as_output(table, column)
        # Beside a plain y, a gate is a feature made from the others.
        if not (headings.is_label(name) and headings.is_gate(table.heading(column)))
        if is_two_valued(table.columns[column]) or _restates(table.columns[column], table.columns[label])
    ]  # fmt: skip
    named_as_the_label = _is_headed_as_output(table, label) or headings.bare(name) in ("t", "d")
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
    return _has_few_classes(cells) and len(set(zip(cells, labels, strict=True))) == len(set(cells)) == len(set(labels))


def _after_every_case(table: Table) -> list[int]:
    """In a truth table, inputs such as p and q take every combination once, and the rest are functions of them."""
    start = int(not is_two_valued(table.columns[0]))
    end = start + 1
    while end < len(table.columns) and headings.follows(table.heading(end - 1), table.heading(end)):
        end += 1
    inputs = table.columns[start:end]
    if len(inputs) < 2 or not len(table.lines) == 2 ** len(inputs) == len(set(zip(*inputs, strict=True))):
        return []
    rest = [column for column in range(end, len(table.columns)) if not _is_product(table, column, range(start, end))]
    return rest if all(map(is_two_valued, (*inputs, *(table.columns[column] for column in rest)))) else []


def _is_product(table: Table, column: int, inputs: range) -> bool:
    """x1·x2 is the feature that is added to solve XOR."""
    names = "|".join(re.escape(headings.bare(table.heading(each))) for each in inputs)
    return bool(re.fullmatch(rf"({names})( ?[*·×_]? ?({names})|\^?2)+", headings.bare(table.heading(column))))


def _numbered_alike(table: Table, label: int) -> list[int]:
    """t1 and t2, after features that are named otherwise."""
    places = [headings.place_in_series(name) for name in table.names or ()]
    own = places[label]
    if own is None or own[0].endswith("?") or _is_numbered_input(table, label):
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
