"""Novikoff's proof: after k updates, kγ ≤ w·u ≤ ‖w‖ ≤ R√k, so k cannot pass (R/γ)². w includes the bias."""

import sys
from fractions import Fraction
from math import hypot, log10, sumprod
from typing import NamedTuple

from core.basics.numbers import Vector
from core.exercise import Exercise
from core.proof.verdict import Separable
from tui.pictures.frame import Page, Range, Scale, Spot, fit
from tui.pictures.history import History, Moment
from tui.pictures.picture import BARE, Key, Label, Mark, Picture, Stroke, Tint, between
from tui.wording.language import _, count
from tui.wording.numbers import figure, number_within

_LONG_ENOUGH_TO_NAME = 8
_LOST_IN_FLOATS = 1e-9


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

        u = self.proof.unit.numbers
        per_decade = max(2, round(min(frame.x.cells, 2 * page.columns) / x.range.high))
        curves = [self._heights(moment, u) for moment in self.history.by_ratios(self.seen, per_decade)]
        strokes = [Stroke(((0, top), meet, (0, bottom)), "faint", "dotted")]
        lengths, alongs = tuple(length for length, _along in curves), tuple(along for _length, along in curves)
        # The last piece apart, since the rest seldom changes.
        strokes += [Stroke(part, "push") for part in (alongs[:-1], alongs[-2:])]
        strokes += [Stroke(part, "weight") for part in (lengths[:-1], lengths[-2:])]
        marks = [Mark(self._heights(self.history.at(self.updates), u)[0], "now")] if self.updates else []

        times = "" if size == 1 else f"{number_within(size, 6)}·"
        bound = margin.bound or 0
        most = count(int(bound)) if bound < 10**4 else figure(bound)
        labels = [
            Label(meet, _("must end by {bound}", bound=most), towards=(-1, 0)),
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

    def _heights(self, moment: Moment, u: Vector) -> tuple[Spot, Spot]:
        """Of ‖w‖ and of w·u."""
        length = hypot(*moment.numbers)
        along = sumprod(moment.numbers, map(float, u))
        if along < length * _LOST_IN_FLOATS:
            numbers = self.history.trace.weights(moment.step).numbers
            along = float(sum(Fraction(value) * part for value, part in zip(numbers, u, strict=True)))
        # Only a run in floats can break the theorem, and a log scale has no place for that.
        k, tiny = log10(moment.update), sys.float_info.min
        return (k, log10(max(length, tiny))), (k, log10(max(along, tiny)))
