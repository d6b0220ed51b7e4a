"""A dataset and settings that fit it: all that a run depends on."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, reduce
from operator import add
from typing import Any, NamedTuple

from core.basics.limits import DEFAULT_STEPS
from core.basics.numbers import Number, Vector, exact_text, parse_vector
from core.basics.problems import InputError
from core.dataset import Dataset
from core.rule import Rule
from core.settings import Convention, Settings


class Weights(NamedTuple):
    w: Vector
    b: Number

    @classmethod
    def of(cls, numbers: Sequence[Number]) -> "Weights":
        return cls(tuple(numbers[:-1]), numbers[-1])

    @property
    def numbers(self) -> Vector:
        """The weights and then the bias."""
        return (*self.w, self.b)


@dataclass(frozen=True)
class Exercise:
    data: Dataset
    settings: Settings = field(default_factory=Settings)

    def __post_init__(self) -> None:
        w0, order = self.settings.w0, self.settings.order
        if w0 is not None and len(w0) != self.size:
            error = InputError("wrong_length", value=self.settings.texts()["w0"], expected=self.size, found=len(w0))
            raise error.at(setting="w0")
        if isinstance(order, tuple) and (max(order) > len(self.data) or len(set(order)) < len(self.data)):
            raise InputError("order_incomplete", rows=len(self.data)).at(setting="order")

    def with_settings(self, **changes: Any) -> "Exercise":
        return Exercise(self.data, self.settings._replace(**changes))

    @property
    def size(self) -> int:
        """The number of features."""
        return len(self.data.features)

    @property
    def exact(self) -> bool:
        return self.settings.arithmetic == "exact"

    @property
    def points(self) -> Dataset:
        """The data as the perceptron sees them: centred, if that is asked for."""
        return self.data.centred if self.settings.centre else self.data

    @property
    def shift(self) -> tuple[Fraction, ...]:
        """What is taken off a row of the data to make it one of the points."""
        return self.data.means if self.settings.centre else (Fraction(0),) * self.size

    @cached_property
    def convention(self) -> Convention:
        return self.settings.convention(self.data.signed)

    def number(self, value: Number) -> Number:
        """`value` in this exercise's arithmetic."""
        return value if self.exact else float(value)

    @cached_property
    def rule(self) -> Rule[Any]:
        eta = self.number(self.settings.eta)
        return Rule(self.convention, self.size, eta, eta)

    @cached_property
    def start(self) -> Weights:
        w0 = self.settings.w0 or (Fraction(0),) * self.size
        return Weights(tuple(map(self.number, w0)), self.number(self.settings.b0))

    def starting_from(self, line: Weights) -> Settings:
        """A float goes in as the digits that it is shown with."""
        *w, b = (Fraction(exact_text(value)) for value in line.numbers)
        return self.settings._replace(w0=tuple(w), b0=b)

    def parse_line(self, text: str) -> Weights:
        """A line typed as its weights and then its bias."""
        return Weights.of([self.number(value) for value in parse_vector(text, self.size + 1)])

    @cached_property
    def labels(self) -> list[int]:
        negative = self.convention.negative
        return [1 if positive else negative for positive in self.data.positive]

    @cached_property
    def float_rows(self) -> list[tuple[float, ...]]:
        """The rows as a plain Python program has them, which centres in floats too."""
        columns = [self.data.column(feature) for feature in range(self.size)]
        if self.settings.centre:
            means = [reduce(add, column) / len(column) for column in columns]
            columns = [[value - mean for value in column] for column, mean in zip(columns, means, strict=True)]
        return list(zip(*columns, strict=True))

    def x(self, row: int) -> Vector:
        """The features of a row, which counts from 0."""
        return self.points.x(row) if self.exact else self.float_rows[row]

    @cached_property
    def epoch_length(self) -> int:
        """The steps in an epoch that is not cut short by a restart."""
        order = self.settings.order
        return len(order if isinstance(order, tuple) else self.data)

    def ends_epoch(self, shown: int, updated: bool) -> bool:
        """Whether an epoch is over once it has shown that many rows, the last with an update or without."""
        return shown == self.epoch_length or (updated and self.restarts)

    @cached_property
    def restarts(self) -> bool:
        return self.settings.order == "restart"

    @property
    def most_steps(self) -> int:
        """About how long the run may get."""
        return self.settings.epochs * self.epoch_length if self.settings.epochs else DEFAULT_STEPS

    def rows_of(self, epoch: int) -> Sequence[int]:
        """The rows that an epoch visits, counted from 0."""
        order, rows = self.settings.order, range(len(self.data))
        if isinstance(order, tuple):
            return [row - 1 for row in order]
        if order == "shuffle":
            # Of the random module, only random() is promised to be the same in every Python.
            draw = random.Random(f"{self.settings.seed}:{epoch}").random
            return sorted(rows, key=lambda _: draw())
        return rows

    def as_settings_spell_it(self) -> Settings:
        """The settings with nothing left to the data or the rule."""
        rule, update, tie, _ = self.convention
        return self.settings._replace(
            rule=rule, update=update, tie=tie, w0=self.settings.w0 or (Fraction(0),) * self.size
        )
