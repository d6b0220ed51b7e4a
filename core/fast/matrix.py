"""Rows as a NumPy matrix. Importing this loads NumPy, which only large data need."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.exercise import Exercise

Matrix = NDArray[np.float64]

_CELLS_AT_ONCE = 50_000
_NETS_AT_ONCE = 500_000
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

    def nets(self, lines: Matrix) -> Matrix:
        """A line is its weights and then its bias. Of several, each has a row of nets."""
        return lines[..., :-1] @ self.points.T + lines[..., -1:]

    def doubt(self, line: Matrix) -> float:
        return float(_DOUBT * (self._largest @ np.abs(line) + self._dead_zone))

    def depths(self, nets: Matrix) -> Matrix:
        """How far into being right each row is."""
        return nets * self.signs - self._dead_zone

    def sift(self, lines: Sequence[Sequence[float]]) -> Iterator[tuple[int, Iterator[int]]]:
        """For each line, how many rows are surely wrong and, if they are asked for, those too near to tell."""
        stride = max(1, _NETS_AT_ONCE // len(self.signs))
        for start in range(0, len(lines), stride):
            some = np.array(lines[start : start + stride], dtype=float)
            depths, doubts = self.depths(self.nets(some)), _DOUBT * (np.abs(some) @ self._largest + self._dead_zone)
            wrong = np.count_nonzero(depths < -doubts[:, None], axis=1).tolist()
            yield from zip(wrong, map(_within, depths, doubts), strict=True)


def _within(depths: Matrix, doubt: float) -> Iterator[int]:
    yield from np.flatnonzero(np.abs(depths) <= doubt).tolist()
