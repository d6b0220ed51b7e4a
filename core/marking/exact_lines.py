"""Most lines have every cell, each to the last digit. In whole numbers that is quick to see."""

from typing import NamedTuple

from core.basics.numbers import Vector, over_one_denominator
from core.exercise import Exercise, Weights
from core.family.rules import rule_for
from core.marking.answers import Answers, Row
from core.marking.slips import DERIVED, group, line_columns


class Exact(NamedTuple):
    new: Vector | None
    """The weights and the bias after an update; None if there was none."""


class ExactLines:
    def __init__(self, exercise: Exercise, answers: Answers) -> None:
        self._exercise, weights = exercise, line_columns(exercise.size)
        has_more = any(group(name) in DERIVED for name in answers.columns)
        self._applies = exercise.exact and not (has_more or exercise.is_adaline or exercise.settings.batch)
        inputs, olds = (f"x{i + 1}" for i in range(exercise.size)), (f"old_{name}" for name in weights)
        names = (*inputs, "y", "net", "y_hat", "error", "updated", *olds, *weights)
        self._places = [(name, place) for place, name in enumerate(names) if name in answers.columns]
        self._weights: Weights | None = None

    def _take(self, weights: Weights) -> None:
        exercise, d = self._exercise, self._exercise.points.denominator
        (margin, b, *self._w), unit = over_one_denominator((exercise.margin or 0, weights.b, *weights.w))
        self._weights, self._b, self._unit = weights, b * d, unit * d
        self._ratios = [value.as_integer_ratio() for value in weights.numbers]
        self._rule = rule_for(exercise.convention, exercise.size, 0, 0, None if exercise.margin is None else margin * d)

    def step(self, weights: Weights, row: int, cells: Row) -> Exact | None:
        """None unless the line is that. It may still be right."""
        if not self._applies:
            return None
        if weights is not self._weights:
            self._take(weights)
        exercise, rule, points = self._exercise, self._rule, self._exercise.points
        x, y, d = points.numerators[row], exercise.labels[row], points.denominator
        net = rule.dot(self._w, x) + self._b
        error = rule.error(y, y_hat := rule.predict(net), net)
        new = Weights(*exercise.rule.update(*weights, exercise.x(row), error)).numbers if error else None
        ratios = [(value, d) for value in x]
        ratios += (y, 1), (net, self._unit), (y_hat, 1), (error, 1), (error != 0, 1), *self._ratios
        ratios += [value.as_integer_ratio() for value in new] if new else self._ratios
        for name, place in self._places:
            if name not in cells:
                return None
            (numerator, denominator), (top, bottom) = cells[name].value.as_integer_ratio(), ratios[place]
            if numerator * bottom != top * denominator:
                return None
        return Exact(new)
