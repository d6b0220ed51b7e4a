"""Skipping from one mistake to the next, in the dual form. Importing this loads NumPy.

An update moves every row's net by a fixed amount: a row of the Gram matrix. So the nets are kept, each turned towards
its own side and lowered so that a mistake is a negative number, and the next mistake is the next sign that is set.
What a mistake is, and what it adds, are asked of the rule.
"""

import random
import sys
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import compress
from math import floor, log2
from operator import mul

import numpy as np
from numpy.typing import NDArray

from core.basics.limits import MAX_FEATURES
from core.exercise import Exercise
from core.fast.matrix import Matrix, as_matrix
from core.fast.units import Raw, Units

type Wholes = NDArray[np.int64]
type Line = tuple[tuple[Raw, ...], Raw]

STRIDE = 512
"""The mistakes between two bookmarks."""

# Below 2⁵⁶, a number's top byte is 0 unless it is negative. Half of that is left for the margin.
_LARGEST = 2**55
_TOP_BYTE = 7 if sys.byteorder == "little" else 0
# Below this, the floats that a rounded net is made from are out by less than 2.
_LARGEST_ROUNDED = 2**46
# Scaled numbers may be multiples of a large power of 2 or 10. An epoch's sum of remainders fits in 64 bits.
_PRIME = 2**43 - 57
_FACTORS = random.Random(0).choices(range(1, _PRIME), k=MAX_FEATURES + 1)


def dual_of(exercise: Exercise, units: Units, block: int, w: tuple[Raw, ...], b: Raw) -> Dual:
    form = WholeDual if _has_room(units, w, b, exercise.epoch_length) else RoundedDual
    return form(exercise, units, block, (w, b))


def fingerprint_of(w: Sequence[Raw], b: Raw) -> int:
    """It is linear, so that it can be kept up like one more net."""
    total: int = sum(map(mul, map(int, (*w, b)), _FACTORS, strict=False))
    return total % _PRIME


class Dual(ABC):
    """Its state is one vector, which starts with the nets of a block of rows and ends with the weights' fingerprint."""

    def __init__(self, exercise: Exercise, units: Units, block: int, line: Line, spare: int = 0) -> None:
        self._units, self._block, self._length = units, block, exercise.epoch_length
        self.starts = range(0, self._length, block)
        self._rows = list(map(units.rows.__getitem__, exercise.rows_of(1)))
        self._positive = np.array([y == 1 for _, y in self._rows])
        self._state = np.zeros(block + spare + 1, np.int64)
        self._state[-1] = fingerprint_of(*line)
        self._signs = self._state.data.cast("B")[_TOP_BYTE : 8 * block : 8]
        self._pushes: dict[int, list[tuple[int, Wholes]]] = {}
        self._nets_are_of = -1
        # An update is linear in x, so that of a row of ones gives all of them.
        rule, ones = units.rule, (1,) * exercise.size
        self._errors = {1: rule.error(1, rule.negative, -1), rule.negative: rule.error(rule.negative, 1, 1)}
        moves = (rule.update((0,) * exercise.size, 0, ones, error) for error in self._errors.values())
        self._up, self._down = ((*w, b) for w, b in moves)

    def _with_ones(self, unit: int) -> Matrix:
        return np.ascontiguousarray(np.c_[as_matrix([x for x, _y in self._rows], unit), np.ones(len(self._rows))])

    def _keep_pushes(self, start: int, nets: Wholes, *rest: Wholes) -> None:
        unused = np.zeros((len(nets), self._block - len(nets)), np.int64)
        self._pushes[start] = list(enumerate(np.ascontiguousarray(np.column_stack((nets, unused, *rest)))))

    def fingerprint(self) -> int:
        self._state[-1] = remainder = int(self._state.item(-1)) % _PRIME
        return remainder

    @abstractmethod
    def sweep(self, start: int, first_step: int, note: Callable[[int], None]) -> None:
        """Train on the block at `start`, and note the step of each mistake."""

    @abstractmethod
    def weights(self) -> Line: ...

    def has_room(self) -> bool:
        """For the mistakes up to the end of the epoch that holds the next bookmark."""
        return True


