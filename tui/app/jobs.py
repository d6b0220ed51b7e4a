"""Work that may take long, kept off the UI thread."""

import time
from collections.abc import Callable
from threading import Thread
from typing import ClassVar, Generic, TypeVar

from core.basics.progress import Tick

T = TypeVar("T")

INSTANT_SECONDS = 0.06
"""Work that is done within this time needs no sign of progress."""

_GIVE_WAY_SECONDS = 0.1


class _CancelledError(Exception):
    pass


class Job(Generic[T]):
    """A daemon thread rather than a Textual worker, so that quitting never waits for it."""

    _resume_at: ClassVar[float] = 0

    @classmethod
    def give_way(cls) -> None:
        """Hold every long job for a moment: sharing the interpreter with one slows the screen several times over."""
        cls._resume_at = time.monotonic() + _GIVE_WAY_SECONDS

    def __init__(self, work: Callable[[Tick], T], finished: Callable[[], object] = lambda: None) -> None:
        """`finished` is called on the job's thread, unless the job was cancelled."""
        self.share: float | None = None
        self._started = time.monotonic()
        self.cancelled = False
        self._outcome: tuple[T] | BaseException | None = None
        self._thread = Thread(target=self._run, args=(work, finished), daemon=True)
        self._thread.start()

    def _tick(self, share: float | None) -> None:
        if (rest := self._resume_at - time.monotonic()) > 0 and self.seconds > INSTANT_SECONDS:
            time.sleep(rest)
        if self.cancelled:
            raise _CancelledError
        self.share = share

    def _run(self, work: Callable[[Tick], T], finished: Callable[[], object]) -> None:
        try:
            self._outcome = (work(self._tick),)
        except BaseException as error:  # a library's panic must not leave the screen waiting for ever
            self._outcome = error
        if not self.cancelled:
            finished()

    @property
    def done(self) -> bool:
        return self._outcome is not None

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def wait(self, seconds: float) -> bool:
        self._thread.join(seconds)
        return self.done

    def result(self) -> T:
        """What the finished work returned, or else what it raised."""
        if isinstance(self._outcome, BaseException):
            raise self._outcome
        assert self._outcome is not None
        return self._outcome[0]
