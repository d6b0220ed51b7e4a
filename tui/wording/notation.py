"""Numbers for the eye: rounded, and marked so, where they are too long. Machine output has every digit."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple

from core.basics.limits import MAX_SHEET_ROWS
from core.basics.numbers import Number, decimal_places
from core.exercise import Exercise, Weights
from core.family.terms import Term
from tui.wording.numbers import equation, number_within, vector, vector_within

_ANY_WIDTH = 10**9
_PENCIL_DENOMINATOR, _PENCIL_PLACES = 300, 8


class Notation(NamedTuple):
    largest_fraction: float = inf
    """A fraction with no end to its decimals is rounded if its denominator is larger."""
    most_places: float = inf
    terms: tuple[Term, ...] = ()
    digits: int = 5
    """Those of a rounded number."""
    least_places: int = 0

    @classmethod
    def on_paper(cls, exercise: Exercise) -> Notation:
        """It keeps every digit, except where Adaline or scaling gives numbers more than anyone could read."""
        scale = exercise.settings.scale
        if scale == "none" and not exercise.is_adaline:
            return cls(terms=exercise.named_terms)
        # A rounded σ gives fractions that mean nothing.
        return cls(0 if scale == "sd" else _PENCIL_DENOMINATOR, _PENCIL_PLACES, exercise.named_terms, least_places=3)

    @classmethod
    def of(cls, exercise: Exercise) -> Notation:
        """On screen. Moving more rows than a sheet holds leaves the likes of 8251/1710."""
        notation = cls.on_paper(exercise)._replace(least_places=0)
        is_large = exercise.space.is_moved and len(exercise.data) > MAX_SHEET_ROWS
        return notation._replace(largest_fraction=0) if is_large else notation

    @property
    def rounds(self) -> bool:
        return self.largest_fraction < inf

    def changes(self, values: Iterable[Number]) -> bool:
        return self.rounds and any(map(self._is_long, values))

    def _is_long(self, value: Number) -> bool:
        if isinstance(value, float):
            return len(repr(value)) > self.most_places + 4
        places = decimal_places(value.denominator)
        if places is None:
            return value.denominator > self.largest_fraction
        return places > self.most_places or (abs(value) > 10**12 and self.most_places < inf)

    def near(self, values: Iterable[Number]) -> tuple[Number, ...]:
        return tuple(self._rounded(value) if self.changes([value]) else value for value in values)

    def _rounded(self, value: Number) -> Number:
        """A float, where that is what writes it with an exponent."""
        size = abs(float(value))
        digits = max(self.digits, len(str(int(size))) + self.least_places if size < 1e9 else 0)
        text = f"{float(value):.{digits}g}"
        return Fraction(text) if 1e-6 < size < 1e16 else float(text)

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

    def equation(self, line: Weights, most: int | None, digits: int) -> str:
        text = equation(Weights.of(self.near(line.numbers)), most, digits, self.terms)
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
