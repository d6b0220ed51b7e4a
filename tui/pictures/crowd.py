"""The rows as points in a frame. However many there are, a cell shows one of each class."""

from collections.abc import Sequence
from itertools import compress
from operator import not_
from typing import Any

lazy import numpy as np

from tui.pictures.frame import Cell, Frame, Spot

_DENSE = 80


def extremes(values: Sequence[float]) -> tuple[float, float]:
    """Large data's numbers are a view of an array."""
    if not isinstance(values, memoryview):
        return min(values), max(values)
    return float(np.min(values)), float(np.max(values))


class Crowd:
    def __init__(self, frame: Frame, xs: Sequence[float], ys: Sequence[float], positive: Sequence[bool]) -> None:
        self._xs, self._ys, self.is_positive, self._rows = xs, ys, positive, frame.y.cells
        (left, across, _), (bottom, up, rows) = frame.x, frame.y
        # A cell as one number is quicker to gather than a pair.
        self._places: Any
        if isinstance(xs, memoryview):
            self._places = ((np.asarray(xs) - left) / across).astype(int) * rows + (
                (np.asarray(ys) - bottom) / up
            ).astype(int)
            self.positive, self.negative = (
                self.by_cell(np.flatnonzero(np.frombuffer(bytes(positive), bool) == side)) for side in (True, False)
            )
        else:
            self._places = [
                int((x - left) / across) * rows + int((y - bottom) / up) for x, y in zip(xs, ys, strict=True)
            ]
            self.positive, self.negative = (
                self.by_cell(list(compress(range(len(xs)), side))) for side in (positive, map(not_, positive))
            )

    @property
    def is_dense(self) -> bool:
        """Whether a line would be lost among the points."""
        return len(self.positive) + len(self.negative) > _DENSE

    def by_cell(self, rows: Any) -> dict[Cell, int]:
        """Of a sequence of rows, the last in each cell."""
        if isinstance(self._places, list):
            last = dict(zip(map(self._places.__getitem__, rows), rows, strict=True))
        else:
            rows, table = np.asarray(rows, int), np.full(self._places.max() + 1, -1)
            table[self._places[rows]] = rows
            last = dict(zip((places := np.flatnonzero(table >= 0)).tolist(), table[places].tolist(), strict=True))
        return {divmod(place, self._rows): row for place, row in last.items()}

    def spot(self, row: int) -> Spot:
        return self._xs[row], self._ys[row]

    def row_near(self, cell: Cell) -> int | None:
        """A row whose point is in that cell, or just beside it."""
        u, v = cell
        for near in ((u, v), (u - 1, v), (u + 1, v)):
            if rows := [side[near] for side in (self.positive, self.negative) if near in side]:
                return max(rows)
        return None
