"""Which column holds the labels, where the user does not say."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from core.basics.numbers import is_number
from core.basics.problems import InputError
from core.reading import headings
from core.reading.classes import MOST_CLASSES, class_names, has_class, has_few_classes, is_two_valued
from core.reading.columns import is_numeric, truth_words
from core.reading.features import counts_up
from core.reading.table import Table
from core.reading.targets import is_headed_as_output, is_numbered_input, rivals


def default_label(table: Table, named_class: str | None = None) -> int:
    """The one column that can be meant. Where there is none, the error still has the `likeliest`."""
    choices = _Search(table, named_class).choices()
    if len(choices) == 1:
        choices = [*choices, *rivals(table, choices[0]).columns]
    if len(choices) > 1:
        raise InputError(
            "which_label", choices=[table.name(column) for column in sorted(choices)], likeliest=choices[0]
        )
    return choices[0]


class _Search:
    """Each method gives the one column that is meant, or those among which the user must choose."""

    def __init__(self, table: Table, named_class: str | None) -> None:
        self._table, self._named_class = table, named_class
        self._last = last = _last_of_the_data(table)
        self._first = int(last > 1 and (counts_up(table.columns[0]) or headings.names_rows(table.heading(0))))
        self._headed = [column for column in range(last + 1) if is_headed_as_output(table, column)]
        self._fits = cache(self._could_be_the_label)

    def choices(self) -> list[int]:
        table, last = self._table, self._last
        if len(table.lines) < 2 or (last in self._headed and self._fits(last)):
            return [last]
        if headed := list(filter(self._fits, self._headed)):
            is_input = is_numbered_input(table, last) or headings.is_trait(table.heading(last))
            return headed if is_input or not self._fits(last) else [*headed, last]
        # In two rows every column has two values. Under a label's heading, the error about its classes says most.
        if last in self._headed or len(table.lines) < 3:
            return [last]
        return self._beside_the_last() if self._fits(last) else self._instead_of_the_last()

    def _could_be_the_label(self, column: int) -> bool:
        cells = self._table.columns[column]
        if self._named_class is None:
            return is_two_valued(cells)
        return has_class(cells, self._named_class) and has_few_classes(cells)

    def _classes(self) -> list[int]:
        """Columns of perhaps more than two classes: under a label's heading, or else as words in the first."""
        table, first, last = self._table, self._first, self._last
        headed = [column for column in self._headed if has_few_classes(table.columns[column])]
        return headed or ([first] if first < last and _names_classes(table, first, last) else [])

    def _beside_the_last(self) -> list[int]:
        table, last = self._table, self._last
        if is_numbered_input(table, last):
            return [c for c in range(last) if not is_numbered_input(table, c) and self._fits(c)] or [last]
        if table.names is None and _is_signed_first(table.columns, self._first, last):
            return [self._first, last]
        return [*(column for column in self._classes() if not self._named_class or self._fits(column)), last]

    def _instead_of_the_last(self) -> list[int]:
        table, first, last = self._table, self._first, self._last
        classes, cells = self._classes(), table.columns[last]
        if classes and (classes[0] in self._headed or (self._named_class and self._fits(first))):
            return classes
        others = list(filter(self._fits, range(last)))
        only_the_first = bool(classes) or others == [first]
        # The last may still be the label, with more than two classes or with a typing error.
        if not is_numeric(cells):
            return [last]
        if has_few_classes(cells):
            return [first, last] if only_the_first and not _has_a_typo(cells) else [last]
        if only_the_first or (first in others and _stands_out(table.columns, first, others)):
            return [first]
        if others:
            raise InputError("label_not_last", choices=list(map(table.name, others)), likeliest=others[0])
        if self._named_class is None and class_names(cells, most=1):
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
    names = class_names(columns[first], 3)
    # A few small whole numbers are all ±1 often enough by chance.
    signed = [name.lstrip("+-−") for name in names] == ["1", "1"] and ("+1" in names or len(columns[first]) > 5)
    return signed and len(two_valued) <= last - first and _stands_out(columns, first, two_valued)


def _stands_out(columns: Sequence[Sequence[str]], first: int, two_valued: list[int]) -> bool:
    """A ±1 column before 0/1 ones."""
    signed = [column for column in two_valued if any(name[0] in "-−" for name in class_names(columns[column], 2))]
    return signed == [first]
