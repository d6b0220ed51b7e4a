"""What a column of text cells holds, and its numbers."""

import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from math import gcd, lcm
from typing import Any

from core.basics.limits import MAX_DENOMINATOR_DIGITS
from core.basics.numbers import AMBIGUOUS, is_number, parse_ratio, plain
from core.basics.problems import InputError
from core.reading.dates import fractions_in_date

MISSING = frozenset({"", "na", "n/a", "#n/a", "#n/d", "<na>", "null", "none", "?", "-", "—", "."})
TRUTH = {
    **dict.fromkeys(
        ("true", "yes", "on", "verdadero", "verdadeiro", "cierto", "sí", "si", "vrai", "oui", "wahr", "ja", "sim"), "1"
    ),
    **dict.fromkeys(("false", "no", "off", "falso", "faux", "non", "falsch", "nein", "não", "nao"), "0"),
}
# An initial means yes or no only where its whole column agrees.
_INITIALS = [{yes: "1", no: "0"} for yes, no in ("yn", "sn", "jn", "on", "tf", "vf")]

type Column = tuple[list[int], int]
"""Numerators, and their one denominator."""

_NUMBER_WITH_UNIT = re.compile(r"[$€£(]?[-+]?[$€£]?\d[\d.,]* ?[^\d\s]{0,4}")
_SIMPLE = b"-+.0123456789\n"
_ENDS_IN_NO_DIGIT = re.compile(r"\n(?<!\d\n)")
_SIMPLE_LENGTH = 25
_AT_HAND = 100
_ZERO_OR_ONE = re.compile(r"\+?[01]([.,]0*)?")


class Cells(Sequence[str]):
    """A long column as one text with a line for each cell, in a tenth of the memory. Its start is at hand."""

    def __init__(self, text: str, length: int) -> None:
        self.text, self._length, self._start = text, length, text.split("\n", _AT_HAND)[:_AT_HAND]

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        places = range(self._length)[index]
        if isinstance(places, int):
            return self._start[places] if places < _AT_HAND else list(self)[places]
        is_at_hand = places.step > 0 and places.stop <= _AT_HAND
        return [self._start[place] for place in places] if is_at_hand else list(self)[index]

    def __iter__(self) -> Iterator[str]:
        return iter(self.text.split("\n"))

    def __reversed__(self) -> Iterator[str]:
        return reversed(list(self))

    def index(self, value: Any, start: int = 0, stop: int = sys.maxsize) -> int:
        return list(self).index(value, start, stop)


def as_lines(cells: Sequence[str]) -> str:
    return cells.text if isinstance(cells, Cells) else "\n".join(cells)


