"""The dual form: w is the start plus each row, times η·e, as often as it was a mistake."""

from collections import Counter
from itertools import repeat
from operator import mod

from core.trace import Trace


class Counts:
    """It counts on from wherever it was last asked, since that is usually near."""

    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        self._counted, self._rows = 0, Counter[int]()
        self._lap: Counter[int] | None = None

    def at(self, step: int) -> Counter[int]:
        """The mistakes on each row, counted from 0, that are in the weights after a step."""
        trace = self._trace
        if step and trace.exercise.settings.batch and not (now := trace.step(step)).closes_epoch:
            step = trace.steps_by(now.epoch - 1)
        made = trace.mistakes_at(step)
        laps, lap = 0, 0
        if trace.cycle and made > (computed := len(trace.record.mistakes)):
            lap = computed - trace.mistakes_at(trace.steps_by(trace.cycle.after))
            laps, self._lap = -((computed - made) // lap), self._lap or self._among(computed - lap, computed)
        made -= laps * lap
        self._rows += self._among(self._counted, made)
        self._rows -= self._among(made, self._counted)
        self._counted = made
        return self._rows + Counter({row: laps * times for row, times in (self._lap or {}).items()})

    def _among(self, first: int, last: int) -> Counter[int]:
        exercise, record = self._trace.exercise, self._trace.record
        steps = record.mistakes[first:last]
        if exercise.settings.order != "cyclic":
            return Counter(map(record.row_of, steps))
        rows = len(exercise.data)
        return Counter({(place - 1) % rows: times for place, times in Counter(map(mod, steps, repeat(rows))).items()})
