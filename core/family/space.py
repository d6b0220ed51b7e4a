"""The way from the data's rows to the points that the neuron sees: terms are added, then all is centred or scaled."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Context, Decimal
from fractions import Fraction
from functools import cached_property, reduce
from math import lcm, log10, prod, sumprod
from operator import add, mul

from core.basics.limits import MAX_SCALED_DIGITS
from core.basics.numbers import Number, Vector
from core.basics.problems import InputError
from core.dataset import Dataset
from core.family.terms import Term, with_terms

SIGMA_DIGITS = 4
"""σ is a square root, and exact arithmetic needs a number that paper can hold."""
_KEPT = 4
_ROWS_AT_ONCE = 500


class Space:
    """Each feature of a point is (x − shift) / divisor."""

    def __init__(self, data: Dataset, terms: tuple[Term, ...], centre: bool, scale: str) -> None:
        self.terms, self._scale = terms, scale
        self.is_centred = centre or scale == "sd"
        self.is_moved = centre or scale != "none"
        self.unmoved = with_terms(data, terms)

    @classmethod
    def of(cls, data: Dataset, terms: tuple[Term, ...], centre: bool, scale: str) -> Space:
        """Runs on the same rows share one, since large data take seconds to move."""
        if not (terms or centre or scale != "none"):
            return cls(data, terms, centre, scale)
        kept, key = data.worked_out, (terms, centre, scale)
        space: Space = kept.get(key) or kept.setdefault(key, cls(data, *key))
        for old in list(kept)[:-_KEPT]:
            kept.pop(old, None)
        return space

    def _columns(self) -> zip[tuple[int, ...]]:
        return zip(*self.unmoved.numerators, strict=True)

    @cached_property
    def shifts(self) -> tuple[Fraction, ...]:
        if self.is_centred:
            return self.unmoved.means
        if self._scale == "range":
            return tuple(Fraction(min(column), self.unmoved.denominator) for column in self._columns())
        return (Fraction(0),) * len(self.unmoved.features)

    @cached_property
    def divisors(self) -> tuple[Fraction, ...]:
        """1 for a feature that never changes."""
        if self._scale == "none":
            return (Fraction(1),) * len(self.unmoved.features)
        spread = _sigma if self._scale == "sd" else _range
        return tuple(spread(column, self.unmoved.denominator) or Fraction(1) for column in self._columns())

    @cached_property
    def points(self) -> Dataset:
        return self._moved(self.unmoved)

    def points_of(self, rows: Dataset) -> Dataset:
        """Other rows, by the shifts and divisors of the data."""
        return self._moved(with_terms(rows, self.terms))

    def _moved(self, rows: Dataset) -> Dataset:
        if not self.is_moved:
            return rows
        slopes = [1 / (rows.denominator * divisor) for divisor in self.divisors]
        offsets = [shift / divisor for shift, divisor in zip(self.shifts, self.divisors, strict=True)]
        unit = lcm(*(value.denominator for value in (*slopes, *offsets)))
        if self._scale != "none" and log10(unit) * len(rows) * len(slopes) > MAX_SCALED_DIGITS:
            raise InputError("too_much_to_scale").at(setting="scale")
        wholes = [(int(slope * unit), int(offset * unit)) for slope, offset in zip(slopes, offsets, strict=True)]
        # In pieces, since a call of zip holds up every other thread.
        moved: list[tuple[int, ...]] = []
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            columns = zip(zip(*rows.numerators[start : start + _ROWS_AT_ONCE], strict=True), wholes, strict=True)
            moved += zip(
                *([value * slope - offset for value in column] for column, (slope, offset) in columns), strict=True
            )
        return replace(rows, numerators=tuple(moved), denominator=unit)

    @cached_property
    def float_rows(self) -> list[tuple[float, ...]]:
        """The points as a plain Python program has them, which multiplies, centres and scales in floats too."""
        columns = list(map(self.unmoved.column, range(len(self.unmoved.features) - len(self.terms))))
        columns += [list(map(prod, zip(*(columns[i] for i in term), strict=True))) for term in self.terms]
        for i, column in enumerate(columns) if self.is_moved else ():
            shift = reduce(add, column) / len(column) if self.is_centred else min(column)
            divisor = (max(column) - min(column) if self._scale == "range" else float(self.divisors[i])) or 1.0
            columns[i] = [(value - shift) / divisor for value in column]
        return list(zip(*columns, strict=True))

    def point(self, x: Sequence[Fraction]) -> tuple[Fraction, ...]:
        """From the data's own features."""
        values = (*x, *(prod((x[i] for i in term), start=Fraction(1)) for term in self.terms))
        return tuple((v - shift) / by for v, shift, by in zip(values, self.shifts, self.divisors, strict=True))

    def line_for_data(self, w: Vector, b: Number) -> tuple[Vector, Number]:
        """The line that gives the data's rows the nets that this one gives the points."""
        unscaled = tuple(weight / divisor for weight, divisor in zip(w, self.divisors, strict=True))
        return unscaled, b - sum(map(mul, unscaled, self.shifts, strict=True))

    def line_for_points(self, w: Vector, b: Number) -> tuple[Vector, Number]:
        return tuple(map(mul, w, self.divisors, strict=True)), b + sum(map(mul, w, self.shifts, strict=True))


def _range(column: Sequence[int], unit: int) -> Fraction:
    return Fraction(max(column) - min(column), unit)


def _sigma(column: Sequence[int], unit: int) -> Fraction:
    """The population's."""
    n, fine = len(column), Context(prec=40)
    root = fine.sqrt(Decimal(n * sumprod(column, column) - sum(column) ** 2))
    return Fraction(Context(prec=SIGMA_DIGITS, rounding="ROUND_HALF_UP").divide(root, Decimal(n * unit)))
