"""A range of whole numbers, as it is typed."""

import re
from typing import NamedTuple

from core.basics.numbers import parse_count, plain
from core.basics.problems import InputError


class Span(NamedTuple):
    least: int
    most: int

    @classmethod
    def parse(cls, text: str, least: int, most: int) -> Span:
        """`4` or `3-5`."""
        try:
            ends = [parse_count(part, least, most) for part in re.split(r"-|\.\.", plain(text), maxsplit=1)]
        except InputError:
            ends = []
        if not ends or ends[0] > ends[-1]:
            raise InputError("bad_range", value=text, most=most)
        return cls(ends[0], ends[-1])

    def holds(self, value: int) -> bool:
        return self.least <= value <= self.most

    def __str__(self) -> str:
        return str(self.least) if self.least == self.most else f"{self.least}-{self.most}"
