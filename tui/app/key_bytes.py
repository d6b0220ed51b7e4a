"""What comes from the terminal, rid of whatever Textual would take for keys that nobody pressed."""

import re
from functools import lru_cache

from textual import events
from textual._xterm_parser import XTermParser

FLOOD_BYTES = 512
"""Nobody types this much between two reads."""

UNFINISHED = re.compile(rb"\x1b(?:\[[0-?]*|O)?\Z")

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_PASTE_MARK = re.compile(r"(\x1b\[20[01]~)")
_HELD_KEY = re.compile(r"(\x1b(?:\[<[\d;]+M|[\[O][\d;]{0,4}[A-Z~])|.)\1{32,}", re.DOTALL)
_MODIFIED_ENTER = re.compile(r"\x1b\[(?:27;\d+;13~|13;\d+u)")
_SEQUENCE = re.compile(r"\x1b(?:\x1b[\[O][A-D]|\[(?:M...|\[[A-E]|\d+\$(?!y)|[0-?]*[ -/]*[@-~])|O\d*[@-~])", re.DOTALL)


class Sieve:
    def __init__(self) -> None:
        self._pasting = False

    def __call__(self, text: str) -> str:
        parts = []
        for part in _PASTE_MARK.split(text):
            is_mark = part in (_PASTE_START, _PASTE_END)
            parts.append(part if is_mark or self._pasting else _as_keys(part))
            self._pasting = part == _PASTE_START if is_mark else self._pasting
        return "".join(parts)


def _as_keys(text: str) -> str:
    """A flood is a held key, which is cut short, or else a paste, even if the terminal did not say so."""
    keys = _HELD_KEY.sub(lambda run: run[1] * 32, text) if len(text) >= FLOOD_BYTES else text
    if len(_SEQUENCE.sub(".", keys)) >= FLOOD_BYTES:
        return _PASTE_START + text.replace("\x1b", "") + _PASTE_END + "\x03" * text.endswith("\x03")
    return _SEQUENCE.sub(lambda found: found[0] * _is_one_event(found[0]), _MODIFIED_ENTER.sub("\r", keys))


@lru_cache(maxsize=256)
def _is_one_event(sequence: str) -> bool:
    """Textual reads Alt+← as Esc and ←, and types out a sequence that it does not know, digits and all."""
    # The next sequence's start makes the parser give up on this one.
    return sum(isinstance(message, events.Key) for message in XTermParser().feed(sequence + "\x1b")) < 2
