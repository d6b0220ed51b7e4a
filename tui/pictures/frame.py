"""What part of a plane fits on a page, and where its ticks go."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil, floor, log10
from typing import NamedTuple

from tui.wording.charset import RAISED

CELL_ASPECT = 2
"""A cell is about twice as tall as it is wide."""

SHORT_NAME = 3
"""An axis's name that is no longer stands among its ticks."""
_FEW_DECADES = 2

type Spot = tuple[float, float]
type Cell = tuple[int, int]
"""A column, and a row from the bottom."""

type Ticks = tuple[tuple[float, str], ...]


class Range(NamedTuple):
    low: float
    high: float

    @classmethod
    def around(cls, values: Iterable[float]) -> Range:
        """Never so narrow that floats cannot tell its parts apart."""
        low, high = min(values := list(values)), max(values)
        size = max(abs(low), abs(high))
        slack = max(1.0, size / 1000) if high == low else max(0.0, size * 1e-9 - (high - low))
        return cls(low - slack, high + slack)

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    def rounded_out(self) -> Range:
        """To round ends, so that a view holds still while what it shows moves a little."""
        step = round_up(self.span / 10)
        return Range(floor(self.low / step) * step, ceil(self.high / step) * step)


class Axis(NamedTuple):
    origin: float
    """The value at the outer edge of the first cell."""
    per_cell: float
    cells: int

    def place(self, value: float) -> float:
        return (value - self.origin) / self.per_cell

    def value(self, place: float) -> float:
        return self.origin + place * self.per_cell

    def cell(self, value: float) -> int:
        """The nearest one, for a value that is out of view."""
        return min(max(floor(self.place(value)), 0), self.cells - 1)

    @property
    def edges(self) -> Range:
        return Range(self.origin, self.value(self.cells))

    @property
    def centres(self) -> Range:
        return Range(self.value(0.5), self.value(self.cells - 0.5))

    def through(self, value: float) -> Axis:
        """Shifted by less than a cell, so that the value is at a cell's centre."""
        return self._replace(origin=value - (floor(self.place(value)) + 0.5) * self.per_cell)

    def split(self, parts: int) -> Axis:
        return Axis(self.origin, self.per_cell / parts, self.cells * parts)


class Scale(NamedTuple):
    """What an axis must show."""

    name: str
    range: Range
    pad: float = 0.07
    """The share of the axis to leave free at each end."""
    whole: bool = False
    """Whether only whole numbers mean anything."""
    log: bool = False
    """Whether its values are logarithms, and labelled with the numbers that they stand for."""
    label_width: int = 1
    edge: float | None = None
    """A value to put between two cells, so that no cell has points from both of its sides."""


class Page(NamedTuple):
    """The room for a picture and its ticks, in letters."""

    columns: int
    rows: int
    grain: tuple[int, int] = (1, 1)
    """The cells across and up that a letter covers. A saved figure is finer than a terminal."""


