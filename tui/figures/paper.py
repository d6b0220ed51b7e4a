"""Figures as the bytes of a file."""

import io
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache

from anyascii import anyascii
from matplotlib import font_manager, style
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from tui.figures import diagram, drawing
from tui.figures.colours import colour
from tui.pictures.neuron import Neuron
from tui.pictures.picture import Picture

type Sheet = tuple[Picture | Neuron, str, str]
"""What is drawn, its title, and what run and step it is of."""

_INCHES = (8, 5.6)
_DOTS_AN_INCH, _DOTS_IN_A_FILM = 200, 100
_LONGEST_LINE = 115
_FILM_SECONDS, _SLOWEST_FRAME, _LAST_FRAME = 14, 0.9, 2.5
# Without dates and random names, the same command gives the same file.
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
# A $ in a user's name must not start mathematics, and text stays text in an SVG or a PDF.
_SETTINGS = {"text.parse_math": False, "font.size": 11, "svg.fonttype": "none", "svg.hashsalt": "", "pdf.fonttype": 42}


def still(sheet: Sheet, kind: str) -> bytes:
    with _our_settings():
        return _saved(sheet, kind, _DOTS_AN_INCH)


def film(sheets: Iterable[Sheet]) -> bytes:
    with _our_settings():
        stills = (Image.open(io.BytesIO(_saved(sheet, "tiff", _DOTS_IN_A_FILM))) for sheet in sheets)
        frames = [each.convert("RGB").quantize() for each in stills]
    pace = min(_SLOWEST_FRAME, _FILM_SECONDS / len(frames))
    pauses = [round(1000 * seconds, -1) for seconds in (*[pace] * (len(frames) - 1), _LAST_FRAME)]
    frames[0].save(file := io.BytesIO(), "gif", save_all=True, append_images=frames[1:], duration=pauses, loop=0)
    return file.getvalue()


@contextmanager
def _our_settings() -> Iterator[None]:
    """Not those of the user's matplotlibrc, which may be dark or ask for TeX."""
    with style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # an SVG's viewer has fonts of its own
        yield


def _saved(sheet: Sheet, kind: str, dots: int) -> bytes:
    subject, title, caption = sheet
    figure = Figure(_INCHES)
    if isinstance(subject, Neuron):
        diagram.draw(figure, subject)
    else:
        drawing.draw(figure, subject)
    figure.text(0.5, 0.945, title, ha="center", size=14 if len(title) < 60 else 10, weight="bold")
    figure.text(0.5, 0.9, caption, ha="center", size=10 if len(caption) < 95 else 8, color=colour("faint"))
    for text in figure.findobj(Text):
        words = text.get_text() if kind == "svg" else "".join(map(_in_the_font, text.get_text()))
        text.set_text(words if len(words) <= _LONGEST_LINE else words[: _LONGEST_LINE - 1] + "…")
    figure.savefig(file := io.BytesIO(), format=kind, dpi=dots, metadata=_UNDATED.get(kind))
    return file.getvalue()


@cache
def _in_the_font(letter: str) -> str:
    """The letter itself, or the nearest that the font has."""
    font = font_manager.get_font(font_manager.findfont("DejaVu Sans"))
    return letter if letter.isascii() or font.get_char_index(ord(letter)) else anyascii(letter)
