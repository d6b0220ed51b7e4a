"""The path of (w1, w2), over terraces of the rows that are wrong at the present b."""

from itertools import pairwise
from typing import NamedTuple

from tui.pictures.cloud import Cloud
from tui.pictures.frame import Frame, Page, Range, Scale, Spot, fit
from tui.pictures.geometry import halfway
from tui.pictures.history import History, Moment
from tui.pictures.picture import Key, Label, Mark, Picture, Stroke, Tint
from tui.wording import rule
from tui.wording.language import _, count
from tui.wording.numbers import equals, readable

_SAMPLES = 128
_JOINED, _JOINED_IN_A_LONG_RUN = 32, 4
_MOST_NAMED = 4
_TERRACES = (Tint.FEWEST, Tint.FEW, Tint.MANY, Tint.MOST)


class WeightPath(NamedTuple):
    cloud: Cloud
    history: History
    updates: int
    horizon: int

    @property
    def name(self) -> str:
        return "weights"

    def picture(self, page: Page) -> Picture:
        history, updates, exercise = self.history, self.updates, self.cloud.exercise
        is_long = self.horizon > _JOINED
        first = max(0, updates - (_JOINED_IN_A_LONG_RUN if is_long else _JOINED))
        recent = [history.at(k) for k in range(first, updates + 1)]
        samples = history.evenly(self.horizon, self.horizon, _SAMPLES)
        frame = self._frame(page, samples + recent)
        now, path = recent[-1], tuple(map(_spot, recent))
        earlier = [moment for moment in samples if moment.update < first]

        strokes = [Stroke(tuple(map(_spot, earlier)), "weight", "dots"), Stroke(path[:-1], "weight")]
        strokes += [Stroke(path[-2:], "push", "arrow")] if len(set(path[-2:])) > 1 else []
        marks = [*(Mark(spot, "dot", "weight") for spot in path[: 0 if is_long else -1]), Mark(path[-1], "now")]
        labels = [Label(path[-1], "w", "strong"), *self._biases_on_the_way(earlier), *self._rows_of_a_loop(recent)]
        ground, legend = _terraces(self.cloud, now.numbers[-1], frame)
        b = rule.bias_value(exercise, history.trace.weights(now.step).b)
        caption = _("rows wrong at {name} {b}:", name=rule.bias_name(exercise), b=equals(readable(b, 8)))
        title = _("Stuck: the weights walk a loop") if self._has_looped else _("The path of w")
        return Picture(title, frame, ground, strokes, marks, labels, [Key(caption), *legend])

    def _frame(self, page: Page, moments: list[Moment]) -> Frame:
        ranges = [Range.around((0, *(moment.numbers[i] for moment in moments))).rounded_out() for i in (0, 1)]
        whole = all(value.is_integer() for moment in moments for value in moment.numbers[:2])
        if whole:
            ranges = [Range(low // 1, -(-high // 1)) for low, high in ranges]
        x, y = (Scale(f"w{i}", values, 0.14, whole) for i, values in enumerate(ranges, 1))
        return fit(page, x, y, 1 / 3 <= x.range.span / y.range.span <= 3)

    @property
    def _has_looped(self) -> bool:
        trace = self.history.trace
        return trace.cycle is not None and self.updates >= trace.updates_by(trace.cycle.after) + trace.cycle.updates

    def _biases_on_the_way(self, earlier: list[Moment]) -> list[Label]:
        """The terraces are those of the present b, so a long path says what b was."""
        exercise, trace = self.cloud.exercise, self.history.trace
        named = [earlier[len(earlier) * third // 3] for third in (1, 2)] if len(earlier) > _JOINED else []
        values = (readable(rule.bias_value(exercise, trace.weights(moment.step).b), 7) for moment in named)
        return [
            Label(_spot(moment), f"{rule.bias_name(exercise)} {equals(b)}", "weight", (0, 1))
            for moment, b in zip(named, values, strict=True)
        ]

    def _rows_of_a_loop(self, recent: list[Moment]) -> list[Label]:
        trace = self.history.trace
        if not (trace.cycle and self._has_looped and trace.cycle.updates <= _MOST_NAMED):
            return []
        moves = [(old, new) for old, new in pairwise(recent[-trace.cycle.updates - 1 :]) if _spot(old) != _spot(new)]
        return [
            Label(halfway(_spot(old), _spot(new)), _("row {row}", row=trace.step(new.step).row))
            for old, new in sorted(moves, key=lambda move: _spot(move[1]))
        ]


def _spot(moment: Moment) -> Spot:
    return moment.numbers[0], moment.numbers[1]


def _terraces(cloud: Cloud, b: float, frame: Frame) -> tuple[list[bytes], list[Key]]:
    """A tint keeps its meaning all through a run: a quarter of the rows each, and one for none."""
    from tui.pictures import tally

    rows, wrong = len(cloud.exercise.data), tally.over_the_weights(cloud, b, frame)
    width = -(-rows // len(_TERRACES))
    bands = -(-wrong // width)
    tints = (bands + (Tint.FEWEST - 1) - (bands == 0) * (Tint.FEWEST - 1 - Tint.SOLVED)).astype("uint8")
    ground = [row.tobytes() for row in tints]
    ends = [(0, 0), *((low + 1, min(low + width, rows)) for low in range(0, rows, width))]
    keys = [
        Key(count(low) if low == high else f"≤{count(high)}", "plain", tint)
        for (low, high), tint in zip(ends, (Tint.SOLVED, *_TERRACES), strict=False)
    ]
    return ground, [key for key in keys if any(key.sample in row for row in ground if isinstance(key.sample, Tint))]
