"""Keys that arrive together, handled in the order in which they were typed."""

import asyncio
from collections import deque
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.command import CommandPalette
from textual.worker import WorkerError

from tui.app.workers import give_way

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

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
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
            if event.is_forwarded or self.screen_stack[-1:] != [screen]:
                self.run_worker(self._wait_for_its_effect())
                return
            self.typed.popleft()

    async def _wait_for_its_effect(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._settle()
        self.call_later(self._go_on)

    async def _go_on(self) -> None:
        self.typed.popleft()
        await self._handle_typed()

    async def _settle(self) -> None:
        """Follow the key's way up from the focus, again and again until that has been quiet twice."""
        quiet = 0
        while quiet < 2 and self.screen_stack:
            focus = self.focused or self.screen
            for node in focus.ancestors_with_self:
                reached = asyncio.Event()
                if node.call_later(reached.set):
                    await reached.wait()
            quiet = quiet + 1 if self.screen_stack and focus is (self.focused or self.screen) else 0
        for search in [worker for worker in self.workers if isinstance(worker.node, CommandPalette)]:
            with suppress(WorkerError):
                await search.wait()
