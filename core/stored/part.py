"""Some of a run's steps, for an export."""

from typing import NamedTuple

from core.basics.problems import InputError
from core.basics.progress import Tick
from core.trace import Trace


class Part(NamedTuple):
    first: int = 1
    last: int | None = None
    updates_only: bool = False

    def in_epochs(self, trace: Trace, first: int, last: int, tick: Tick) -> Part:
        """The range may go on past the end of the run, but not start there."""
        trace.grow_until(lambda: trace.has_epoch(last), tick)
        if trace.end and first > trace.end.epochs:
            raise InputError("past_the_end", epochs=trace.end.epochs)
        last = min(last, trace.end.epochs) if trace.end else last
        return self._replace(first=trace.steps_by(first - 1) + 1, last=min(trace.steps_by(last), trace.known))


WHOLE = Part()
