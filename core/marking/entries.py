"""A number as the student wrote it, and what it may fairly stand for. docs/marking.md gives the rule."""

import re
from fractions import Fraction
from math import floor
from typing import NamedTuple

from core.basics.limits import MAX_PLACES
from core.basics.numbers import Number, parse_ratio, plain
from core.reading.dates import fractions_in_date

FEWEST_PLACES = 2
ENOUGH_PLACES = 6
NOISY_PLACES = 12
"""So many decimals come from a float, not from a pencil."""

_ZERO = Fraction(0)
_LONG = re.compile(r"[-+]?\d{1,4000}(\.\d{1,4000}|/[1-9]\d{0,4000})", re.ASCII)
"""Exact Adaline, and scaling, give longer numbers than data may have."""


class Entry(NamedTuple):
    value: Fraction
    places: int | None = None
    """None for a fraction, which is no rounding."""
    slack: Fraction = _ZERO
    """Half the last place that the trace shows anywhere in such cells."""
    noise: Fraction = _ZERO
    """How far floats may have strayed."""
    others: tuple[Fraction, ...] = ()
    """What else may have been typed, where a spreadsheet made a date of it."""

    @classmethod
    def of(cls, value: Number) -> Entry:
        return cls(Fraction(value))

    def equals(self, expected: Number | int) -> bool:
        """But for floats' noise."""
        # Comparing the ratios takes under half the time of comparing two fractions.
        if self.value.as_integer_ratio() == expected.as_integer_ratio() or expected in self.others:
            return True
        if not (self.noise or isinstance(expected, float)):
            return False
        exact = Fraction(expected)
        return abs(self.value - exact) <= max(self.noise, abs(exact) / 10**12)

    def matches(self, expected: Number | int) -> bool:
        """Equal, or a fair rounding."""
        if self.equals(expected):
            return True
        if self.places is None:
            return False
        exact = Fraction(expected)
        gap = abs(self.value - exact)
        if gap <= self.slack:
            return True
        # A spreadsheet drops final zeros, so −0.2 may be −0.20.
        places = max(self.places, FEWEST_PLACES)
        while places < ENOUGH_PLACES and not has_two_digits(self.value, places):
            places += 1
        return 1000 % exact.denominator != 0 and 2 * gap * 10**places <= 1

    def nearest(self, expected: Number | int) -> Fraction:
        return min((self.value, *self.others), key=lambda value: abs(value - Fraction(expected)))


def has_two_digits(value: Fraction, places: int) -> bool:
    return bool(abs(value.numerator) * 10**places >= 10 * value.denominator)


def rounded(value: Number, places: int) -> Fraction:
    """As by hand: halves go away from zero."""
    size = Fraction(floor(abs(Fraction(value)) * 10**places + Fraction(1, 2)), 10**places)
    return -size if value < 0 else size


def parse_entry(text: str) -> Entry:
    if len(text) > MAX_PLACES and (long := _LONG.fullmatch(plain(text))) and abs(value := Fraction(long[0])) < 10**100:
        return Entry(value, None if "/" in text else len(text.partition(".")[2]))
    numerator, denominator = parse_ratio(text.lstrip("≈~ "))
    return Entry(Fraction(numerator, denominator), None if "/" in text else len(str(denominator)) - 1)


def date_entry(text: str) -> Entry | None:
    fractions = fractions_in_date(text)
    return Entry(fractions[0], others=fractions[1:]) if fractions else None
