"""A sheet under one layout, as the cells of each step."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress, pairwise
from typing import NamedTuple

from core.basics.numbers import is_number, plain
from core.basics.problems import InputError
from core.exercise import Exercise
from core.marking.cells import read_cell, read_plain_numbers
from core.marking.entries import Entry
from core.marking.headings import BOOKKEEPING, NETS, Meaning
from core.marking.layout import Layout
from core.marking.precision import Entries, allow_for_rounding
from core.marking.sheet import Sheet
from core.marking.slips import line_columns

type Row = dict[str, Entry]

_PREFIXES = {"old": "old_", "change": "d", "new": "", "": ""}


class Answers(NamedTuple):
    rows: list[Row]
    """The cells that are filled in, under the names of `slips.answer_columns`, with old_ before a weight that the step
    starts from. The threshold θ is turned into b."""
    lines: list[int]
    columns: set[str]
    """The columns in which anything is written."""
    updates_only: bool = False
    open_ended: bool = False
    """The weights shown are those before each step, so none follow the last line."""
    places: int = 0
    """The decimals to which the trace may be rounded, or 0."""
    unreadable: tuple[InputError, ...] = ()
    """Cells that hold no number, and are taken as blank."""

    def lacks(self, names: Iterable[str]) -> list[str]:
        """Those for which no column stands. w·x will do for net, and Δw for w."""
        return [name for name in names if self.columns.isdisjoint(NETS if name == "net" else (name, f"d{name}"))]


class _Target(NamedTuple):
    """Where one number of a cell goes."""

    name: str | None
    negated: bool = False


def read_answers(sheet: Sheet, layout: Layout, exercise: Exercise) -> Answers:
    timed, size = layout.timed(), exercise.size
    unreadable: list[InputError] = []
    columns: list[tuple[str, Entries]] = []
    texts: list[list[str]] = []
    for column, meaning in enumerate(timed):
        if meaning.kind and not _has_two_meanings(meaning, timed, exercise):
            cells = [row[column] for row in sheet.rows]
            by_name, errors = _read_column(sheet, column, cells, layout, exercise)
            columns, texts = [*columns, *by_name.items()], [*texts, *[cells] * len(by_name)]
            unreadable += (
                InputError(error.problem, **error.details).at(line=line, column=sheet.name(column))
                for cell, line in (zip(cells, sheet.lines, strict=True) if errors else ())
                if (error := errors.get(cell))
            )
    places = allow_for_rounding(columns, in_floats=not exercise.exact, is_adaline=exercise.is_adaline)
    names = [name for name, _ in columns]
    found = zip(*(map(entries.get, cells) for (_, entries), cells in zip(columns, texts, strict=True)), strict=True)
    rows: list[Row] = [dict(compress(zip(names, each, strict=True), each)) for each in found] or [
        {} for _ in sheet.rows
    ]
    steps = _steps(rows, exercise)
    open_ended = _look_ahead(rows, size)
    rows = [rows[index] for index in steps]
    lines = [sheet.lines[index] for index in steps]
    return Answers(rows, lines, set().union(*rows), layout.updates_only, open_ended, places, tuple(unreadable))


def _read_column(
    sheet: Sheet, column: int, cells: list[str], layout: Layout, exercise: Exercise
) -> tuple[dict[str, Entries], dict[str, InputError]]:
    """Each different cell is read once. A vector's numbers go under several names."""
    timed = layout.timed()
    kind, number, _ = timed[column]
    length = exercise.size if kind in ("x", "w") and number is None else 0
    targets = dict(_targets(sheet, column, timed, layout, exercise.size))
    classes = _class_names(sheet, column, exercise) if kind in ("y", "y_hat") else {}
    by_name: dict[str, Entries] = defaultdict(dict)
    errors, different = {}, dict.fromkeys(cells)
    (name, negated), *_ = targets.get(1) or [_Target(None)]
    if name and not (negated or length or classes) and (plain_numbers := read_plain_numbers(kind, different)):
        return {name: plain_numbers}, {}
    for cell in different:
        try:
            entries = read_cell(kind, classes.get(plain(cell).casefold(), cell) if classes else cell, length)
        except InputError as error:
            errors[cell] = error
            continue
        for (name, negated), entry in zip(targets.get(len(entries), ()), entries, strict=False):
            if name:
                by_name[name][cell] = _negated(entry) if negated else entry
    return by_name, errors


