"""The pocket: of the start and the weights after each update, those with the fewest wrong rows, and the earliest."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.exercise import Exercise, Weights
from core.fast.record import Record, State
lazy from core.fast.matrix import Sieve

# This many products take about as long as NumPy does to load.
_FEW_PRODUCTS = 500_000


class Kept(NamedTuple):
    step: int
    """0 for the start."""
    weights: Weights
    wrong: int


class Pocket:
    def __init__(self, exercise: Exercise, record: Record) -> None:
        self._exercise, self._record = exercise, record
        self._step, self._state = record.bookmarks[0]
        self._products = 0
        self._sieve: Sieve | None = None
        self._kept = [Kept(0, exercise.start, self._wrong(self._state, range(len(exercise.data))))]

    def at(self, step: int) -> Kept:
        return self._kept[bisect_right(self._kept, step, key=lambda kept: kept.step) - 1]

    def follow(self, last: int) -> None:
        """Try the updates up to that step."""
        if not self._kept[-1].wrong:
            return
        changes = [(step, state) for step, _, state in self._record.changes(self._state, self._step, last)]
        self._step, self._state = last, changes[-1][1] if changes else self._state
        updates = [(step, state) for step, state in changes if state[2] is None]
        for (step, state), (surely, doubtful) in zip(updates, self._sift([s for _, s in updates]), strict=True):
            if surely < self._kept[-1].wrong > (wrong := surely + self._wrong(state, doubtful)):
                self._kept.append(Kept(step, self._record.units.weights(*state[:2]), wrong))

    def _wrong(self, state: State, rows: Iterable[int]) -> int:
        (w, b, _), units = state, self._record.units
        net, predict = units.rule.net, units.rule.predict
        return sum([predict(net(w, b, x)) != y for x, y in map(units.rows.__getitem__, rows)])

    def _sift(self, states: Sequence[State]) -> Iterable[tuple[int, Iterable[int]]]:
        """For each, how many rows are surely wrong, and which others have to be looked at."""
        exercise, units = self._exercise, self._record.units
        self._products += len(states) * len(exercise.data) * (exercise.size + 2)
        if self._products <= _FEW_PRODUCTS:
            return ((0, range(len(exercise.data))) for _ in states)
        self._sieve = self._sieve or Sieve(exercise)
        return self._sieve([[*(v / units.w_unit for v in w), b / units.b_unit] for w, b, _ in states])
