"""A quick guess at the nearest point, in floats. Nothing is believed until `verdict` has checked it exactly."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import daqp
import numpy as np

from core.fast.matrix import Matrix, as_matrix
from core.proof.hull import Point

_OUT_OF_TIME = -7


class Estimate(NamedTuple):
    line: list[float]
    support: list[int]
    """The rows that decide the answer."""
    most_margin: float
    """No line has a wider margin than this."""


def estimates(points: Sequence[Point], seconds: float) -> Iterator[Estimate]:
    """First for the rows as they are; then standardised, which floats cope with better but has another best line.

    A guess that takes more than `seconds` is given up.
    """
    z = as_matrix(points, abs(points[0][-1]))
    yield from _estimate(z, np.eye(z.shape[1]), seconds)
    x = z[:, :-1] * z[:, -1:]
    spread = np.where(x.std(axis=0) > 0, x.std(axis=0), 1)
    standardise = np.diag([*(1 / spread), 1])
    standardise[-1, :-1] = -x.mean(axis=0) / spread
    yield from _estimate(z, standardise, seconds)


def plain_estimate(points: Sequence[Point], unit: int, seconds: float) -> Iterator[Estimate]:
    """For points whose last coordinate is not the bias's input."""
    return _estimate(as_matrix(points, unit), np.eye(len(points[0])), seconds)


def _estimate(z: Matrix, change: Matrix, seconds: float) -> Iterator[Estimate]:
    """Minimise ‖v‖² + s² subject to z·v + s ≥ 1. Its multipliers are the shares of the nearest point."""
    rows, size = z.shape
    constraints = np.hstack([z @ change, np.ones((rows, 1))])
    problem = np.eye(size + 1), np.zeros(size + 1), constraints, np.full(rows, 1e30), np.ones(rows)
    solution, _, status, info = daqp.solve(*problem, primal_tol=1e-12, time_limit=seconds)
    if status == _OUT_OF_TIME:
        return
    with np.errstate(all="ignore"):
        shares = np.nan_to_num(np.abs(info["lam"]))
        support = np.argsort(-shares)[: min(size + 1, max(1, np.count_nonzero(shares)))]
        line = np.nan_to_num(change @ solution[:-1])
        most_margin = float(np.linalg.norm(shares @ z) / shares.sum())
    yield Estimate(line.tolist(), support.tolist(), most_margin)
