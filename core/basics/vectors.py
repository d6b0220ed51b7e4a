"""The two vector operations that the rule needs, written out term by term for a given length.

Written out, they run four times as fast as a loop on short vectors, and they add floats strictly left to right,
which `sum` has not done since Python 3.12.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, cast

type Dot = Callable[[Sequence[Any], Sequence[Any]], Any]
type AddScaled = Callable[[Sequence[Any], Any, Sequence[Any]], tuple[Any, ...]]


@cache
def dot_of(size: int) -> Dot:
    """For size 2: `lambda w, x: w[0]*x[0] + w[1]*x[1]`."""
    return cast(Dot, eval("lambda w, x: " + " + ".join(f"w[{i}]*x[{i}]" for i in range(size))))


@cache
def add_scaled_of(size: int) -> AddScaled:
    """For size 2: `lambda w, k, x: (w[0] + k*x[0], w[1] + k*x[1])`."""
    return cast(AddScaled, eval("lambda w, k, x: (" + "".join(f"w[{i}] + k*x[{i}], " for i in range(size)) + ")"))
