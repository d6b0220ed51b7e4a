"""Rows as a NumPy matrix. Importing this loads NumPy, which only large data need."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.exercise import Exercise

type Matrix = NDArray[np.float64]

_CELLS_AT_ONCE = 50_000
_NETS_AT_ONCE = 200_000
_LARGEST_UNIT = 10**200
# Far above the rounding error of a float net, relative to the size of its terms.
_DOUBT = 1e-12


def as_matrix(rows: Sequence[Sequence[float]], unit: int) -> Matrix:
    """Converted in pieces, since NumPy holds up every other thread while it converts."""
    size = len(rows[0])
    matrix, stride = np.empty((len(rows), size), order="F"), _CELLS_AT_ONCE // size
    for start in range(0, len(rows), stride):
        cells = chain.from_iterable(rows[start : start + stride])
        if unit > _LARGEST_UNIT:  # scaled features' whole numbers can be beyond any float
            piece = np.fromiter((cell / unit for cell in cells), float)
        else:
            piece = np.fromiter(cells, float) / float(unit)
        matrix[start : start + stride] = piece.reshape(-1, size)
    return matrix


def viewed(values: NDArray[Any]) -> Sequence[Any]:
    """As a plain sequence, which is also an array again at no cost."""
    view: Sequence[Any] = np.ascontiguousarray(values).data
    return view


class Sides:
    """Which side of a line each row is on, as far as floats can tell."""

    def __init__(self, exercise: Exercise) -> None:
        points = exercise.points
        self.points = as_matrix(
            *((points.numerators, points.denominator) if exercise.exact else (exercise.float_rows, 1))
        )
        self.lows, self.highs = self.points.min(axis=0), self.points.max(axis=0)
        self._largest = np.append(np.maximum(self.highs, -self.lows), 1)
        self.signs = np.where(points.positive, 1.0, -1.0)
        self._dead_zone = float(exercise.dead_zone)

    def column(self, feature: int) -> Sequence[float]:
        return viewed(self.points[:, feature])

    def farthest(self) -> list[int]:
        """A few rows, among which is the one farthest from the origin."""
        squares = np.einsum("ij,ij->i", self.points, self.points)
        rows: list[int] = np.flatnonzero(squares >= squares.max() * (1 - _DOUBT)).tolist()
        return rows

    def nets(self, line: Matrix) -> Matrix:
        """Of a line's weights and then its bias."""
        nets: Matrix = self.points @ line[:-1] + line[-1]
        return nets

    def doubt(self, line: Matrix) -> float:
        return float(_DOUBT * (self._largest @ np.abs(line) + self._dead_zone))

    def depths(self, nets: Matrix) -> Matrix:
        """How far into being right each row is."""
        depths: Matrix = nets * self.signs - self._dead_zone
        return depths


class Sieve:
    """Counts the rows that are surely wrong under many lines, in single precision, which is several times as fast."""

    def __init__(self, exercise: Exercise) -> None:
        sides = Sides(exercise)
        ones = np.ones(len(sides.signs))
        columns = np.vstack((sides.points.T * sides.signs, sides.signs, -ones))
        self._sizes = np.maximum(np.abs(columns).max(axis=1), np.finfo(float).tiny)
        self._columns = np.ascontiguousarray(columns / self._sizes[:, None], np.float32)
        self._dead_zone = float(exercise.dead_zone)
        self._doubt = (len(columns) + 4) * float(np.finfo(np.float32).eps)

    def __call__(self, lines: Sequence[Sequence[float]]) -> Iterator[tuple[int, Iterator[int]]]:
        """For each line, that count and, if they are asked for, the rows too near to tell."""
        stride = max(1, _NETS_AT_ONCE // self._columns.shape[1])
        for start in range(0, len(lines), stride):
            some = np.array([[*line, self._dead_zone] for line in lines[start : start + stride]]) * self._sizes
            some /= np.maximum(np.abs(some).sum(axis=1, keepdims=True), np.finfo(float).tiny)
            depths = some.astype(np.float32) @ self._columns
            for row, wrong in zip(depths, depths < -self._doubt, strict=True):
                yield int(np.count_nonzero(wrong)), self._too_near(row)

    def _too_near(self, depths: NDArray[np.float32]) -> Iterator[int]:
        yield from np.flatnonzero(np.abs(depths) <= self._doubt).tolist()
