"""A small table, and what comes of reading a file."""

from fractions import Fraction

import pytest

from core.basics.problems import InputError
from core.reading.selection import Selection
from core.stored.loading import load

CLEAN = "a,b,y\n1.5,-2,1\n0.25,3,0\n4,0.1,1\n"
ROWS = [((Fraction(3, 2), -2), True), ((Fraction(1, 4), 3), False), ((4, Fraction(1, 10)), True)]
BODY = CLEAN.partition("\n")[2]


def rows_of(name, **selection):
    data = load(name, Selection(**selection)).exercise.data
    return [(data.x(row), data.positive[row]) for row in range(len(data))]


def remarks(name, **selection):
    return {notice.remark: notice.details for notice in load(name, Selection(**selection)).notices}


def refusal(name, **selection):
    with pytest.raises(InputError) as caught:
        load(name, Selection(**selection))
    return caught.value.problem, caught.value.place.get("line"), caught.value.place.get("column")
