"""How many rows are wrong, for many lines at once. Importing this loads NumPy."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.fast.matrix import Matrix
from tui.pictures.cloud import Cloud
from tui.pictures.frame import Frame, Spot
from tui.pictures.geometry import TIE

type Counts = NDArray[np.int64]

_CELLS_AT_ONCE = 200_000


@lru_cache(maxsize=2)
def _column(cloud: Cloud, feature: int) -> Matrix:
    return np.array(cloud.column(feature))


@lru_cache(maxsize=1)
def _positive(cloud: Cloud) -> NDArray[np.bool_]:
    return np.frombuffer(bytes(cloud.exercise.data.positive), bool)


def _demands(cloud: Cloud) -> tuple[Matrix, Matrix]:
    """The net at which each row changes between right and wrong; and +1 where that very net counts as above it."""
    exercise, sides = cloud.exercise, np.where(_positive(cloud), 1.0, -1.0)
    ties = {"zero": -sides, "negative": -np.abs(sides)}.get(exercise.convention.tie, np.abs(sides))
    return sides * float(exercise.dead_zone), ties


def over_the_weights(cloud: Cloud, b: float, frame: Frame) -> Counts:
    """For the (w1, w2) at each cell's centre, by rows from the bottom."""
    x, y, positive = frame.x, frame.y, _positive(cloud)
    x1, x2 = _column(cloud, 0), _column(cloud, 1)
    edge, tie = _demands(cloud)
    slope, level = x1 * x.per_cell, x1 == 0
    lean = tie * TIE * (np.abs(slope) + np.abs(x2 * y.per_cell))
    # Along a line of cells each row's net crosses 0 once, and the row comes right there or goes wrong.
    mends = positive == (slope >= 0)
    change = np.where(mends, -1.0, 1.0)
    at_left, per_cell = x1 * x.value(0.5) + b - edge + lean, np.where(level, 1, slope)
    heights, counts = y.origin + (np.arange(y.cells) + 0.5) * y.per_cell, []
    for some in np.array_split(heights, min(y.cells, 1 + y.cells * len(x1) // _CELLS_AT_ONCE)):
        first = np.outer(some, x2) + at_left
        crossing = np.ceil(np.clip(-first / per_cell, 0, x.cells)).astype(np.int64)
        flat = first[:, level]
        crossing[:, level] = np.where((flat > 0) | ((flat == 0) & (tie[level] > 0)), 0, x.cells)
        counts += [np.bincount(line, change, x.cells + 1)[:-1] for line in crossing]
    wrong: Counts = np.cumsum(counts, axis=1).astype(np.int64) + int(mends.sum())
    return wrong


class Stairs(NamedTuple):
    """The rows wrong before the first edge, between each two, and after the last."""

    edges: Matrix
    wrong: Counts

    @classmethod
    def of(cls, wrong_at_first: int, places: Matrix, changes: Counts) -> Stairs:
        order = np.argsort(places)
        edges, wrong = places[order], wrong_at_first + np.cumsum(changes[order])
        # Rows that cross together, but for the floats' rounding, make one edge.
        apart = np.diff(edges, append=np.inf) > 1e-12 * np.abs(edges).max(initial=0)
        return cls(edges[apart], np.concatenate(([wrong_at_first], wrong[apart])))

    def at(self, places: list[float]) -> list[int]:
        counts: list[int] = self.wrong[np.searchsorted(self.edges, places)].tolist()
        return counts

    def solved(self) -> list[tuple[float, float]]:
        """From where to where no row is wrong."""
        ends = np.concatenate(([-np.inf], self.edges, [np.inf]))
        return [(float(ends[i]), float(ends[i + 1])) for i in np.flatnonzero(self.wrong == 0)]


def _predicted(cloud: Cloud, nets: Matrix) -> NDArray[np.bool_]:
    """Whether each row's net is above its edge."""
    edge, tie = _demands(cloud)
    return np.where(nets == edge, tie > 0, nets > edge)


def as_one_changes(cloud: Cloud, nets: Sequence[float], now: float, feature: int | None) -> Stairs:
    """As the weight of `feature`, or else the bias, moves from its value `now`."""
    positive, net = _positive(cloud), np.array(nets)
    slope = np.ones(len(net)) if feature is None else _column(cloud, feature)
    moves = slope != 0
    mends = (positive == (slope > 0))[moves]
    stay_wrong = (_predicted(cloud, net) != positive)[~moves].sum()
    return Stairs.of(
        int(mends.sum() + stay_wrong), now - (net - _demands(cloud)[0])[moves] / slope[moves], np.where(mends, -1, 1)
    )


def as_it_turns(cloud: Cloud, pivot: Spot, start: float, length: float) -> Stairs:
    """As a w of that length goes once round from `start` degrees, with the line through `pivot`."""
    positive, across, up = _positive(cloud), _column(cloud, 0) - pivot[0], _column(cloud, 1) - pivot[1]
    moves = (np.abs(across) > 1e-12 * cloud.range(0).span) | (np.abs(up) > 1e-12 * cloud.range(1).span)
    distances, least = np.hypot(across, up), float(cloud.exercise.dead_zone) / length
    moves &= distances > least
    stay_wrong = (_predicted(cloud, np.zeros(len(up))) != positive)[~moves].sum()
    # A row is right while w is within a right angle of it, or of its opposite if it is negative; less, in a dead zone.
    facing = np.degrees(np.arctan2(up, across))[moves] + 180 * ~positive[moves]
    spread = np.degrees(np.arccos(least / distances[moves]))
    comes, goes = (facing - spread - start) % 360, (facing + spread - start) % 360
    changes = np.repeat([-1, 1], len(comes))
    return Stairs.of(int((comes < goes).sum() + stay_wrong), start + np.concatenate((comes, goes)), changes)


class Bowl(NamedTuple):
    """The squared error as one number changes: a parabola."""

    lowest_at: float
    lowest: float
    steepness: float

    @classmethod
    def of(cls, cloud: Cloud, nets: Sequence[float], now: float, feature: int | None) -> Bowl:
        errors = np.array(cloud.exercise.labels) - np.array(nets)
        slope = np.ones(len(errors)) if feature is None else _column(cloud, feature)
        steepness = float(slope @ slope)
        move = float(errors @ slope) / steepness if steepness else 0.0
        return cls(now + move, float(np.square(np.clip(errors - move * slope, -1e140, 1e140)).sum()), steepness)

    def at(self, place: float) -> float:
        return self.lowest + self.steepness * (place - self.lowest_at) * (place - self.lowest_at)
