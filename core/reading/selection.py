"""From a table to a dataset: the chosen columns as numbers and classes, in the rows that take part."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from core.basics.limits import MAX_FEATURES
from core.basics.problems import InputError, Notice
from core.basics.progress import Tick, unwatched
from core.dataset import Dataset
from core.reading.classes import Classes, find_classes
from core.reading.columns import Column, as_rows, missing_rows, parse_column, thousands_mark, truth_words
from core.reading.features import bias_input, default_features
from core.reading.label import default_label
from core.reading.table import Table
from core.reading.targets import rivals

DECIMAL_MARKS = {"point": ".", "comma": ","}


class Selection(NamedTuple):
    """What the user says about a table. Each field is the command-line option of the same name."""

    label: str | None = None
    features: str | None = None
    positive: str | None = None
    negative: str | None = None
    decimal: str | None = None
    sheet: str | None = None


class Places(NamedTuple):
    """Where in its table a dataset was."""

    features: tuple[int, ...]
    label: int
    width: int
    is_headed: bool


class Reading(NamedTuple):
    """A dataset, and the columns that it came from under the names that `Selection` takes."""

    data: Dataset
    label: str
    features: tuple[str, ...]
    places: Places
    notices: tuple[Notice, ...] = ()
    with_fixed_bias: Reading | None = None
    """Where a constant column is the bias's input: the same with it as a feature, for when b does not learn."""

    @classmethod
    def of(cls, data: Dataset) -> Reading:
        """For rows that come from no table."""
        size = len(data.features)
        return cls(data, "y", data.features, Places(tuple(range(size)), size, size + 1, is_headed=True))


def select(
    table: Table, selection: Selection, name: str, tick: Tick = unwatched, *, fixed_bias: bool = False
) -> Reading:
    label = choose_label(table, selection)
    features, notices = _features(table, label, selection.features)
    if selection.label is None and label != len(table.columns) - 1:
        notices.insert(0, Notice("label_chosen", {"column": table.name(label)}))
    try:
        classes = find_classes(table.columns[label], selection.positive, selection.negative)
    except InputError as error:
        raise located(error.at(column=label), table, table.lines) from None
    keep, left_out = _rows_to_keep(table, label, features, classes)
    columns = parse_columns(table, features, keep, DECIMAL_MARKS.get(selection.decimal or "", table.decimal), tick)
    positive = tuple(map(classes.side.__getitem__, compress(table.columns[label], keep)))
    if words := [table.name(column) for column in features if truth_words(table.columns[column])]:
        notices.append(Notice("yes_and_no", {"columns": words}))

    def reading(used: list[int], *more: Notice) -> Reading:
        names = tuple(table.heading(column) or f"x{i + 1}" for i, column in enumerate(used))
        data = Dataset(name, names, *as_rows([columns[c] for c in used]), positive, classes.signed, classes.names)
        said = (*table.notices, *notices, *more, *left_out, *classes.notices)
        places = Places(tuple(used), label, len(table.columns), table.names is not None)
        return Reading(data, table.name(label), tuple(map(table.name, used)), places, said)

    constant = None if selection.features else bias_input(table, features)
    if constant is None or (fixed_bias and not constant.certain):
        return reading(features)
    if not constant.certain:
        raise InputError("maybe_bias_input", column=table.name(constant.column))
    notice = Notice("bias_input" if constant.sign > 0 else "threshold_input", {"column": table.name(constant.column)})
    return reading([c for c in features if c != constant.column], notice)._replace(with_fixed_bias=reading(features))


def choose_label(table: Table, selection: Selection) -> int:
    if len(table.columns) < 2:
        raise InputError("one_column")
    if selection.label is not None:
        return table.find(selection.label)
    if table.doubt:
        raise InputError(table.doubt)
    return default_label(table, selection.positive or selection.negative)


def _features(table: Table, label: int, wanted: str | None) -> tuple[list[int], list[Notice]]:
    if wanted is None:
        if table.doubt == "side_by_side":
            raise InputError(table.doubt)
        targets, certain = rivals(table, label)
        if not certain:
            raise InputError("maybe_targets", choices=list(map(table.name, targets)))
        features, notices = default_features(table, label, targets)
        notices += [Notice("other_targets", {"columns": list(map(table.name, targets))})] if targets else []
    else:
        features, notices = [table.find(name) for name in wanted.split(",")], []
    if label in features:
        raise InputError("label_is_feature", value=table.name(label))
    if not features:
        raise InputError("no_features")
    if len(features) > MAX_FEATURES:
        raise InputError("too_many_features", count=len(features), most=MAX_FEATURES)
    return features, notices


def _rows_to_keep(table: Table, label: int, features: list[int], classes: Classes) -> tuple[list[bool], list[Notice]]:
    labels, notices = table.columns[label], []
    keep = list(map(classes.side.__contains__, labels))
    gaps = {row for column in features for row in missing_rows(table.columns[column]) if keep[row]}
    if classes.unlabelled:
        gaps |= {row for row, cell in enumerate(labels) if cell in classes.unlabelled}
    for row in gaps:
        keep[row] = False
    if not any(keep):
        raise InputError("all_rows_missing")
    if gaps:
        notices.append(
            Notice("missing_rows", {"count": len(gaps), "lines": [table.lines[row] for row in sorted(gaps)]})
        )
    if others := keep.count(False) - len(gaps):
        notices.append(Notice("other_classes", {"count": others}))
    return keep, notices


def parse_columns(
    table: Table, features: list[int], keep: list[bool], decimal: str | None, tick: Tick = unwatched
) -> dict[int, Column]:
    cells = [table.columns[column] if all(keep) else list(compress(table.columns[column], keep)) for column in features]
    columns = {}
    try:
        thousands = thousands_mark(cells, table.delimiter, decimal)
        for index, column in enumerate(cells):
            tick(index / len(cells))
            try:
                columns[features[index]] = parse_column(column, thousands)
            except InputError as error:
                raise error.at(column=index) from None
    except InputError as error:
        error.place["column"] = features[int(str(error.place["column"]))]
        raise located(error, table, list(compress(table.lines, keep))) from None
    return columns


def located(error: InputError, table: Table, lines: Sequence[int]) -> InputError:
    """Turn the indices in an error into the line and the column that the user sees."""
    row, column = error.place.pop("row", None), error.place.pop("column")
    assert isinstance(column, int)
    error.at(column=table.name(column))
    return error.at(line=lines[row]) if isinstance(row, int) else error


def likeliest_label(table: Table) -> int:
    """The column to offer first, even where the file leaves it in doubt."""
    try:
        return choose_label(table, Selection())
    except InputError as error:
        likeliest = error.details.get("likeliest")
        return likeliest if isinstance(likeliest, int) else len(table.columns) - 1
