"""A column of labels as a positive and a negative class."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from core.basics.numbers import NOT_FINITE, is_number, parse_number, plain
from core.basics.problems import InputError, Notice
from core.reading.columns import MISSING, fold, truth_words

type Key = Fraction | str

MOST_CLASSES = 50
"""A column with more values than this is not taken for classes unless the user says so."""
_MOST_NUMBERED_CLASSES = 10
_GLANCE = 40

# "None" and "-" mark gaps among numbers, but can name a class.
_NO_LABEL = MISSING - {"none", "-"}
_STRAY_MARKS = re.compile(r"""[;,()\[\]{}"'\\]|(?<=\d)-$""")


class Classes(NamedTuple):
    side: dict[str, bool]
    """For each spelling in the column, whether it is positive. Missing labels and other classes are not here."""
    unlabelled: set[str]
    signed: bool
    names: tuple[str, str] | None
    notices: list[Notice]


def class_key(label: str) -> Key:
    """One value for 1, 1.0 and +1, and one for Yes and YES."""
    if NOT_FINITE.fullmatch(plain(label)):
        raise InputError("not_finite", value=label)
    if is_number(label):
        return parse_number(label)
    if is_number(_STRAY_MARKS.sub("", label)) and not re.search(r"\d[,;] ?\d", label):
        raise InputError("not_a_number", value=label)
    return "sí" if fold(label) == "si" else fold(label)


def class_keys(cells: Sequence[str]) -> dict[str, Key]:
    keys = {}
    for cell in dict.fromkeys(cells):
        if cell.strip().lower() not in _NO_LABEL:
            try:
                keys[cell] = class_key(cell)
            except InputError as error:
                raise error.at(row=cells.index(cell)) from None
    return keys


def _names(keys: dict[str, Key]) -> dict[Key, str]:
    """Each class under its first spelling, in sort order."""
    names = {key: cell.strip() for cell, key in reversed(keys.items())}
    return {key: names[key] for key in sorted(names, key=lambda key: (isinstance(key, str), key))}


def class_names(cells: Sequence[str], most: int) -> list[str]:
    """Up to so many of a column's classes, or none if it cannot hold labels."""
    try:
        return list(_names(class_keys(list(dict.fromkeys(cells))[: 20 * most])).values())[:most]
    except InputError:
        return []


def is_two_valued(cells: Sequence[str]) -> bool:
    return len(class_names(cells[:_GLANCE], most=3)) < 3 and len(class_names(cells, most=3)) == 2


def has_few_classes(cells: Sequence[str]) -> bool:
    """Words or whole numbers that come up again and again."""
    names = class_names(cells, MOST_CLASSES)
    numbers = [parse_number(name) for name in names if is_number(name)]
    most = min(_MOST_NUMBERED_CLASSES if numbers else MOST_CLASSES - 1, max(3, len(cells) // 2))
    whole = len(names) <= 2 or all(number.denominator == 1 for number in numbers)
    return whole and 0 < len(names) <= most and (len(names) < len(cells) or not numbers or len(names) < 3)


def has_class(cells: Sequence[str], name: str) -> bool:
    return class_key(name) in map(class_key, class_names(cells, MOST_CLASSES))


def find_classes(cells: Sequence[str], positive: str | None, negative: str | None) -> Classes:
    keys = class_keys(cells)
    names = _names(keys)
    if not names:
        raise InputError("no_labels")
    for given in (positive, negative):
        if given is not None and class_key(given) not in names:
            raise InputError("no_such_class", value=given, choices=list(names.values()))
    if positive is None and negative is None:
        positives = {_default_positive(cells, keys, names)}
    else:
        positives = set(names) - {class_key(negative or "")} if positive is None else {class_key(positive)}
    negatives = set(names) - positives if negative is None else {class_key(negative)}
    if positives & negatives:
        raise InputError("same_class", value=positive)

    usual = positives == {1} and negatives in ({0}, {-1}, set())
    pair = tuple(" / ".join(name for key, name in names.items() if key in side) for side in (negatives, positives))
    notices = []
    if not negatives or not positives & set(names):
        notices.append(Notice("single_class", {}))
    elif not usual:
        notices.append(Notice("positive_class", {"negative": pair[0], "positive": pair[1]}))
    side = {cell: key in positives for cell, key in keys.items() if key in positives or key in negatives}
    signed = set(names) in ({-1, 1}, {-1}) or (usual and negatives == {-1})
    return Classes(side, set(cells) - set(keys), signed, None if usual else (pair[0], pair[1]), notices)


def _default_positive(cells: Sequence[str], keys: dict[str, Key], names: dict[Key, str]) -> Key:
    if len(names) > 2:
        # The rarest class is the likeliest to be a typo, so its line is named.
        rarest = min(reversed(list(keys)[:100]), key=lambda cell: (cells.count(cell), is_number(cell)))
        error = InputError("many_classes", count=len(names), choices=list(names.values()))
        raise error.at(row=cells.index(rarest)) if cells.count(rarest) == 1 and len(names) == 3 else error
    if Fraction(1) in names or set(names) in ({0}, {-1}):
        return Fraction(1)
    if len(names) == 1:
        raise InputError("one_class", value=next(iter(names.values())))
    yes = {keys[cell] for cell, digit in truth_words(list(keys)).items() if digit == "1"}
    return "+" if "+" in names else yes.pop() if len(yes) == 1 else list(names)[-1]
