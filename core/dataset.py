"""Rows in two classes, held exactly."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any, NamedTuple

from core.basics.numbers import Number, over_one_denominator


@dataclass(frozen=True)
class Dataset:
    """The features are integers over one `denominator`, which is exact and thirty times as fast as fractions."""

    name: str
    features: tuple[str, ...]
    numerators: tuple[tuple[int, ...], ...] = field(repr=False)
    denominator: int
    positive: tuple[bool, ...] = field(repr=False)
    signed: bool = False
    """Whether the labels were written as ±1."""
    classes: tuple[str, str] | None = None
    """What the file calls the negative and the positive class, unless that is 0/1 or ±1."""

    @classmethod
    def of(cls, name: str, xs: Sequence[Sequence[Number]], positive: Sequence[bool]) -> Dataset:
        size = len(xs[0])
        flat, denominator = over_one_denominator(value for x in xs for value in x)
        rows = tuple(flat[start : start + size] for start in range(0, len(flat), size))
        return cls(name, tuple(f"x{i + 1}" for i in range(size)), rows, denominator, tuple(positive))

    def __len__(self) -> int:
        return len(self.positive)

    def x(self, row: int) -> tuple[Fraction, ...]:
        return tuple([Fraction(value, self.denominator) for value in self.numerators[row]])

    def with_row(self, row: int, x: Sequence[Fraction], positive: bool) -> Dataset:
        """In place of that row, or after the last."""
        denominator = lcm(self.denominator, *(value.denominator for value in x))
        factor, rows = denominator // self.denominator, self.numerators
        rows = rows if factor == 1 else tuple(tuple(value * factor for value in each) for each in rows)
        rows = (*rows[:row], tuple(int(value * denominator) for value in x), *rows[row + 1 :])
        sides = (*self.positive[:row], positive, *self.positive[row + 1 :])
        return replace(self, numerators=rows, denominator=denominator, positive=sides)

    def without(self, row: int) -> Dataset:
        rows, sides = self.numerators, self.positive
        return replace(self, numerators=rows[:row] + rows[row + 1 :], positive=sides[:row] + sides[row + 1 :])

    def column(self, feature: int) -> list[float]:
        """One feature as the nearest floats."""
        denominator = self.denominator
        return [row[feature] / denominator for row in self.numerators]

    @cached_property
    def means(self) -> tuple[Fraction, ...]:
        return tuple(
            Fraction(sum(column), len(self) * self.denominator) for column in zip(*self.numerators, strict=True)
        )

    @cached_property
    def worked_out(self) -> dict[Hashable, Any]:
        """Where others keep what follows from these rows, for as long as the rows last."""
        return {}


class HeldOut(NamedTuple):
    """Rows that are classified, but not trained on."""

    rows: Dataset
    labelled: tuple[bool, ...]
    """For each, whether its class is known."""
