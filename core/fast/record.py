"""What training leaves behind, from which any state of the run can be had again."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache

from core.exercise import Exercise
from core.family.rules import Line, apply, put_aside
from core.fast.units import Raw, Units

type State = tuple[tuple[Raw, ...], Raw, Line | None]
"""w, b, and what a batch has put aside so far."""


class Record:
    """Steps and epochs count from 1. It only grows, so it can be read while a worker trains."""

    def __init__(self, exercise: Exercise) -> None:
        self.units = Units(exercise)
        self.mistakes = array("q")
        """The steps whose error is not 0."""
        self.ends = array("q", [0])
        """The last step of each epoch."""
        self.updates = array("q") if exercise.settings.batch else self.mistakes
        """The steps that update."""
        self.bookmarks: list[tuple[int, State]] = [(0, (self.units.w0, self.units.b0, None))]
        self._batch, self._length = exercise.settings.batch, exercise.epoch_length
        rows_of = lru_cache(maxsize=2)(exercise.rows_of)
        self.rows_of = rows_of if exercise.settings.order == "shuffle" else lambda epoch: rows_of(1)

    def show(self, state: State, row: int, position: int) -> tuple[Raw, Raw, State]:
        """One step, whose `position` in its epoch counts from 1. Gives net, the error and the new state."""
        (w, b, pending), (x, y), rule = state, self.units.rows[row], self.units.rule
        if not self._batch:
            net, error, w, b = rule.learn(w, b, x, y)
            return net, error, (w, b, None)
        net = rule.net(w, b, x)
        error = rule.error(y, rule.predict(net), net)
        pending = put_aside(rule, pending, x, error)
        if pending and position == self._length:
            return net, error, (*apply(rule, w, b, pending), None)
        return net, error, (w, b, pending)

    def place_of(self, step: int) -> tuple[int, int]:
        """Its epoch, and its position there."""
        epoch = bisect_left(self.ends, step)
        return epoch, step - self.ends[epoch - 1]

    def row_of(self, step: int) -> int:
        epoch, position = self.place_of(step)
        return self.rows_of(epoch)[position - 1]

    def changes(self, state: State, after: int, last: int) -> Iterator[tuple[int, Raw, State]]:
        """From the state `after` one step up to another, each step that changes it, its error and the new state."""
        steps, updates = (
            each[bisect_right(each, after) : bisect_right(each, last)] for each in (self.mistakes, self.updates)
        )
        for step in sorted({*steps, *updates}) if self._batch else steps:
            epoch, position = self.place_of(step)
            _, error, state = self.show(state, self.rows_of(epoch)[position - 1], position)
            yield step, error, state

    def state_after(self, step: int) -> State:
        marked, state = self.bookmarks[bisect_right(self.bookmarks, step, key=lambda mark: mark[0]) - 1]
        for _, _, changed in self.changes(state, marked, step):
            state = changed
        return state
