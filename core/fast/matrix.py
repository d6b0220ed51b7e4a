"""Rows as a NumPy matrix. Importing this loads NumPy, which only large data need."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]

_CELLS_AT_ONCE = 50_000


def as_matrix(rows: Sequence[Sequence[float]], unit: int) -> Matrix:
    """Converted in pieces, since NumPy holds up every other thread while it converts."""
    stride = _CELLS_AT_ONCE // len(rows[0])
    pieces = [np.array(rows[start : start + stride], dtype=float) for start in range(0, len(rows), stride)]
    matrix: Matrix = np.concatenate(pieces) / float(unit)
    return matrix
