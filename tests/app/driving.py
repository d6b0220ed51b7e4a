"""The app under Textual's Pilot."""

import asyncio
from contextlib import asynccontextmanager

from core.stored.loading import load
from tui.app.app import PerceptronApp


class User:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def run(self):
        return self.app.main.run

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def enter(self, *texts):
        for text in texts:
            await self.press(*text, "enter")

    async def sees(self, *phrases):
        """Waits until the phrases are on screen, whatever their spacing."""
        for _ in range(300):
            missing = [phrase for phrase in phrases if " ".join(phrase.split()) not in " ".join(self.text.split())]
            if not missing:
                return
            await asyncio.sleep(0.02)
            await self.pilot.pause()
        raise AssertionError(f"{missing} not in:\n{self.text}")


@asynccontextmanager
async def opened(data="or", size=(80, 24), practice=False, **texts):
    app = PerceptronApp(load(data, texts=texts), practice=practice)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield User(app, pilot)
