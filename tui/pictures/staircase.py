"""The rows that are wrong as a line slides or turns. The count is flat or jumps: there is no slope to follow."""

from math import atan2, degrees
from typing import TYPE_CHECKING, NamedTuple

from core.exercise import Weights
from tui.pictures.cloud import Cloud
from tui.pictures.frame import Frame, Page, Range, Scale, Spot, counting, fit
from tui.pictures.geometry import Boundary
from tui.pictures.nudge import upright
from tui.pictures.picture import BARE, Key, Label, Mark, Picture, Stroke, Tint, between
from tui.wording import rule
from tui.wording.language import _, count
from tui.wording.numbers import equation

if TYPE_CHECKING:
    from tui.pictures.tally import Stairs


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
        key = Key(_("w = 0 has no line, so this is {line}", line=equation(trial.line)), "plain")
        return trial._picture(page)._replace(marks=(), labels=(), legend=[key])

    def _picture(self, page: Page) -> Picture:
        stairs, now, x = self._stairs()
        wrong = len(self.cloud.scores(self.line).wrong)
        y = counting(_("rows wrong"), max(wrong, int(stairs.wrong.max())), page)
        frame = fit(page, x, y)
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
        return Picture(title, frame, between(frame, columns), [stroke], [mark], labels, legend)

    def _stairs(self) -> tuple["Stairs", float, Scale]:
        """With the line's own place on them, and their axis."""
        from tui.pictures import tally

        cloud, line, exercise = self.cloud, self.line, self.cloud.exercise
        if self.turns is not None and cloud.flat:
            xs, ys, boundary = cloud.range(0), cloud.range(1), Boundary(*map(float, line.numbers))
            angle = degrees(atan2(boundary.b, boundary.a))
            start = round(angle / 90) * 90 - 180
            stairs = tally.as_it_turns(cloud, boundary.nearest((xs.middle, ys.middle), (xs.span, ys.span)), start)
            return stairs, angle, Scale(_("w's angle, °"), Range(start + 1, start + 359), 0)
        now = float(line.b if self.turns is None else line.w[self.turns])
        stairs = tally.as_one_changes(cloud, list(cloud.scores(line).nets), now, self.turns)
        if self.turns is None and exercise.settings.threshold:
            stairs, now = stairs._replace(edges=-stairs.edges[::-1], wrong=stairs.wrong[::-1]), -now
        # A row whose feature is nearly 0 crosses very far out.
        skip = 0 if self.turns is None else len(stairs.edges) // 20
        ends = stairs.edges[[skip, -1 - skip]].tolist() if len(stairs.edges) else []
        name = rule.bias_name(exercise) if self.turns is None else f"w{self.turns + 1}"
        return stairs, now, Scale(name, Range.around((now, *ends)), 0.1)


def _outline(frame: Frame, stairs: "Stairs") -> tuple[Spot, ...]:
    """Sampled twice a cell, and with only its corners kept."""
    places = [frame.x.value((half + 0.5) / 2) for half in range(2 * frame.x.cells)]
    heights = stairs.at(places)
    spots: list[Spot] = [(places[0], heights[0])]
    for place, height in zip(places, heights, strict=True):
        if height != spots[-1][1]:
            spots += (place, spots[-1][1]), (place, height)
    return (*spots, (places[-1], heights[-1]))
