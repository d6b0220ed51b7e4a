"""Film the real app for the README: python -m docs.animation"""

import tempfile
from pathlib import Path

import numpy as np
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

from tests.terminal import APP, Terminal

COLUMNS, LINES = 120, 36
WIDTH, HEIGHT = 8, 16
FONTS = [
    ImageFont.truetype(
        font_manager.findfont(font_manager.FontProperties(family="DejaVu Sans Mono", weight=weight)), 13.3
    )
    for weight in ("normal", "bold")
]
# The font has no braille. This is where each bit's dot goes.
DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]


def picture(screen):
    image = Image.new("RGB", (COLUMNS * WIDTH, LINES * HEIGHT))
    pen = ImageDraw.Draw(image)
    for row in range(LINES):
        for column in range(COLUMNS):
            cell, x, y = screen.buffer[row][column], column * WIDTH, row * HEIGHT
            ink, paper = (f"#{colour}" for colour in ((cell.bg, cell.fg) if cell.reverse else (cell.fg, cell.bg)))
            pen.rectangle((x, y, x + WIDTH, y + HEIGHT), paper)
            if "\u2800" <= cell.data <= "\u28ff":
                for across, down in (dot for bit, dot in enumerate(DOTS) if ord(cell.data) >> bit & 1):
                    left, top = x + 1 + 4 * across, y + 1 + 4 * down
                    pen.rectangle((left, top, left + 1, top + 1), ink)
            elif cell.data.strip():
                pen.text((x, y), cell.data, ink, FONTS[cell.bold])
    return image


def drag_the_positive_point(terminal):
    y, line = next((y, line) for y, line in enumerate(terminal.screen.display) if "[●]" in line)
    x = line.index("[●]") + 2
    way = [(x + 2 * k, y + 1 + k // 2) for k in range(1, 9)]
    yield f"\x1b[<0;{x};{y + 1}M", 0.1
    yield from ((f"\x1b[<32;{u};{v}M", 0.3) for u, v in way)
    yield "\x1b[<0;{};{}m".format(*way[-1]), 1.5


def script(terminal):
    """What is typed, and the seconds that its picture stays."""
    yield "", 1.2
    yield from [("s", 0.7)] * 8
    yield from [("n", 0.5)] * 6
    yield "G", 1.8
    yield from drag_the_positive_point(terminal)
    yield "37", 0.8
    yield from [("s", 0.6)] * 4
    yield "48", 0.6
    yield from ((f"g{10**power}\r", 0.5) for power in range(1, 5))
    yield "G", 3


def main():
    frames, pauses = [], []
    with tempfile.TemporaryDirectory() as state:
        environment = {"COLORTERM": "truecolor", "XDG_STATE_HOME": state}
        with Terminal([*APP, "and", "--theme", "dark"], (COLUMNS, LINES), environment) as terminal:
            terminal.wait_for("●")
            for typed, seconds in script(terminal):
                terminal.type(typed)
                terminal.settle(0.8)
                frames.append(picture(terminal.screen))
                pauses.append(1000 * seconds)
    # With one palette, a frame holds only what has changed.
    palette = Image.fromarray(np.vstack(frames)).quantize(128)
    frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    target = Path(__file__).with_suffix(".gif")
    frames[0].save(target, save_all=True, append_images=frames[1:], duration=pauses, loop=0)


main()
