"""An exercise as one TOML file. docs/formats.md describes it."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from operator import and_
from typing import Any

import tomli_w

from core.basics.limits import MAX_FEATURES, MAX_ROWS
from core.basics.numbers import exact_text
from core.basics.problems import InputError
from core.basics.progress import Tick, unwatched
from core.dataset import Dataset, HeldOut
from core.exercise import Exercise
from core.reading.columns import as_rows, parse_column
from core.settings import FORMS, RULES, Settings

FORMAT = 2
# A file that needs none of these is written in format 1, which every release opens.
_NEW_IN_2 = ("margin", "batch", "keep", "counts", "max_updates", "terms", "scale")
_UNLABELLED = "?"


def data_lines(data: Dataset, tick: Tick = unwatched, labelled: Sequence[bool] = ()) -> Iterator[str]:
    """Each row as `x1, x2, y`."""
    labels = ("-1" if data.signed else "0", "1")
    text = lru_cache(maxsize=100_000)(lambda numerator: exact_text(Fraction(numerator, data.denominator)))
    for row, x in enumerate(data.numerators):
        tick(row / len(data))
        label = labels[data.positive[row]] if not labelled or labelled[row] else _UNLABELLED
        yield f"{', '.join(map(text, x))}, {label}"


def dumps(exercise: Exercise, tick: Tick = unwatched) -> str:
    """Format 1's settings are all spelt out, so the file does not lean on defaults; later ones, if they are used."""
    data, held_out, spelt = exercise.data, exercise.held_out, exercise.as_settings_spell_it()
    unused = {name for name in _NEW_IN_2 if getattr(spelt, name) == getattr(Settings(), name)}
    is_old = unused == set(_NEW_IN_2) and not (held_out or spelt.update == "delta" or spelt.tie == "zero")
    settings = {
        name: {"true": True, "false": False}.get(text, text)
        for name, text in spelt.texts().items()
        if name not in (*unused, "test")
    }
    head = tomli_w.dumps({"format": 1 if is_old else FORMAT, "title": data.name, "settings": settings})
    names = {"features": data.features} | ({"classes": data.classes} if data.classes else {})
    text = head + _table("data", names, data_lines(data, tick))
    if held_out:
        text += _table("test", {"name": held_out.rows.name}, data_lines(held_out.rows, tick, held_out.labelled))
    return text


def _table(heading: str, entries: Mapping[str, object], lines: Iterator[str]) -> str:
    rows = "\n".join(lines)
    return f"\n[{heading}]\n{tomli_w.dumps(entries)}rows = '''\n{rows}\n'''\n"


def loads(text: str, name: str = "") -> Exercise:
    try:
        # Numbers stay text, so that a hand-written 0.1 is a tenth and not a float.
        document = tomllib.loads(text, parse_float=str)
    except (ValueError, RecursionError) as error:
        raise InputError("bad_toml", reason=str(error)) from None
    if (version := _entry(document, "format", int)) > FORMAT:
        raise InputError("newer_format", found=version, known=FORMAT)
    table, written = _entry(document, "data", dict), _entry(document, "settings", dict, {})
    test, written = _entry(document, "test", dict, {}), {k.replace("-", "_"): v for k, v in written.items()}
    for part, known in (
        (document, {"format", "title", "settings", "data", "test"}),
        (test, {"name", "rows"}),
        (table, {"features", "classes", "rows"}),
        (written, set(FORMS) - {"test"}),
    ):
        if unknown := set(part) - known:
            raise InputError("bad_entry", key=min(unknown))
    settings = Settings().with_texts({key: _setting_text(key, value) for key, value in written.items()})
    if settings.rule:
        # What only repeats the rule is left to it, so that choosing another rule changes it too.
        usual = RULES[settings.rule]
        settings = settings._replace(
            update=None if settings.update == usual.update else settings.update,
            tie=None if settings.tie == usual.tie else settings.tie,
        )
    data = _dataset(table, _entry(document, "title", str, name))
    if not test:
        return Exercise(data, settings)
    held_out = _held_out(test, data)
    return Exercise(data, settings._replace(test=held_out.rows.name), held_out)


def _entry[T](table: dict[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    value = table.get(key, default)
    if not isinstance(value, kind):
        raise InputError("bad_entry", key=key)
    return value


def _setting_text(key: str, value: object) -> str:
    if key == "rule" and value == 1:
        return "01"
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


def _dataset(table: dict[str, Any], name: str) -> Dataset:
    features = tuple(map(str, _entry(table, "features", list)))
    classes = tuple(map(str, _entry(table, "classes", list, [])))
    if not 0 < len(features) <= MAX_FEATURES or len(classes) not in (0, 2):
        raise InputError("bad_entry", key="classes" if classes else "features")
    data = _of_cells(_cells(table), name, features)
    return replace(data, classes=(classes[0], classes[1]) if classes else None)


def _held_out(table: dict[str, Any], data: Dataset) -> HeldOut:
    rows = [[*row, _UNLABELLED] if len(row) == len(data.features) else row for row in _cells(table)]
    labelled = tuple(row[-1].strip() != _UNLABELLED for row in rows)
    cells = [row if known else [*row[:-1], "1"] for row, known in zip(rows, labelled, strict=True)]
    try:
        found = _of_cells(cells, _entry(table, "name", str, "") or "test", data.features)
    except InputError as error:
        raise error.at(table="[test]") from None
    positive = tuple(map(and_, found.positive, labelled, strict=True))
    return HeldOut(replace(found, positive=positive, signed=data.signed), labelled)


def _cells(table: dict[str, Any]) -> list[list[str]]:
    return [line.split(",") for line in _entry(table, "rows", str).replace(", ", ",").splitlines() if line.strip()]


def _of_cells(rows: list[list[str]], name: str, features: tuple[str, ...]) -> Dataset:
    if not 0 < len(rows) <= MAX_ROWS:
        raise InputError("too_many_rows", most=MAX_ROWS) if rows else InputError("no_rows")
    for number, row in enumerate(rows, 1):
        if len(row) != len(features) + 1:
            raise InputError("ragged_row", expected=len(features) + 1, found=len(row)).at(data_row=number)
    try:
        *columns, (labels, one) = map(parse_column, zip(*rows, strict=True))
    except InputError as error:
        row_index = error.place.pop("row", None)
        raise error.at(data_row=row_index + 1) if isinstance(row_index, int) else error from None
    if not (set(labels) <= {0, one} or set(labels) <= {-one, one}):
        raise InputError("bad_labels")
    positive = tuple(label == one for label in labels)
    return Dataset(name, features, *as_rows(columns), positive, -one in labels)
