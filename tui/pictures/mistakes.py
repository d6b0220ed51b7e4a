"""Mistakes per epoch. A bar may stand for many epochs, so the cost follows the number of bars and not the run."""

from typing import NamedTuple

from core.trace import Step, Trace
from tui.wording import outcome
from tui.wording.language import _, count


class Mistakes(NamedTuple):
    """A run as far as its step `last`."""

    trace: Trace
    last: Step

    def made(self, first: int, final: int) -> int:
        """From one epoch to another."""
        by_the_end = self.last.updates if final == self.last.epoch else self.trace.updates_by(final)
        return by_the_end - self.trace.updates_by(first - 1)

    def epochs_a_bar(self, most_bars: int) -> int:
        return max(1, -(-(self.last.epoch - 1) // (most_bars - 1)))

    def means(self, epochs_a_bar: int) -> list[float]:
        """The last epoch has a bar to itself, so that it shows as clean, or as unfinished."""
        end = self.last.epoch
        spans = [(first, min(first + epochs_a_bar, end) - 1) for first in range(1, end, epochs_a_bar)]
        return [self.made(first, final) / (final - first + 1) for first, final in (*spans, (end, end))]

    def caption(self, step: Step | None, most_bars: int, width: int) -> str:
        """The figure for the epoch of `step` and, if there is room, what a bar stands for."""
        per_bar = self.epochs_a_bar(most_bars)
        mean = _("mean of {epochs} a bar", epochs=outcome.epochs(per_bar)) if per_bar > 1 else ""
        if step is None:
            return mean
        values = {"epoch": count(step.epoch), "mistakes": count(self.made(step.epoch, step.epoch))}
        if step.epoch == self.last.epoch and not self.last.closes_epoch:
            here = _("epoch {epoch}: {mistakes} so far", **values)
        else:
            here = _("epoch {epoch}: {mistakes}", **values)
        return both if mean and len(both := f"{here} · {mean}") <= width else here