def _has_two_meanings(meaning: Meaning, timed: list[Meaning], exercise: Exercise) -> bool:
    """In a batch, an action or a Δw may be the row's own or the epoch's. The weights say it all."""
    has_weights = any(each.kind == "w" and each.when != "change" for each in timed)
    return exercise.settings.batch and (meaning.kind == "updated" or (meaning.when == "change" and has_weights))


def _class_names(sheet: Sheet, column: int, exercise: Exercise) -> dict[str, str]:
    """The number for each word or sign that may stand for a class. Without a + beside it, − is a ditto mark."""
    names = exercise.data.classes or (("-", "+") if "+" in sheet.filled(column) else ())
    numbers = (str(exercise.rule.negative), "1")
    return {name.casefold(): y for name, y in zip(names, numbers, strict=False) if not is_number(name)}


def _negated(entry: Entry) -> Entry:
    return entry._replace(value=-entry.value, others=tuple(-other for other in entry.others))


def _targets(
    sheet: Sheet, column: int, timed: list[Meaning], layout: Layout, size: int
) -> Iterator[tuple[int, list[_Target]]]:
    """For each count of numbers that a cell of the column may hold, where they go."""
    kind, number, when = timed[column]
    prefix = _PREFIXES[when]
    if kind not in ("x", "w"):
        name = {"theta": "b", "minus_error": "error"}.get(kind, kind)
        yield 1, [_Target(prefix + name, name != kind)]
        return
    features = [_Target(f"{prefix}{kind}{i + 1}") for i in range(size)]
    bias = _Target(prefix + "b", layout.bias_is_theta) if kind == "w" else _Target(None)
    with_bias = [bias, *features] if layout.bias_first else [*features, bias]
    if number is None:
        yield from ((size, features), (size + 1, with_bias))
        return
    numbers = {each.number for each in timed if each.kind == kind and each.number is not None}
    if 0 in numbers:
        places = features if max(numbers) < size else [bias, *features]
    else:
        has_bias = any(each.kind in ("b", "theta") for each in timed)
        spare = len(set(sheet.filled(column))) < 2 if kind == "x" and number > size else not has_bias or kind == "x"
        places, number = with_bias if size + 1 in numbers and (spare or layout.bias_first) else features, number - 1
    if number >= len(places):
        raise InputError("answer_beyond_data", value=sheet.name(column), count=size)
    yield 1, [places[number]]


def _steps(rows: list[Row], exercise: Exercise) -> list[int]:
    """The lines that are steps, and do not just say what the weights are by now."""
    start = map(Entry.of, exercise.start.numbers)
    latest = dict(zip(line_columns(exercise.size), start, strict=True))
    worked = any(name in row for row in rows for name in ("x1", "y_hat", *NETS))
    steps = []
    if all("net" in row or "y_hat" in row for row in rows):
        return list(range(len(rows)))
    for index, row in enumerate(rows):
        cells = {name.removeprefix("old_"): entry for name, entry in row.items() if name not in BOOKKEEPING}
        # A dash under the error has been read as 0.
        cells = {name: entry for name, entry in cells.items() if entry.value or name not in ("error", "updated")}
        only_weights = cells and cells.keys() <= latest.keys() and worked
        if not only_weights or not (
            any(name.startswith("old_") for name in row)
            or all(entry.matches(latest[name].value) for name, entry in cells.items())
        ):
            steps.append(index)
        latest.update((name, row[name]) for name in latest.keys() & row.keys())
    return steps


def _look_ahead(rows: list[Row], size: int) -> bool:
    """Where only the weights before each step are shown, a step's result is on the next line."""
    columns = set().union(*rows)
    names = [name for name in line_columns(size) if f"old_{name}" in columns and name not in columns]
    for row, below in pairwise(rows if names else ()):
        row.update((name, below.pop(f"old_{name}")) for name in names if f"old_{name}" in below)
    return bool(names)
