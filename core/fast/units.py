"""An exercise in the numbers that the training loop runs on: whole numbers for exact arithmetic, or floats."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from core.basics.numbers import Number, over_one_denominator
from core.exercise import Exercise, Weights
from core.family.rules import rule_for
from core.rule import Rule

type Raw = Any
"""An int, or in float arithmetic a float; for exact Adaline, whose denominators grow, a fraction."""


class Units:
    """With x = X/D, exact arithmetic counts w in units of 1/(S·D), and b and net in units of 1/(S·D²).

    S is the common denominator of η, the margin and the start, so every update adds whole numbers.
    """

    def __init__(self, exercise: Exercise) -> None:
        self._exercise, self._is_whole = exercise, exercise.exact and not exercise.is_adaline
        self.rule: Rule[Raw] = exercise.rule
        self.w0: tuple[Raw, ...] = exercise.start.w
        self.b0: Raw = exercise.start.b
        self.margin: Raw = exercise.margin
        self.w_unit = self.b_unit = 1
        xs = self._scale() if self._is_whole else map(exercise.x, range(len(exercise.data)))
        self.rows = list(zip(xs, exercise.labels, strict=True))

    def _scale(self) -> Sequence[tuple[Raw, ...]]:
        exercise = self._exercise
        xs, d = exercise.points.numerators, exercise.points.denominator
        (self._eta, margin, b0, *w0), s = over_one_denominator(
            (exercise.settings.eta, self.margin or 0, self.b0, *self.w0)
        )
        self.w_unit, self.b_unit = s * d, s * d * d
        self.w0, self.b0 = tuple(value * d for value in w0), b0 * d * d
        self.margin = None if self.margin is None else margin * d * d
        self.rule = rule_for(exercise.convention, exercise.size, self._eta, self._eta * d * d, self.margin)
        return xs

    @cached_property
    def fits_floats(self) -> bool:
        """Python multiplies floats twice as fast as ints, and below 2⁵³ they hold whole numbers just as exactly."""
        return self._is_whole and self.largest_square(self.w0, self.b0, 2 * self._exercise.most_steps) < 2**104

    def rule_in_floats(self) -> Rule[Raw]:
        rule, margin = self.rule, None if self.margin is None else float(self.margin)
        return rule_for(rule.convention, self._exercise.size, float(rule.eta), float(rule.bias_eta), margin)

    @cached_property
    def _longest_square(self) -> int:
        points = self._exercise.points
        longest: int = max(map(self.rule.dot, points.numerators, points.numerators, strict=True))
        return longest + points.denominator**2

    def largest_square(self, w: tuple[Raw, ...], b: Raw, mistakes: int) -> int:
        """A bound on the square of every number met in so many more mistakes, by the argument of Novikoff's proof.

        With v = (w, b/D) and z = (X, D), a mistake adds at most 2η·z to v, and never in the direction that v already
        has, but for a margin, a fixed bias or the rest of a batch. No part of the sum v·z exceeds ‖v‖·‖z‖.
        """
        exercise, eta, z = self._exercise, self._eta, self._longest_square
        together = exercise.epoch_length if exercise.settings.batch else 1
        slack = abs(self.b0) + (self.margin or 0)
        v = sum(value**2 for value in w) + (abs(b) // exercise.points.denominator + 1) ** 2
        largest: int = max((v + mistakes * 4 * eta * (together * eta * z + slack)) * z, slack**2)
        return largest

    def net(self, raw: Raw) -> Number:
        return Fraction(raw, self.b_unit) if self._is_whole else raw

    def weights(self, w: tuple[Raw, ...], b: Raw) -> Weights:
        return Weights(tuple([Fraction(value, self.w_unit) for value in w]) if self._is_whole else w, self.net(b))