def fold(text: str) -> str:
    """What two spellings of one name have in common."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def is_value(cell: str) -> bool:
    return is_number(cell) or _word(cell) in TRUTH


def _word(cell: str) -> str:
    return cell.strip().lower() if cell.isascii() else fold(cell)


def _is_zero_or_one(cell: str) -> bool:
    return bool(_ZERO_OR_ONE.fullmatch(plain(cell)))


def truth_words(cells: Sequence[str]) -> dict[str, str]:
    """1 or 0 for each spelling of yes and no in a column that holds nothing else, but for 1, 0 and gaps."""
    if any(is_number(cell) and not _is_zero_or_one(cell) for cell in cells[:3]):
        return {}
    words = {cell: _word(cell) for cell in set(cells) if not is_missing(cell) and not _is_zero_or_one(cell)}
    meanings = next((each for each in (TRUTH, *_INITIALS) if set(words.values()) <= {*each, *TRUTH}), None)
    return {} if meanings is None else {cell: (TRUTH | meanings)[word] for cell, word in words.items()}


def is_numeric(cells: Sequence[str]) -> bool:
    """Whether a column is meant to hold numbers, so that text in it is a typo and no reason to leave it out."""
    if all(map(is_number, start := cells[:_AT_HAND])) and len(start) < len(cells) and _is_simple(as_lines(cells)):
        return True
    sample = [cell for cell in cells[:: max(1, len(cells) // 30)] if not is_missing(cell)]
    sample = sample or [cell for cell in set(cells) if not is_missing(cell)]
    numbers = sum(bool(is_value(cell) or _NUMBER_WITH_UNIT.fullmatch(plain(cell))) for cell in sample)
    return (numbers > 0 and 4 * numbers >= len(sample)) or bool(truth_words(cells))


def missing_rows(cells: Sequence[str]) -> list[int]:
    # In most columns every cell ends in a digit, and one search shows it.
    if not _ENDS_IN_NO_DIGIT.search(as_lines(cells) + "\n"):
        return []
    return [row for row, cell in enumerate(cells) if is_missing(cell)]


def thousands_mark(columns: Sequence[Sequence[str]], delimiter: str, decimal: str | None) -> str:
    """The mark that the likes of 1,234 use for thousands in this file: a point, a comma or neither ("").

    Other numbers in the file usually settle it. Where none does, raise, with the index of the cell in doubt.
    """
    if decimal:
        return "," if decimal == "." else "."
    if delimiter != ";" and not any("," in as_lines(column) for column in columns):
        # Here a point is decimal, except perhaps in a column such as 950, 1.200, 3.400.
        columns = [column if delimiter != "," and _mixes_hundreds_and_points(column) else () for column in columns]
    decimals: set[str] = set()
    groups: set[str] = set()
    doubts: dict[str, tuple[int, int]] = {}
    for index, column in enumerate(columns):
        for row, cell in enumerate(map(plain, column)):
            if match := AMBIGUOUS.fullmatch(cell):
                doubts.setdefault(match[1], (index, row))
            elif "," in cell and "." in cell:
                groups.add(min(".,", key=cell.rfind))
            elif mark := "," * ("," in cell) or "." * ("." in cell):
                (decimals if cell.count(mark) == 1 else groups).add(mark)
    decimals |= {".,".replace(mark, "") for mark in groups}
    # Spreadsheets write semicolons where the comma is the decimal mark.
    if delimiter == ";" and not decimals and "." not in doubts:
        decimals.add(",")
    for mark, (index, row) in doubts.items():
        if len(decimals) != 1 or mark not in decimals | groups:
            raise InputError("ambiguous_number", value=columns[index][row]).at(column=index, row=row)
    return "".join(groups & set(doubts))


def _mixes_hundreds_and_points(cells: Sequence[str]) -> bool:
    pointed = all(AMBIGUOUS.fullmatch(cell.strip()) for cell in cells if "." in cell)
    return pointed and any(len(cell.strip()) == 3 and cell.strip().isdecimal() for cell in cells)


def parse_column(cells: Sequence[str], thousands: str = "") -> Column:
    """Raises with the index of the first bad cell."""
    try:
        return _parse_simple(cells, thousands)
    except ValueError:
        pass
    ratios = {cell: (int(digit), 1) for cell, digit in truth_words(cells).items()}
    for row, cell in enumerate(cells):
        if cell not in ratios:
            try:
                ratios[cell] = parse_ratio(cell, thousands)
            except InputError as error:
                raise _cause(error, cells, row) from None
    common = _common_denominator({denominator for _, denominator in ratios.values()})
    values = {cell: numerator * (common // denominator) for cell, (numerator, denominator) in ratios.items()}
    return list(map(values.__getitem__, cells)), common


def _cause(error: InputError, cells: Sequence[str], row: int) -> InputError:
    if _word(cells[row]) in TRUTH and 2 * sum(_word(cell) in TRUTH for cell in cells) >= len(cells):
        row = next(row for row, cell in enumerate(cells) if _word(cell) not in TRUTH and not _is_zero_or_one(cell))
        error = InputError("not_yes_or_no", value=cells[row])
    elif fractions_in_date(cells[row]):
        error = InputError("date", value=cells[row])
    return error.at(row=row)


def _is_simple(text: str) -> bool:
    return not text.encode(errors="replace").translate(None, _SIMPLE)


def _parse_simple(cells: Sequence[str], thousands: str) -> Column:
    """Short plain decimals, which are most columns, at five times the speed. Anything else is a ValueError."""
    text = as_lines(cells)
    if thousands and thousands in text:
        raise ValueError
    text = text.replace(",", ".")
    digits = text.replace(".", "").split("\n")
    if not _is_simple(text) or len(digits) != len(cells) or max(map(len, digits)) > _SIMPLE_LENGTH:
        raise ValueError
    places = len(cells[0].replace(",", ".").partition(".")[2])
    if text.count(".") == len(cells) * (places > 0) and not re.search(rf"\.(?!\d{{{places}}}$)", text, re.MULTILINE):
        return list(map(int, digits)), 10**places
    if ".-" in text or ".+" in text:
        raise ValueError
    parts = [cell.partition(".") for cell in text.split("\n")]
    places = max({len(decimals) for _, _, decimals in parts})
    scales = [10 ** (places - length) for length in range(places + 1)]
    return [int(whole + decimals) * scales[len(decimals)] for whole, _, decimals in parts], 10**places


def _common_denominator(denominators: set[int]) -> int:
    common = 1
    for denominator in denominators:
        common = lcm(common, denominator)
        if common > 10**MAX_DENOMINATOR_DIGITS:
            raise InputError("too_many_denominators")
    return common


def as_rows(columns: Sequence[Column]) -> tuple[tuple[tuple[int, ...], ...], int]:
    """Rows over the smallest denominator that serves every column."""
    common = _common_denominator({denominator // gcd(denominator, *values) for values, denominator in columns})
    scaled = (
        values if denominator == common else [value * common // denominator for value in values]
        for values, denominator in columns
    )
    return tuple(zip(*scaled, strict=True)), common
