"""Mistakes per epoch. A bar may stand for many epochs, so the cost follows the number of bars and not the run."""

from typing import NamedTuple

from core.trace import Trace
from tui.pictures.frame import Page, Range, Scale, Spot, counting, fit
from tui.pictures.picture import BARE, Key, Mark, Picture, Stroke, Tint, between
from tui.wording import outcome
from tui.wording.language import _, count

FEWEST_BARS = 6


class Mistakes(NamedTuple):
    """A run as far as its step `seen`, with the epoch of the step `cursor` marked."""

    trace: Trace
    seen: int
    cursor: int

    def made(self, first: int, final: int) -> int:
        """From one epoch to another."""
        trace = self.trace
        last = self.seen if final == trace.step(self.seen).epoch else trace.steps_by(final)
        return trace.mistakes_at(last) - trace.mistakes_at(trace.steps_by(first - 1))

    @property
    def name(self) -> str:
        return "mistakes"

    def picture(self, page: Page) -> Picture:
        trace = self.trace
        last = trace.step(self.seen) if self.seen else None
        epochs = last.epoch if last else 0
        per_bar = max(1, -(-(epochs - 1) // max(1, page.columns - 8)))
        # The last epoch has a bar to itself, so that it shows as clean, or as unfinished.
        spans = [(first, min(first + per_bar, epochs) - 1) for first in range(1, epochs, per_bar)]
        spans += [(epochs, epochs)] if epochs else []
        means = [self.made(first, final) / (final - first + 1) for first, final in spans]
        x = Scale(_("epoch"), Range(0.5, 0.5 + max(FEWEST_BARS, epochs)), 0, whole=True)
        frame = fit(page, x, counting(_("mistakes"), max(means, default=0), page))

        here = trace.step(self.cursor).epoch if self.cursor else 0
        gap = 0.12 if frame.columns > 4 * x.range.span else 0
        columns = [BARE] * frame.x.cells
        tops: list[Spot] = []
        marks = []
        for (first, final), mean in zip(spans, means, strict=True):
            left, right = first - 0.5 + gap, final + 0.5 - gap
            cells = range(frame.x.cell(left), max(frame.x.cell(left) + 1, frame.x.cell(right) + (not gap)))
            ends = (frame.x.value(cells.start + 0.1), frame.x.value(cells.stop - 0.1)) if gap else (left, right)
            tops += ((end, mean) for end in ends)
            if first <= here <= final:
                marks.append(Mark(((left + right) / 2, mean), "now"))
            if last and (final < epochs or last.closes_epoch):
                bar = (0, mean, Tint.FILL) if mean else (*frame.y.edges, Tint.SOLVED)
                columns[cells.start : cells.stop] = [bar] * len(cells)
        strokes = [Stroke(tuple(tops[i : i + 2]), "weight") for i in range(0, len(tops), 2)] if gap else []
        strokes = strokes or [Stroke(tuple(tops), "weight")]

        title = _("Mistakes per epoch: never 0") if trace.has_looped(self.seen) else _("Mistakes per epoch")
        legend = [Key(self._caption(here), "plain")] if here else []
        legend += [Key(_("mean of {epochs} a bar", epochs=outcome.epochs(per_bar)))] if per_bar > 1 else []
        return Picture(title, frame, between(frame, columns), strokes, marks, legend=legend)

    def _caption(self, epoch: int) -> str:
        last, values = self.trace.step(self.seen), {"epoch": count(epoch), "mistakes": count(self.made(epoch, epoch))}
        if epoch == last.epoch and not last.closes_epoch:
            return _("epoch {epoch}: {mistakes} so far", **values)
        return _("epoch {epoch}: {mistakes}", **values)
