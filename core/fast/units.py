"""An exercise in the numbers that the training loop runs on: whole numbers for exact arithmetic, or floats."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from core.basics.numbers import Number, over_one_denominator
from core.exercise import Exercise, Weights
from core.family.rules import rule_for
from core.rule import Rule

Raw = Any
"""An int or a float; for exact Adaline, whose denominators grow, a fraction."""

# Converting the rows pays off only if each is visited this often.
_MANY_VISITS = 20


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
        self.whole: Callable[[Raw], Raw] = int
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
        # Python multiplies floats twice as fast as ints, and below 2⁵³ they hold whole numbers just as exactly.
        worth_it = exercise.most_steps >= _MANY_VISITS * len(xs)
        if worth_it and self.largest_square(self.w0, self.b0, 2 * exercise.most_steps) < 2**104:
            self.whole = float
            self.w0, self.b0, self.margin = (
                tuple([float(value) for value in self.w0]),
                float(self.b0),
                None if self.margin is None else float(self.margin),
            )
        eta = self.whole(self._eta), self.whole(self._eta * d * d)
        self.rule = rule_for(exercise.convention, exercise.size, *eta, self.margin)
        return xs if self.whole is int else [tuple(map(float, x)) for x in xs]

    @cached_property
    def _longest_square(self) -> int:
        points = self._exercise.points
        longest: int = max(map(self.rule.dot, points.numerators, points.numerators))
        return longest + points.denominator**2

    def largest_square(self, w: tuple[Raw, ...], b: Raw, mistakes: int) -> int:
        """A bound on the square of every number met in so many more mistakes, by the argument of Novikoff's proof.

        With v = (w, b/D) and z = (X, D), a mistake adds at most 2η·z to v, and never in the direction that v already
        has, but for a margin, a fixed bias or the rest of a batch. No part of the sum v·z exceeds ‖v‖·‖z‖.
        """
        exercise, eta, z = self._exercise, self._eta, self._longest_square
        together = exercise.epoch_length if exercise.settings.batch else 1
        slack = abs(int(self.b0)) + int(self.margin or 0)
        v = sum(int(value) ** 2 for value in w) + (abs(int(b)) // exercise.points.denominator + 1) ** 2
        return max((v + mistakes * 4 * eta * (together * eta * z + slack)) * z, slack**2)

    def net(self, raw: Raw) -> Number:
        return Fraction(int(raw), self.b_unit) if self._is_whole else raw

    def weights(self, w: tuple[Raw, ...], b: Raw) -> Weights:
        return Weights(tuple([Fraction(int(value), self.w_unit) for value in w]) if self._is_whole else w, self.net(b))
