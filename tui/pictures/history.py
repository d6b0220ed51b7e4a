"""A run's weights, update by update. A long run is sampled, so no view's cost follows its length."""

from functools import lru_cache
from math import floor, log2, log10
from typing import NamedTuple

from core.trace import Trace
from tui.pictures.frame import round_up

_LEAST_HORIZON = 20


class Moment(NamedTuple):
    """Just after an update; number 0 is the start."""

    update: int
    step: int
    numbers: tuple[float, ...]
    """The weights and then the bias."""


class History:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.at = lru_cache(maxsize=2048)(self._at)

    def _at(self, update: int) -> Moment:
        step, weights = self.trace.after_update(update) or (0, self.trace.exercise.start)
        return Moment(update, step, tuple(map(float, weights.numbers)))

    def horizon(self, updates: int) -> int:
        """How far a view looks, for a run seen that far: a round number, so that its axes seldom change."""
        trace, ahead = self.trace, max(_LEAST_HORIZON, round(round_up(max(1, updates))))
        trace.reach(1)
        return max(updates, min(ahead, trace.end.updates) if trace.end and not trace.cycle else ahead)

    def evenly(self, last: int, horizon: int, most: int) -> list[Moment]:
        """Up to `last`, as far as training has come, with at most `most` to the horizon."""
        stride = 2 ** max(0, floor(log2(max(1, horizon) / most)) + 1)
        # A stride that a cycle's length divides would show the weights standing still.
        updates = (k + (k // stride * 7) % stride for k in range(0, last + 1, stride))
        known = self.trace.updates_known
        return [self.at(k) for k in updates if k <= min(last, known)]

    def by_ratios(self, last: int, per_decade: int) -> list[Moment]:
        """From the first update to `last`, evenly on a log scale."""
        if not last:
            return []
        updates = {round(10 ** (i / per_decade)) for i in range(floor(log10(last) * per_decade) + 1)}
        return [self.at(k) for k in sorted({last, *(k for k in updates if k < last)})]
