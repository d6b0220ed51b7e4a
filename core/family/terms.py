"""More features, each a product of the data's own."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import prod

from core.basics.limits import MAX_DEGREE, MAX_FEATURES, MAX_WHOLE_DIGITS
from core.basics.numbers import plain
from core.basics.problems import InputError
from core.dataset import Dataset

type Term = tuple[int, ...]
"""Its factors in order, counted from 0: x1²·x2 is (0, 0, 1)."""

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_FACTOR = r"x_?([1-9]\d{0,2})(?:\^([1-9]))?"
_TERM = re.compile(rf"{_FACTOR}(?:\*?{_FACTOR})*", re.ASCII)
_SIGNS = str.maketrans(dict.fromkeys("·×.", "*") | {raised: f"^{n}" for n, raised in enumerate(_RAISED)})


def parse_terms(text: str) -> tuple[Term, ...]:
    """x1*x2, x1^2; or x1·x2, x1x2, x1**2 and x1²."""
    tight = re.sub(r"\s*([*^])\s*", r"\1", plain(text).lower().translate(_SIGNS).replace("**", "^"))
    terms: list[Term] = []
    for part in re.split(r"[\s,;]+", tight.strip(" ,;")):
        factors = re.findall(_FACTOR, part) if _TERM.fullmatch(part) else []
        term = tuple(sorted(int(number) - 1 for number, power in factors for _ in range(int(power or 1))))
        if not 2 <= len(term) <= MAX_DEGREE:
            raise InputError("bad_term", value=part, most=MAX_DEGREE)
        if term in terms:
            raise InputError("repeated_term", value=part)
        terms.append(term)
    return tuple(terms)


def terms_text(terms: tuple[Term, ...]) -> str:
    return ",".join("*".join(f"x{i + 1}" + f"^{n}" * (n > 1) for i, n in Counter(term).items()) for term in terms)


def term_name(term: Term) -> str:
    return "·".join(f"x{i + 1}" + _RAISED[n] * (n > 1) for i, n in Counter(term).items())


def symbols(size: int, terms: Sequence[Term]) -> list[str]:
    """x1, x2, x1·x2, for a `size` that counts the terms."""
    return [*(f"x{i + 1}" for i in range(size - len(terms))), *map(term_name, terms)]


def with_terms(data: Dataset, terms: tuple[Term, ...]) -> Dataset:
    if not terms:
        return data
    size, unit, degree = len(data.features), data.denominator, max(map(len, terms))
    if beyond := next((term for term in terms if term[-1] >= size), None):
        raise InputError("term_beyond_data", value=terms_text((beyond,)), count=size).at(setting="terms")
    if size + len(terms) > MAX_FEATURES:
        raise InputError("too_many_terms", most=MAX_FEATURES).at(setting="terms")
    own, columns = list(zip(*data.numerators, strict=True)), []
    for term in (*((i,) for i in range(size)), *terms):
        lift = unit ** (degree - len(term))
        columns.append([prod(factors, start=lift) for factors in zip(*(own[i] for i in term), strict=True)])
        if max(map(abs, columns[-1])) >= unit**degree * 10**MAX_WHOLE_DIGITS:
            raise InputError("term_too_large", value=terms_text((term,)), digits=MAX_WHOLE_DIGITS).at(setting="terms")
    features = (*data.features, *map(term_name, terms))
    return replace(data, features=features, numerators=tuple(zip(*columns, strict=True)), denominator=unit**degree)
