"""A verdict as a picture: the best line with its margin and the radius, or the rows that contradict each other."""

from itertools import combinations
from math import hypot
from typing import NamedTuple

from core.exercise import Weights
from core.proof.findings import Findings
from core.proof.reach import Reachable
from core.proof.verdict import Separable
from tui.pictures.camera import Camera, Window
from tui.pictures.cloud import Cloud
from tui.pictures.frame import Page
from tui.pictures.geometry import arcs
from tui.pictures.picture import Key, Label, Mark, Picture, Stroke, Tint, View, with_band
from tui.pictures.plane import Plane
from tui.wording.language import _
from tui.wording.numbers import figure


def proof_of(findings: Findings, camera: Camera) -> View:
    verdict, reach, _terms = findings
    if not isinstance(verdict, Separable):
        return Clash(camera.aim(None), tuple(verdict.certificate) if verdict else ())
    if isinstance(reach, Reachable):
        return Plane(camera.aim(reach.witness), reach.witness)
    if reach:
        return Clash(camera.aim(None), tuple(reach.certificate), joins=False)
    line = verdict.unit  # so that a row's net is its distance as γ measures it
    return Margin(camera.aim(line), line, verdict)


class Margin(NamedTuple):
    window: Window
    line: Weights
    proof: Separable

    @property
    def name(self) -> str:
        return "proof"

    def picture(self, page: Page) -> Picture:
        window, line, cloud = self.window, self.line, self.window.cloud
        picture = Plane(window, line, shows_wrong=False, shows_margin=False).picture(page)
        if not any(line.w) or (isinstance(window.up, int) and not cloud.has_a_plane):
            return picture
        frame, gap = picture.frame, min(map(abs, cloud.scores(line).nets))
        low, high = window.level(line, -gap), window.level(line, gap)
        ground = with_band(low.sides(frame, False), high.sides(frame, True))
        strokes = [Stroke(path, "push") for edge in (low, high) for path in edge.paths(frame)]
        width = f"±{figure(self.proof.gap)}" if cloud.flat else f"±γ = {figure(self.proof.margin.gamma)}"
        title = _("The line and its margin") if cloud.exercise.size <= 2 else _("The hyperplane and its margin")
        picture = picture._replace(
            title=_("The boundary and its margin") if cloud.is_bent else title,
            ground=ground,
            strokes=[*strokes, *(stroke for stroke in picture.strokes if stroke.ink == "line")],
            labels=[label for label in picture.labels if label.ink != "update"],
            legend=[Key(_("band {width}", width=width), "plain", Tint.BAND), *picture.legend],
        )
        return with_radius(picture, cloud, self.proof.margin.radius) if cloud.flat else picture


def with_radius(picture: Picture, cloud: Cloud, radius: float) -> Picture:
    """The circle on which ‖(x, 1)‖ = R, through the farthest row, and as much of its radius as is in view."""
    frame, (x, y) = picture.frame, cloud.farthest
    if not (x or y):
        return picture
    # The origin may be far out of view, so the radius is followed inwards from the row.
    ends = (
        (axis.edges.low if value > 0 else axis.edges.high) / value
        for axis, value in ((frame.x, x), (frame.y, y))
        if value
    )
    start = max(0.0, *ends)
    strokes = [Stroke(arc[:: 1 + len(arc) // 60] + arc[-1:], "tie") for arc in arcs(frame, hypot(x, y))]
    strokes.append(Stroke(((x * start, y * start), (x, y)), "tie", "dotted"))
    share = start + (1 - start) / 4
    label = Label(
        (x * share, y * share), f"√(R² − 1) = {figure(hypot(x, y))}", "tie", (1, -1) if x * y >= 0 else (1, 1)
    )
    first = [key for key in picture.legend if key.sample == Tint.BAND]
    legend = [*first, Key(f"R = {figure(radius)}", "tie", "thin"), *picture.legend[len(first) :]]
    return picture._replace(strokes=[*strokes, *picture.strokes], labels=[label, *picture.labels], legend=legend)


class Radius(NamedTuple):
    """A line, and how far the rows are from the origin."""

    plane: Plane
    radius: float

    @property
    def name(self) -> str:
        return "plane"

    def picture(self, page: Page) -> Picture:
        picture, cloud = self.plane.picture(page), self.plane.window.cloud
        return with_radius(picture, cloud, self.radius) if cloud.flat else picture


class Clash(NamedTuple):
    """The rows of each class are joined, and the joins cross or overlap."""

    window: Window
    rows: tuple[int, ...]
    joins: bool = True
    """False where they clash only because the bias is fixed."""

    @property
    def name(self) -> str:
        return "proof"

    def picture(self, page: Page) -> Picture:
        picture = Plane(self.window).picture(page)
        crowd, positive = picture.crowd, self.window.cloud.exercise.data.positive
        assert crowd
        pairs = combinations(self.rows, 2) if self.window.cloud.flat and self.joins else ()
        return picture._replace(
            title=_("The rows that clash") if self.rows else "",
            strokes=[
                Stroke((crowd.spot(a), crowd.spot(b)), "positive" if positive[a] else "negative")
                for a, b in pairs
                if positive[a] == positive[b]
            ],
            marks=[Mark(crowd.spot(row), "ring") for row in self.rows],
            labels=[Label(crowd.spot(row), str(row + 1), "strong") for row in self.rows],
        )
