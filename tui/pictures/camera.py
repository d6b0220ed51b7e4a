"""What part of the data is in view: which features, how far out, and on what scales."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from core.basics.problems import InputError
from core.exercise import Exercise, Weights
from tui.pictures.cloud import Cloud
from tui.pictures.crowd import Crowd, extremes
from tui.pictures.frame import Frame, Page, Range, Scale, Spot, round_down
from tui.pictures.geometry import Boundary
from tui.wording import rule
from tui.wording.language import _
lazy from tui.pictures.curve import Curve

_FEW_ROWS = 4
_ZOOMED_PAD = 0.16
_ALIKE, _ALIKE_NEAR_THE_ORIGIN, _SQUARED_PAPER = 2, 4, 12


class Pin(NamedTuple):
    """The frame that a hand is at work in, which must not shift under it."""

    frame: Frame
    equal: bool


class Window(NamedTuple):
    cloud: Cloud
    across: int
    """The feature on the horizontal axis."""
    up: int | Weights
    """The feature on the vertical one, or the line whose net is there."""
    x: Scale
    y: Scale
    equal: bool = False
    tips: tuple[Spot, ...] = ()
    """Where w will point, to be kept in view if there is room."""
    feet: tuple[Spot, ...] = ()
    """Likewise, where lines will pass close by."""
    pin: Frame | None = None

    def pinned(self, page: Page) -> Frame | None:
        """For as long as it fits the page and holds the rows."""
        if not (frame := self.pin) or page != Page(frame.gutter + frame.x.cells, frame.y.cells + 1):
            return None
        axes = (frame.x, self.cloud.range(0)), (frame.y, self.cloud.range(1))
        return frame if all(0.01 < axis.place(end) < axis.cells - 0.01 for axis, ends in axes for end in ends) else None

    @property
    def has_arrows(self) -> bool:
        """Whether w can be drawn truly."""
        return self.equal and self.cloud.flat

    def including(self, *spots: Spot) -> Window:
        x, y = (
            scale._replace(range=Range.around((*scale.range, *(spot[i] for spot in spots))))
            for i, scale in enumerate((self.x, self.y))
        )
        return self._replace(x=x, y=y, pin=self.pin if self.pin and all(map(self.pin.has, spots)) else None)

    def boundary(self, line: Weights) -> Boundary:
        """With more than two features, a slice in which the others are at their means. A curve gives none."""
        if self.cloud.is_bent:
            return Boundary(0, 0, 0)
        if not isinstance(self.up, int):
            return Boundary(0, 1, 0)
        w, pair = line.w, (self.across, self.up)
        others = (float(w[i]) * self.cloud.means[i] for i in range(len(w)) if i not in pair)
        return Boundary(float(w[self.across]), float(w[self.up]), float(line.b) + sum(others))

    def level(self, line: Weights, net: float = 0) -> Boundary | Curve:
        """Where net has that value."""
        if self.cloud.is_bent:
            return Curve(self.cloud, line, net)
        a, b, c = self.boundary(line)
        return Boundary(a, b, c - net)

    def crowd(self, frame: Frame, cloud: Cloud) -> Crowd:
        heights = cloud.column(self.up) if isinstance(self.up, int) else cloud.scores(self.up).nets
        return Crowd(frame, cloud.column(self.across), heights, cloud.exercise.data.positive)


class Camera:
    """The user's choices, which last from scene to scene."""

    def __init__(self, cloud: Cloud, lines: Sequence[Weights] = (), pin: Pin | None = None) -> None:
        """`lines` are some that will be shown."""
        self.cloud = cloud
        self.across = 0
        self.up = 1 if cloud.has_a_plane else None
        """None is net."""
        self._lines = lines
        self.pin = pin
        self._equal = pin.equal if pin else None
        self._zoomed = False
        self._kept: Window | None = None

    def choose(self, across: int, up: int | None) -> None:
        if not self.cloud.has_a_plane:
            self.across, self.up, self._equal, self._kept = across, up, None, None

    def next_feature(self) -> None:
        after = (i % self.cloud.exercise.size for i in (self.across + 1, self.across + 2))
        self.choose(next(i for i in after if i != self.up), self.up)

    def toggle_zoom(self) -> None:
        self._zoomed, self._kept, self.pin = not self._zoomed, None, None

    def toggle_scales(self) -> bool:
        """Gives whether they are equal now."""
        self._equal, self._kept, self.pin = not self.aim(None).equal, None, None
        return self._equal

    def pin_at(self, frame: Frame) -> Pin:
        return Pin(frame, self.aim(None).equal)

    def aim(self, line: Weights | None, *also: Spot) -> Window:
        """A window that holds still from line to line where it can, with some spots in view beside the rows."""
        if self.up is None and line:
            return _against_net(self.cloud, self.across, line)
        kept = self._kept
        if kept is None or (self._zoomed and not self.pin and line and _misses(kept, line)):
            self._kept = kept = self._window(line)
        kept = kept._replace(pin=self.pin.frame) if self.pin else kept
        return kept.including(*also) if also else kept

    def _window(self, line: Weights | None) -> Window:
        cloud, across = self.cloud, self.across
        up = (across + 1) % cloud.exercise.size if self.up is None else self.up
        x, y = (_scale(cloud, feature) for feature in (across, up))
        near = all(max(scale.range.low, -scale.range.high) <= max(x.range.span, y.range.span) for scale in (x, y))
        ratio = max(x.range.span / y.range.span, y.range.span / x.range.span)
        on_squared_paper = x.whole and max(map(abs, (*x.range, *y.range))) <= _SQUARED_PAPER
        alike = on_squared_paper or ratio <= (_ALIKE_NEAR_THE_ORIGIN if near else _ALIKE)
        window = Window(cloud, across, up, x, y, alike if self._equal is None else self._equal)
        if self._zoomed:
            window = window.including((0, 0))
            if line and any((boundary := window.boundary(line))[:2]):
                xs, ys = window.x.range, window.y.range
                window = window.including(boundary.nearest((xs.middle, ys.middle), (xs.span, ys.span)))
            window = window._replace(x=window.x._replace(pad=_ZOOMED_PAD), y=window.y._replace(pad=_ZOOMED_PAD))
        if window.equal and cloud.flat and (near or self._zoomed):
            return _with_room_for(window.including((0, 0)), self._lines)
        return window


