"""Shown while long work runs."""

import asyncio
import time
from collections.abc import Callable
from typing import Any, ClassVar

from textual.binding import Binding, BindingType

from tui.app.dialogs.base import CANCEL, Dialog

_BAR = 40


class Busy(Dialog[bool]):
    """Closes with True once the work is done, or with None if the user gives up."""

    DEFAULT_CLASSES = "narrow busy"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "app.quit")]
    HINTS = (CANCEL,)

    def __init__(self, label: str, work: asyncio.Task[Any], share: Callable[[], float | None]) -> None:
        super().__init__(f"{label}…")
        self._work, self._share, self._started = work, share, time.monotonic()

    def on_mount(self) -> None:
        self._show_progress()
        self.set_interval(0.1, self._show_progress)
        self._work.add_done_callback(lambda _: self.call_later(self._close))

    def _show_progress(self) -> None:
        filled = round(_BAR * ((share := self._share()) or 0))
        bar = f"{'█' * filled}{'─' * (_BAR - filled)} {filled / _BAR:.0%}"
        self.note.say(f"{time.monotonic() - self._started:.0f} s" if share is None else bar)

    def _close(self) -> None:
        if self.is_active:
            self.dismiss(not self._work.cancelled())
