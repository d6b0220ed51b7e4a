"""The rows that are wrong as a line slides or turns. The count is flat or jumps: there is no slope to follow."""

from math import atan2, degrees, hypot, sqrt
from typing import NamedTuple

from core.exercise import Weights
from tui.pictures.cloud import Cloud
from tui.pictures.frame import Frame, Page, Range, Scale, Spot, counting, fit
from tui.pictures.geometry import Boundary
from tui.pictures.nudge import upright
from tui.pictures.picture import BARE, Key, Label, Mark, Picture, Stroke, Tint, between
from tui.wording import rule
from tui.wording.language import _, count
from tui.wording.numbers import equation, figure
lazy from tui.pictures import tally
lazy from tui.pictures.tally import Bowl, Stairs

_BOWL_POINTS = 48


class Staircase(NamedTuple):
    cloud: Cloud
    line: Weights
    turns: int | None = None
    """None slides the line. Otherwise it turns or, where there is no plane to turn in, this feature's weight moves."""

    @property
    def name(self) -> str:
        return "staircase" if self.turns is None else "turning"

    def picture(self, page: Page) -> Picture:
        if any(self.line.w):
            return self._picture(page)
        trial = self._replace(line=upright(self.cloud))
        key = Key(
            _(
                "w = 0 has no line, so this is {line}",
                line=equation(trial.line, terms=self.cloud.exercise.named_terms),
            ),
            "plain",
        )
        return trial._picture(page)._replace(marks=(), labels=(), legend=[key])

    def _picture(self, page: Page) -> Picture:
        stairs, now, x = self._stairs()
        wrong = len(self.cloud.scores(self.line).wrong)
        most: float = max(wrong, int(stairs.wrong.max()))
        if bowl := self._bowl():
            x = x._replace(range=Range.around((*x.range, bowl.lowest_at)))
            most = max(most, 1.5 * bowl.lowest, min(bowl.at(now), 4 * most))
        frame = fit(page, x, counting("" if bowl else _("rows wrong"), most, page))
        heights = stairs.at([frame.x.value(u + 0.5) for u in range(frame.x.cells)])
        columns = [(0.0, float(height), Tint.FILL) if height else BARE for height in heights]
        labels = [Label((now, wrong), _("{count} wrong", count=count(wrong)), "strong", (0, 1))]
        legend = [Key(_("now"), "strong", "now")]
        for low, high in (solved := stairs.solved()):
            first, last = (frame.x.cell(min(max(end, frame.x.edges.low), frame.x.edges.high)) for end in (low, high))
            cells = [u for u in range(first, last + 1) if not heights[u]] or [(first + last) // 2]
            columns[cells[0] : cells[-1] + 1] = [(*frame.y.edges, Tint.SOLVED)] * len(cells)
        # The line's own column shows its own count, which that of the column's centre may not be.
        columns[frame.x.cell(now)] = (0.0, wrong, Tint.FILL) if wrong else (*frame.y.edges, Tint.SOLVED)
        legend += [Key(_("none wrong"), "plain", Tint.SOLVED)] if solved or not wrong else []
        legend.append(Key(_("flat, or a jump: no slope to follow")))
        title = _("Rows wrong as the line slides") if self.turns is None else _("Rows wrong as the line turns")
        title = title if self.cloud.flat else _("Rows wrong as {name} changes", name=x.name)
        stroke, mark = Stroke(_outline(frame, stairs), "line"), Mark((now, wrong), "now")
        picture = Picture(title, frame, between(frame, columns), [stroke], [mark], labels, legend)
        return _with_bowl(picture, bowl, now) if bowl else picture

    def _bowl(self) -> Bowl | None:
        """Adaline's squared error, along the staircase's own axis."""
        exercise, line = self.cloud.exercise, self.line
        if not exercise.is_adaline:
            return None
        now = float(line.b if self.turns is None else line.w[self.turns])
        bowl = Bowl.of(self.cloud, self.cloud.scores(line).nets, now, self.turns)
        return bowl._replace(lowest_at=-bowl.lowest_at) if self.turns is None and exercise.settings.threshold else bowl

    def _stairs(self) -> tuple[Stairs, float, Scale]:
        """With the line's own place on them, and their axis."""
        cloud, line, exercise = self.cloud, self.line, self.cloud.exercise
        if self.turns is not None and cloud.flat and not exercise.is_adaline:
            xs, ys, boundary = cloud.range(0), cloud.range(1), Boundary(*map(float, line.numbers))
            angle = degrees(atan2(boundary.b, boundary.a))
            start = round(angle / 90) * 90 - 180
            pivot = boundary.nearest((xs.middle, ys.middle), (xs.span, ys.span))
            stairs = tally.as_it_turns(cloud, pivot, start, hypot(boundary.a, boundary.b))
            return stairs, angle, Scale(_("w's angle, °"), Range(start + 1, start + 359), 0)
        now = float(line.b if self.turns is None else line.w[self.turns])
        stairs = tally.as_one_changes(cloud, cloud.scores(line).nets, now, self.turns)
        if self.turns is None and exercise.settings.threshold:
            stairs, now = stairs._replace(edges=-stairs.edges[::-1], wrong=stairs.wrong[::-1]), -now
        # A row whose feature is nearly 0 crosses very far out.
        skip = 0 if self.turns is None else len(stairs.edges) // 20
        ends = stairs.edges[[skip, -1 - skip]].tolist() if len(stairs.edges) else []
        name = rule.bias_name(exercise) if self.turns is None else f"w{self.turns + 1}"
        return stairs, now, Scale(name, Range.around((now, *ends)), 0.1)


def _with_bowl(picture: Picture, bowl: Bowl, now: float) -> Picture:
    frame = picture.frame
    (left, right), top = frame.x.edges, frame.y.edges.high
    half = sqrt((top - bowl.lowest) / bowl.steepness) if bowl.steepness else right - left
    left, right = max(left, bowl.lowest_at - half), min(right, bowl.lowest_at + half)
    places = (left + (right - left) * i / _BOWL_POINTS for i in range(_BOWL_POINTS + 1))
    stroke = Stroke(tuple((place, min(top, bowl.at(place))) for place in places), "weight")
    here = [Mark((now, bowl.at(now)), "now", "weight")] if bowl.at(now) <= top else []
    keys = [
        Key(f"Σ(y − net)² = {figure(min(bowl.at(now), 1e300))}", "weight", "thin"),
        Key(_("rows wrong"), "plain", "thin"),
    ]
    return picture._replace(
        title=_("The bowl and the staircase, along {name}", name=frame.x_name),
        strokes=[*picture.strokes, stroke],
        marks=[*picture.marks, *here],
        legend=[*keys, *(key for key in picture.legend if key.sample == Tint.SOLVED)],
    )


def _outline(frame: Frame, stairs: Stairs) -> tuple[Spot, ...]:
    """Sampled twice a cell, and with only its corners kept."""
    places = [frame.x.value((half + 0.5) / 2) for half in range(2 * frame.x.cells)]
    heights = stairs.at(places)
    spots: list[Spot] = [(places[0], heights[0])]
    for place, height in zip(places, heights, strict=True):
        if height != spots[-1][1]:
            spots += (place, spots[-1][1]), (place, height)
    return (*spots, (places[-1], heights[-1]))
