"""A whole run, computed as far as someone has asked and readable at any step.

Training keeps a bookmark every few hundred steps and two counters an epoch. Reading a step replays the rule from the
bookmark before it. Once the weights repeat nothing more is computed: later steps are earlier ones, some laps on.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, takewhile
from math import inf
from threading import Lock
from typing import Literal, NamedTuple

from core.basics.limits import DEFAULT_STEPS
from core.basics.numbers import Number, Vector
from core.basics.progress import Tick, unwatched
from core.exercise import Exercise, Weights
from core.fast.units import Raw, Units

Outcome = Literal["converged", "cycle", "limit"]

_STRIDE = 256
_PAGE = 32
# Forgetting the states seen so far bounds the memory of a very long run. A cycle is then found a lap later.
_REMEMBERED_EPOCHS = 1_000_001


class Step(NamedTuple):
    """One row of the hand trace. `number`, `epoch` and `row` count from 1."""

    number: int
    epoch: int
    row: int
    x: Vector
    y: int
    net: Number
    y_hat: int
    error: int
    old: Weights
    new: Weights
    updates: int
    opens_epoch: bool
    closes_epoch: bool


class Cycle(NamedTuple):
    """The weights after epoch `after` + `epochs` are those after epoch `after`; epoch 0 is the start."""

    after: int
    epochs: int
    steps: int
    updates: int


_NO_CYCLE = Cycle(0, 0, 0, 0)


class End(NamedTuple):
    outcome: Outcome
    epochs: int
    steps: int
    updates: int


class _Place(NamedTuple):
    """Where a run stands between two steps. `position` is how many rows of `epoch` are done."""

    steps: int
    updates: int
    epoch: int
    position: int
    w: tuple[Raw, ...]
    b: Raw


class Trace:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.end: End | None = None
        self.cycle: Cycle | None = None
        self.known = 0
        """How many steps are computed; `end.steps` once that is known."""
        self._units = Units(exercise)
        self._shuffles = exercise.settings.order == "shuffle"
        self._marks = [_Place(0, 0, 1, 0, self._units.w0, self._units.b0)]
        self._signatures = array("q", [0])
        """For each bookmark, a hash of which steps were updates."""
        self._steps_by = array("q", [0])
        self._updates_by = array("q", [0])
        self._training = self._train()
        self._lock = Lock()
        self._rows_of = lru_cache(maxsize=2)(exercise.rows_of)
        self._x = lru_cache(maxsize=1024)(exercise.x)
        self._page = lru_cache(maxsize=16)(self._read_page)

    # Training

    def _blocks(self, epoch: int) -> list[list[tuple[tuple[Raw, ...], int]]]:
        order, rows = self._rows_of(epoch), self._units.rows
        rows = rows if isinstance(order, range) else list(map(rows.__getitem__, order))
        return [rows[start : start + _STRIDE] for start in range(0, len(rows), _STRIDE)]

    def _train(self) -> Iterator[None]:
        """Run to the end, pausing at each bookmark.

        The loops end an epoch where `Exercise.ends_epoch` does. Asking it at each step makes a run a fifth slower.
        """
        learn, restarts, shuffles = self._units.rule.learn, self.exercise.restarts, self._shuffles
        last_epoch = self.exercise.settings.epochs
        steps, updates, epoch, _, w, b = self._marks[0]
        seen = {(w, b): 0}
        blocks, next_mark, signature = self._blocks(epoch), _STRIDE, 0
        while True:
            steps_before, updates_before = steps, updates
            for block in blocks:
                if steps >= next_mark:
                    self._marks.append(_Place(steps, updates, epoch, steps - steps_before, w, b))
                    self._signatures.append(signature)
                    self.known, next_mark = steps, steps + _STRIDE
                    yield
                for x, y in block:
                    steps += 1
                    _, error, w, b = learn(w, b, x, y)
                    if error:
                        updates += 1
                        signature = hash((signature, steps))
                        if restarts:
                            break
                if restarts and updates > updates_before:
                    break
            self._steps_by.append(steps)
            self._updates_by.append(updates)
            if updates == updates_before:
                return self._stop("converged", epoch)
            if not shuffles and (first := seen.setdefault((w, b), epoch)) != epoch:
                self.cycle = Cycle(
                    first, epoch - first, steps - self._steps_by[first], updates - self._updates_by[first]
                )
                return self._stop("cycle", last_epoch or epoch)
            if epoch == last_epoch or (not last_epoch and steps >= DEFAULT_STEPS):
                return self._stop("limit", epoch)
            if epoch % _REMEMBERED_EPOCHS == 0:
                seen.clear()
            epoch += 1
            if shuffles:
                blocks = self._blocks(epoch)

    def _stop(self, outcome: Outcome, epochs: int) -> None:
        self.known = self.steps_by(epochs)
        self.end = End(outcome, epochs, self.known, self.updates_by(epochs))

    def grow(self) -> None:
        """Train on for a few hundred steps."""
        with self._lock:
            next(self._training, None)

    def reach(self, number: int) -> bool:
        """Train up to a step. False if the run ends before it."""
        while self.end is None and self.known < number:
            self.grow()
        return number <= self.known

    def grow_until(self, done: Callable[[], object], tick: Tick) -> None:
        """Train until `done`, or to the end."""
        while self.end is None and not done():
            tick(min(1.0, self.known / self.exercise.most_steps))
            self.grow()

    def finish(self, tick: Tick = unwatched) -> End:
        self.grow_until(lambda: False, tick)
        assert self.end
        return self.end

    # Reading

    def has_epoch(self, epoch: int) -> bool:
        """Whether an epoch is computed to its end, or follows from a cycle."""
        return epoch < len(self._steps_by) or self.cycle is not None

    def has_looped(self, step: int) -> bool:
        """Whether the weights have come back to earlier ones by that step."""
        return self.cycle is not None and step >= self._steps_by[-1]

    def _laps(self, count: int, computed: int, lap: int) -> int:
        """How many laps of the cycle to go back so that `count` is among the `computed`."""
        return -((computed - count) // lap) if self.cycle and count > computed else 0

    def _total(self, totals: Sequence[int], epoch: int) -> int:
        if self.cycle is None:
            return totals[epoch]
        laps = self._laps(epoch, len(totals) - 1, self.cycle.epochs)
        return totals[epoch - laps * self.cycle.epochs] + laps * (totals[-1] - totals[self.cycle.after])

    def steps_by(self, epoch: int) -> int:
        """The number of an epoch's last step."""
        return self._total(self._steps_by, epoch)

    def updates_by(self, epoch: int) -> int:
        """The updates made up to the end of an epoch."""
        return self._total(self._updates_by, epoch)

    def _replay(self, place: _Place) -> Iterator[tuple[int, Raw, int, _Place]]:
        """Each step from `place` on, without end: its row, net and error, and where it leaves the run."""
        learn, rows, ends_epoch = self._units.rule.learn, self._units.rows, self.exercise.ends_epoch
        steps, updates, epoch, position, w, b = place
        order = self._rows_of(epoch if self._shuffles else 1)
        while True:
            row = order[position]
            net, error, w, b = learn(w, b, *rows[row])
            steps, updates, position = steps + 1, updates + (error != 0), position + 1
            if ends_epoch(position, error != 0):
                epoch, position = epoch + 1, 0
                order = self._rows_of(epoch) if self._shuffles else order
            yield row, net, error, _Place(steps, updates, epoch, position, w, b)

    def _place(self, steps: int) -> _Place:
        self.reach(steps)
        cycle = self.cycle or _NO_CYCLE
        laps = self._laps(steps, self._steps_by[-1], cycle.steps)
        within = steps - laps * cycle.steps
        place = self._marks[bisect_right(self._marks, within, key=lambda mark: mark.steps) - 1]
        if within > place.steps:
            *_, place = next(islice(self._replay(place), within - place.steps - 1, None))
        return place._replace(
            steps=steps, updates=place.updates + laps * cycle.updates, epoch=place.epoch + laps * cycle.epochs
        )

    def _records(self, first: int) -> Iterator[Step]:
        units, predict = self._units, self._units.rule.predict
        before = self._place(first - 1)
        new = units.weights(before.w, before.b)
        for row, net, error, after in self._replay(before):
            old, new = new, units.weights(after.w, after.b) if error else new
            yield Step(
                after.steps, before.epoch, row + 1, self._x(row), units.rows[row][1], units.net(net), predict(net),
                error, old, new, after.updates, before.position == 0, after.position == 0,
            )  # fmt: skip
            before = after

    def steps(self, first: int = 1) -> Iterator[Step]:
        """Every step of the run from one on, computed as it is read."""
        for step in self._records(first):
            if not self.reach(step.number):
                return
            yield step

    def agrees_up_to(self, other: "Trace") -> int:
        """A step up to which two runs on the same rows are known to update at the same steps."""
        same = takewhile(lambda pair: pair[0] == pair[1], zip(self._signatures, other._signatures, strict=False))
        return self._marks[sum(1 for _ in same) - 1].steps

    def errors(self, after: int) -> Iterator[int]:
        """The error of each later step, going on past the end of the run."""
        return (error for _, _, error, _ in self._replay(self._place(after)))

    def _read_page(self, page: int) -> list[Step]:
        return list(islice(self._records(page * _PAGE + 1), _PAGE))

    def step(self, number: int) -> Step:
        """Any step of the run or, if it cycles, any step at all."""
        if number < 1 or not (self.reach(number) or self.cycle):
            raise IndexError(number)
        page, offset = divmod(number - 1, _PAGE)
        return self._page(page)[offset]

    def weights(self, number: int) -> Weights:
        """The weights after a step, or the start for step 0."""
        return self.step(number).new if number else self.exercise.start

    def updates_at(self, number: int) -> int:
        """The updates made up to a step, without making its record."""
        return self._place(number).updates

    @property
    def updates_known(self) -> float:
        """How many updates are computed, or follow from a cycle."""
        return inf if self.cycle else max(self._marks[-1].updates, self._updates_by[-1])

    def after_update(self, update: int) -> tuple[int, Weights] | None:
        """The step that makes the given update and the weights after it, or None if training has not come to it."""
        if not 0 < update <= self.updates_known:
            return None
        cycle = self.cycle or _NO_CYCLE
        laps = self._laps(update, self._updates_by[-1], cycle.updates)
        update -= laps * cycle.updates
        mark = self._marks[bisect_left(self._marks, update, key=lambda mark: mark.updates) - 1]
        place = next(place for *_, place in self._replay(mark) if place.updates == update)
        return laps * cycle.steps + place.steps, self._units.weights(place.w, place.b)

    def step_of_update(self, update: int) -> int | None:
        return found[0] if (found := self.after_update(update)) else None
