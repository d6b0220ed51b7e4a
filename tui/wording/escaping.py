"""Users' text made harmless for each place where it ends up."""

import re
import unicodedata
from functools import cache

lazy from anyascii import anyascii

_LATEX = {letter: "\\" + letter for letter in "#$%&_{}"} | {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "[": "{[}", "]": "{]}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}", "`": r"\textasciigrave{}",
    "*": "{*}", "-": "{-}", "—": "---", "–": "--", "’": "'", "‘": "`", "“": "``", "”": "''", "…": r"\ldots{}",
    "ŷ": r"$\hat{y}$", "−": "$-$", "·": r"$\cdot$", "≥": r"$\geq$", "≤": r"$\leq$", "←": r"$\leftarrow$",
    "→": r"$\rightarrow$", "≈": r"$\approx$", "η": r"$\eta$", "θ": r"$\theta$", "±": r"$\pm$",
    "Σ": r"$\Sigma$", "σ": r"$\sigma$", "⁴": "$^4$", "⁵": "$^5$", "⁶": "$^6$",
}  # fmt: skip
# What pdflatex can set with its standard fonts, beyond ASCII.
_LATIN = set(map(chr, range(0xA1, 0x17F))) - set("ĦħĸĿŀŉŦŧ")
_ACCENTS = {
    "\u0300": r"\`", "\u0301": r"\'", "\u0302": r"\^", "\u0303": r"\~", "\u0304": r"\=", "\u0306": r"\u",
    "\u0307": r"\.", "\u0308": r'\"', "\u030c": r"\v", "\u0323": r"\d", "\u0326": r"\textcommabelow",
    "\u0327": r"\c", "\u0331": r"\b",
}  # fmt: skip
_ABOVE = 230


def for_terminal(text: str) -> str:
    """Control and format characters become visible, so that they cannot drive the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else c.encode("unicode_escape").decode() for c in text)


def for_markdown(text: str) -> str:
    return re.sub(r"[\\`*_{}\[\]<>#|~&$!]|(?<=:)/|(?<=www)\.|@", r"\\\g<0>", for_terminal(text))


def for_latex(text: str) -> str:
    """Letters that pdflatex lacks become the nearest that it has, so the document still compiles."""
    return "".join(_latex_letter(letter)[0] for letter in unicodedata.normalize("NFC", for_terminal(text)))


def prints_in_latex(text: str) -> bool:
    """Whether `for_latex` keeps every letter as it is."""
    return all(_latex_letter(letter)[1] for letter in unicodedata.normalize("NFC", for_terminal(text)))


@cache
def _latex_letter(letter: str) -> tuple[str, bool]:
    """Its LaTeX, and whether that is the very letter."""
    if letter in _LATEX or letter.isascii() or letter in _LATIN:
        return _LATEX.get(letter, letter), True
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if not (base.isascii() and base.isalpha() and marks):
        return for_latex(anyascii(letter)), False
    accents = [mark for mark in marks if mark in _ACCENTS]
    # An accent can only be set on one of the font's own letters, such as the ê of ễ.
    inner = next((mark for mark in accents if unicodedata.normalize("NFC", base + mark) in _LATIN), "")
    text = unicodedata.normalize("NFC", base + inner)
    for mark in sorted(set(accents) - {inner}, key=lambda mark: (unicodedata.combining(mark) != _ABOVE, mark)):
        text = f"{_ACCENTS[mark]}{{{text}}}"
    return text, accents == marks


def for_spreadsheet(text: str) -> str:
    """A leading apostrophe keeps a cell from being run as a formula, also where semicolons divide the cells."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])", r"\1'", for_terminal(text))
