"""Skipping from one mistake to the next, in the dual form. Importing this loads NumPy.

An update moves every row's net by a fixed amount: a row of the Gram matrix. So the nets are kept, each turned towards
its own side and lowered so that a mistake is a negative number, and the next mistake is the next sign that is set.
What a mistake is, and what it adds, are asked of the rule. The numbers are whole, so the run is exactly the plain one.
"""

import random
import sys
from collections.abc import Callable, Sequence
from itertools import compress
from operator import mul

import numpy as np
from numpy.typing import NDArray

from core.exercise import Exercise
from core.family.combinations import has_two_sizes_of_update
from core.fast.units import Raw, Units

Wholes = NDArray[np.int64]

STRIDE = 512
"""The mistakes between two bookmarks."""

_ONE_BLOCK, _BLOCK, _LEAST_BLOCK, _MOST_CELLS = 1_200, 256, 16, 12_000_000
# Below 2⁵⁶, a number's top byte is 0 unless it is negative. Half of that is left for the margin.
_LARGEST = 2**55
_TOP_BYTE = 7 if sys.byteorder == "little" else 0


class Dual:
    """Its state is one vector: the nets of a block of rows, then w and b, then a fingerprint of those two."""

    @classmethod
    def of(cls, exercise: Exercise, units: Units, w: tuple[Raw, ...], b: Raw) -> "Dual | None":
        """None where it cannot stand in for the plain loop."""
        length = exercise.epoch_length
        block = length if length <= _ONE_BLOCK else min(_BLOCK, _MOST_CELLS // length - exercise.size)
        if block < min(length, _LEAST_BLOCK) or has_two_sizes_of_update(exercise.settings, exercise.convention):
            return None
        return cls(exercise, units, w, b, block) if _has_room(units, w, b, length) else None

    def __init__(self, exercise: Exercise, units: Units, w: tuple[Raw, ...], b: Raw, block: int) -> None:
        self._units, self._length, self._block = units, exercise.epoch_length, block
        self.starts = range(0, self._length, block)
        draw = random.Random(0).getrandbits
        self._factors = np.array([draw(63) | 1 for _ in range(exercise.size + 1)])
        rule, order, zero = units.rule, list(exercise.rows_of(1)), (0,) * exercise.size
        xs = np.array([(*x, 1) for x, _y in map(units.rows.__getitem__, order)], np.int64)
        positive = np.array(exercise.data.positive)[order]
        self._sided = xs * np.where(positive, 1, -1)[:, None]
        self._least = np.where(positive, *(_least_right(units, y) for y in (1, rule.negative)))
        # An update is linear in x, so that of a row of ones gives all of them.
        errors = (rule.error(1, rule.negative, -1), rule.error(rule.negative, 1, 1))
        (up, up_b), (down, down_b) = (rule.update(zero, 0, (1,) * exercise.size, error) for error in errors)
        steps = np.where(positive[:, None], *(np.array(each, np.int64) for each in ((*up, up_b), (*down, down_b))))
        self._moves = xs * steps
        self._pushes: dict[int, list[tuple[int, Wholes]]] = {}
        self._state = np.zeros(block + exercise.size + 2, np.int64)
        self._line, self._signs = self._state[block:-1], self._state.data.cast("B")[_TOP_BYTE : 8 * block : 8]
        self._line[:], self._state[-1] = [*w, b], self.fingerprint_of(w, b)
        self._nets_are_of = -1

    def has_room(self, w: tuple[Raw, ...], b: Raw) -> bool:
        """For the mistakes up to the end of the epoch that holds the next bookmark."""
        return _has_room(self._units, w, b, self._length)

    def sweep(self, start: int, first_step: int, note: Callable[[int], None]) -> None:
        """Train on the block at `start`, and note the step of each mistake."""
        state = self._state
        if start != self._nets_are_of:
            self._turn_to(start)
        # `compress` reads each sign only when it gets there, so it sees the updates made on the way.
        for position, push in compress(self._pushes[start], self._signs):
            state += push
            note(first_step + position)

    def _turn_to(self, start: int) -> None:
        rows = slice(start, start + self._block)
        sided = self._sided[rows]
        self._state[: len(sided)], self._nets_are_of = sided @ self._line - self._least[rows], start
        if start not in self._pushes:
            moves = self._moves[rows]
            unused = np.zeros((len(moves), self._block - len(moves)), np.int64)
            self._pushes[start] = list(enumerate(np.c_[moves @ sided.T, unused, moves, moves @ self._factors].copy()))

    def weights(self) -> tuple[tuple[Raw, ...], Raw]:
        *w, b = self._line.tolist()
        return tuple(w), b

    def fingerprint(self) -> int:
        return self._state.item(-1)

    def fingerprint_of(self, w: Sequence[Raw], b: Raw) -> int:
        """A sum that wraps round as NumPy's does."""
        total: int = sum(map(mul, map(int, (*w, b)), self._factors.tolist()))
        return (total + 2**63) % 2**64 - 2**63


def _has_room(units: Units, w: tuple[Raw, ...], b: Raw, epoch_length: int) -> bool:
    return units.largest_square(w, b, 2 * (STRIDE + epoch_length)) < _LARGEST**2


def _least_right(units: Units, y: int) -> int:
    """The least net, counted towards the side of `y`, that the rule leaves alone."""
    net: int = (units.margin or 0) * (1 if y == 1 else -1)
    return abs(net) + bool(units.rule.error(y, units.rule.predict(net), net))
