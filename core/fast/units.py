"""An exercise in the numbers that the training loop runs on: whole numbers for exact arithmetic, or floats."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from core.basics.numbers import Number, over_one_denominator
from core.exercise import Exercise, Weights
from core.rule import Rule

Raw = Any
"""An int or a float."""

# Converting the rows pays off only if each is visited this often.
_MANY_VISITS = 20


class Units:
    """With x = X/D, exact arithmetic counts w in units of 1/(S·D), and b and net in units of 1/(S·D²).

    S is the common denominator of η and the start, so every update adds whole numbers.
    """

    def __init__(self, exercise: Exercise) -> None:
        self._exact = exercise.exact
        self.rule: Rule[Raw] = exercise.rule
        self.w0: tuple[Raw, ...] = exercise.start.w
        self.b0: Raw = exercise.start.b
        xs = self._scale(exercise) if self._exact else exercise.float_rows
        self.rows = list(zip(xs, exercise.labels, strict=True))

    def _scale(self, exercise: Exercise) -> Sequence[tuple[Raw, ...]]:
        xs, d = exercise.points.numerators, exercise.points.denominator
        (eta, b0, *w0), s = over_one_denominator((exercise.settings.eta, self.b0, *self.w0))
        self._w_unit, self._b_unit = s * d, s * d * d
        w0, b0 = [value * d for value in w0], b0 * d * d
        # Python multiplies floats twice as fast as ints, and below 2⁵³ they hold whole numbers just as exactly.
        worth_it = exercise.most_steps >= _MANY_VISITS * len(xs)
        whole = float if worth_it and _largest_square(exercise, eta, w0, b0) < 2**104 else int
        self.rule = Rule(exercise.convention, exercise.size, whole(eta), whole(eta * d * d))
        self.w0, self.b0 = tuple(map(whole, w0)), whole(b0)
        return xs if whole is int else [tuple(map(float, x)) for x in xs]

    def net(self, raw: Raw) -> Number:
        return Fraction(int(raw), self._b_unit) if self._exact else raw

    def weights(self, w: tuple[Raw, ...], b: Raw) -> Weights:
        return Weights(tuple([Fraction(int(value), self._w_unit) for value in w]) if self._exact else w, self.net(b))


def _largest_square(exercise: Exercise, eta: int, w0: list[int], b0: int) -> int:
    """A bound on the square of every number that the run meets, by the argument of Novikoff's proof.

    With v = (w, b/D) and z = (X, D), an update adds at most 2η·z to v, and never in the direction that v already has,
    but for a fixed bias. No part of the sum v·z exceeds ‖v‖·‖z‖.
    """
    dot, points = exercise.rule.dot, exercise.points
    z: int = max(map(dot, points.numerators, points.numerators)) + points.denominator**2
    v: int = dot(w0, w0) + b0 * b0 + 4 * exercise.most_steps * 4 * eta * (eta * z + abs(b0))
    return v * z
