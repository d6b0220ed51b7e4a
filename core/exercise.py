"""A dataset and settings that fit it: all that a run depends on."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from core.basics.limits import DEFAULT_STEPS
from core.basics.numbers import Number, Vector, exact_text, parse_vector
from core.basics.problems import InputError, Problem
from core.dataset import Dataset, HeldOut
from core.family import adaline
from core.family.combinations import refuse_senseless
from core.family.rules import rule_for
from core.family.space import Space
from core.family.terms import Term
from core.rule import Rule
from core.settings import Convention, Settings

_RANDOM_TENTHS = (-5, -4, -3, -2, -1, 1, 2, 3, 4, 5)


class Weights(NamedTuple):
    w: Vector
    b: Number

    @classmethod
    def of(cls, numbers: Sequence[Number]) -> Weights:
        return cls(tuple(numbers[:-1]), numbers[-1])

    @property
    def numbers(self) -> Vector:
        """The weights and then the bias."""
        return (*self.w, self.b)


@dataclass(frozen=True)
class Exercise:
    data: Dataset
    settings: Settings = field(default_factory=Settings)
    held_out: HeldOut | None = None

    def __post_init__(self) -> None:
        settings, order, rows = self.settings, self.settings.order, len(self.data)
        refuse_senseless(settings, self.convention)
        if isinstance(settings.w0, tuple) and len(settings.w0) != self.size:
            error = InputError("wrong_length", value=settings.texts()["w0"], expected=self.size, found=len(settings.w0))
            raise error.at(setting="w0")
        if isinstance(order, tuple) and (max(order) > rows or not (self.visits_every_row or settings.max_updates)):
            problem: Problem = "order_beyond_data" if settings.max_updates else "order_incomplete"
            raise InputError(problem, rows=rows).at(setting="order")
        # Each of these refuses what is past a limit.
        _ = self.points, self.last_epoch, self.on_test

    def with_settings(self, **changes: Any) -> Exercise:
        return replace(self, settings=self.settings._replace(**changes))

    @property
    def size(self) -> int:
        """The number of features, with the terms."""
        return len(self.data.features) + len(self.settings.terms)

    @property
    def exact(self) -> bool:
        return self.settings.arithmetic == "exact"

    @property
    def is_adaline(self) -> bool:
        return self.settings.update == "delta"

    @cached_property
    def space(self) -> Space:
        return Space.of(self.data, self.settings.terms, self.settings.centre, self.settings.scale)

    @property
    def points(self) -> Dataset:
        """The data as the perceptron sees them: with terms, centred or scaled, if that is asked for."""
        return self.space.points

    @property
    def named_terms(self) -> tuple[Term, ...]:
        """Once centred or scaled, a term is no longer the product of the other features, and goes by its number."""
        return () if self.space.is_moved else self.settings.terms

    @cached_property
    def on_test(self) -> Exercise | None:
        """The held-out rows' points as an exercise, by which a line can be scored on them."""
        if self.held_out is None:
            return None
        rule, _, tie, _ = self.convention
        reading = Settings(rule, tie=tie, arithmetic=self.settings.arithmetic, margin=self.settings.margin)
        return Exercise(self.space.points_of(self.held_out.rows), reading)

    @cached_property
    def convention(self) -> Convention:
        return self.settings.convention(self.data.signed)

    def number(self, value: Number) -> Number:
        """`value` in this exercise's arithmetic."""
        return value if self.exact else float(value)

    @property
    def margin(self) -> Number | None:
        return None if self.settings.margin is None else self.number(self.settings.margin)

    @property
    def dead_zone(self) -> Fraction:
        """How far net must be into a row's side for its ŷ to be right, apart from ties."""
        return (self.convention.tie == "zero" and self.settings.margin) or Fraction(0)

    @cached_property
    def rule(self) -> Rule[Any]:
        eta = self.number(self.settings.eta)
        return rule_for(self.convention, self.size, eta, eta, self.margin)

    @cached_property
    def w0(self) -> tuple[Fraction, ...]:
        if self.settings.w0 != "random":
            return self.settings.w0 if isinstance(self.settings.w0, tuple) else (Fraction(0),) * self.size
        draw = random.Random(f"{self.settings.seed}:start").random
        return tuple(Fraction(_RANDOM_TENTHS[int(draw() * len(_RANDOM_TENTHS))], 10) for _ in range(self.size))

    @cached_property
    def start(self) -> Weights:
        return Weights(tuple(map(self.number, self.w0)), self.number(self.settings.b0))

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

    @property
    def float_rows(self) -> list[tuple[float, ...]]:
        return self.space.float_rows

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

    @cached_property
    def visits_every_row(self) -> bool:
        return not isinstance(order := self.settings.order, tuple) or len(set(order)) == len(self.data)

    @property
    def has_a_set_length(self) -> bool:
        """Such a run goes on round a cycle, and past the default limit."""
        return bool(self.settings.epochs or self.settings.max_updates)

    @cached_property
    def _length(self) -> tuple[int | None, int | None]:
        settings = self.settings
        if self.is_adaline:
            return adaline.length(settings, self.points, self.epoch_length)
        return settings.epochs, settings.max_updates

    @property
    def last_epoch(self) -> int | None:
        return self._length[0]

    @property
    def last_update(self) -> int | None:
        return self._length[1]

    @property
    def most_steps(self) -> int:
        """About how long the run may get. Every epoch but the last has an update."""
        limits = [limit for limit in self._length if limit]
        return min(limits) * self.epoch_length if limits else DEFAULT_STEPS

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
        return self.settings._replace(rule=rule, update=update, tie=tie, w0=self.w0)
