"""The verdict and the fork of the run on screen, sought in the background once they are of interest."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from core.basics.progress import Tick
from tui.app.jobs import Job
from tui.app.run import Run

if TYPE_CHECKING:
    from core.proof.fork import Fork
    from core.proof.verdict import Verdict

_LONG_RUN_STEPS = 400


class Findings:
    def __init__(self, run: Run, changed: Callable[[], object]) -> None:
        """`changed` is called from another thread."""
        self._run, self._changed = run, changed
        self._verdict: Job[Verdict] | None = None
        self._fork: Job[Fork | None] | None = None
        self._known_fork: Fork | None = None

    @property
    def _is_due(self) -> bool:
        return self._run.cursor >= _LONG_RUN_STEPS or self._run.ended

    def look_if_due(self) -> None:
        if not self._is_due:
            return
        from core.proof.fork import find_fork
        from core.proof.verdict import decide

        run = self._run
        self._verdict = self._verdict or Job(lambda tick: decide(run.exercise.points, tick), self._changed)
        if run.ended:
            self._fork = self._fork or Job(lambda tick: find_fork(run.trace, tick), self._changed)

    def cancel(self) -> None:
        for job in (self._verdict, self._fork):
            if job:
                job.cancelled = True

    def get_verdict(self, tick: Tick) -> "Verdict":
        """The one found in the background, or else a new one."""
        from core.proof.verdict import decide

        done = self._verdict if self._verdict and self._verdict.done else None
        return done.result() if done else decide(self._run.exercise.points, tick)

    def get_fork(self, tick: Tick) -> "Fork | None":
        """The one found in the background, or that there is none; or else a new search."""
        from core.proof.fork import find_fork

        return self.fork if self.fork or (self._fork and self._fork.done) else find_fork(self._run.trace, tick)

    def know_fork(self, fork: "Fork | None") -> None:
        self._known_fork = fork

    @property
    def fork(self) -> "Fork | None":
        return self._known_fork or (self._fork.result() if self._fork and self._fork.done else None)

    def verdict_in_words(self) -> str:
        if not (self._verdict and self._verdict.done and self._is_due):
            return ""
        from tui.wording.proof import short_verdict

        return short_verdict(self._verdict.result(), self._run.exercise)
