"""Paragraphs that wrap and scroll."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rich.cells import cell_len, chop_cells

from tui.app.widgets.lines import flow
from tui.app.widgets.pane import Pane
from tui.wording.language import Paragraph, _
from tui.wording.spans import Ink, Line, Span, shown

_WORD = re.compile(r"(?:[^\W\d]{1,3} [=≥≤<>] )?(?:\([^()]{0,22}\)|\d{1,3}(?: \d{3})+|\S)+")


class Prose(Pane):
    def __init__(self, read_all: tuple[str, str] | None = None) -> None:
        """`read_all` is an offer to make when the text does not fit: its words and its action."""
        super().__init__()
        self._read_all = read_all
        self._heading = ""
        self._paragraphs: Sequence[Paragraph] = ()

    def show(self, heading: str, paragraphs: Sequence[Paragraph]) -> None:
        if self.scroll_y and paragraphs[:1] != self._paragraphs[:1]:
            self.scroll_home(animate=False, immediate=True)
        self._heading, self._paragraphs = heading, paragraphs
        self.update()

    def update(self) -> None:
        width, height = self.size
        length = len(self._wrapped(width))
        words, self.shortcut = self._read_all if self._read_all and length > height > 0 else ("", "")
        self.make_room(length)
        self.redraw()
        self.label([(shown(self._heading), "strong")], [(shown(_(words)), "key")] if words else ())

    def _wrapped(self, width: int) -> list[Line]:
        """The last column is the scrollbar's."""
        return [line for each in self._paragraphs for line in wrap(shown(each.text), each.tone, width - 1)]

    def draw(self, width: int, height: int) -> list[Line]:
        return self._wrapped(width)[self.scroll_offset.y :][:height]


@lru_cache(maxsize=256)
def wrap(text: str, ink: Ink, width: int) -> Sequence[Line]:
    """Unlike Textual's wrapping, this keeps short vectors, equalities and numbers such as 11 975 on one line."""
    if cell_len(text) <= width or width < 2:
        return [[(text, ink)]]
    words = (part for word in _WORD.findall(text) for part in ([word] if cell_len(word) <= width else word.split()))
    pieces: list[Span] = [(piece, ink) for word in words for piece in chop_cells(word, width)]
    return [[("".join(text for text, _ink in line), ink)] for line in flow(pieces, (" ", ink), width)]
