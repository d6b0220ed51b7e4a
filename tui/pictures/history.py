"""A run's weights, update by update. A long run is sampled, so no view's cost follows its length."""

from functools import lru_cache
from math import floor, log2, log10
from typing import NamedTuple

from core.trace import Trace
from tui.pictures.frame import round_up

_LEAST_STRETCH = 20
_LAPS = 3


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

    def stretch(self, updates: int, seen: int) -> range:
        """The updates that a view spans, with round ends so that its axes seldom change."""
        trace, ahead = self.trace, max(_LEAST_STRETCH, round(round_up(max(1, seen))))
        trace.reach(1)
        if trace.cycle:
            # Samples of a cycle would beat against it, and show a slow wave that is not there.
            span = max(_LEAST_STRETCH, trace.updates_by(trace.cycle.after) + _LAPS * trace.cycle.updates)
            first = max(0, updates - 1) // span * span
            return range(first, first + span + 1)
        return range(max(seen, min(ahead, trace.end.updates) if trace.end else ahead) + 1)

    def evenly(self, updates: range, most: int) -> list[Moment]:
        """Those that training has come to. Strides are powers of two, so that a longer stretch reuses the samples."""
        stride = 2 ** max(0, floor(log2(len(updates) / most)) + 1)
        # Uneven gaps do not fall in step with the rows.
        chosen = (k + (k // stride * 7) % stride for k in updates[::stride])
        return [self.at(k) for k in chosen if k in updates and k <= self.trace.updates_known]

    def by_ratios(self, last: int, per_decade: int) -> list[Moment]:
        """From the first update to `last`, evenly on a log scale."""
        if not last:
            return []
        updates = {round(10 ** (i / per_decade)) for i in range(floor(log10(last) * per_decade) + 1)}
        return [self.at(k) for k in sorted({last, *(k for k in updates if k < last)})]
