"""Of the readings of a file, the one under which the work makes most sense."""

from collections.abc import Iterable
from itertools import pairwise
from math import inf
from typing import NamedTuple

from core.basics.problems import InputError
from core.basics.progress import Tick
from core.exercise import Exercise
from core.marking.answers import Answers, read_answers
from core.marking.follow import follow
from core.marking.headings import NETS, Meaning
from core.marking.layout import Layout, Layouts, Reading
from core.marking.paths import SLIP, Path
from core.marking.sheet import Sheet

_SAMPLE = 60
_THOROUGH = 2.5 * SLIP
_MANY_SLIPS = 5 * SLIP
# An unusual reading must do more than excuse one slip.
_UNUSUAL = 1.1 * SLIP
# A vaguely headed column is given up only if most of its cells would be slips.
_GIVEN_UP = 0.75 * SLIP


class Followed(NamedTuple):
    layout: Layout
    answers: Answers
    path: Path
    complete: bool
    cost: float
    """The path's, and that of all else that speaks against this reading."""


class Sense:
    def __init__(self, exercise: Exercise, steps: int, tick: Tick) -> None:
        self._exercise, self._steps, self._tick = exercise, steps, tick

    def best(self, sheet: Sheet, layouts: Layouts) -> Followed:
        """The layout is chosen on the first lines."""
        sample = sheet._replace(rows=sheet.rows[:_SAMPLE], lines=sheet.lines[:_SAMPLE])
        best = self._likeliest(sample, layouts)
        for column in range(len(sheet.headings)) if best.path.cost <= _MANY_SLIPS else ():
            best = self._adopt(sample, layouts.adoptions(best.layout, column, best.answers.columns), best)
        if best.path.cost >= SLIP and _has_a_line_an_epoch(best.answers):
            raise InputError("line_an_epoch")
        whole = best if len(sheet.rows) <= _SAMPLE else self._follow(sheet, best.layout, inf)
        assert whole
        return whole

    def _likeliest(self, sheet: Sheet, layouts: Layouts) -> Followed:
        best = self._follow(sheet, layouts.usual, 1)
        if best and not best.cost:
            return best
        # A low limit rules out a wrong reading within a line or two.
        for limit in (1, 1.2 * SLIP, _THOROUGH):
            if best := self._cheapest(sheet, layouts.readings(), limit):
                return best
        usual = self._follow(sheet, layouts.usual, inf)
        assert usual
        # Among many slips some reading always has a few less, by chance.
        others = [reading for reading in layouts.readings() if 0 < reading.changes <= 3]
        given_up = (reading for reading in others if reading.unmarked == reading.changes)
        best = self._cheapest(sheet, others, usual.cost / 2) or self._cheapest(sheet, given_up, usual.cost - 1)
        return (best and self._follow(sheet, best.layout, inf)) or usual

    def _cheapest(self, sheet: Sheet, readings: Iterable[Reading], limit: float) -> Followed | None:
        best: Followed | None = None
        for reading in readings:
            found = self._weigh(sheet, reading, best.cost if best else limit)
            best = found if found and (best is None or found.cost < best.cost) else best
        return best

    def _weigh(self, sheet: Sheet, reading: Reading, limit: float) -> Followed | None:
        handicap = reading.unusual * _UNUSUAL + reading.unmarked * _GIVEN_UP * max(2, len(sheet.rows))
        try:
            found = self._follow(sheet, reading.layout, limit - handicap, reading.changes > 0 and limit > _THOROUGH)
        except InputError:
            if not reading.changes:
                raise
            return None
        if found and reading.layout.updates_only:
            marks = found.path.marks()[::-1]
            last = next((i for i, mark in enumerate(marks) if mark.line is not None), 0)
            quiet = [mark.line is not None for mark in marks[last:] if not mark.updated and not mark.slips]
            if 2 * sum(quiet) > len(quiet):
                return None
            handicap += _UNUSUAL * any(quiet)
        return found._replace(cost=found.cost + handicap) if found and found.cost + handicap <= limit else None

    def _adopt(self, sheet: Sheet, layouts: Iterable[tuple[Layout, Meaning]], best: Followed) -> Followed:
        """A column under an unknown heading is marked as that which it agrees with, in all lines but perhaps one."""
        found = []
        for layout, meaning in layouts:
            # Two columns of 0s and 1s agree by chance much sooner than two of nets.
            enough = len(sheet.rows) >= (8 if meaning.kind in ("y", "y_hat", "error") else 4)
            followed = self._follow(sheet, layout, best.path.cost + SLIP * enough)
            found += [followed] if followed and followed.complete >= best.complete else []
        return min(found, key=lambda each: each.cost, default=best)

    def _follow(self, sheet: Sheet, layout: Layout, limit: float, hasty: bool = False) -> Followed | None:
        if limit < 0:
            return None
        exercise = self._exercise
        answers = read_answers(sheet, layout, exercise)
        unread = SLIP * len(answers.unreadable)
        paths = follow(exercise, answers, self._steps, limit - unread, self._tick, hasty) if unread <= limit else []
        if not paths:
            return None
        complete = next(filter(self._is_complete, paths), None)
        path = complete or paths[0]
        return Followed(layout, answers, path, complete is not None, path.cost + unread + (complete is None))

    def _is_complete(self, path: Path) -> bool:
        filled = all(mark.filled for mark in path.marks())
        return filled and (path.place.number > self._steps or path.own_end(self._exercise) is not None)


def _has_a_line_an_epoch(answers: Answers) -> bool:
    epochs = [row["epoch"].value for row in answers.rows if "epoch" in row]
    one_each = len(epochs) == len(answers.rows) > 1 and all(b == a + 1 for a, b in pairwise(epochs))
    return one_each and answers.columns.isdisjoint({"step", "row", "x1", "y_hat", *NETS})
