"""Numbers between text and exact values. Nothing here passes through a float."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import lcm, log

from core.basics.limits import MAX_PLACES, MAX_WHOLE_DIGITS
from core.basics.problems import InputError

type Number = Fraction | float
type Vector = tuple[Number, ...]

_FULLWIDTH = {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}
_TO_ASCII = (
    _FULLWIDTH | dict.fromkeys(map(ord, "−–\u2010\u2011"), "-") | dict.fromkeys(map(ord, "\xa0\u2009\u202f"), " ")
)
_PLAIN = re.compile(r"([+-]?) ?(?=[.,]?\d)(\d*)(?:[.,](\d*))?(?:[eE]([+-]?\d+))?", re.ASCII)
_GROUPED = re.compile(r"([+-]?)([1-9]\d{0,2}([., '])\d{3}(?:\3\d{3})*)(?:(?!\3)[.,](\d+))?", re.ASCII)
_RATIO = re.compile(r"([+-]?\d+) ?/ ?(0*[1-9]\d*)", re.ASCII)
_LONGEST_TEXT = 4 * (MAX_WHOLE_DIGITS + MAX_PLACES)

AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}", re.ASCII)
"""1,234 and 1.234: a thousand and more, or one and a bit."""

NOT_FINITE = re.compile(r"[+-]?(nan|inf|infinity|∞)", re.IGNORECASE)


def plain(text: str) -> str:
    """`text` with the signs, digits and spaces of pasted text made ASCII."""
    return (text if text.isascii() else text.translate(_TO_ASCII)).strip()


@lru_cache(maxsize=4096)
def is_number(text: str) -> bool:
    """Whether `text` is meant as a number, even one that will be refused."""
    text = plain(text)
    return any(pattern.fullmatch(text) for pattern in (_PLAIN, _GROUPED, _RATIO, NOT_FINITE))


def parse_ratio(text: str, thousands: str = "") -> tuple[int, int]:
    """The numerator and denominator as written: 0.50 gives (50, 100).

    A point or a comma marks the decimals, except that `thousands` settles the likes of 1,234.
    """
    number = plain(text)
    if len(number) > _LONGEST_TEXT:
        raise _too_long(text)
    grouped = thousands and thousands in number and AMBIGUOUS.fullmatch(number)
    if not grouped and (match := _PLAIN.fullmatch(number)):
        sign, whole, decimals, exponent = match.groups("")
    elif match := _GROUPED.fullmatch(number):
        sign, whole, decimals, exponent = match[1], match[2].replace(match[3], ""), match[4] or "", ""
    elif match := _RATIO.fullmatch(number):
        return _within_limits(int(match[1]), int(match[2]), text)
    else:
        raise InputError("not_finite" if NOT_FINITE.fullmatch(number) else "not_a_number", value=text)
    digits, places = int(sign + whole + decimals), len(decimals) - int(exponent or 0)
    if abs(places) > _LONGEST_TEXT:
        raise _too_long(text)
    return _within_limits(digits * 10 ** max(0, -places), 10 ** max(0, places), text)


def _within_limits(numerator: int, denominator: int, text: str) -> tuple[int, int]:
    if denominator > 10**MAX_PLACES or abs(numerator) >= denominator * 10**MAX_WHOLE_DIGITS:
        raise _too_long(text)
    return numerator, denominator


def _too_long(text: str) -> InputError:
    return InputError("number_too_long", value=text, digits=MAX_WHOLE_DIGITS, places=MAX_PLACES)


def parse_number(text: str) -> Fraction:
    """0.5, 0,5, 1/2, 5e-1, +1 or −1."""
    return Fraction(*parse_ratio(text))


def parse_positive(text: str) -> Fraction:
    if (value := parse_number(text)) <= 0:
        raise InputError("not_positive", value=text)
    return value


def parse_size(text: str) -> Fraction:
    if (value := parse_number(text)) < 0:
        raise InputError("negative", value=text)
    return value


def split_vector(text: str, size: int | None = None) -> list[str]:
    """The parts of `(1, 2)`, `1,2`, `1 2` or `0,5; 1`. Commas divide only where nothing else does."""
    inner = plain(text).strip("()[]").strip()
    parts = re.split(r"\s*;\s*|\s*,\s+|\s+,?", inner)
    if size is None:
        return parts if len(parts) > 1 else inner.split(",")
    if len(parts) != size:
        parts = re.split(r"\s*[,;]\s*|\s+", inner)
    if len(parts) != size:
        raise InputError("wrong_length", value=text, expected=size, found=len(parts))
    return parts


def parse_vector(text: str, size: int | None = None) -> tuple[Fraction, ...]:
    return tuple(map(parse_number, split_vector(text, size)))


def parse_count(text: str, least: int, most: int) -> int:
    """A whole number, with or without a separator between its thousands."""
    try:
        value = Fraction(*parse_ratio(text, "," if "," in text else "."))
    except InputError:
        value = None
    if value is None or value.denominator != 1 or not least <= value <= most:
        raise InputError("not_a_count", value=text, least=least, most=most)
    return int(value)


def over_one_denominator(values: Iterable[Number]) -> tuple[tuple[int, ...], int]:
    """Integers, and the denominator that makes them `values`."""
    ratios = [value.as_integer_ratio() for value in values]
    common = lcm(*(denominator for _, denominator in ratios))
    return tuple(numerator * (common // denominator) for numerator, denominator in ratios), common


@lru_cache(maxsize=1024)
def decimal_places(denominator: int) -> int | None:
    """How many places a fraction with this denominator needs, or None if its decimal never ends."""
    twos = (denominator & -denominator).bit_length() - 1
    fives = round(log(denominator >> twos, 5))
    return max(twos, fives) if denominator == 5**fives << twos else None


def exact_text(value: Number) -> str:
    """An exact decimal, p/q where there is none, or a float's repr."""
    if isinstance(value, float):
        return repr(value)
    numerator, denominator = value.as_integer_ratio()
    if denominator == 1:
        return str(numerator)
    places = decimal_places(denominator)
    if places is None:
        return f"{numerator}/{denominator}"
    digits = str(abs(numerator) * 10**places // denominator).zfill(places + 1)
    return f"{'-' if numerator < 0 else ''}{digits[:-places]}.{digits[-places:]}"
