"""A line's margin, and Novikoff's bound on the number of updates."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from core.basics.numbers import over_one_denominator
from core.basics.vectors import dot_of
from core.dataset import Dataset
from core.exercise import Weights
from core.proof.hull import Point


class Margin(NamedTuple):
    """Squares, because they are exact. `squared` keeps the sign of γ: negative if a row is on the wrong side."""

    radius_squared: Fraction
    squared: Fraction

    @property
    def radius(self) -> float:
        return _root(self.radius_squared)

    @property
    def gamma(self) -> float:
        return _root(self.squared)

    @property
    def bound(self) -> Fraction | None:
        """(R/γ)², for a line that separates strictly."""
        return self.radius_squared / self.squared if self.squared > 0 else None


def _root(signed_square: Fraction) -> float:
    size = float((Decimal(abs(signed_square.numerator)) / signed_square.denominator).sqrt())
    return -size if signed_square < 0 else size


class Folded:
    """A dataset as the points z = ±(x, 1), in integers."""

    def __init__(self, data: Dataset, rows: Sequence[int] | None = None) -> None:
        """Of some of its rows, or all."""
        pairs = (
            zip(data.numerators, data.positive, strict=True)
            if rows is None
            else ((data.numerators[row], data.positive[row]) for row in rows)
        )
        self._unit = unit = data.denominator
        self._dot = dot_of(len(data.features) + 1)
        self.points: list[Point] = [
            (*x, unit) if positive else (*[-value for value in x], -unit) for x, positive in pairs
        ]

    @cached_property
    def radius_squared(self) -> Fraction:
        return Fraction(max(map(self._dot, self.points, self.points, strict=True)), self._unit**2)

    def margin(self, line: Weights) -> Margin:
        v, _ = over_one_denominator((*line.w, line.b))
        dot = self._dot
        least = min([dot(z, v) for z in self.points])
        return Margin(self.radius_squared, Fraction(least * abs(least), (dot(v, v) or 1) * self._unit**2))
