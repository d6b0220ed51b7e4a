"""One-line questions."""

import re
from collections.abc import Callable
from typing import ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from core.basics.numbers import parse_count
from core.basics.problems import InputError
from tui.app.dialogs.base import Dialog, Field, Note
from tui.wording.language import _
from tui.wording.problems import cause

T = TypeVar("T")

_FURTHEST = 10**15


class Prompt(Dialog[None], Generic[T]):
    """Stays open until `parse` accepts the text."""

    DEFAULT_CLASSES = "narrow"

    def __init__(
        self, heading: str, about: str, parse: Callable[[str], T], chosen: Callable[[T], object], value: str = ""
    ) -> None:
        super().__init__(heading, _("Enter accept · Esc cancel"))
        self._about, self._parse, self._chosen = about, parse, chosen
        self._field, self._note = Field(value), Note(about)

    def body(self) -> ComposeResult:
        yield self._field
        yield self._note

    def action_accept(self) -> None:
        try:
            value = self._parse(self._field.value)
        except InputError as error:
            self._note.say(f"{cause(error)}\n{self._about}", bad=True)
        else:
            self.dismiss()
            self._chosen(value)


def ask_place(chosen: Callable[[bool, int], object]) -> Prompt[tuple[bool, int]]:
    """Calls `chosen` with whether the number is an epoch, and the number."""

    def parse(text: str) -> tuple[bool, int]:
        word = re.match(r"\s*([^\W\d]*)", text)
        assert word
        return word[1][:1].lower() in ("e", "é", "b"), parse_count(text[word.end() :] or text, 0, _FURTHEST)

    return Prompt(
        _("Go to"), _("A step, such as 120, or the end of an epoch, such as e30"), parse, lambda place: chosen(*place)
    )


class Confirm(Dialog[bool]):
    """Closes with True or False, or with None on Esc."""

    DEFAULT_CLASSES = "narrow"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("y,s,Y,S", "dismiss(True)"), Binding("n,N", "dismiss(False)")]

    def __init__(self, heading: str, question: str) -> None:
        super().__init__(heading, _("y yes · n no · Esc cancel"))
        self._question = question

    def body(self) -> ComposeResult:
        yield Note(self._question)

    def action_accept(self) -> None:
        self.dismiss(False)
