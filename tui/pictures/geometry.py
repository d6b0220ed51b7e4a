"""Where points and lines fall among a plot's cells."""

from collections.abc import Container, Iterable
from itertools import product
from math import atan2, ceil, floor, hypot, log10, pi
from typing import NamedTuple

CELL_ASPECT = 2
"""A cell is about twice as tall as it is wide."""

Spot = tuple[float, float]
"""In cells, from the bottom left."""

Segment = tuple[Spot, Spot]


class Range(NamedTuple):
    low: float
    high: float

    @classmethod
    def around(cls, values: Iterable[float]) -> "Range":
        """Never so narrow that floats cannot tell its parts apart."""
        low, high = min(values := list(values)), max(values)
        size = max(abs(low), abs(high))
        slack = max(1.0, size / 1000) if high == low else max(0.0, size * 1e-9 - (high - low))
        return cls(low - slack, high + slack)


class Axis(NamedTuple):
    origin: float
    """The value at the outer edge of the first cell."""
    per_cell: float
    cells: int

    @classmethod
    def fit(cls, values: Range, cells: int, margin: int) -> "Axis":
        """The extreme values land in the middle of a cell, so a line through them is drawn through their marks."""
        margin = min(margin, (cells - 2) // 2)
        per_cell = (values.high - values.low) / max(1, cells - 1 - 2 * margin)
        return cls(values.low - (margin + 0.5) * per_cell, per_cell, cells)

    def place(self, value: float) -> float:
        return (value - self.origin) / self.per_cell

    def ticks(self, spacing: float, least_step: float = 0) -> list[tuple[float, str]]:
        """Round values at least `spacing` cells apart, with their places."""
        step = max(least_step, round_up(self.per_cell * spacing))
        first, last = ceil(self.origin / step), floor((self.origin + self.cells * self.per_cell) / step)
        digits = max(6, len(str(max(abs(first), abs(last)))) + 1)
        ticks = [
            (self.place(k * step), f"{k * step:.{digits}g}".replace("e+0", "e").replace("-", "−"))
            for k in range(first, last + 1)
        ]
        return [(place, label) for place, label in ticks if 0 < place < self.cells]


def places(x: Axis, y: Axis, xs: Iterable[float], ys: Iterable[float]) -> list[int]:
    """Each point's cell as one number, column × rows + row, which is quicker to gather than pairs are."""
    (left, across, _), (bottom, up, rows) = x, y
    return [int((a - left) / across) * rows + int((b - bottom) / up) for a, b in zip(xs, ys, strict=True)]


def round_up(value: float) -> float:
    """The next of 1, 2, 5, 10, 20…"""
    power = 10.0 ** floor(log10(value))
    return next(k * power for k in (1, 2, 5, 10) if k * power >= value * (1 - 1e-9))


class Boundary(NamedTuple):
    """The line a·u + b·v + c = 0 over a plot's cells, positive on the side that w points to."""

    a: float
    b: float
    c: float

    @classmethod
    def of(cls, w1: float, w2: float, bias: float, x: Axis, y: Axis) -> "Boundary":
        return cls(w1 * x.per_cell, w2 * y.per_cell, w1 * x.origin + w2 * y.origin + bias)

    def net(self, u: float, v: float) -> float:
        return self.a * u + self.b * v + self.c

    def clip(self, width: float, height: float) -> Segment | None:
        """The part in view. plotext's cost follows the whole segment, so it must never see more."""
        a, b, c = self
        spots = [(u, -(c + a * u) / b) for u in (0, width)] if b else []
        spots += [(-(c + b * v) / a, v) for v in (0, height)] if a else []
        inside = [(u, v) for u, v in spots if 0 <= u <= width and 0 <= v <= height]
        along = sorted(inside, key=lambda spot: b * spot[0] - a * spot[1])
        return (
            (along[0], along[-1])
            if along and hypot(along[0][0] - along[-1][0], along[0][1] - along[-1][1]) > 0.5
            else None
        )

    def normal(self) -> Spot:
        """Towards the positive side, one column long, and at a right angle to the line as the eye sees it."""
        across, up = self.a, self.b / CELL_ASPECT
        length = hypot(across, up)
        return across / length, up / length / CELL_ASPECT

    def lattice(self, width: int, height: int) -> list[tuple[int, int]]:
        """Sparse cells on the positive side, which keep clear of the line."""
        cells = ((u, v) for v in range(1, height - 1, 2) for u in range(1 + v % 4 // 2 * 3, width, 6))
        return [(u, v) for u, v in cells if self.net(u + 0.5, v + 0.5) > abs(self.a) + abs(self.b) / 2]

    def stand_on(self, segment: Segment, width: int, height: int, taken: Container[tuple[int, int]]) -> Segment | None:
        """An arrow from the line towards the positive side, whose head is in view and clear of the `taken` cells."""
        ((u0, v0), (u1, v1)), (across, up) = segment, self.normal()
        longest = min(9, max(4, width // 6))
        for length, along in product((longest, 3, 2), (0.5, 0.35, 0.65, 0.2, 0.8)):
            foot = (u0 + along * (u1 - u0), v0 + along * (v1 - v0))
            u, v = foot[0] + length * across, foot[1] + length * up
            is_clear = length == 2 or not any((int(u) + aside, int(v)) in taken for aside in range(-2, 3))
            if 1 <= u < width - 1 and 0 <= v < height and is_clear:
                return foot, (u, v)
        return None

    def heading_from(self, u: float, v: float) -> int:
        """The compass point from a spot to the line."""
        across, up = self.normal()
        return compass((across, up) if self.net(u, v) < 0 else (-across, -up))


def compass(direction: Spot) -> int:
    """0 is right, 2 up, 4 left and 6 down."""
    return round(atan2(direction[1] * CELL_ASPECT, direction[0]) / (pi / 4)) % 8
