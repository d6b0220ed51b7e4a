"""Each weight and the bias against the updates made."""

from bisect import bisect_left
from typing import NamedTuple

from tui.pictures.frame import Frame, Page, Range, Scale, fit
from tui.pictures.history import History, Moment
from tui.pictures.picture import BARE, Key, Label, Mark, Picture, Stroke, Tint, between, blank
from tui.wording import rule
from tui.wording.language import _
from tui.wording.notation import Notation, equals
from tui.wording.spans import Ink

_INKS: tuple[Ink, ...] = ("weight", "positive", "negative", "push", "tie")
_ROOM_FOR_NAMES = 0.1


class OverTime(NamedTuple):
    history: History
    updates: int
    stretch: range

    @property
    def name(self) -> str:
        return "history"

    def picture(self, page: Page) -> Picture:
        history, exercise, stretch = self.history, self.history.trace.exercise, self.stretch
        now = history.at(self.updates)
        samples = history.evenly(stretch, page.columns * min(page.grain[0], 3)) or [now]
        past = [*(moment for moment in samples if moment.update < now.update), now]
        sign = -1 if exercise.settings.threshold else 1
        values = [value for moment in (*samples, now) for value in (*_spread(moment), sign * moment.numbers[-1])]
        x = Scale(_("updates"), Range(stretch[0], stretch[-1] + len(stretch) * _ROOM_FOR_NAMES), 0, whole=True)
        frame = fit(page, x, Scale("", Range.around((0, *values)).rounded_out(), 0.01))

        # With more weights than colours, those that grow most are named and a band holds them all.
        largest = sorted(range(exercise.size), key=lambda i: -abs(samples[-1].numbers[i]))[: len(_INKS)]
        series = [(i, f"w{i + 1}", ink, 1) for i, ink in zip(sorted(largest), _INKS, strict=False)]
        series.append((exercise.size, rule.bias_name(exercise), "strong", sign))
        w, b = history.trace.weights(now.step)
        exact = (*w, rule.bias_value(exercise, b))
        strokes = [Stroke(tuple((end, 0) for end in frame.x.edges), "faint", "dotted")]
        marks, labels, legend = [], [], []
        for i, name, ink, times in series:
            path = tuple((moment.update, times * moment.numbers[i]) for moment in past)
            # Apart, since the earlier part seldom changes.
            strokes += [Stroke(path[:-1], ink), Stroke(path[-2:], ink)]
            marks.append(Mark(path[-1], "dot", ink))
            labels.append(Label(path[-1], name, ink))
            legend.append(Key(f"{name} {equals(Notation.of(exercise).number(exact[i], 7))}", ink))
        ground = blank(frame)
        if exercise.size > len(_INKS):
            ground = _envelope(frame, past)
            legend.insert(0, Key(_("all {count} weights", count=exercise.size), "plain", Tint.FILL))
        is_sampled = len(samples) > 1 and samples[1].update - samples[0].update > 1
        title = _("The weights over time, sampled") if is_sampled else _("The weights, update by update")
        return Picture(title, frame, ground, strokes, marks, labels, legend)


def _spread(moment: Moment) -> tuple[float, float]:
    return min(moment.numbers[:-1]), max(moment.numbers[:-1])


def _envelope(frame: Frame, past: list[Moment]) -> list[bytes]:
    updates, spreads = [moment.update for moment in past], list(map(_spread, past))
    columns = [BARE] * frame.x.cells
    for u in range(frame.x.cell(updates[0]), frame.x.cell(updates[-1]) + 1):
        place = min(max(frame.x.value(u + 0.5), updates[0]), updates[-1])
        after = bisect_left(updates, place)
        before = max(0, after - 1)
        share = (place - updates[before]) / (updates[after] - updates[before] or 1)
        low, high = (a + share * (b - a) for a, b in zip(spreads[before], spreads[after], strict=True))
        columns[u] = low, high, Tint.FILL
    return between(frame, columns)
