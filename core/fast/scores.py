"""How a line does on every row at once."""

import sys
from collections.abc import Callable, Sequence
from math import dist
from typing import Any, NamedTuple

lazy import numpy as np

from core.basics.numbers import over_one_denominator
from core.basics.vectors import dot_of
from core.exercise import Exercise, Weights
from core.family.rules import rule_for
lazy from core.fast import matrix
lazy from core.fast.matrix import Sides, viewed

# Below this many cells, scoring them all takes about a millisecond.
_MANY_CELLS = 8_000


class Scores(NamedTuple):
    nets: Sequence[float]
    """Each row's net, good enough to draw."""
    wrong: Sequence[int]
    """Exactly the rows whose ŷ is not y, counted from 0."""
    doubt: float = 0
    """How far two nets may be out of their true order."""


def _nets(exercise: Exercise, weights: Weights, rows: Sequence[int]) -> tuple[list[Any], int, Callable[[Any], int]]:
    """In whole numbers where they are exact: the nets, their unit, and the rule's ŷ for a net in that unit."""
    dot = dot_of(exercise.size)
    if not exercise.exact:
        xs, (w, b) = exercise.float_rows, weights
        return [dot(w, xs[row]) + b for row in rows], 1, exercise.rule.predict
    points, d = exercise.points.numerators, exercise.points.denominator
    (dead_zone, bias, *whole), unit = over_one_denominator((exercise.dead_zone, weights.b, *weights.w))
    rule, bias = rule_for(exercise.convention, exercise.size, 0, 0, dead_zone * d or None), bias * d
    return [dot(whole, points[row]) + bias for row in rows], unit * d, rule.predict


def score(exercise: Exercise, weights: Weights, rows: Sequence[int] | None = None) -> Scores:
    """Score some rows, or all of them, one by one."""
    rows = range(len(exercise.data)) if rows is None else rows
    (nets, unit, predict), labels = _nets(exercise, weights, rows), exercise.labels
    wrong = [row for row, net in zip(rows, nets, strict=True) if predict(net) != labels[row]]
    return Scores([net / unit for net in nets], wrong)


def predictions(exercise: Exercise, weights: Weights, rows: Sequence[int]) -> list[int]:
    nets, _, predict = _nets(exercise, weights, rows)
    return list(map(predict, nets))


def squared_error(exercise: Exercise, nets: Sequence[float]) -> float:
    """Σ(y − net)², which Adaline lowers."""
    distance = dist(exercise.labels, nets)
    return min(distance * distance, sys.float_info.max)


class Scorer:
    """Scores line after line. Large data go through NumPy, and only rows close to the line are redone exactly."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self.sides: Sides | None = None
        if len(exercise.data) * exercise.size > _MANY_CELLS:
            self.sides = matrix.Sides(exercise)

    def __call__(self, weights: Weights) -> Scores:
        exercise, sides = self._exercise, self.sides
        if sides is None:
            return score(exercise, weights)
        line = np.array(weights.numbers, dtype=float)
        nets = sides.nets(line)
        if not any(weights.w):
            labels = np.where(sides.signs > 0, 1, exercise.rule.negative)
            return Scores(viewed(nets), viewed(np.flatnonzero(labels != exercise.rule.predict(weights.b))))
        depths, doubt = sides.depths(nets), sides.doubt(line)
        rows = np.flatnonzero(np.abs(depths) <= doubt).tolist()
        redone = score(exercise, weights, rows)
        nets[rows] = redone.nets
        wrong = depths < -doubt
        wrong[list(redone.wrong)] = True
        return Scores(viewed(nets), viewed(np.flatnonzero(wrong)), doubt)

    def worst_rows(self, scores: Scores) -> list[int]:
        """A few rows, among which is the one nearest to the wrong side, or furthest into it."""
        if self.sides is None:
            return list(range(len(scores.nets)))
        signed = self.sides.signs * scores.nets
        rows: list[int] = (signed <= signed.min() + 2 * scores.doubt).nonzero()[0].tolist()
        return rows
