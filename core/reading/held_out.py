"""A table of rows to be tested, read to match the data that were trained on."""

from collections.abc import Iterable, Sequence
from itertools import compress

from core.basics.problems import InputError, Notice
from core.dataset import Dataset, HeldOut
from core.reading.classes import class_key, class_keys
from core.reading.columns import as_rows, fold, is_missing, missing_rows
from core.reading.headings import is_label
from core.reading.selection import DECIMAL_MARKS, Reading, Selection, located, parse_columns
from core.reading.table import Table, without_unit

type Columns = tuple[list[int], int | None]
"""Those of the features, and that of the label."""


def read_held_out(
    table: Table, training: Reading, selection: Selection, name: str
) -> tuple[HeldOut, tuple[Notice, ...]]:
    named = _by_heading(table, training)
    features, label = named or _by_place(table, training)
    cells = table.columns[label] if label is not None else [""] * len(table.lines)
    try:
        sides = _sides(cells, training.data, selection)
    except InputError as error:
        raise located(error.at(column=label), table, table.lines) from None
    gaps = {row for column in features for row in missing_rows(table.columns[column])}
    keep = [row not in gaps and sides.get(cell, True) is not None for row, cell in enumerate(cells)]
    if sides and not any(side is not None for side in sides.values()) and not any(keep):
        raise InputError("test_class", value=next(iter(sides)), choices=training.data.classes or ())
    if not any(keep):
        raise InputError("all_rows_missing")
    columns = parse_columns(table, features, keep, DECIMAL_MARKS.get(selection.decimal or "", table.decimal))
    kept = list(compress(cells, keep))
    numerators, unit = as_rows([columns[column] for column in features])
    data = training.data
    rows = Dataset(name, data.features, numerators, unit, tuple(bool(sides.get(c)) for c in kept), data.signed)
    lines = [line for line, stays in zip(table.lines, keep, strict=True) if not stays]
    notices = [Notice("test_rows_left_out", {"count": len(lines), "lines": lines})] if lines else []
    skipped = [details["lines"] for remark, details in table.notices if remark in ("lines_skipped", "counts_line")]
    notices += [Notice("test_lines_skipped", {"lines": each}) for each in skipped]
    if table.names and not named:
        pairs = [f"{table.name(column)} → {name}" for column, name in zip(features, data.features, strict=True)]
        notices.append(Notice("test_by_place", {"columns": pairs}))
    return HeldOut(rows, tuple(cell in sides for cell in kept)), tuple(notices)


def _headings(table: Table, training: Reading) -> tuple[list[str], list[str]]:
    """The table's, and those of the features."""
    return list(map(_bare, table.names or ())), list(map(_bare, training.data.features))


def _headed_label(table: Table, training: Reading, among: Iterable[int]) -> int | None:
    headed = [column for column in among if table.heading(column)]
    same = [column for column in headed if _bare(table.heading(column)) == _bare(training.label)]
    return next(iter(same or [column for column in headed if is_label(table.heading(column))]), None)


def _by_heading(table: Table, training: Reading) -> Columns | None:
    (headings, wanted), places = _headings(table, training), training.places
    if not all(headings.count(name) == 1 == wanted.count(name) for name in wanted):
        return None
    features = list(map(headings.index, wanted))
    spare = [column for column in range(len(headings)) if column not in features]
    # Beside as many columns as before, the one in the label's place is the label under another name.
    in_its_place = places.label if len(headings) == places.width and places.label in spare else None
    return features, in_its_place if (label := _headed_label(table, training, spare)) is None else label


def _by_place(table: Table, training: Reading) -> Columns:
    size, width, places = len(training.features), len(table.columns), training.places
    headings, wanted = _headings(table, training)
    # Some shared headings show that the names are meant to match, and that places cannot be trusted.
    if places.is_headed and not set(headings).isdisjoint(wanted) and headings[:size] != wanted:
        raise InputError("test_columns", choices=training.features)
    label = _headed_label(table, training, range(width))
    if label is not None and (width, label) != (places.width, places.label):
        if width != size + 1:
            raise InputError("test_columns", choices=training.features)
        return [column for column in range(width) if column != label], label
    if width == places.width:
        return list(places.features), places.label
    if width == size:
        return list(range(size)), None
    # With one column left out of the training, this may be the features and the label, or the table without its label.
    if width == places.width - 1 != size + 1:
        return [column - (column > places.label) for column in places.features], None
    if width == size + 1 != places.width - 1:
        return list(range(size)), size
    raise InputError("test_columns", choices=training.features)


def _bare(heading: str) -> str:
    return without_unit(fold(heading)).replace("_", "").replace(" ", "")


def _sides(cells: Sequence[str], data: Dataset, selection: Selection) -> dict[str, bool | None]:
    """For each spelling of a label, whether it is positive; None for a class that the training left out."""
    names = data.classes or ("0 / -1", "1")
    known = {
        class_key(part): side
        for side, name in zip((False, True), names, strict=True)
        for part in (name, *name.split(" / "))
    }
    sides: dict[str, bool | None] = {}
    for cell, key in class_keys(cells).items():
        if key in known:
            sides[cell] = known[key]
        elif selection.positive is not None and selection.negative is not None:
            sides[cell] = None
        elif not is_missing(cell):
            choices = [name for name in data.classes or ("-1" if data.signed else "0", "1") if name]
            raise InputError("test_class", value=cell, choices=choices).at(row=cells.index(cell))
    return sides
