"""A table of rows to be tested, read to match the data that were trained on."""

from collections.abc import Sequence
from itertools import compress

from core.basics.problems import InputError, Notice
from core.dataset import Dataset, HeldOut
from core.reading.classes import class_key, class_keys
from core.reading.columns import as_rows, fold, is_missing, missing_rows
from core.reading.selection import DECIMAL_MARKS, Reading, Selection, located, parse_columns
from core.reading.table import Table, without_unit


def read_held_out(
    table: Table, training: Reading, selection: Selection, name: str
) -> tuple[HeldOut, tuple[Notice, ...]]:
    features, label = _columns(table, training)
    cells = table.columns[label] if label is not None else [""] * len(table.lines)
    try:
        sides = _sides(cells, training.data, selection)
    except InputError as error:
        raise located(error.at(column=label), table, table.lines) from None
    gaps = {row for column in features for row in missing_rows(table.columns[column])}
    keep = [row not in gaps and sides.get(cell, True) is not None for row, cell in enumerate(cells)]
    if not any(keep):
        raise InputError("all_rows_missing")
    columns = parse_columns(table, features, keep, DECIMAL_MARKS.get(selection.decimal or "", table.decimal))
    kept = list(compress(cells, keep))
    numerators, unit = as_rows([columns[column] for column in features])
    data = training.data
    rows = Dataset(name, data.features, numerators, unit, tuple(bool(sides.get(c)) for c in kept), data.signed)
    lines = [line for line, stays in zip(table.lines, keep, strict=True) if not stays]
    notices = [Notice("test_rows_left_out", {"count": len(lines), "lines": lines})] if lines else []
    return HeldOut(rows, tuple(cell in sides for cell in kept)), tuple(notices)


def _columns(table: Table, training: Reading) -> tuple[list[int], int | None]:
    """The features and the label: by their headings where both tables have them, and else by place."""
    size, width, places = len(training.features), len(table.columns), training.places
    headings, wanted = list(map(_bare, table.names or ())), list(map(_bare, training.data.features))
    if all(headings.count(name) == 1 == wanted.count(name) for name in wanted):
        features = list(map(headings.index, wanted))
        spare = [column for column in range(width) if column not in features]
        if _bare(training.label) in headings:
            return features, headings.index(_bare(training.label))
        # Beside as many columns as before, the one in the label's place is the label under another name.
        return features, places.label if width == places.width and places.label in spare else None
    # Some shared headings show that the names are meant to match, and that places cannot be trusted.
    if (
        places.is_headed
        and not set(headings).isdisjoint(wanted)
        and headings[: size + 1] != [*wanted, *headings[size:][:1]]
    ):
        raise InputError("test_columns", choices=training.features)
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
    return without_unit(fold(heading))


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
