"""The training loops. They fill a record, pause every few hundred steps, and say how the run ends."""

from collections.abc import Generator, Hashable, Iterator
from math import inf
from typing import Any, Literal, NamedTuple

from core.basics.limits import DEFAULT_STEPS
from core.exercise import Exercise
from core.family.adaline import runaway
from core.family.rules import MarginRule
from core.fast.costs import block_to_skip_in
from core.fast.record import Record, State
from core.fast.sweep import Sweep, sweep_of
from core.fast.units import Raw
from core.rule import Rule
lazy from core.fast.dual import STRIDE, dual_of, fingerprint_of

type Outcome = Literal["converged", "cycle", "limit", "diverged"]

type Rows = list[tuple[tuple[Raw, ...], int]]

_STRIDE = 256
# Converting the rows to floats pays off only if each is visited this often.
_MANY_VISITS = 4
_MISTAKES_A_BOOKMARK = 16
# Forgetting the states seen so far bounds the memory of a very long run. A cycle is then found a lap later.
_REMEMBERED_EPOCHS = 1_000_001


class Cycle(NamedTuple):
    """The weights after epoch `after` + `epochs` are those after epoch `after`; epoch 0 is the start."""

    after: int
    epochs: int


class Training:
    def __init__(self, exercise: Exercise) -> None:
        self._exercise, self.record = exercise, Record(exercise)
        self.steps = 0
        """As of the last pause."""
        self.outcome: Outcome | None = None
        self.cycle: Cycle | None = None
        self._last_epoch, self._most_updates = exercise.last_epoch, exercise.last_update or inf
        self._most_steps = inf if exercise.has_a_set_length else DEFAULT_STEPS
        self._can_cycle = exercise.settings.order != "shuffle"
        self._seen: dict[Any, int] = {self.record.bookmarks[0][1][:2]: 0}
        self._marked = 0

    def run(self) -> Iterator[None]:
        return self._row_by_row() if self._exercise.settings.batch or self._exercise.is_adaline else self._classic()

    def _classic(self) -> Iterator[None]:
        """It ends an epoch where `Exercise.ends_epoch` does. Asking that at each step makes a run a fifth slower."""
        exercise, units, mistakes = self._exercise, self.record.units, self.record.mistakes
        rows, restarts, sweep = units.rows, exercise.restarts, self._sweep(units.rule)
        steps, (w, b, _) = self.record.bookmarks[0]
        blocks, next_pause, next_review = self._blocks(rows), _STRIDE, max(len(rows), _STRIDE)
        while True:
            for block in blocks:
                if steps >= next_pause:
                    if self._pause(steps, (w, b, None) if rows is units.rows else (tuple(map(int, w)), int(b), None)):
                        return
                    next_pause = steps + _STRIDE
                    yield
                steps, w, b = sweep(block, steps, w, b)
                if restarts and mistakes and mistakes[-1] == steps:
                    break
            if self._close_epoch(steps, (w, b)):
                return
            if steps >= next_review:
                next_review = 2 * steps
                if together := block_to_skip_in(exercise, steps, len(mistakes)):
                    yield from self._skip(together, steps, tuple(map(int, w)), int(b))
                    return
                is_long = exercise.most_steps - steps >= _MANY_VISITS * len(rows)
                if rows is units.rows and is_long and units.fits_floats:
                    rows, w, b = (yield from _as_floats(rows)), tuple(map(float, w)), float(b)
                    sweep = self._sweep(units.rule_in_floats())
                blocks = self._blocks(rows)
            elif not self._can_cycle:
                blocks = self._blocks(rows)

    def _sweep(self, rule: Rule[Raw]) -> Sweep:
        margin = rule.margin if isinstance(rule, MarginRule) else rule.eta - rule.eta
        return sweep_of(self._exercise.size, rule, margin, self._exercise.restarts, self.record.mistakes.append)

    def _blocks(self, rows: Rows) -> list[Rows]:
        order = self.record.rows_of(len(self.record.ends))
        rows = rows if isinstance(order, range) else list(map(rows.__getitem__, order))
        return [rows[start : start + _STRIDE] for start in range(0, len(rows), _STRIDE)]

    def _row_by_row(self) -> Iterator[None]:
        """For a batch and for Adaline."""
        record, batch, exercise = self.record, self._exercise.settings.batch, self._exercise
        # A step on numbers of many digits takes as long as many others.
        stride = _MISTAKES_A_BOOKMARK if exercise.is_adaline and exercise.exact else _STRIDE
        (steps, state), has_run_away = record.bookmarks[0], False
        too_large = runaway(exercise.start.numbers, exercise.points) if exercise.is_adaline else inf
        while True:
            for position, row in enumerate(record.rows_of(len(record.ends)), 1):
                if steps and not steps % stride:
                    if self._pause(steps, state):
                        return
                    yield
                steps += 1
                _, error, state = record.show(state, row, position)
                if error:
                    record.mistakes.append(steps)
                    has_run_away |= abs(error) > too_large
                    if has_run_away and not batch:
                        break
            if batch and record.mistakes and record.mistakes[-1] > record.ends[-1]:
                record.updates.append(steps)
            if has_run_away:
                self._cut("diverged", steps)
                return
            if self._close_epoch(steps, state[:2]):
                return

    def _skip(self, block: int, steps: int, w: tuple[Raw, ...], b: Raw) -> Iterator[None]:
        """The rest of the run, in the dual form."""
        exercise, units, mistakes = self._exercise, self.record.units, self.record.mistakes
        dual = dual_of(exercise, units, block, w, b)
        self._seen = {fingerprint_of(*line): epoch for line, epoch in self._seen.items()}
        next_pause, fits = len(mistakes) + STRIDE, True
        while True:
            for start in dual.starts:
                if len(mistakes) >= next_pause:
                    if self._pause(steps + start, (*dual.weights(), None)):
                        return
                    next_pause, fits = len(mistakes) + STRIDE, dual.has_room()
                    yield
                dual.sweep(start, steps + start + 1, mistakes.append)
            steps += exercise.epoch_length
            if self._close_epoch(steps, dual.fingerprint()):
                return
            if not fits:
                dual, fits = dual_of(exercise, units, block, *dual.weights()), True

    def _pause(self, steps: int, state: State) -> bool:
        """Whether the run is over."""
        record = self.record
        if len(record.updates) >= self._most_updates:
            return self._cut("limit", steps)
        if len(record.mistakes) >= self._marked + _MISTAKES_A_BOOKMARK:
            record.bookmarks.append((steps, state))
            self._marked = len(record.mistakes)
        self.steps = steps
        return False

    def _cut(self, outcome: Outcome, steps: int) -> bool:
        """End the run inside an epoch: at that step, or at the last update allowed if that came first."""
        record = self.record
        if len(record.updates) >= self._most_updates:
            last = record.updates[int(self._most_updates) - 1]
            outcome, steps = outcome if last == steps else "limit", last
        del record.ends[record.place_of(steps)[0] :]
        record.ends.append(steps)
        self.outcome, self.steps = outcome, steps
        return True

    def _close_epoch(self, steps: int, weights: Hashable) -> bool:
        """Whether the run is over. Equal weights have equal keys, though a fingerprint may also be equal by chance."""
        record = self.record
        ends, updates, epoch = record.ends, record.updates, len(record.ends)
        if len(updates) >= self._most_updates and updates[int(self._most_updates) - 1] < steps:
            return self._cut("limit", steps)
        ends.append(steps)
        if not updates or updates[-1] <= ends[-2]:
            self.outcome = "converged" if self._exercise.visits_every_row else "limit"
        elif self._can_cycle and (first := self._seen.setdefault(weights, epoch)) != epoch and self._repeats(first):
            self.outcome, self.cycle = "cycle", Cycle(first, epoch - first)
        elif epoch == self._last_epoch or len(updates) >= self._most_updates or steps >= self._most_steps:
            self.outcome = "limit"
        else:
            if epoch % _REMEMBERED_EPOCHS == 0:
                self._seen.clear()
            return False
        self.steps = steps
        return True

    def _repeats(self, epoch: int) -> bool:
        record = self.record
        return record.state_after(record.ends[epoch]) == record.state_after(record.ends[-1])


def _as_floats(rows: Rows) -> Generator[None, None, Rows]:
    """It pauses as it converts."""
    converted: Rows = []
    for start in range(0, len(rows), 8 * _STRIDE):
        xs, ys = zip(*rows[start : start + 8 * _STRIDE], strict=True)
        converted += zip(zip(*(map(float, column) for column in zip(*xs, strict=True)), strict=True), ys, strict=True)
        yield
    return converted
