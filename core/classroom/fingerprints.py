"""Which exercise a trace is about, going by the rows that it copies or else by the weights that it reaches."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from core.basics.numbers import Number
from core.basics.problems import InputError
from core.exercise import Exercise
from core.marking.answers import read_answers
from core.marking.layout import Layouts
from core.marking.sheet import Sheet
from core.marking.slips import weight_columns
from core.trace import Trace

type Point = tuple[int, ...]
"""Numbers in hundredths, since a student may round them."""

_LINES = 40
# Fewer are shared by two exercises of a class by chance.
_FEWEST_ROWS, _FEWEST_WEIGHTS = 3, 3


class Fingerprint(NamedTuple):
    rows: set[tuple[Point, bool | None]]
    """Each different x, and whether its y is positive where that is shown."""
    weights: set[Point]

    def fits(self, exercise: Exercise) -> bool:
        return self.rows <= _rows(exercise) if self.rows else self.weights <= _weights(exercise)

    def is_foreign_to(self, exercise: Exercise) -> bool:
        """A miscopied row does not make it so."""
        return len(self.rows) > 1 and 2 * len(self.rows & _rows(exercise)) <= len(self.rows)


def fingerprint(sheets: Iterable[Sheet | InputError], exercise: Exercise) -> Fingerprint:
    """`exercise` is any with the right number of features."""
    found = Fingerprint(set(), set())
    inputs, weights = [f"x{i + 1}" for i in range(exercise.size)], weight_columns(exercise.size)
    for sheet in (each for each in sheets if isinstance(each, Sheet)):
        head = sheet._replace(rows=sheet.rows[:_LINES], lines=sheet.lines[:_LINES])
        with suppress(InputError):
            for cells in read_answers(head, Layouts(head, exercise).usual, exercise).rows:
                if all(name in cells for name in inputs):
                    positive = cells["y"].value == 1 if "y" in cells else None
                    found.rows.add((_point(cells[name].value for name in inputs), positive))
                if all(name in cells for name in weights):
                    found.weights.add(_point(cells[name].value for name in weights))
    return found


def _point(values: Iterable[Number]) -> Point:
    return tuple([round(100 * float(value)) for value in values])


def _rows(exercise: Exercise) -> set[tuple[Point, bool | None]]:
    """Those that the first lines may show, centred or as given."""
    rows = exercise.rows_of(1)[: 2 * _LINES]
    pairs = {(_point(x), exercise.data.positive[row]) for row in rows for x in (exercise.x(row), exercise.data.x(row))}
    return {(x, label) for x, positive in pairs for label in (positive, None)}


def _weights(exercise: Exercise) -> set[Point]:
    return {_point(line.w) for step in islice(Trace(exercise).steps(), _LINES) for line in (step.old, step.new)}


class Fingerprints:
    """Those of a set of exercises. Most answers are rightly named, so each index is made only when it is needed."""

    def __init__(self, exercises: Sequence[Exercise]) -> None:
        self._exercises = exercises
        self._fewest_rows = min((len(each.data) for each in exercises), default=0)

    @cached_property
    def _by_row(self) -> dict[object, list[int]]:
        return _index(map(_rows, self._exercises))

    @cached_property
    def _by_weights(self) -> dict[object, list[int]]:
        return _index(map(_weights, self._exercises))

    def owner(self, shown: Fingerprint) -> int | None:
        """The one exercise that has all of the rows, but for a miscopied one; or with no rows, all of the weights."""
        if shown.rows:
            counts = Counter(each for row in shown.rows for each in self._by_row.get(row, ()))
            enough = min(max(_FEWEST_ROWS, len(shown.rows) - 1), self._fewest_rows)
        else:
            counts = Counter(each for w in shown.weights for each in self._by_weights.get(w, ()))
            enough = max(_FEWEST_WEIGHTS, len(shown.weights))
        (best, most), (_, second), *_ = *counts.most_common(2), (None, 0), (None, 0)
        return best if most >= enough and most > second else None


def _index(facts: Iterable[Iterable[object]]) -> dict[object, list[int]]:
    index: dict[object, list[int]] = {}
    for exercise, each in enumerate(facts):
        for fact in each:
            index.setdefault(fact, []).append(exercise)
    return index
