"""A whole run, computed as far as someone has asked and readable at any step.

Training notes which steps were mistakes, and leaves a bookmark now and then. Reading a step replays the rule from the
bookmark before it. Once the weights repeat nothing more is computed: later steps are earlier ones, some laps on.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import count, cycle, islice, takewhile
from math import inf
from threading import Lock
from typing import NamedTuple

from core.basics.numbers import Number, Vector
from core.basics.progress import Tick, unwatched
from core.exercise import Exercise, Weights
from core.family.pocket import Pocket
from core.family.rules import put_aside
from core.fast.training import Outcome, Training

_PAGE = 32


class Step(NamedTuple):
    """One row of the hand trace. `number`, `epoch` and `row` count from 1."""

    number: int
    epoch: int
    row: int
    x: Vector
    y: int
    net: Number
    y_hat: int
    error: Number | int
    old: Weights
    new: Weights
    updated: bool
    updates: int
    opens_epoch: bool
    closes_epoch: bool
    pending: Weights | None = None
    """Under the batch rule, the sum of the epoch's updates up to and with this row's."""
    pocketed: bool = False
    """Whether the new weights are the best so far, where the best are kept."""


class Cycle(NamedTuple):
    """The weights after epoch `after` + `epochs` are those after epoch `after`; epoch 0 is the start."""

    after: int
    epochs: int
    steps: int
    updates: int


class End(NamedTuple):
    outcome: Outcome
    epochs: int
    steps: int
    updates: int


class Trace:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.end: End | None = None
        self.cycle: Cycle | None = None
        self.known = 0
        """How many steps are computed; `end.steps` once that is known."""
        self._training = Training(exercise)
        self.record = self._training.record
        self.pocket = Pocket(exercise, self.record) if exercise.settings.keep == "best" else None
        self._strides = self._training.run()
        self._lock = Lock()
        self._x = lru_cache(maxsize=1024)(exercise.x)
        self._page = lru_cache(maxsize=16)(self._read_page)

    # Training

    def grow(self) -> None:
        """Train on for a few hundred steps."""
        with self._lock:
            if self.end:
                return
            training = self._training
            next(self._strides, None)
            if self.pocket:
                self.pocket.follow(training.steps)
            if training.outcome:
                self._stop(training.outcome)
            else:
                self.known = training.steps

    def _stop(self, outcome: Outcome) -> None:
        """A run of a set length goes on round its cycle."""
        ends, settings = self.record.ends, self.exercise.settings
        last = ends[-1]
        if found := self._training.cycle:
            first = ends[found.after]
            self.cycle = Cycle(*found, last - first, len(self.record.updates) - self.updates_at(first))
            limits = [
                settings.epochs and self.steps_by(settings.epochs),
                self.step_of_update(settings.max_updates or 0),
            ]
            last = min(filter(None, limits), default=last)
        self.known = last
        self.end = End(outcome, self._place_of(last)[0], last, self.updates_at(last))

    def reach(self, number: int) -> bool:
        """Train up to a step. False if the run ends before it."""
        while self.end is None and self.known < number:
            self.grow()
        return number <= self.known

    def grow_until(self, done: Callable[[], object], tick: Tick) -> None:
        """Train until `done`, or to the end."""
        steps, updates = self.exercise.most_steps, self.exercise.settings.max_updates or inf
        while self.end is None and not done():
            tick(min(1.0, max(self.known / steps, len(self.record.updates) / updates)))
            self.grow()

    def finish(self, tick: Tick = unwatched) -> End:
        self.grow_until(lambda: False, tick)
        assert self.end
        return self.end

    # Counting

    def has_epoch(self, epoch: int) -> bool:
        """Whether an epoch is computed to its end, or follows from a cycle."""
        return self.cycle is not None or (epoch < len(self.record.ends) and self.record.ends[epoch] <= self.known)

    def has_looped(self, step: int) -> bool:
        """Whether the weights have come back to earlier ones by that step."""
        return self.cycle is not None and step >= self.record.ends[-1]

    def _folded(self, step: int) -> tuple[int, int]:
        """The computed step that this one repeats, and how many laps later."""
        if self.cycle is None or step <= self.record.ends[-1]:
            return step, 0
        laps = -((self.record.ends[-1] - step) // self.cycle.steps)
        return step - laps * self.cycle.steps, laps

    def _lap_of(self, steps: Sequence[int]) -> int:
        """How many of these steps a lap has."""
        return len(steps) - bisect_right(steps, self.record.ends[self.cycle.after]) if self.cycle else 0

    def _count(self, steps: Sequence[int], last: int) -> int:
        last, laps = self._folded(last)
        return bisect_right(steps, last) + laps * self._lap_of(steps)

    def _nth(self, steps: Sequence[int], index: int) -> int:
        """Of steps that come again with each lap."""
        if self.cycle is None or index < len(steps):
            return steps[index]
        laps = (index - len(steps)) // (lap := self._lap_of(steps)) + 1
        return steps[index - laps * lap] + laps * self.cycle.steps

    def _place_of(self, step: int) -> tuple[int, int]:
        step, laps = self._folded(step)
        epoch, position = self.record.place_of(step)
        return epoch + laps * (self.cycle.epochs if self.cycle else 0), position

    def steps_by(self, epoch: int) -> int:
        """The number of an epoch's last step."""
        return self._nth(self.record.ends, epoch)

    def updates_by(self, epoch: int) -> int:
        """The updates made up to the end of an epoch."""
        return self.updates_at(self.steps_by(epoch))

    def updates_at(self, number: int) -> int:
        """The updates made up to a step that training has come to."""
        return self._count(self.record.updates, number)

    def mistakes_at(self, number: int) -> int:
        """Likewise the steps with an error, which a batch makes one update of."""
        return self._count(self.record.mistakes, number)

    def mistakes(self, last: int) -> Iterator[int]:
        """Those steps, up to one."""
        steps, made = self.record.mistakes, self.mistakes_at(last)
        yield from islice(steps, made)
        yield from (self._nth(steps, index) for index in range(len(steps), made))

    def errors(self, last: int) -> Iterator[Number | int]:
        """The errors of those steps. A cycle's come round without end."""
        record, lap = self.record, []
        computed = min(last, record.ends[-1]) if self.cycle else last
        for step, error, _ in record.changes(record.bookmarks[0][1], 0, computed):
            if error:
                yield error
                if self.cycle and step > record.ends[self.cycle.after]:
                    lap.append(error)
        yield from cycle(lap)

    @property
    def updates_known(self) -> float:
        """How many updates are computed, or follow from a cycle."""
        return inf if self.cycle else self.updates_at(self.known)

    def step_of_update(self, update: int) -> int | None:
        """None if training has not come to it."""
        return self._nth(self.record.updates, update - 1) if 0 < update <= self.updates_known else None

    def mistake_after(self, number: int) -> int | None:
        """Likewise."""
        made = self.mistakes_at(number)
        return self._nth(self.record.mistakes, made) if self.cycle or made < self.mistakes_at(self.known) else None

    # Reading

    def _records(self, first: int) -> Iterator[Step]:
        """Without end. Each is computed only when it is asked for."""
        record, exercise, pocket = self.record, self.exercise, self.pocket
        units, batch = record.units, exercise.settings.batch
        state, updates = record.state_after(self._folded(first - 1)[0]), self.updates_at(first - 1)
        (epoch, position), new = self._place_of(first), units.weights(*state[:2])
        order = record.rows_of(epoch)
        for number in count(first):
            row, earlier = order[position - 1], state[2]
            (x, y), (net, error, state) = units.rows[row], record.show(state, row, position)
            closes = exercise.ends_epoch(position, bool(error))
            pending = put_aside(units.rule, earlier, x, error) if batch else None
            updated = bool(pending and closes if batch else error)
            old, new, updates = new, units.weights(*state[:2]) if updated else new, updates + updated
            yield Step(
                number, epoch, row + 1, self._x(row), y, units.net(net), units.rule.predict(net), error, old, new,
                updated, updates, position == 1, closes, pending and units.weights(*pending),
                pocket is not None and self.reach(number) and pocket.at(number).step == number,
            )  # fmt: skip
            epoch, position = (epoch + 1, 1) if closes else (epoch, position + 1)
            order = record.rows_of(epoch) if closes else order

    def steps(self, first: int = 1) -> Iterator[Step]:
        """Every step of the run from one on, computed as it is read."""
        self.reach(first)
        numbers = takewhile(self.reach, count(first))
        return (step for _, step in zip(numbers, self._records(first), strict=False))

    def _read_page(self, page: int) -> list[Step]:
        first = page * _PAGE + 1
        self.reach(first + _PAGE)
        return list(islice(self._records(first) if self.cycle else self.steps(first), _PAGE))

    def step(self, number: int) -> Step:
        """Any step of the run or, if it cycles, any step at all."""
        if number < 1 or not (self.reach(number) or self.cycle):
            raise IndexError(number)
        page, offset = divmod(number - 1, _PAGE)
        return self._page(page)[offset]

    def weights(self, number: int) -> Weights:
        """The weights after a step, or the start for step 0."""
        return self.step(number).new if number else self.exercise.start

    def after_update(self, update: int) -> tuple[int, Weights] | None:
        """The step that makes the given update and the weights after it, or None if training has not come to it."""
        if (step := self.step_of_update(update)) is None:
            return None
        return step, self.record.units.weights(*self.record.state_after(self._folded(step)[0])[:2])

    def result(self) -> Weights:
        """What the run hands over: its last weights, or those in the pocket."""
        last = self.finish().steps
        return self.pocket.at(last).weights if self.pocket else self.weights(last)
