"""The fractions behind a date: a spreadsheet takes a typed 2/3 for a day and a month."""

import re
from fractions import Fraction

from core.basics.numbers import plain

_MONTHS = ("jan|ene", "feb", "mar", "apr|abr", "may", "jun", "jul", "aug|ago", "sep", "oct", "nov", "dec|dic")
_NAME = rf"((?:{'|'.join(_MONTHS)})[a-z]{{0,7}})\.?"
_TIME = r"(?:[ t]0?0:00(?::00)?)?"
_FORMS = (
    rf"(?P<year>\d{{4}})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?){_TIME}",
    rf"(?P<day>\d\d?)(?P<mark>[-/])(?P<month>\d\d?)(?P=mark)(?P<year>\d{{4}}|\d\d){_TIME}",
    rf"(?P<day>\d\d?)[- ](?P<month>{_NAME})(?:[- ](?P<year>\d{{2,4}}))?",
    rf"(?P<month>{_NAME})[- ](?P<day>\d\d?)",
)


def fractions_in_date(cell: str) -> tuple[Fraction, ...]:
    """Empty if the cell is no date. Which number came first depends on the locale, so both orders are given."""
    text = plain(cell).lower()
    date = next(filter(None, (re.fullmatch(form, text) for form in _FORMS)), None)
    if date is None:
        return ()
    day, name, year = int(date["day"]), date["month"], int(date.groupdict().get("year") or 0)
    month = int(name) if name.isdecimal() else next(i for i, each in enumerate(_MONTHS, 1) if re.match(each, name))
    # What cannot be a day, as in 7/40, is taken for a year.
    pairs = [(day, month), (month, day), *([(month, year % 100)] if day == 1 and year % 100 > 12 else [])]
    return tuple(Fraction(*pair) for pair in pairs if all(pair))
