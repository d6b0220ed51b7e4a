"""The run as a bar, with its updates marked."""

from collections.abc import Callable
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
        ends = (
            ((2 * cell + 1) * self.length - 1) // (2 * (cells - 1)) for cell in range(self.cell(self.seen, cells) + 1)
        )
        totals = [0, *(self.updates_by(min(end, self.seen)) for end in ends)]
        return [after - before for before, after in pairwise(totals)]
