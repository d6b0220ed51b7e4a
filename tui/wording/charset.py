"""ASCII mode, for terminals that cannot show anything else."""

import locale
import os
import sys
import unicodedata

_WORDS = str.maketrans({
    "ŷ": "y^", "η": "eta", "θ": "theta", "γ": "gamma", "≥": ">=", "≤": "<=", "←": "<-", "→": "->", "²": "^2", "±": "+-",
    "Δ": "delta ", "…": "...", "¿": "", "¡": "",
})  # fmt: skip
_LOOKALIKES = {
    "-": "−—–─━╌▔▃", "|": "│┃▏▎▊▕", "+": "╭╮╰╯┌┐└┘├┤┬┴┼", "*": "·×•", "~": "≈", ">": "▸›→", "<": "‹←", "^": "↑",
    "v": "↓", "/": "↗↙", "\\": "↖↘", "o": "●°", "x": "▲✗", "#": "◆█▌▐▀▇", "_": "▁", "=": "▄▅", "%": "▆",
    "'": "‘’", '"': "“”«»", "Y": "✓", ".": "…▂",
}  # fmt: skip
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


def locale_is_utf8() -> bool:
    """By the name that the user's terminal sent, which the server may not have installed."""
    if not sys.flags.utf8_mode or sys.platform == "win32":
        return sys.platform == "win32" or "utf" in locale.getencoding().lower()
    # In the C locale Python sets LC_CTYPE to C.UTF-8 by itself, so that value says nothing.
    names = (os.environ.get("LC_ALL"), os.environ.get("LC_CTYPE", "").removeprefix("C.UTF-8"), os.environ.get("LANG"))
    return "utf" in next(filter(None, names), "").lower()


def spell(text: str) -> str:
    """In ASCII mode, symbols become words. This changes the length, so it comes before any layout."""
    return text.replace(" · ", " | ").translate(_WORDS) if _ascii_only else text


def cell_for_cell(text: str) -> str:
    """In ASCII mode, whatever is left becomes ASCII of the same width."""
    return text.translate(_CELLS) if _ascii_only and not text.isascii() else text
