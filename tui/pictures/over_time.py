"""Each weight and the bias against the updates made."""

from bisect import bisect_right
from typing import NamedTuple

from tui.pictures.frame import Frame, Page, Range, Scale, fit
from tui.pictures.history import History, Moment
from tui.pictures.picture import Key, Label, Mark, Picture, Stroke, Tint, between, blank
from tui.wording import rule
from tui.wording.language import _
from tui.wording.numbers import equals, readable
from tui.wording.spans import Ink

_INKS: tuple[Ink, ...] = ("weight", "positive", "negative", "push", "tie")


class OverTime(NamedTuple):
    history: History
    updates: int
    horizon: int

    @property
    def name(self) -> str:
        return "history"

    def picture(self, page: Page) -> Picture:
        history, exercise = self.history, self.history.trace.exercise
        samples = history.evenly(self.horizon, self.horizon, page.columns * min(page.grain[0], 3))
        now = history.at(self.updates)
        past = [*(moment for moment in samples if moment.update < now.update), now]
        sign = -1 if exercise.settings.threshold else 1
        values = [value for each in (*samples, now) for value in (min(each.numbers[:-1]), max(each.numbers[:-1]))]
        values += [sign * moment.numbers[-1] for moment in (*samples, now)]
        x = Scale(_("updates"), Range(0, max(1, self.horizon) * 1.1), 0, whole=True)
        frame = fit(page, x, Scale("", Range.around((0, *values)).rounded_out(), 0.01))

        # With more weights than colours, those that grow most are named and a band holds them all.
        largest = sorted(range(exercise.size), key=lambda i: -abs(samples[-1].numbers[i]))[: len(_INKS)]
        series = [(i, f"w{i + 1}", ink, 1) for i, ink in zip(sorted(largest), _INKS, strict=False)]
        series.append((exercise.size, rule.bias_name(exercise), "strong", sign))
        exact = history.trace.weights(now.step).numbers
        strokes = [Stroke(((0, 0), (frame.x.edges.high, 0)), "faint", "dotted")]
        marks, labels, legend = [], [], []
        for i, name, ink, times in series:
            path = tuple((moment.update, times * moment.numbers[i]) for moment in past)
            # Apart, since the earlier part seldom changes.
            strokes += [Stroke(path[:-1], ink), Stroke(path[-2:], ink)]
            marks.append(Mark(path[-1], "dot", ink))
            labels.append(Label(path[-1], name, ink))
            legend.append(Key(f"{name} {equals(readable(times * exact[i] + 0, 7))}", ink))
        ground = blank(frame)
        if exercise.size > len(_INKS):
            ground = _envelope(frame, past)
            legend.insert(0, Key(_("all {count} weights", count=exercise.size), "plain", Tint.FILL))
        return Picture(_("The weights, update by update"), frame, ground, strokes, marks, labels, legend)


def _envelope(frame: Frame, past: list[Moment]) -> list[bytes]:
    updates = [moment.update for moment in past]
    spans = [(min(moment.numbers[:-1]), max(moment.numbers[:-1]), Tint.FILL) for moment in past]
    last = frame.x.cell(updates[-1])
    places = (frame.x.value(u + 0.5) for u in range(last + 1))
    columns = [spans[max(0, bisect_right(updates, place) - 1)] for place in places]
    return between(frame, columns + [(0, 0, Tint.PAPER)] * (frame.x.cells - len(columns)))
