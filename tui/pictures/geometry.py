"""Lines and circles in a frame."""

from itertools import groupby
from math import atan2, ceil, cos, hypot, pi, sin
from typing import NamedTuple

from tui.pictures.frame import Frame, Spot
from tui.pictures.picture import Tint, filled

type Segment = tuple[Spot, Spot]

ARROWS = "→↗↑↖←↙↓↘"
"""By compass point."""

TIE = 1e-7
"""Within this share of a cell from a line, only the floats' rounding keeps the cell's centre off it."""

_ARC_POINTS = 360


class Boundary(NamedTuple):
    """The line a·x + b·y + c = 0, positive on the side that (a, b) points to."""

    a: float
    b: float
    c: float

    def net(self, spot: Spot) -> float:
        return self.a * spot[0] + self.b * spot[1] + self.c

    def clip(self, frame: Frame) -> Segment | None:
        """The part in view. plotext's cost follows the whole segment, so it must never see more."""
        (a, b, c), xs, ys = self, frame.x.edges, frame.y.edges
        spots = [(x, y) for x in xs if b and ys.low <= (y := -(c + a * x) / b) <= ys.high]
        spots += [(x, y) for y in ys if a and xs.low <= (x := -(c + b * y) / a) <= xs.high]
        along = sorted(spots, key=lambda spot: b * (spot[0] - xs.low) - a * (spot[1] - ys.low))
        if not along or hypot(*frame.as_seen(minus(along[0], along[-1]))) < 0.5:
            return None
        return along[0], along[-1]

    def paths(self, frame: Frame) -> list[tuple[Spot, ...]]:
        return [segment] if (segment := self.clip(frame)) else []

    def sides(self, frame: Frame, tie_is_positive: bool) -> list[bytes]:
        """Each cell's tint, by the rule at its centre."""
        x, y = frame.x, frame.y
        slope, rows = self.a * x.per_cell, []
        lean = TIE * (abs(slope) + abs(self.b * y.per_cell)) * (1 if tie_is_positive else -1)
        for v in range(y.cells):
            first = self.net(frame.spot((0, v))) + lean
            left, right = (Tint.NEGATIVE, Tint.POSITIVE) if slope >= 0 else (Tint.POSITIVE, Tint.NEGATIVE)
            if slope:
                split = ceil(min(max(-first / slope, 0), x.cells))
            else:
                split = 0 if first > 0 or (first == 0 and tie_is_positive) else x.cells
            rows.append(filled(left, split) + filled(right, x.cells - split))
        return rows

    def nearest(self, spot: Spot, stretch: Spot = (1, 1)) -> Spot:
        """The line's point nearest to a spot, if each axis is measured in its `stretch`."""
        length = hypot(across := self.a * stretch[0], up := self.b * stretch[1])  # their squares could underflow
        away = self.net(spot) / length
        return spot[0] - away * (across / length * stretch[0]), spot[1] - away * (up / length * stretch[1])

    def heading(self, frame: Frame) -> int:
        """The compass point from the frame's middle to the line."""
        foot = self.nearest(frame.middle, (frame.x.edges.span, frame.y.edges.span))
        across, up = minus(foot, frame.middle)
        return compass(across / frame.x.edges.span, up / frame.y.edges.span)


def compass(across: float, up: float) -> int:
    """0 is right, 2 up, 4 left and 6 down."""
    return round(atan2(up, across) / (pi / 4)) % 8


def minus(p: Spot, q: Spot) -> Spot:
    return p[0] - q[0], p[1] - q[1]


def along(start: Spot, step: Spot, times: float = 1) -> Spot:
    return start[0] + times * step[0], start[1] + times * step[1]


def halfway(p: Spot, q: Spot) -> Spot:
    return along(p, minus(q, p), 0.5)


def arcs(frame: Frame, radius: float) -> list[tuple[Spot, ...]]:
    """The parts in view of a circle about the origin."""
    first, last = -pi, pi
    if not frame.has((0, 0)):
        ahead = atan2(*reversed(frame.middle))
        turns = [(atan2(y, x) - ahead + pi) % (2 * pi) - pi for x in frame.x.edges for y in frame.y.edges]
        first, last = ahead + min(turns), ahead + max(turns)
    angles = (first + (last - first) * i / _ARC_POINTS for i in range(_ARC_POINTS + 1))
    spots = ((radius * cos(angle), radius * sin(angle)) for angle in angles)
    return [tuple(run) for inside, run in groupby(spots, frame.has) if inside]
