"""What a hand does to the plane: it holds a point or the line, and leaves short numbers behind."""

from dataclasses import replace
from fractions import Fraction
from math import atan2, cos, floor, hypot, log10, sin
from typing import NamedTuple

from core.basics.limits import MAX_PLACES, MAX_ROWS, MAX_WHOLE_DIGITS
from core.basics.problems import InputError
from core.exercise import Exercise, Weights
from core.stored.loading import Loaded
from tui.pictures.cloud import Cloud
from tui.pictures.frame import CELL_ASPECT, Cell, Frame, Spot
from tui.pictures.geometry import Boundary, along, halfway, minus
from tui.pictures.picture import Picture
from tui.wording import rule

_REACH = 2
"""How near the line a hand must be to hold it, in columns."""


def short(value: float, tolerance: float) -> Fraction:
    """The roundest number that is within reach, and that a file could hold."""
    exact, most = Fraction(value), 10**MAX_WHOLE_DIGITS - 1
    for power in range(floor(log10(tolerance)) + 2, -MAX_PLACES, -1):
        for step in (Fraction(10) ** power, Fraction(10) ** power / 2):
            if abs((rounded := round(exact / step) * step) - exact) < tolerance:
                return max(Fraction(-most), min(rounded, Fraction(most)))
    return Fraction(0)


def features_at(exercise: Exercise, frame: Frame, cell: Cell) -> tuple[Fraction, ...]:
    """In the data's own units."""
    parts = zip(frame.spot(cell), frame.letter, exercise.space.shifts, exercise.space.divisors, strict=False)
    return tuple(short(value * by + shift, size * by / 2) for value, size, shift, by in parts)


def with_point(loaded: Loaded, row: int, x: tuple[Fraction, ...] | None, positive: bool = True) -> Loaded:
    """With that row changed, added at the end or, if it has no `x`, taken out."""
    exercise = loaded.exercise
    data, order = exercise.data, exercise.settings.order
    if x is None and len(data) == 1:
        raise InputError("no_rows")
    if row >= MAX_ROWS:
        raise InputError("too_many_rows", most=MAX_ROWS)
    if isinstance(order, tuple) and x is None:
        order = tuple(each - (each > row) for each in order if each != row + 1) or "cyclic"
    elif isinstance(order, tuple) and row == len(data):
        order = (*order, row + 1)
    data = data.without(row) if x is None else data.with_row(row, x, positive)
    data = replace(data, name=rule.edited_name(data.name))
    changed = replace(exercise, data=data, settings=exercise.settings._replace(order=order))
    return Loaded(changed, brought_settings=loaded.brought_settings)


def handles(frame: Frame, line: Weights) -> list[Cell]:
    """Where to slide the line, and where to turn it."""
    segment = _boundary(line).clip(frame)
    return [frame.cell(along(segment[0], minus(*reversed(segment)), share)) for share in (0.5, 0.9)] if segment else []


class Grip(NamedTuple):
    """A point, if it has a `row`. Else the `line`, which turns about `pivot` or slides. Else it draws a new line."""

    frame: Frame
    start: Cell
    row: int | None = None
    line: Weights | None = None
    pivot: Spot | None = None

    @classmethod
    def at(cls, picture: Picture, line: Weights, cell: Cell) -> Grip:
        frame, spot = picture.frame, picture.frame.spot(cell)
        row = picture.crowd.row_near(cell) if picture.crowd else None
        boundary = _boundary(line)
        if not (segment := boundary.clip(frame)):
            return cls(frame, cell, row)
        foot = boundary.nearest(spot, (frame.letter[0], frame.letter[1] / CELL_ASPECT))
        away, middle = _length(frame, minus(foot, spot)), halfway(*segment)
        # Among many points the line is drawn over them.
        hides_points = picture.crowd and picture.crowd.is_dense and away <= 1
        if away > _REACH or (row is not None and not hides_points):
            return cls(frame, cell, row)
        turns = _length(frame, minus(foot, middle)) > _length(frame, minus(*segment)) / 5
        return cls(frame, cell, None, line, middle if turns else None)

    def line_at(self, cell: Cell, cloud: Cloud) -> Weights | None:
        """With the hand in that cell. A new line faces the way that gets more rows right."""
        frame, start, spot = self.frame, self.frame.spot(self.start), self.frame.spot(cell)
        if cell == self.start or cloud.is_bent:
            return self.line
        if self.line is None:
            across, up = frame.as_seen(minus(spot, start))
            drawn = _through(frame, start, (-up, across), 1)
            both = drawn, Weights.of([-value for value in drawn.numbers])
            return min(both, key=lambda line: len(cloud.scores(line).wrong))
        a, b, c = map(float, self.line.numbers)
        if self.pivot is None:
            moved = minus(spot, start)
            return Weights(self.line.w, short(c - a * moved[0] - b * moved[1], _per_column(frame, a, b) / 2))
        then, now = (atan2(*reversed(frame.as_seen(minus(each, self.pivot)))) for each in (start, spot))
        across, up, turn = a * frame.letter[0], b * frame.letter[1] / CELL_ASPECT, now - then
        normal = across * cos(turn) - up * sin(turn), across * sin(turn) + up * cos(turn)
        return _through(frame, self.pivot, normal, hypot(a, b))


def _boundary(line: Weights) -> Boundary:
    """A curve cannot be held."""
    return Boundary(*map(float, line.numbers)) if len(line.w) == 2 else Boundary(0, 0, 0)


def _length(frame: Frame, step: Spot) -> float:
    return hypot(*frame.as_seen(step))


def _per_column(frame: Frame, a: float, b: float) -> float:
    """How much net changes over a column's width, straight across the line."""
    return hypot(a * frame.letter[0], b * frame.letter[1] / CELL_ASPECT)


def _through(frame: Frame, spot: Spot, normal_as_seen: Spot, length: float) -> Weights:
    """With w about that long."""
    sizes = frame.letter[0], frame.letter[1] / CELL_ASPECT
    a, b = (part / size for part, size in zip(normal_as_seen, sizes, strict=True))
    a, b = (part * length / hypot(a, b) for part in (a, b))
    column = _per_column(frame, a, b)
    w1, w2 = (short(part, column / size / frame.x.cells / 2) for part, size in zip((a, b), sizes, strict=True))
    return Weights((w1, w2), short(-float(w1) * spot[0] - float(w2) * spot[1], column / 4))
