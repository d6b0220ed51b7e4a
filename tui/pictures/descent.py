"""Adaline's squared error, epoch by epoch. A long run is sampled."""

from functools import lru_cache
from math import log10
from typing import NamedTuple

from core.fast.scores import squared_error
from core.trace import Trace
from tui.pictures.cloud import Cloud
from tui.pictures.frame import Page, Range, Scale, fit
from tui.pictures.picture import Key, Mark, Picture, Stroke, blank
from tui.wording.language import _, count
from tui.wording.numbers import figure

_FEWEST_EPOCHS, _MOST_SAMPLES = 4, 40
_TOO_STEEP = 1_000


class Descent(NamedTuple):
    """A run as far as its step `seen`, with the step `cursor` marked."""

    cloud: Cloud
    trace: Trace
    seen: int
    cursor: int

    @property
    def name(self) -> str:
        return "mistakes"

    def picture(self, page: Page) -> Picture:
        length = self.trace.exercise.epoch_length
        # Every step while they are few, and else the ends of epochs, a power of two apart.
        stride = 1 if self.seen <= _MOST_SAMPLES else length << (self.seen // length // _MOST_SAMPLES).bit_length()
        errors = {step: _error(self.cloud, self.trace, step) for step in (*range(0, self.seen, stride), self.seen)}
        now = _error(self.cloud, self.trace, self.cursor)
        top, bottom = max(now, *errors.values()), min(now, *errors.values())
        is_log = top > _TOO_STEEP * errors[0] and bottom > 0
        height = log10 if is_log else float
        y = Scale("Σe²", Range(height(bottom) if is_log else 0, height(top) or 1), 0.06, log=is_log)
        frame = fit(
            page, Scale(_("epoch"), Range(0, max(_FEWEST_EPOCHS, -(-self.seen // length))), 0.03, whole=True), y
        )
        path = tuple((step / length, height(error)) for step, error in errors.items())
        marks = [Mark((self.cursor / length, height(now)), "now")]
        legend = [Key(_("step {step}: {error}", step=count(self.cursor), error=figure(now)), "plain")]
        title = _("The squared error, Σ(y − net)²")
        return Picture(title, frame, blank(frame), [Stroke(path, "weight")], marks, legend=legend)


@lru_cache(maxsize=256)
def _error(cloud: Cloud, trace: Trace, step: int) -> float:
    return squared_error(cloud.exercise, cloud.scores(trace.weights(step)).nets)
