"""Keys and clicks that arrive together, handled in the order in which they were made."""

import asyncio
from collections import deque
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.command import CommandPalette
from textual.worker import WorkerError

from tui.app.workers import give_way

_IN_TURN = events.Key | events.Paste | events.MouseDown | events.MouseUp
_WAYS_OUT = ("escape", "q", "ctrl+c")
# Only a guard: a widget that is removed may never answer.
_PATIENCE_SECONDS = 1


class AppWithTypeahead(App[None]):
    """Textual types a letter into a field at once, but Enter and Tab first go the long way round to their bindings.

    So over SSH, where keys come in bursts, they overtake each other. Here each waits until the last has had its effect.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.typed: deque[events.Event] = deque()
        """The first is being handled."""

    @property
    def has_backlog(self) -> bool:
        return len(self.typed) > 1 or self.message_queue_size > 0

    @property
    def _is_waiting(self) -> bool:
        return any(screen.has_class("busy") for screen in self.screen_stack)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.MouseMove) and self.typed and not event.is_forwarded:
            # It must not overtake the press that it follows, and only the latest of several matters.
            if len(self.typed) > 1 and isinstance(self.typed[-1], events.MouseMove):
                self.typed.pop()
        elif not isinstance(event, _IN_TURN) or event.is_forwarded:
            await super().on_event(event)
            return
        give_way()
        self.typed.append(event)
        if len(self.typed) == 1:
            await self._handle_typed()

    async def _handle_typed(self) -> None:
        while self.typed and self.screen_stack:
            screen, event = self.screen, self.typed[0]
            await super().on_event(event)
            if event.is_forwarded or self.screen_stack[-1:] != [screen] or not isinstance(event, events.Key):
                self.run_worker(self._wait_for_its_effect())
                return
            self.typed.popleft()

    async def _wait_for_its_effect(self) -> None:
        """Long work is part of the effect. Cancelling it drops what was typed meanwhile."""
        await self._settle()
        while self._is_waiting:
            if way_out := next(filter(_is_a_way_out, list(self.typed)[1:]), None):
                while self.typed[1] is not way_out:
                    del self.typed[1]
                break
            await asyncio.sleep(0.02)
            if not self._is_waiting:
                await self._settle()
        self.call_later(self._go_on)

    async def _go_on(self) -> None:
        self.typed.popleft()
        await self._handle_typed()

    async def _settle(self) -> None:
        """Follow the event's way up from its widget, again and again until screen and focus have twice stood still."""
        with suppress(TimeoutError, WorkerError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                quiet = 0
                while quiet < 2 and self.screen_stack:
                    focus = self.focused or self.screen
                    stirring = [widget for widget in self.screen.walk_children() if widget.message_queue_size]
                    for node in (*stirring, *focus.ancestors_with_self):
                        reached = asyncio.Event()
                        if node.call_later(reached.set):
                            await reached.wait()
                    quiet = quiet + 1 if self.screen_stack and focus is (self.focused or self.screen) else 0
                for search in [worker for worker in self.workers if isinstance(worker.node, CommandPalette)]:
                    await search.wait()


def _is_a_way_out(event: events.Event) -> bool:
    return event.key in _WAYS_OUT if isinstance(event, events.Key) else isinstance(event, events.MouseDown)
