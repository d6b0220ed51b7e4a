"""Which column holds the labels, where the user does not say."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from core.numbers import is_number
from core.problems import InputError
from core.reading import headings
from core.reading.classes import MOST_CLASSES, class_names, has_class, has_few_classes, is_two_valued
from core.reading.columns import is_numeric, truth_words
from core.reading.features import counts_up
from core.reading.table import Table
from core.reading.targets import is_headed_as_output, is_numbered_input, rivals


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
        return has_class(columns[column], named_class) and has_few_classes(columns[column])

    headed = [column for column in range(last + 1) if is_headed_as_output(table, column)]
    fitting = [column for column in headed if fits(column)]
    if last in fitting or len(table.lines) < 2:
        return [last]
    if fitting:
        no_label = is_numbered_input(table, last) or headings.is_trait(table.heading(last))
        return fitting if no_label or not fits(last) else [*fitting, last]
    if last in headed or len(table.lines) < 3:
        return [last]
    classes = [column for column in headed if has_few_classes(columns[column])]
    words = [first] if first < last and _names_classes(table, first, last) else []
    if fits(last) and is_numbered_input(table, last):
        apart = [column for column in range(last) if not is_numbered_input(table, column) and fits(column)]
        return apart or [last]
    if fits(last) and table.names is None and _is_signed_first(columns, first, last):
        return [first, last]
    if fits(last):
        return [last] if named_class and not any(map(fits, classes + words)) else [*(classes or words), last]
    if classes or (named_class and words and fits(first)):
        return classes or words
    others = [column for column in range(last) if fits(column)]
    if has_few_classes(columns[last]) or not is_numeric(columns[last]):
        in_doubt = is_numeric(columns[last]) and (words or others == [first]) and not _has_a_typo(columns[last])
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
    while last > 1 and table.names and _is_an_aside(table, last):
        last -= 1
    return last


def _is_an_aside(table: Table, column: int) -> bool:
    """The bias's input, or remarks: those are headed so and follow the label, or else have no heading, and gaps."""
    cells, heading = table.columns[column], table.heading(column)
    if headings.is_bias_input(heading):
        return len(class_names(cells, most=2)) == 1
    if not heading:
        return not all(cells)
    headed_so = headings.is_remark(heading) and not is_numeric(cells)
    # A few words under "name" may well be the classes.
    classes = len(class_names(cells, most=2)) > 1 and all(cells) and has_few_classes(cells)
    return headed_so and not classes and is_two_valued(table.columns[column - 1])


def _names_classes(table: Table, first: int, last: int) -> bool:
    """Whether a first column of words has as good a claim to be the label as the last."""
    cells = table.columns[first]
    count = len(class_names(cells, MOST_CLASSES))
    if any(map(is_number, cells[:5])) or count == len(cells) or count < 2 or not has_few_classes(cells):
        return False
    if not is_numeric(table.columns[last]) or headings.is_trait(table.heading(first)):
        return False
    if not is_two_valued(table.columns[last]):
        return True
    if truth_words(cells):
        return table.names is None and not any(truth_words(column) for column in table.columns[first + 1 :])
    return count == 2 or table.names is None


def _has_a_typo(cells: Sequence[str]) -> bool:
    """Two classes that come up again and again, and one other cell."""
    counts = sorted(Counter(cells).values())
    return len(counts) == 3 and counts[0] == 1 < counts[1]


def _is_signed_first(columns: Sequence[Sequence[str]], first: int, last: int) -> bool:
    """±1, then measurements, then 0/1: either end could be the label."""
    two_valued = [column for column in range(first, last + 1) if is_two_valued(columns[column])]
    signed = [name.lstrip("+-−") for name in class_names(columns[first], 2)] == ["1", "1"]
    return signed and len(two_valued) <= last - first and _stands_out(columns, first, two_valued)


def _stands_out(columns: Sequence[Sequence[str]], first: int, two_valued: list[int]) -> bool:
    """A ±1 column before 0/1 ones."""
    signed = [column for column in two_valued if any(name[0] in "-−" for name in class_names(columns[column], 2))]
    return signed == [first]
