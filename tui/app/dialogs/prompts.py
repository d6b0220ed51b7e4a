"""One-line questions."""

import re
from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from core.basics.limits import MAX_STEP
from core.basics.numbers import parse_count
from core.basics.problems import InputError
from core.exercise import Exercise
from tui.app.dialogs.base import ACCEPT, CANCEL, Dialog
from tui.app.widgets.fields import Field
from tui.pictures.camera import parse_features
from tui.wording import rule
from tui.wording.language import _, later
from tui.wording.problems import cause

_MOST_LISTED = 16


class Prompt[T](Dialog[T]):
    """Stays open until `parse` accepts the text."""

    DEFAULT_CLASSES = "narrow"
    HINTS = (ACCEPT, CANCEL)

    def __init__(self, heading: str, about: str, parse: Callable[[str], T], value: str = "") -> None:
        super().__init__(heading, about)
        self._about, self._parse = about, parse
        self._field = Field(value)

    def body(self) -> ComposeResult:
        yield self._field

    async def action_accept(self) -> None:
        try:
            value = self._parse(self._field.value)
        except InputError as error:
            self.note.say(f"{cause(error)}\n{self._about}", bad=True)
        else:
            self.dismiss(value)


def ask_place() -> Prompt[tuple[bool, int]]:
    """Closes with whether the number is an epoch, and the number."""

    def parse(text: str) -> tuple[bool, int]:
        word = re.match(r"\s*([^\W\d]*)", text)
        assert word
        return word[1][:1].lower() in ("e", "é", "b"), parse_count(text[word.end() :] or text, 0, MAX_STEP)

    return Prompt(_("Go to"), _("A step, such as 120, or the end of an epoch, such as e30"), parse)


def ask_features(exercise: Exercise) -> Prompt[tuple[int, int | None]]:
    about = _("Two features, such as 1 2; or one, to plot net against it")
    names = rule.feature_names(exercise) if exercise.size <= _MOST_LISTED else ""
    return Prompt(_("Plot"), f"{about}\n{names}".strip(), lambda text: parse_features(text, exercise))


class Confirm(Dialog[bool]):
    DEFAULT_CLASSES = "narrow"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("y,s,Y,S", "dismiss(True)"), Binding("n,N", "dismiss(False)")]
    HINTS = ((later("y yes"), "screen.dismiss(True)"), (later("n no"), "screen.dismiss(False)"), CANCEL)

    async def action_accept(self) -> None:
        self.dismiss(False)
