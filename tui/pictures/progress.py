"""Novikoff's proof: after k updates, kγ ≤ w·u ≤ ‖w‖ ≤ R√k, so k cannot pass (R/γ)². w includes the bias."""

from math import hypot, log10
from operator import mul
from typing import NamedTuple

from core.exercise import Exercise
from core.proof.verdict import Separable
from tui.pictures.frame import Page, Range, Scale, Spot, fit
from tui.pictures.history import History, Moment
from tui.pictures.picture import BARE, Key, Label, Mark, Picture, Stroke, Tint, between
from tui.wording.language import _, count
from tui.wording.numbers import figure, number_within

_LONG_ENOUGH_TO_NAME = 8


def update_size(exercise: Exercise) -> float:
    """η·|e|. Both bounds grow by it, and where they meet stays the same."""
    return float(exercise.settings.eta) * exercise.rule.error(1, exercise.rule.negative, -1)


class Progress(NamedTuple):
    history: History
    proof: Separable
    updates: int
    seen: int
    """The updates that the curves go up to."""
    ended: bool
    """Whether that is where the run converged."""

    @property
    def name(self) -> str:
        return "progress"

    def picture(self, page: Page) -> Picture:
        margin, size = self.proof.margin, update_size(self.history.trace.exercise)
        top, bottom = log10(size * margin.radius), log10(size * margin.gamma)
        last = 2 * (top - bottom)
        meet = last, bottom + last
        x = Scale(_("updates k"), Range(0, max(last, 0.5)), 0.04, log=True)
        frame = fit(page, x, Scale("", Range(bottom, bottom + x.range.high * 1.04), 0, log=True))
        places = (frame.x.value(u + 0.5) for u in range(frame.x.cells))
        ground = between(frame, [(bottom + k, top + k / 2, Tint.FILL) if 0 <= k <= last else BARE for k in places])

        per_decade = max(2, round(min(frame.x.cells, 2 * page.columns) / x.range.high))
        curves = [self._heights(moment) for moment in self.history.by_ratios(self.seen, per_decade)]
        strokes = [Stroke(((0, top), meet, (0, bottom)), "faint", "dotted")]
        for which, ink in ((1, "push"), (0, "weight")):
            path = tuple(both[which] for both in curves)
            strokes += [Stroke(path[:-1], ink), Stroke(path[-2:], ink)]  # type: ignore[arg-type]
        marks = [Mark(self._heights(self.history.at(self.updates))[0], "now")] if self.updates else []

        times = "" if size == 1 else f"{number_within(size, 6)}·"
        labels = [
            Label(
                meet,
                _(
                    "must end by {bound}",
                    bound=count(int(bound)) if (bound := margin.bound or 0) < 10**4 else figure(bound),
                ),
                towards=(-1, 0),
            ),
            Label((last / 4, top + last / 8), f"{times}R·√k", "faint", (-1, 1)),
            Label((last / 4, bottom + last / 4), f"{times}k·γ", "faint", (1, -1)),
        ]
        if len(curves) > _LONG_ENOUGH_TO_NAME:
            length, along = curves[len(curves) // 4]
            labels += [Label(length, "‖w‖", "weight", (0, 1)), Label(along, "w·u", "push", (1, 0))]
        if self.ended and curves:
            labels.insert(0, Label(curves[-1][1], _("ends at {updates}", updates=count(self.seen)), "strong", (1, -1)))
        legend = [Key("‖w‖", "weight", "thin"), Key("w·u", "push", "thin"), Key(_("u: the best line, at length 1"))]
        return Picture(_("Novikoff's two bounds close in"), frame, ground, strokes, marks, labels, legend)

    def _heights(self, moment: Moment) -> tuple[Spot, Spot]:
        """Of ‖w‖ and of w·u."""
        best = list(map(float, self.proof.witness.numbers))
        along = sum(map(mul, moment.numbers, best)) / hypot(*best)
        # Where γ is a tiny share of R, floats cannot tell w·u from 0.
        least = moment.update * self.proof.margin.gamma * update_size(self.history.trace.exercise)
        length = hypot(*moment.numbers)
        along = along if along > length * 1e-12 else least
        return (k := log10(moment.update), log10(length or least)), (k, log10(along))
