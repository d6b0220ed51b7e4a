"""Make the README's picture from the real app: python docs/screenshot.py"""

import asyncio
import os
from pathlib import Path

from core.stored.loading import load
from tui.app.app import PerceptronApp


async def main() -> None:
    os.environ["COLORTERM"] = "truecolor"
    app = PerceptronApp(load("and"))
    async with app.run_test(size=(100, 26)) as pilot:
        await pilot.press(*"s" * 8)
        await pilot.pause()
        Path(__file__).with_suffix(".svg").write_text(app.picture(), "utf-8")


asyncio.run(main())
