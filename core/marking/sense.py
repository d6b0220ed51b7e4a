"""Of the readings of a file, the one under which the work makes most sense."""

from collections.abc import Collection, Iterable
from math import inf
from typing import NamedTuple

from core.exercise import Exercise
from core.marking.answers import Answers, read_answers
from core.marking.follow import follow
from core.marking.layout import Layout, Layouts, Reading
from core.marking.paths import SLIP, Path
from core.marking.sheet import Sheet
from core.problems import InputError
from core.progress import Tick

_SAMPLE = 60
# Readings are first tried against a low cost, which rules out a wrong one within a line or two.
_LIMITS = (1, 2.5 * SLIP, 6 * SLIP, inf)
# An unusual reading must do more than excuse one slip.
_UNUSUAL = 1.1 * SLIP
_ENOUGH_TO_ADOPT = 8


class Followed(NamedTuple):
    layout: Layout
    answers: Answers
    path: Path
    complete: bool
    cost: float
    """The path's, and that of all else that speaks against this reading."""


class Sense:
    def __init__(self, exercise: Exercise, steps: int, required: Collection[str], tick: Tick) -> None:
        self._exercise, self._steps, self._required, self._tick = exercise, steps, required, tick

    def best(self, sheet: Sheet, layouts: Layouts) -> Followed:
        """The layout is chosen on the first lines."""
        sample = sheet._replace(rows=sheet.rows[:_SAMPLE], lines=sheet.lines[:_SAMPLE])
        best = self._likeliest(sample, layouts)
        for column in range(len(sheet.headings)):
            best = self._adopt(sample, layouts.adoptions(best.layout, column), best)
        whole = best if len(sheet.rows) <= _SAMPLE else self._follow(sheet, best.layout, inf)
        assert whole
        return whole

    def _likeliest(self, sheet: Sheet, layouts: Layouts) -> Followed:
        best = self._follow(sheet, layouts.usual, 1)
        if best and not best.cost:
            return best
        for limit in _LIMITS:
            for reading in layouts.readings():
                if limit == inf and reading.changes > 2:
                    break
                found = self._weigh(sheet, reading, min(limit, best.cost if best else inf))
                best = found if found and (best is None or found.cost < best.cost) else best
            if best:
                return best
        raise AssertionError("with no limit, the usual reading gives a path")

    def _weigh(self, sheet: Sheet, reading: Reading, limit: float) -> Followed | None:
        handicap = reading.unusual * _UNUSUAL + reading.unmarked * SLIP * max(1.5, len(sheet.rows) / 3)
        try:
            found = self._follow(sheet, reading.layout, limit - handicap)
        except InputError:
            if not reading.changes:
                raise
            return None
        if found and reading.layout.updates_only:
            marks = [mark for _, mark, _ in found.path.back()]
            last = next((i for i, mark in enumerate(marks) if mark.line is not None), 0)
            quiet = [mark.line is not None for mark in marks[last:] if not mark.updated and not mark.slips]
            if 2 * sum(quiet) > len(quiet):
                return None
            handicap += _UNUSUAL * any(quiet)
        return found._replace(cost=found.cost + handicap) if found and found.cost + handicap <= limit else None

    def _adopt(self, sheet: Sheet, layouts: Iterable[Layout], best: Followed) -> Followed:
        """A column under an unknown heading is marked as that which it agrees with, in all lines but perhaps one."""
        limit = best.path.cost + (SLIP if len(sheet.rows) >= _ENOUGH_TO_ADOPT else 0)
        found = [
            each
            for layout in layouts
            if (each := self._follow(sheet, layout, limit)) and each.complete >= best.complete
        ]
        return min(found, key=lambda each: each.cost, default=best)

    def _follow(self, sheet: Sheet, layout: Layout, limit: float) -> Followed | None:
        if limit < 0:
            return None
        exercise = self._exercise
        answers = read_answers(sheet, layout, exercise)
        unread = SLIP * len(answers.unreadable)
        paths = (
            follow(exercise, answers, self._steps, self._required, limit - unread, self._tick)
            if unread <= limit
            else []
        )
        if not paths:
            return None
        complete = next(filter(self._is_complete, paths), None)
        path = complete or paths[0]
        return Followed(layout, answers, path, complete is not None, path.cost + unread + (complete is None))

    def _is_complete(self, path: Path) -> bool:
        filled = all(mark.filled for _, mark, _ in path.back())
        return filled and (path.place.number > self._steps or path.own_end(self._exercise) is not None)