def counting(name: str, most: float, page: Page) -> Scale:
    """Upwards from 0, with room above for a name, and with the same number of rows to each unit if they are few."""
    steps = page.rows - 2
    per_unit = int((steps - 1) // max(1, most))
    return Scale(name, Range(0, steps / per_unit if per_unit else max(1, most) * 1.25), 0, whole=True)


class Frame(NamedTuple):
    x: Axis
    y: Axis
    x_name: str
    y_name: str
    x_ticks: Ticks
    y_ticks: Ticks
    gutter: int
    """The columns that the labels of y take."""
    letter: Spot
    """A letter's width and height, in the axes' units."""

    def cell(self, spot: Spot) -> Cell:
        return self.x.cell(spot[0]), self.y.cell(spot[1])

    def spot(self, cell: Cell) -> Spot:
        return self.x.value(cell[0] + 0.5), self.y.value(cell[1] + 0.5)

    def has(self, spot: Spot) -> bool:
        return 0 <= self.x.place(spot[0]) <= self.x.cells and 0 <= self.y.place(spot[1]) <= self.y.cells

    @property
    def middle(self) -> Spot:
        return self.x.edges.middle, self.y.edges.middle

    @property
    def columns(self) -> int:
        return round(self.x.edges.span / self.letter[0])

    def as_seen(self, step: Spot) -> Spot:
        """A step in the axes' units as the eye sees it, in letters' widths."""
        return step[0] / self.letter[0], step[1] / self.letter[1] * CELL_ASPECT


@lru_cache(maxsize=32)
def fit(page: Page, x: Scale, y: Scale, equal: bool = False) -> Frame:
    """With `equal` scales a unit looks as long on one axis as on the other, and angles are true."""
    gutter, widest = 0, max(y.label_width, len(y.name) * (len(y.name) <= SHORT_NAME))
    while (needed := min(widest + 1, page.columns // 3)) > gutter:
        gutter = needed
        sizes = page.columns - gutter, page.rows - 1
        across, up = _equal_axes(x, y, *sizes) if equal else map(_axis, (x, y), sizes, strict=True)
        spaced = (_ticks(y, up, spacing) for spacing in (2 if up.cells < 14 else 3, 1))
        y_ticks = next((ticks for ticks in spaced if len(ticks) > 1), None) or _ticks(y, up, 1)
        widest = max((len(label) for _, label in y_ticks), default=0)
    x_ticks = _ticks(
        x,
        across,
        max(
            4 if x.whole else 5,
            across.cells / 12,
            3 + max((len(label) for _, label in _ticks(x, across, 5)), default=0),
        ),
    )
    y_ticks = tuple(tick for tick in y_ticks if len(tick[1]) <= gutter)
    fine = map(Axis.split, (across, up), page.grain, strict=True)
    return Frame(next(fine), next(fine), x.name, y.name, x_ticks, y_ticks, gutter, (across.per_cell, up.per_cell))


def _axis(scale: Scale, cells: int) -> Axis:
    """The extreme values land in the middle of a cell, so a line through them is drawn through their marks."""
    margin = min(max(1, round(cells * scale.pad)), (cells - 2) // 2) if scale.pad else 0
    per_cell = scale.range.span / max(1, cells - 1 - 2 * margin)
    origin = scale.range.low - (margin + 0.5) * per_cell
    if scale.edge is not None and margin:
        origin = scale.edge - round((scale.edge - origin) / per_cell) * per_cell
    return Axis(origin, per_cell, cells)


def _equal_axes(x: Scale, y: Scale, columns: int, rows: int) -> tuple[Axis, Axis]:
    def least_per_row(x: Scale, y: Scale) -> float:
        return max(_axis(x, columns).per_cell * CELL_ASPECT, _axis(y, rows).per_cell)

    per_row = least_per_row(x, y)
    if on_a_grid := x.whole and y.whole and per_row <= 1:
        # A whole number of rows to the unit puts every point in the middle of its cell.
        tightest = least_per_row(x._replace(pad=0.01), y._replace(pad=0.01))
        per_row = 1 / min(round(1 / per_row), floor(1 / tightest + 1e-9))

    def centred(scale: Scale, per_cell: float, cells: int) -> Axis:
        anchor = round(scale.range.middle) if on_a_grid else scale.range.low
        before = floor((cells - 1) / 2 + (anchor - scale.range.middle) / per_cell + 0.499)
        return Axis(anchor - (before + 0.5) * per_cell, per_cell, cells)

    return centred(x, per_row / CELL_ASPECT, columns), centred(y, per_row, rows)


def _ticks(scale: Scale, axis: Axis, spacing: float) -> Ticks:
    """Round values at least `spacing` cells apart."""
    least, (low, high) = axis.per_cell * spacing, axis.edges
    if scale.log and high - low < _FEW_DECADES:
        steps = ((e + log10(k), _power(e, k)) for e in range(floor(low), ceil(high)) for k in (1, 2, 5))
        return tuple(tick for tick in steps if low < tick[0] < high)
    step = ceil(least) if scale.log else max(scale.whole, round_up(least))
    multiples = range(ceil(low / step), floor(high / step) + 1)
    digits = max(7, len(str(max(map(abs, multiples), default=0))) + 1)
    ticks = ((k * step, _power(int(k * step)) if scale.log else _decimal(k * step, digits)) for k in multiples)
    return tuple(tick for tick in ticks if 0 < axis.place(tick[0]) < axis.cells)


def _decimal(value: float, digits: int) -> str:
    return f"{value:.{digits}g}".replace("e+0", "e").replace("e+", "e").replace("e-0", "e-").replace("-", "−")


def _power(exponent: int, times: int = 1) -> str:
    if -1 <= exponent <= 2:
        return f"{times * 10.0**exponent:g}"
    return f"{times}·" * (times > 1) + "10" + str(exponent).translate(str.maketrans("-0123456789", RAISED))


def round_up(value: float) -> float:
    """The next of 1, 2, 5, 10, 20…"""
    power = 10.0 ** floor(log10(value))
    return next(k * power for k in (1, 2, 5, 10) if k * power >= value * (1 - 1e-9))


def round_down(value: float) -> float:
    power = 10.0 ** floor(log10(value * (1 + 1e-9)))
    return next((k * power for k in (5, 2) if k * power <= value * (1 + 1e-9)), power)
