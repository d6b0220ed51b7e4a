"""The run as a bar, with its updates marked."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple


class Timeline(NamedTuple):
    updates_by: Callable[[int], int]
    """How many are made up to a step."""
    cursor: int
    seen: int
    """No later step is marked, so that nothing is given away."""
    length: int
    is_open: bool
    """Whether the run may go on past `length`."""

    def cell(self, step: int, cells: int) -> int:
        return (2 * step * (cells - 1) + self.length) // (2 * self.length)

    def step_at(self, cell: int, cells: int) -> int:
        return min(max(0, (2 * cell * self.length + cells - 1) // (2 * (cells - 1))), self.length)

    def updates(self, cells: int) -> list[int]:
        """How many are made in each cell, as far as the run has been seen."""
        total, earlier = _in_whole_cells(self.updates_by, self.length, cells, self.cell(self.seen, cells))
        return [*earlier, self.updates_by(self.seen) - total]


@lru_cache(maxsize=2)
def _in_whole_cells(updates_by: Callable[[int], int], length: int, cells: int, whole: int) -> tuple[int, list[int]]:
    totals = [0, *(updates_by(((2 * cell + 1) * length - 1) // (2 * (cells - 1))) for cell in range(whole))]
    return totals[-1], [after - before for before, after in pairwise(totals)]
