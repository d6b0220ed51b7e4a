"""The run on screen, and the one cursor into it."""

import time
from threading import Lock

from core.basics.progress import Tick, unwatched
from core.exercise import Weights
from core.family import adaline
from core.family.counts import Counts
from core.proof.bound import epochs_to_go_on
from core.proof.divergence import Divergence, find_divergence
from core.proof.findings import Findings
from core.proof.verdict import Verdict
from core.settings import Settings
from core.stored.loading import Loaded
from core.trace import Step, Trace
from tui.pictures.camera import Camera, Pin
from tui.pictures.cloud import Cloud
from tui.pictures.history import History
from tui.pictures.timeline import Timeline
lazy from core.proof.fork import Fork, find_fork

SPEEDS = (1, 2, 5, 10, 25, 100, 500, 2_500, 10_000, 50_000, 250_000)
"""In steps a second."""

_FIRST_STEPS = 64
_WAITING_SECONDS = 0.02
_LOOK_AHEAD = 600_000
"""In steps × weights: about a twentieth of a second."""


class Run:
    """Making one reads all the data, so for a large file that is a worker's job."""

    def __init__(self, loaded: Loaded) -> None:
        self.loaded = loaded
        self.exercise = loaded.exercise
        self.trace = Trace(self.exercise)
        self.cloud = Cloud(self.exercise)
        self.history = History(self.trace)
        self.counts = Counts(self.trace) if self.exercise.settings.counts else None
        self.cursor = 0
        self.seen = 0
        """The furthest step shown so far. The table ends there, so that it gives nothing away."""
        self.findings = Findings()
        self.divergence: Divergence | None = None
        self.fork: Fork | None = None
        self.is_judged = False
        """Whether the search for a verdict is over. It may have ended undecided."""
        self._fork_sought = False
        self._proving = Lock()

    @property
    def verdict(self) -> Verdict:
        return self.findings.verdict

    @property
    def step(self) -> Step | None:
        return self.trace.step(self.cursor) if self.cursor else None

    @property
    def weights(self) -> Weights:
        return self.trace.weights(self.cursor)

    @property
    def result(self) -> Weights:
        """The weights at the cursor or, at the end, those that the run hands over."""
        return self.trace.result() if self.trace.pocket and self.ended else self.weights

    @property
    def updates(self) -> int:
        return self.updates_by(self.cursor)

    @property
    def ended(self) -> bool:
        """Whether the cursor is at the end, or has gone on round a cycle."""
        return not self.trace.reach(self.cursor + 1)

    @property
    def timeline(self) -> Timeline:
        trace = self.trace
        length = max(trace.known, 1)
        while length < self.seen:  # round a cycle, in jumps, so that the bar is seldom drawn anew
            length *= 2
        return Timeline(self.updates_by, self.cursor, self.seen, length, trace.end is None or trace.cycle is not None)

    def updates_by(self, step: int) -> int:
        self.trace.reach(step)
        return self.trace.updates_at(step)

    def camera(self, pin: Pin | None = None) -> Camera:
        """With room for the w of the first steps, which are those worked by hand."""
        steps = range(1, _FIRST_STEPS + 1) if self.cloud.flat else ()
        lines = [step.new for number in steps if self.trace.reach(number) and (step := self.trace.step(number)).updated]
        return Camera(self.cloud, [self.exercise.start, *lines], pin)

    def go(self, number: int) -> None:
        """Move as near to a step as the run allows."""
        if not (self.trace.reach(number) or self.trace.cycle):
            number = self.trace.known
        self.cursor = max(0, number)
        self.seen = max(self.seen, self.cursor)

    def follow(self, other: Run, tick: Tick = unwatched) -> None:
        """Go to the step that another run is at, or to the end if that one is at its end."""
        self.go(self.find_end(tick) if other.cursor and other.ended else self.find_step(other.cursor, tick))

    def reset(self) -> None:
        self.cursor = self.seen = 0

    def stop_ahead(self) -> int | None:
        """Where running should pause, if that is known yet: at the end, or after one more lap of a cycle."""
        end, cycle = self.trace.end, self.trace.cycle
        if end is None or cycle is None or self.cursor < end.steps:
            return end.steps if end else None
        return self.cursor + cycle.steps - (self.cursor - end.steps) % cycle.steps

    def advance(self, steps: int, seconds: float) -> bool:
        """Move on, by fewer steps if training them takes too long. False once it is time to pause."""
        target, deadline = self.cursor + steps, time.monotonic() + seconds
        while self.trace.end is None and self.trace.known <= target and time.monotonic() < deadline:
            self.trace.grow()
        stop = self.stop_ahead()
        self.go(min(target, self.trace.known if stop is None else stop))
        return self.cursor != stop

    # Each of these trains as far as it must, and gives the step to go to.

    def find_step(self, number: int, tick: Tick) -> int:
        self.trace.grow_until(lambda: self.trace.known >= number, tick)
        return number

    def find_epoch_end(self, epoch: int, tick: Tick) -> int:
        self.trace.grow_until(lambda: self.trace.has_epoch(epoch), tick)
        return self.trace.steps_by(epoch) if self.trace.has_epoch(epoch) else self.trace.known

    def find_end_of_this_epoch(self, tick: Tick) -> int:
        step = self.step
        return self.find_epoch_end(step.epoch + step.closes_epoch if step else 1, tick)

    def find_next_mistake(self, tick: Tick) -> int:
        self.trace.grow_until(lambda: self.trace.mistake_after(self.cursor), tick)
        return self.trace.mistake_after(self.cursor) or self.trace.known

    def find_end(self, tick: Tick) -> int:
        return self.trace.finish(tick).steps

    # What is worth knowing about the whole run, each sought once.

    def look_ahead(self, tick: Tick) -> None:
        """Far enough to know how long most runs are."""
        self.find_step(_LOOK_AHEAD // (self.exercise.size + 1), tick)

    def prove(self, tick: Tick) -> Verdict:
        """One who asks while another is at it waits for that answer."""
        while not self._proving.acquire(timeout=_WAITING_SECONDS):
            tick(None)
        try:
            if not self.is_judged:
                self.findings, self.is_judged = Findings.of(self.exercise, tick), True
        finally:
            self._proving.release()
        return self.verdict

    def find_fork(self, tick: Tick) -> Fork | None:
        if not (self.fork or self._fork_sought):
            self.fork, self._fork_sought = find_fork(self.trace, tick), True
        return self.fork

    def find_divergence(self, tick: Tick) -> None:
        self.divergence = find_divergence(self.trace, tick)

    def further(self) -> Settings | None:
        """Settings under which a run that was stopped goes on, where that is worth it."""
        exercise, end = self.exercise, self.trace.end
        if end is None or not self.ended:
            return None
        if not exercise.is_adaline:
            epochs = epochs_to_go_on(exercise, self.verdict, end)
            return exercise.settings._replace(epochs=epochs) if epochs else None
        stopped = end.outcome == "limit" and not (self.divergence or exercise.settings.max_updates)
        return (
            adaline.longer(exercise.settings, exercise.points, end.epochs, exercise.epoch_length) if stopped else None
        )