class WholeDual(Dual):
    """Where every number fits in 64 bits. The state holds w and b too."""

    def __init__(self, exercise: Exercise, units: Units, block: int, line: Line) -> None:
        super().__init__(exercise, units, block, line, exercise.size + 1)
        xs, positive = self._with_ones(1).astype(np.int64), self._positive[:, None]
        self._sided, self._moves = xs * np.where(positive, 1, -1), xs * np.where(positive, self._up, self._down)
        self._least = np.where(self._positive, *(_least_right(units, y) for y in self._errors))
        self._line = self._state[block:-1]
        self._line[:] = [*line[0], line[1]]

    def has_room(self) -> bool:
        return _has_room(self._units, *self.weights(), self._length)

    def weights(self) -> Line:
        *w, b = self._line.tolist()
        return tuple(w), b

    def sweep(self, start: int, first_step: int, note: Callable[[int], None]) -> None:
        state = self._state
        if start != self._nets_are_of:
            self._turn_to(start)
        # `compress` reads each sign only when it gets there, so it sees the updates made on the way.
        for position, push in compress(self._pushes[start], self._signs):
            state += push
            note(first_step + position)

    def _turn_to(self, start: int) -> None:
        rows = slice(start, start + self._block)
        sided, moves = self._sided[rows], self._moves[rows]
        self._state[: len(sided)], self._nets_are_of = sided @ self._line - self._least[rows], start
        if start not in self._pushes:
            # Floats multiply matrices twenty times as fast, and are exact while no sum can pass 2⁵³.
            is_small = (np.abs(moves).max(axis=0) * 1.0) @ np.abs(sided).max(axis=0) < 2**52
            nets = (moves.astype(float) @ sided.T.astype(float)).astype(np.int64) if is_small else moves @ sided.T
            fingerprints = moves.astype(object) @ _FACTORS[: moves.shape[1]] % _PRIME
            self._keep_pushes(start, nets, moves, fingerprints.astype(np.int64))


class RoundedDual(Dual):
    """For numbers of any length. The nets are rounded, by a known amount, and a row within that goes to the rule.

    The exact weights are brought up to date only when they are needed, from how often each row was a mistake.
    """

    def __init__(self, exercise: Exercise, units: Units, block: int, line: Line) -> None:
        super().__init__(exercise, units, block, line)
        xs, positive = self._with_ones(exercise.points.denominator), self._positive[:, None]
        eta = float(exercise.settings.eta)
        up, down = ([eta * error * bool(part) for part in self._up] for error in self._errors.values())
        self._sided, self._moves = xs * np.where(positive, 1, -1), xs * np.where(positive, up, down)
        self._radius, self._longest_move = (float(np.linalg.norm(each, axis=1).max()) for each in (xs, self._moves))
        self._margin = float(exercise.margin or 0)
        self._doubt = STRIDE + block + 8
        """Each push is out by less than 1, and the nets are made anew before there are more of them than this."""
        self._line, self._behind, self._pushed, self._times = line, list[int](), 0, 0.0

    def weights(self) -> Line:
        (w, b), update = self._line, self._units.rule.update
        for place, count in Counter(self._behind).items():
            x, y = self._rows[place]
            w, b = update(w, b, x, count * self._errors[y])
        self._line, self._behind = (w, b), []
        return w, b

    def sweep(self, start: int, first_step: int, note: Callable[[int], None]) -> None:
        if start != self._nets_are_of or self._pushed >= STRIDE:
            self._turn_to(start)
        state, nets, surely = self._state, self._state.data, -2 * self._doubt - 1
        for position, push in compress(self._pushes[start], self._signs):
            if nets[position] < surely or self._units.rule.learn(*self.weights(), *self._rows[start + position])[1]:
                state += push
                note(first_step + position)
                self._behind.append(start + position)
                self._pushed += 1

    def _turn_to(self, start: int) -> None:
        (w, b), units, rows = self.weights(), self._units, slice(start, start + self._block)
        line, sided = np.array([*(value / units.w_unit for value in w), b / units.b_unit]), self._sided[rows]
        largest = (float(np.linalg.norm(line)) + self._doubt * self._longest_move) * self._radius + self._margin or 1
        if not 0 < largest * self._times < _LARGEST_ROUNDED:
            self._times, self._pushes = 2.0 ** floor(log2(_LARGEST_ROUNDED / 8 / largest)), {}
        self._state[: len(sided)] = self._rounded(sided @ line - self._margin) - self._doubt - 1
        self._nets_are_of, self._pushed = start, 0
        if start not in self._pushes:
            moves = (units.rule.update((0,) * len(w), 0, x, self._errors[y]) for x, y in self._rows[rows])
            fingerprints = np.array([fingerprint_of(*move) for move in moves], np.int64)
            self._keep_pushes(start, self._rounded(self._moves[rows] @ sided.T), fingerprints)

    def _rounded(self, values: Matrix) -> Wholes:
        return np.rint(values * self._times).astype(np.int64)


def _has_room(units: Units, w: tuple[Raw, ...], b: Raw, epoch_length: int) -> bool:
    return units.largest_square(w, b, 2 * (STRIDE + epoch_length)) < _LARGEST**2


def _least_right(units: Units, y: int) -> int:
    """The least net, counted towards the side of `y`, that the rule leaves alone."""
    net: int = (units.margin or 0) * (1 if y == 1 else -1)
    return abs(net) + bool(units.rule.error(y, units.rule.predict(net), net))
