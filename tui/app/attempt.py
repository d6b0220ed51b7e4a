"""Work that the user waits for, with progress and a way to cancel if it turns out to be long."""

import asyncio
from collections.abc import Awaitable, Callable
from inspect import iscoroutine

from textual.dom import DOMNode

from core.basics.problems import InputError
from core.basics.progress import Tick
from tui.app.workers import INSTANT_SECONDS, off_thread
lazy from tui.app.dialogs.busy import Busy


async def attempt[T](
    owner: DOMNode,
    label: str,
    work: Callable[[Tick], T],
    done: Callable[[T], object],
    failed: Callable[[InputError], object],
) -> None:
    """Quick work is over when this returns, so the next key finds its result. `done` may be a coroutine function."""
    share: float | None = None

    def watch(latest: float | None) -> None:
        nonlocal share
        share = latest

    async def deliver(finished: bool | None) -> None:
        if not finished:
            task.cancel()
            return
        try:
            result = task.result()
        except InputError as error:
            failed(error)
            return
        await _call(done, result)

    task = asyncio.create_task(off_thread(owner, work, watch))
    await asyncio.wait([task], timeout=INSTANT_SECONDS)
    if task.done():
        await deliver(not task.cancelled())
    else:
        owner.app.push_screen(Busy(label, task, lambda: share), deliver)


def when_given[T](use: Callable[[T], object]) -> Callable[[T | None], Awaitable[None]]:
    """A callback for a dialog, which does nothing if that was cancelled."""

    async def closed(result: T | None) -> None:
        if result is not None:
            await _call(use, result)

    return closed


async def _call[T](use: Callable[[T], object], value: T) -> None:
    if iscoroutine(rest := use(value)):
        await rest
