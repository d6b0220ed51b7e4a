"""Textual's form widgets, made safe for users' text and quiet on a slow link; and a choice that takes one line."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.message import Message
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Input, Static

from tui.wording.charset import spell
from tui.wording.escaping import for_terminal
from tui.wording.spans import shown

PRINTABLE = r"[^\x00-\x1f\x7f-\x9f]*"

_LONGEST_FIELD = 8_000


def literal(text: str) -> Content:
    """Never markup, and never an escape code."""
    return Content("\n".join(map(shown, text.split("\n"))))


def link(text: str, action: str) -> Content:
    return literal(text).stylize(Style.from_meta({"@click": action}))


class Note(Static):
    def __init__(self, text: str = "", classes: str = "") -> None:
        super().__init__(literal(text), classes=classes)
        self._text = text

    def say(self, text: str, *, bad: bool = False) -> None:
        if text != self._text:
            self._text = text
            self.update(literal(text))
        self.set_class(bad, "bad")


class Field(Input):
    def __init__(self, value: str = "", placeholder: str = "") -> None:
        super().__init__(
            for_terminal(value), spell(placeholder), compact=True, restrict=PRINTABLE, max_length=_LONGEST_FIELD
        )
        # A blinking cursor writes to the terminal for ever.
        self.cursor_blink = False


class Choice(Widget, can_focus=True):
    """One of a few values, all on one line where they fit."""

    BINDINGS: ClassVar[list[BindingType]] = [("left", "move(-1)"), ("right,space", "move(1)")]
    ALLOW_SELECT = False

    @dataclass
    class Changed(Message):
        choice: Choice

    def __init__(self, labels: Mapping[str, str], value: str) -> None:
        super().__init__()
        self.auto_links = False
        self.offer(labels, value)

    def offer(self, labels: Mapping[str, str], value: str) -> None:
        self._labels, self.value = dict(labels), value
        self.refresh()

    def choose(self, value: str) -> None:
        self.offer(self._labels, value)

    def render(self) -> Content:
        chosen, here = "bold reverse" if self.has_focus else "bold underline", list(self._labels).index(self.value)
        parts = [
            link(f"[{label}]" if i == here else f" {label} ", f"move({i - here})").stylize(
                chosen if i == here else "dim"
            )
            for i, label in enumerate(self._labels.values())
        ]
        if sum(part.cell_length for part in parts) > self.size.width:
            parts = [link("‹ ", "move(-1)"), parts[here], link(" ›", "move(1)")]
        return Content("").join(parts)

    def action_move(self, change: int) -> None:
        values = list(self._labels)
        if change:
            self.choose(values[(values.index(self.value) + change) % len(values)])
            self.post_message(self.Changed(self))
