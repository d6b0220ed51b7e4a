"""A page of text that scrolls."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType

from tui.app.bindings import PAGE_KEYS, QUIT, back, key, scroll_keys
from tui.app.screens.base import BaseScreen
from tui.app.widgets.prose import Prose
from tui.wording.language import Paragraph, later


class Page(BaseScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *scroll_keys("up", "down", later("Scroll")),
        *PAGE_KEYS,
        key("space", "scroll_text(15)", ""),
        back("question_mark", "f1", "a", "enter"),
        QUIT,
    ]

    def __init__(self, heading: str, paragraphs: Sequence[Paragraph]) -> None:
        super().__init__()
        self._heading, self._paragraphs, self.prose = heading, paragraphs, Prose()

    def show(self) -> None:
        self.prose.show(self._heading, self._paragraphs)
