"""ASCII mode, for terminals that cannot show anything else."""

import locale
import os
import re
import sys
import unicodedata
from pathlib import Path

_WORDS = str.maketrans({
    "ŷ": "y^", "η": "eta", "θ": "theta", "γ": "gamma", "≥": ">=", "≤": "<=", "←": "<-", "→": "->", "²": "^2", "±": "+-",
    "‖": "||", "√": "sqrt ", "Δ": "delta ", "…": "...", "¿": "", "¡": "",
    "Σ": "sum ", "σ": "sd", "³": "^3", "⁴": "^4", "⁵": "^5", "⁶": "^6",
})  # fmt: skip
_LOOKALIKES = {
    "-": "−—–─━╌╸╺▔▃", "|": "│┃▏▎▍▋▊▉▕", "+": "✚╭╮╰╯┌┐└┘├┤┬┴┼", "*": "·×•", "~": "≈", ">": "▸›→", "<": "‹←", "^": "↑",
    "v": "↓", "/": "↗↙", "\\": "↖↘", "o": "●°", "@": "◉", "x": "▲✗", "#": "◆█▌▐▀▇", "_": "▁", "=": "▄▅", "%": "▆",
    "'": "‘’", '"': "“”«»", "Y": "✓", ".": "…▂", ":": "░", "O": "○", "A": "△", "?": "◇",
}  # fmt: skip
RAISED = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_POWER, _LOWERED = re.compile(rf"\b10([{RAISED}]+)"), str.maketrans(RAISED, "-0123456789")
_BRAILLE = range(0x2801, 0x2900)

_ascii_only = False


class _Cells(dict[int, str]):
    def __missing__(self, code: int) -> str:
        letter = chr(code)
        if code in _BRAILLE:
            dots = code - 0x2800
            self[code] = ":" if dots & 0x1B and dots & 0xE4 else "'" if dots & 0x1B else "."
        else:
            base = unicodedata.normalize("NFKD", letter)[0]
            wide = unicodedata.east_asian_width(letter) in "WF"
            self[code] = (base if base.isascii() else "" if unicodedata.combining(letter) else "?") + " " * wide
        return self[code]


_CELLS = _Cells({ord(letter): stand_in for stand_in, letters in _LOOKALIKES.items() for letter in letters})


def ascii_only() -> bool:
    return _ascii_only


def set_ascii_only(on: bool) -> None:
    global _ascii_only
    _ascii_only = on


def terminal_has_unicode() -> bool:
    """By the names that the user's terminal sent. The server may have no such locale, and a Mac sends just UTF-8."""
    if sys.platform == "win32":
        return True
    if os.environ.get("TERM") == "linux":  # the console's font has no braille
        return False
    name = next(filter(None, map(_environment_as_sent().get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    is_installed = name == locale.setlocale(locale.LC_CTYPE)
    return "utf" in (locale.getencoding() if is_installed else name).lower()


def _environment_as_sent() -> dict[str, str]:
    """Python overwrites LC_CTYPE with C.UTF-8 whenever the locale is C or unknown. Linux keeps the original."""
    try:
        entries = os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0")
    except OSError:
        return dict(os.environ)
    return {name: value for name, _, value in (entry.partition("=") for entry in entries)}


def spell(text: str) -> str:
    """In ASCII mode, symbols become words. This changes the length, so it comes before any layout."""
    if not _ascii_only:
        return text
    return _POWER.sub(lambda power: "1e" + power[1].translate(_LOWERED), text).replace(" · ", " | ").translate(_WORDS)


def cell_for_cell(text: str) -> str:
    """In ASCII mode, whatever is left becomes ASCII of the same width."""
    return text.translate(_CELLS) if _ascii_only and not text.isascii() else text
