"""Paragraphs that wrap and scroll, with the neuron that they speak of."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from rich.cells import cell_len, chop_cells

from tui.app.widgets.diagram import diagram
from tui.app.widgets.lines import flow, joined, width_of
from tui.app.widgets.pane import Offer, Pane
from tui.pictures.neuron import Neuron
from tui.wording.language import Paragraph, _
from tui.wording.spans import Ink, Line, Span, shown

_WORD = re.compile(r"(?:[^\W\d]{1,3} [=≥≤<>] )?(?:\([^()]{0,22}\)|\d{1,3}(?: \d{3})+|\S)+")
_ROOM_FOR_BOTH, _LINES_OF_TEXT = 114, 7


class Prose(Pane):
    def __init__(self, read_all: tuple[str, str] | None = None) -> None:
        """`read_all` is an offer to make when the text does not fit: its words and its action."""
        super().__init__()
        self._read_all = read_all
        self._heading, self._is_scrolled = "", False
        self._paragraphs: tuple[Paragraph, ...] = ()
        self._figure: Neuron | None = None
        self.also_offers: Sequence[Offer] = ()

    def show(self, heading: str, paragraphs: Sequence[Paragraph], neuron: Neuron | None = None) -> None:
        if tuple(paragraphs[:1]) != self._paragraphs[:1]:
            self._is_scrolled = False
            if self.scroll_y:
                self.scroll_home(animate=False, immediate=True)
        self._heading, self._paragraphs, self._figure = heading, tuple(paragraphs), neuron
        self.update()

    def update(self) -> None:
        width, height = self.size
        length = len(self._wrapped(width))
        offers = list(self.also_offers)
        if self._read_all and length > height > 0:
            offers.insert(0, ((shown(_(self._read_all[0])), "key"), self._read_all[1]))
        self.offers = _those_that_fit(offers, width - 3)
        # A scrollbar that comes and goes lays the screen out anew, which takes as long as ten steps.
        self.make_room(length if self._is_scrolled or not self._read_all else 0)
        self.redraw()
        self.label([(shown(self._heading), "strong")], joined(span for span, _action in self.offers))

    def scroll_by(self, lines: int) -> None:
        self._is_scrolled = True
        self.update()
        super().scroll_by(lines)

    def on_mouse_scroll_down(self) -> None:
        if self._read_all and not self._is_scrolled:
            self.scroll_by(1)

    def _wrapped(self, width: int) -> list[Line]:
        """The last column is the scrollbar's."""
        return _under_or_beside(self._figure, self._paragraphs, width - 1, self.size.height)

    def draw(self, width: int, height: int) -> list[Line]:
        return self._wrapped(width)[self.scroll_offset.y :][:height]


def _those_that_fit(offers: Sequence[Offer], width: int) -> list[Offer]:
    gap: Offer = ("  ", "faint"), ""
    fitting = len(flow([span for span, _action in offers], gap[0], width)[0])
    return [each for offer in offers for each in (offer, gap)][:fitting]


@lru_cache(maxsize=2)
def _under_or_beside(neuron: Neuron | None, paragraphs: tuple[Paragraph, ...], width: int, height: int) -> list[Line]:
    beside = diagram(neuron, width // 2 - 2, height) if neuron and width >= _ROOM_FOR_BOTH else []
    text = [line for each in paragraphs for line in _lines_of(each, width - width // 2 * bool(beside))]
    if beside:
        rows, left = zip_longest(text, beside, fillvalue=()), width - width // 2 + 2
        return [joined([*one, (" " * (left - width_of(one)), "plain"), *other]) for one, other in rows]
    above = diagram(neuron, width, room := height - _LINES_OF_TEXT) if neuron else []
    return [*above, *([()] if above and len(above) < room else []), *text]


def _lines_of(paragraph: Paragraph, width: int) -> Sequence[Line]:
    lines = wrap(shown(paragraph.text), paragraph.tone, width)
    if not paragraph.parts:
        return lines
    if len(lines) == 1:
        return [[(shown(text), ink) for text, ink in paragraph.parts]]
    # Wrapping changes only the spaces.
    inks = (ink for text, ink in paragraph.parts for letter in shown(text) if letter != " ")
    ink: Ink = "plain"
    inked = ([(letter, ink := ink if letter == " " else next(inks)) for letter in line[0][0]] for line in lines)
    return list(map(joined, inked))


def _within(word: str, width: int) -> list[str]:
    return [word] if 2 * len(word) <= width else chop_cells(word, width)


@lru_cache(maxsize=256)
def wrap(text: str, ink: Ink, width: int) -> Sequence[Line]:
    """Unlike Textual's wrapping, this keeps short vectors, equalities and numbers such as 11 975 on one line."""
    if cell_len(text) <= width or width < 2:
        return [[(text, ink)]]
    words = (part for word in _WORD.findall(text) for part in ([word] if cell_len(word) <= width else word.split()))
    pieces: list[Span] = [(piece, ink) for word in words for piece in _within(word, width)]
    return [[("".join(text for text, _ink in line), ink)] for line in flow(pieces, (" ", ink), width)]