def _with_room_for(window: Window, lines: Sequence[Weights]) -> Window:
    xs, ys = window.x.range, window.y.range
    boundaries = dict.fromkeys(window.boundary(line) for line in lines if any(line.w))
    feet = (boundary.nearest((xs.middle, ys.middle)) for boundary in boundaries)
    near = (foot for foot in feet if abs(foot[0] - xs.middle) <= xs.span and abs(foot[1] - ys.middle) <= ys.span)
    return window._replace(tips=tuple((a, b) for a, b, _c in boundaries), feet=tuple(near))


def _scale(cloud: Cloud, feature: int) -> Scale:
    points = cloud.exercise.points
    pad = 0.07 if len(points) > _FEW_ROWS else 0.22 if cloud.is_bent else 0.14
    name = rule.feature(cloud.exercise, feature)
    if cloud.exercise.settings.scale != "none" and name != f"x{feature + 1}":
        name = _("{name}, scaled", name=name)
    return Scale(name, cloud.range(feature), pad, points.denominator == 1)


def _misses(window: Window, line: Weights) -> bool:
    boundary = window.boundary(line)
    nets = [boundary.net((x, y)) for x in window.x.range for y in window.y.range]
    return any(boundary[:2]) and not min(nets) <= 0 <= max(nets)


def parse_features(text: str, exercise: Exercise) -> tuple[int, int | None]:
    """Two of them, by number or name; or one, to plot net against."""
    names = {name.lower(): i for i, name in enumerate(exercise.space.unmoved.features)}
    names = {f"{x}{i + 1}": i for i in range(exercise.size) for x in ("", "x")} | names
    words = [word.strip() for word in text.split("," if "," in text or text.strip().lower() in names else None)]
    if not 1 <= len(words) <= 2:
        raise InputError("wrong_length", value=text, expected=2, found=len(words))
    if unknown := [word for word in words if word.lower() not in names]:
        raise InputError("no_such_column", value=unknown[0], choices=exercise.space.unmoved.features)
    across, *up = dict.fromkeys(names[word.lower()] for word in words)
    return across, up[0] if up else None


@lru_cache(maxsize=1)
def _against_net(cloud: Cloud, feature: int, line: Weights) -> Window:
    nets = [end for each in (cloud, cloud.test) if each for end in extremes(each.scores(line).nets)]
    below, above = -min(nets), max(nets)
    least = max(below, above) / 4 or 1
    low, high = (ceil(end / (step := round_down(end) / 2)) * step for end in (max(below, least), max(above, least)))
    # A tie goes on the side that it is read as.
    edge = (low + high) * (-1e-12 if cloud.exercise.rule.predict(0) == 1 else 1e-12)
    # Its labels keep one width, so the points do not shift sideways as net grows.
    y = Scale("net", Range(-low, high), label_width=5, edge=edge)
    return Window(cloud, feature, line, _scale(cloud, feature)._replace(pad=0.07), y)
