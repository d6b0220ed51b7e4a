"""The path of (w1, w2), over terraces of the rows that are wrong at the present b."""

from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from tui.pictures.cloud import Cloud
from tui.pictures.frame import Frame, Page, Range, Scale, Spot, fit
from tui.pictures.geometry import halfway
from tui.pictures.history import History, Moment
from tui.pictures.picture import Key, Label, Mark, Picture, Stroke, Tint
from tui.wording import rule
from tui.wording.language import _, count
from tui.wording.notation import Notation, equals
lazy from tui.pictures import tally

_TRAIL = 20
"""The updates drawn. The view holds still for as many."""

_SHORT_LOOP = 4
_TERRACES = (Tint.SOLVED, Tint.FEWEST, Tint.FEW, Tint.MANY, Tint.MOST)


class WeightPath(NamedTuple):
    cloud: Cloud
    history: History
    updates: int

    @property
    def name(self) -> str:
        return "weights"

    def picture(self, page: Page) -> Picture:
        history, updates, exercise = self.history, self.updates, self.cloud.exercise
        trail = [history.at(k) for k in range(max(0, updates - _TRAIL), updates + 1)]
        now, path, frame = trail[-1], tuple(map(_spot, trail)), self._frame(page)
        # So that the tint under w is that of w itself, however thin its terrace.
        frame = frame._replace(x=frame.x.through(path[-1][0]), y=frame.y.through(path[-1][1]))
        lap = self._lap(trail)
        strokes = [Stroke((_spot(old), _spot(new)), "weight", "arrow") for old, new in lap if new != now] or [
            Stroke(path[:-1], "weight")
        ]
        strokes += [Stroke(path[-2:], "push", "arrow")] if len(set(path[-2:])) > 1 else []
        marks = [*(Mark(spot, "dot", "weight") for spot in path[:-1]), Mark(path[-1], "now")]
        labels = [Label(path[-1], "w", "strong"), *self._name_rows(lap, frame)]
        ground, legend = _terraces(self.cloud, now.numbers[-1], frame)
        b = equals(Notation.of(exercise).number(rule.bias_value(exercise, history.trace.weights(now.step).b), 8))
        caption = Key(_("rows wrong at {name} {b}:", name=rule.bias_name(exercise), b=b))
        title = _("The last {count} moves of w", count=_TRAIL) if updates > _TRAIL else _("The path of w")
        title = _("Stuck: the weights walk a loop") if self._has_looped else title
        return Picture(title, frame, ground, strokes, marks, labels, [caption, *legend])

    def _frame(self, page: Page) -> Frame:
        trace, start = self.history.trace, max(0, self.updates - 1) // _TRAIL * _TRAIL
        trace.reach(1)
        updates = (k for k in range(max(0, start - _TRAIL), start + _TRAIL + 1) if k <= trace.updates_known)
        spots = [_spot(self.history.at(k)) for k in updates]
        ranges = [Range.around(values).rounded_out() for values in zip(*spots, strict=True)]
        if whole := all(value.is_integer() for spot in spots for value in spot):
            ranges = [Range(floor(low), ceil(high)) for low, high in ranges]
        x, y = (Scale(f"w{i}", values, 0.14, whole) for i, values in enumerate(ranges, 1))
        return fit(page, x, y, 1 / 2 <= x.range.span / y.range.span <= 3)

    @property
    def _has_looped(self) -> bool:
        trace = self.history.trace
        return trace.cycle is not None and self.updates >= trace.updates_by(trace.cycle.after) + trace.cycle.updates

    def _lap(self, trail: list[Moment]) -> list[tuple[Moment, Moment]]:
        """The moves of a short loop, once it is closed."""
        cycle = self.history.trace.cycle
        moves = (
            pairwise(trail[-cycle.updates - 1 :]) if cycle and self._has_looped and cycle.updates <= _SHORT_LOOP else ()
        )
        return sorted(((old, new) for old, new in moves if _spot(old) != _spot(new)), key=lambda move: _spot(move[1]))

    def _name_rows(self, lap: list[tuple[Moment, Moment]], frame: Frame) -> list[Label]:
        """Outside the loop."""
        middles = [halfway(_spot(old), _spot(new)) for old, new in lap]
        labels = []
        for (_old, new), (x, y) in zip(lap, middles, strict=True):
            across, up = frame.as_seen(
                (sum(x - other for other, _y in middles), sum(y - other for _x, other in middles))
            )
            towards = (1 if across > 0 else -1, 0) if abs(across) * 1.5 > abs(up) else (0, 1 if up > 0 else -1)
            labels.append(Label((x, y), _("row {row}", row=self.history.trace.step(new.step).row), towards=towards))
        return labels


def _spot(moment: Moment) -> Spot:
    return moment.numbers[0], moment.numbers[1]


def _terraces(cloud: Cloud, b: float, frame: Frame) -> tuple[list[bytes], list[Key]]:
    """A tint keeps its meaning all through a run: one for no row wrong, and one for each quarter of the rows."""
    rows = len(cloud.exercise.data)
    height = ceil(rows / (len(_TERRACES) - 1))
    levels = (tally.over_the_weights(cloud, b, frame) + height - 1) // height
    ground = [line.tobytes().translate(bytes(_TERRACES).ljust(256)) for line in levels.astype("uint8")]
    keys = [
        Key("≤" * (level > 0 and height > 1) + count(min(level * height, rows)), "plain", tint)
        for level, tint in enumerate(_TERRACES)
        if any(tint in line for line in ground)
    ]
    return ground, keys
