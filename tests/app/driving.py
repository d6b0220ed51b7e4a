"""The app without a terminal. Each action waits until the app has nothing left to do, and never for a fixed time."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.binding import Binding
from textual.geometry import Size
from textual.strip import Strip

from core.stored.loading import load
from tui.app.app import PerceptronApp

# Only a guard against a hang.
PATIENCE_SECONDS = 60


class User:
    def __init__(self, app):
        self.app = app

    @property
    def run(self):
        return self.app.main.run

    @property
    def screen_name(self):
        return type(self.app.screen).__name__

    @property
    def strips(self):
        screen = self.app.screen
        frame = screen._compositor.render_update(full=True, screen_stack=self.app._background_screens)
        return [Strip.join(parts) for parts in frame.strips]

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def footer(self):
        """Each label, and whether it is enabled."""
        return {key.description: not key.has_class("-disabled") for key in self.app.screen.query("FooterKey")}

    def _is_busy(self):
        app = self.app
        nodes = [app, *(node for screen in app.screen_stack for node in screen.walk_children(with_self=True))]
        queued = any(node.message_queue_size or node._next_callbacks or not node._running for node in nodes)
        return (
            queued
            or app._batch_count
            or app.typed
            or app.screen._callbacks
            or app._resize_event
            or self.screen_name == "Busy"
            or len(app.workers)
        )

    async def rest(self):
        async with asyncio.timeout(PATIENCE_SECONDS):
            quiet = 0
            while quiet < 2 and self.app.is_running:
                if self._is_busy():
                    quiet = 0
                    await asyncio.sleep(0.001)
                else:
                    quiet += 1
                    painted = asyncio.Event()
                    self.app.screen.call_after_refresh(painted.set)
                    await painted.wait()

    def send(self, *keys):
        for key in keys:
            (binding,) = Binding.make_bindings([({",": "comma", " ": "space"}.get(key, key), "")])
            self.app.post_message(events.Key(binding.key, key if len(key) == 1 else {"space": " "}.get(key)))

    async def burst(self, *keys):
        """All at once, as a slow link delivers them."""
        self.send(*keys)
        await self.rest()

    async def press(self, *keys):
        for key in keys:
            await self.burst(key)

    async def enter(self, *texts):
        for text in texts:
            await self.burst(*text, "enter")

    async def resize(self, width, height):
        self.app._driver._size = size = Size(width, height)
        self.app.post_message(events.Resize(size, size))
        await self.rest()

    def send_mouse(self, kind, x, y, button=1):
        self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))

    async def mouse(self, kind, x, y, button=1):
        self.send_mouse(kind, x, y, button)
        await self.rest()

    async def click_at(self, x, y, button=1):
        await self.mouse(events.MouseDown, x, y, button)
        await self.mouse(events.MouseUp, x, y, button)

    async def drag(self, start, *way):
        await self.mouse(events.MouseDown, *start)
        for spot in way:
            await self.mouse(events.MouseMove, *spot)
        await self.mouse(events.MouseUp, *way[-1])

    def at(self, x1, x2):
        """Where that spot of the plane is on screen."""
        plot = self.app.screen.plot
        frame, corner = plot.picture.frame, plot.content_region.offset
        u, v = frame.cell((x1, x2))
        return corner.x + frame.gutter + u, corner.y + frame.y.cells - 1 - v

    async def double_click(self, words):
        """Both in one burst."""
        x, y = self.find(words)
        for kind in (events.MouseDown, events.MouseUp) * 2:
            self.send_mouse(kind, x, y)
        await self.rest()

    def find(self, words):
        """Where they last stand on screen."""
        spots = [(line.index(words), y) for y, line in enumerate(self.lines) if words in line]
        assert spots, self.text
        return spots[-1]

    async def click(self, *phrases):
        for words in phrases:
            await self.click_at(*self.find(words))

    async def until(self, done):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not done():
                await asyncio.sleep(0.005)

    def _missing(self, phrases):
        text = " ".join(self.text.split())
        return [phrase for phrase in phrases if " ".join(phrase.split()) not in text]

    async def sees(self, *phrases):
        """Whatever their spacing. While a run plays or work goes on, it waits for them."""
        await self.until(lambda: not (self._missing(phrases) and (self._is_busy() or self.app.main.playing)))
        if self._missing(phrases):
            await self.rest()
        assert not self._missing(phrases), self.text


@asynccontextmanager
async def opened(data="or", size=(80, 24), practice=False, theme="terminal", **texts):
    app = PerceptronApp(load(data, texts=texts), practice=practice, theme=theme)
    async with app.run_test(size=size, notifications=True):
        await (user := User(app)).rest()
        yield user
