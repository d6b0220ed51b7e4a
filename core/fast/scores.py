"""How a line does on every row at once."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from core.basics.numbers import over_one_denominator
from core.basics.vectors import dot_of
from core.exercise import Exercise, Weights

if TYPE_CHECKING:
    from core.fast.matrix import Matrix

# Below this many cells, scoring them all takes about a millisecond.
_MANY_CELLS = 8_000
# Far above the rounding error of a float net, relative to the size of its terms.
_DOUBT = 1e-12


class Scores(NamedTuple):
    nets: Sequence[float]
    """Each row's net, good enough to draw."""
    wrong: Sequence[int]
    """Exactly the rows whose ŷ is not y, counted from 0."""
    doubt: float = 0
    """How far two nets may be out of their true order."""

    def worst_rows(self, positive: Sequence[bool]) -> list[int]:
        """A few rows, among which is the one nearest to the wrong side, or furthest into it."""
        signed = [net if side else -net for net, side in zip(self.nets, positive, strict=True)]
        limit = min(signed) + 2 * self.doubt
        return [row for row, net in enumerate(signed) if net <= limit]


def score(exercise: Exercise, weights: Weights, rows: Sequence[int] | None = None) -> Scores:
    """Score some rows, or all of them, one by one."""
    rows = range(len(exercise.data)) if rows is None else rows
    xs: Sequence[tuple[Any, ...]]
    if exercise.exact:
        points = exercise.points
        (b, *w), unit = over_one_denominator((weights.b, *weights.w))
        xs, line, unit = points.numerators, (w, b * points.denominator), unit * points.denominator
    else:
        xs, line, unit = exercise.float_rows, weights, 1  # type: ignore[assignment]
    dot, predict, labels = dot_of(exercise.size), exercise.rule.predict, exercise.labels
    nets = [dot(line[0], xs[row]) + line[1] for row in rows]
    wrong = [row for row, net in zip(rows, nets, strict=True) if predict(net) != labels[row]]
    return Scores([net / unit for net in nets], wrong)


class Scorer:
    """Scores line after line. Large data go through NumPy, and only rows close to the line are redone exactly."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._matrix: Matrix | None = None
        if len(exercise.data) * exercise.size > _MANY_CELLS:
            import numpy as np

            from core.fast.matrix import as_matrix

            points = exercise.points
            rows, unit = (points.numerators, points.denominator) if exercise.exact else (exercise.float_rows, 1)
            self._matrix = as_matrix(rows, unit)
            self._largest = np.abs(self._matrix).max(axis=0)
            self._positive = np.array(points.positive)

    def __call__(self, weights: Weights) -> Scores:
        if self._matrix is None:
            return score(self._exercise, weights)
        import numpy as np

        w, b = np.array(weights.w, dtype=float), float(weights.b)
        nets = self._matrix @ w + b
        if not any(weights.w):
            predicted = self._exercise.rule.predict(weights.b) == 1
            return Scores(nets.tolist(), np.flatnonzero(self._positive != predicted).tolist())
        doubt = float(_DOUBT * (self._largest @ np.abs(w) + abs(b)))
        doubtful = np.abs(nets) <= doubt
        wrong = np.flatnonzero(((nets > 0) != self._positive) & ~doubtful).tolist()
        rows = np.flatnonzero(doubtful).tolist()
        redone = score(self._exercise, weights, rows)
        nets[rows] = redone.nets
        return Scores(nets.tolist(), wrong + list(redone.wrong), doubt)
