"""Work that may take long, done by one of Textual's thread workers and awaited on the UI thread."""

import asyncio
import time
from collections.abc import Callable

from textual.dom import DOMNode
from textual.worker import WorkerCancelled, get_current_worker

from core.basics.problems import InputError
from core.basics.progress import Tick, unwatched

INSTANT_SECONDS = 0.05
"""Work that is done within this time needs no sign of progress."""

_GIVE_WAY_SECONDS = 0.1
_REST_SECONDS, _BETWEEN_RESTS = 0.0002, 0.005

_resume_at = 0.0


def give_way() -> None:
    """Hold all long work for a moment: sharing the interpreter with it slows the screen several times over."""
    global _resume_at
    _resume_at = time.monotonic() + _GIVE_WAY_SECONDS


async def off_thread[T](owner: DOMNode, work: Callable[[Tick], T], watcher: Tick = unwatched) -> T:
    """What `work` returns or raises. It is stopped if the caller is cancelled, or `owner` is removed."""

    def run() -> T | InputError:
        worker, long_after = get_current_worker(), time.monotonic() + INSTANT_SECONDS

        rest_at = long_after

        def tick(share: float | None) -> None:
            nonlocal rest_at
            if long_after < (now := time.monotonic()) < _resume_at:
                time.sleep(_resume_at - now)
            elif now > rest_at:
                # NumPy lets go of the interpreter and takes it back so often that the screen would never get its turn.
                time.sleep(_REST_SECONDS)
                rest_at = now + _BETWEEN_RESTS
            if worker.is_cancelled:
                raise WorkerCancelled
            watcher(share)

        try:
            return work(tick)
        except InputError as error:
            return error  # raised here, it would count as a crash

    worker = owner.run_worker(run, thread=True)
    try:
        outcome = await worker.wait()
    except WorkerCancelled:
        worker.cancel()
        raise asyncio.CancelledError from None
    if isinstance(outcome, InputError):
        raise outcome
    return outcome
