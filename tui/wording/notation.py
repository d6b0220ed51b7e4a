"""Numbers on screen, where room is short and every digit is a key away."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from core.basics.limits import MAX_SHEET_ROWS
from core.basics.numbers import Number, decimal_places
from core.exercise import Exercise, Weights
from tui.wording.numbers import equation, number_within, vector, vector_within

_ANY_WIDTH = 10**9


class Notation(NamedTuple):
    rounds: bool = False
    """Whether a fraction with no end to its decimals is shown to five digits."""

    @classmethod
    def of(cls, exercise: Exercise) -> "Notation":
        """Paper keeps its fractions. Centring more rows than a sheet holds leaves the likes of 8251/1710."""
        return cls(exercise.settings.centre and len(exercise.data) > MAX_SHEET_ROWS)

    def changes(self, values: Iterable[Number]) -> bool:
        return self.rounds and any(decimal_places(value.as_integer_ratio()[1]) is None for value in values)

    def near(self, values: Iterable[Number]) -> tuple[Number, ...]:
        return tuple(Fraction(f"{float(value):.5g}") if self.changes([value]) else value for value in values)

    def number(self, value: Number, width: int = _ANY_WIDTH) -> str:
        if self.changes([value]):
            return _marked(number_within(self.near([value])[0], width - 1))
        return number_within(value, width)

    def vector(self, values: Sequence[Number], width: int = _ANY_WIDTH) -> str:
        """Its spaces go before any digit does."""
        if self.changes(values):
            return _marked(vector_within(self.near(values), width - 1))
        text = vector_within(values, width)
        if ("≈" in text or "…" in text) and 2 * len(values) < width:
            return tight if len(tight := vector(values).replace(" ", "")) <= width else text
        return text

    def equation(self, line: Weights, most: int, digits: int) -> str:
        text = equation(Weights.of(self.near(line.numbers)), most, digits)
        return "≈ " + text.removeprefix("≈ ") if any(line.w) and self.changes(line.numbers) else text

    def equation_within(self, line: Weights, width: int) -> str:
        spaced = (self.equation(line, most, digits) for most, digits in ((5, 12), (5, 7), (4, 5), (3, 5)))
        texts = (text for each in spaced for text in (each, each.replace(" ", "").replace("·", "")))
        return next((text for text in texts if len(text) <= width), "net = 0")


def equals(text: str) -> str:
    """What follows a name: `= 2`, or `≈ 2.3` for a rounded number."""
    return f"≈ {text[1:]}" if text.startswith("≈") else f"= {text}"


def _marked(text: str) -> str:
    return text if text[0] in "≈…" else "≈" + text
