"""What is drawn over the points, and what part of the plane is in view."""

from typing import NamedTuple

from core.exercise import Weights
from tui.pictures.cloud import Cloud
from tui.pictures.geometry import Range, round_up


class Scene(NamedTuple):
    """Rows count from 0."""

    line: Weights | None = None
    ghosts: tuple[Weights, ...] = ()
    """Faint lines: the one before an update, or the edges of a margin."""
    bracketed: tuple[int, ...] = ()
    numbered: bool = False
    """Whether the bracketed rows are labelled and, within each class, joined."""
    shows_wrong: bool = True
    shows_side: bool = True
    new_point: tuple[float, ...] | None = None


class Window(NamedTuple):
    cloud: Cloud
    x: Range
    y: Range
    across: int
    """The feature on the horizontal axis."""
    up: int | Weights
    """The feature on the vertical one, or the line whose net is there."""
    zoomed: bool = False


class Camera:
    """The user's choice of zoom and feature, which lasts from scene to scene."""

    def __init__(self, cloud: Cloud) -> None:
        self.cloud = cloud
        self.feature = 0
        self._zoomed = False
        self._last: Window | None = None

    def next_feature(self) -> None:
        self.feature = 0 if self.cloud.flat else (self.feature + 1) % self.cloud.exercise.size

    def toggle_zoom(self) -> None:
        self._zoomed, self._last = not self._zoomed, None

    def aim(self, scene: Scene) -> Window:
        cloud = self.cloud
        if not cloud.flat:
            return self._against_net(scene.line)
        x, y = cloud.range(0), cloud.range(1)
        if scene.new_point:
            x, y = (Range.around((*known, new)) for known, new in zip((x, y), scene.new_point, strict=True))
        if not self._zoomed:
            return Window(cloud, x, y, 0, 1)
        # The zoomed view holds still too, until the line leaves it.
        w1, w2, b = map(float, scene.line.numbers) if scene.line else (0, 0, 0)
        nets = [w1 * u + w2 * v + b for u in self._last.x for v in self._last.y] if self._last else []
        if self._last is None or ((w1 or w2) and not min(nets) <= 0 <= max(nets)) or scene.new_point:
            x, y = Range.around((*x, 0)), Range.around((*y, 0))
            if w1 or w2:
                across, up = (x.high - x.low) ** 2 * w1, (y.high - y.low) ** 2 * w2
                away = (w1 * sum(x) / 2 + w2 * sum(y) / 2 + b) / (w1 * across + w2 * up)
                x, y = Range.around((*x, sum(x) / 2 - away * across)), Range.around((*y, sum(y) / 2 - away * up))
            self._last = Window(cloud, x, y, 0, 1, zoomed=True)
        return self._last

    def _against_net(self, line: Weights | None) -> Window:
        cloud, x = self.cloud, self.cloud.range(self.feature)
        if line is None:
            other = (self.feature + 1) % cloud.exercise.size
            return Window(cloud, x, cloud.range(other), self.feature, other)
        nets = cloud.scores(line).nets
        below, above = -min(nets), max(nets)
        least = max(below, above) / 4 or 1
        return Window(cloud, x, Range(-round_up(max(below, least)), round_up(max(above, least))), self.feature, line)
