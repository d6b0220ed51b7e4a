"""The rows as points in a frame. However many there are, a cell shows one of each class."""

from collections.abc import Iterable, Sequence
from itertools import compress
from operator import not_

from tui.pictures.frame import Cell, Frame, Spot

_DENSE = 80


class Crowd:
    def __init__(self, frame: Frame, xs: Sequence[float], ys: Sequence[float], positive: Sequence[bool]) -> None:
        self._xs, self._ys, self.is_positive, self._rows = xs, ys, positive, frame.y.cells
        (left, across, _), (bottom, up, rows) = frame.x, frame.y
        # A cell as one number is quicker to gather than a pair.
        self._places = [int((x - left) / across) * rows + int((y - bottom) / up) for x, y in zip(xs, ys, strict=True)]
        self.positive, self.negative = (
            self.by_cell(compress(range(len(xs)), side)) for side in (positive, map(not_, positive))
        )

    @property
    def is_dense(self) -> bool:
        """Whether a line would be lost among the points."""
        return len(self.positive) + len(self.negative) > _DENSE

    def by_cell(self, rows: Iterable[int]) -> dict[Cell, int]:
        """The last of these rows in each cell."""
        last = dict(zip(map(self._places.__getitem__, rows := list(rows)), rows, strict=True))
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
