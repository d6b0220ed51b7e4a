"""Where net has one value, in the plane of two features that have terms. Importing this loads NumPy."""

from functools import lru_cache
from math import prod
from typing import NamedTuple

import contourpy
import numpy as np

from core.exercise import Weights
from core.fast.matrix import Matrix
from tui.pictures.cloud import Cloud
from tui.pictures.frame import Axis, Frame, Spot
from tui.pictures.picture import Tint

_TIE = 1e-12
_SAMPLES = 90


class Curve(NamedTuple):
    """It stands in for a `Boundary`."""

    cloud: Cloud
    line: Weights
    net: float = 0

    def _nets(self, xs: Matrix, ys: Matrix) -> Matrix:
        """By rows from the bottom, with 0 where only the floats' rounding keeps a net off the curve."""
        space, shifts, divisors = self.cloud.exercise.space, *_floats(self.cloud)
        own = xs[None, :] * divisors[0] + shifts[0], ys[:, None] * divisors[1] + shifts[1]
        features = (*own, *(prod(own[i] for i in term) for term in space.terms))
        nets = np.full((len(ys), len(xs)), float(self.line.b) - self.net)
        size = np.abs(nets)
        for weight, feature, shift, divisor in zip(self.line.w, features, shifts, divisors, strict=True):
            nets += (part := float(weight) * (feature - shift) / divisor)
            size += np.abs(part)
        return np.where(np.abs(nets) <= _TIE * size, 0, nets)

    def sides(self, frame: Frame, tie_is_positive: bool) -> list[bytes]:
        nets = self._nets(_centres(frame.x), _centres(frame.y))
        tints = np.where(nets >= 0 if tie_is_positive else nets > 0, Tint.POSITIVE, Tint.NEGATIVE)
        return [row.tobytes() for row in tints.astype(np.uint8)]

    def paths(self, frame: Frame) -> list[tuple[Spot, ...]]:
        xs, ys = (np.linspace(*axis.edges, min(2 * axis.cells, 2 * _SAMPLES)) for axis in (frame.x, frame.y))
        lines = contourpy.contour_generator(xs, ys, self._nets(xs, ys), line_type="Separate").lines(0)
        return [tuple(map(tuple, np.asarray(line).tolist())) for line in lines]


@lru_cache(maxsize=1)
def _floats(cloud: Cloud) -> tuple[list[float], list[float]]:
    space = cloud.exercise.space
    return list(map(float, space.shifts)), list(map(float, space.divisors))


def _centres(axis: Axis) -> Matrix:
    return np.linspace(*axis.centres, axis.cells)
