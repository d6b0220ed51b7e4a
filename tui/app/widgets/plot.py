"""A pane that draws any view, and reports where the mouse takes hold of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from textual import events
from textual.geometry import Size
from textual.message import Message

from tui.app.themes import SIXTEEN
from tui.app.widgets import plotting
from tui.app.widgets.lines import cut, flow, joined
from tui.app.widgets.painting import Painting, legend_entry
from tui.app.widgets.pane import Pane
from tui.pictures.frame import Cell, Page
from tui.pictures.picture import Mark, Picture, View
from tui.wording.language import Paragraph, language
from tui.wording.spans import Line, shown

_SMALLEST = (16, 4)


class Plot(Pane):
    class Reframed(Message):
        """What is in view has changed with the pane's size, and so may `remarks`."""

    @dataclass
    class Tapped(Message):
        plot: Plot
        cell: Cell
        secondary: bool

    @dataclass
    class Dragged(Message):
        plot: Plot
        start: Cell
        cell: Cell
        done: bool

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id)
        self._painting: Painting | None = None
        self.picture: Picture | None = None
        """As it stands on screen."""
        self.view: View | None = None
        self._row: int | None = None
        self._marks: Sequence[Mark] = ()
        self._pressed: Cell | None = None
        self._dragged: Cell | None = None
        self._paint = lru_cache(maxsize=8, typed=True)(_paint)

    def show(self, view: View, row: int | None = None, marks: Sequence[Mark] = ()) -> None:
        """With a row of the data pointed at, and some marks on top."""
        self.view, self._row, self._marks = view, row, marks
        self.update()

    def on_resize(self) -> None:
        # Importing plotext takes as long as all the drawing of the first screen, so the table is shown first.
        plotting.load()
        self.post_message(self.Reframed())

    def update(self) -> None:
        self.redraw()
        picture, room, stippled = self.picture, self._drawn_at.width - 4, self.app.theme == SIXTEEN
        if picture is None:
            self.label([])
            return
        entries = [legend_entry(key, stippled) for key in picture.legend]
        gap = " " if any(isinstance(ink, tuple) for _, ink in entries) else "  "
        legend = flow(entries, (gap, "plain"), room)[0]
        self.offers = [
            (span, "screen.zoom" if picture.heading is not None and span[1] == "line" else "") for span in legend
        ]
        self.label([(cut(shown(picture.title), room), "strong")], joined(legend))

    def _draw_at(self, size: Size) -> None:
        self.picture, self._painting = None, None
        if self.view and plotting.is_loaded() and size.width >= _SMALLEST[0] and size.height >= _SMALLEST[1]:
            self._painting = self._paint(self.view, Page(*size), self.app.theme == SIXTEEN, language())
            self.picture = self._painting.picture.pointing_at(self._row)
        super()._draw_at(size)

    def draw(self, width: int, height: int) -> list[Line]:
        return self._painting.lines((*self.picture.marks, *self._marks)) if self._painting and self.picture else []

    def remarks(self) -> Sequence[Paragraph]:
        return self.picture.remarks if self.picture else ()

    def _cell_at(self, event: events.MouseEvent) -> Cell | None:
        """During a drag, the nearest one."""
        if self.picture is None:
            return None
        frame, (x, y) = self.picture.frame, event.screen_offset - self.content_region.offset
        u, v = x - frame.gutter, frame.y.cells - 1 - y
        nearest = min(max(u, 0), frame.x.cells - 1), min(max(v, 0), frame.y.cells - 1)
        return nearest if self._pressed or nearest == (u, v) else None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self._dragged = None
        if cell := self._cell_at(event):
            self._pressed = cell
            self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._pressed and (cell := self._cell_at(event)) and cell != (self._dragged or self._pressed):
            self._dragged = cell
            self.post_message(self.Dragged(self, self._pressed, cell, done=False))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        start, cell = self._pressed, self._cell_at(event) or self._dragged
        self._pressed = None
        self.release_mouse()
        if start and cell:
            is_a_tap = cell == start and not self._dragged
            self.post_message(
                self.Tapped(self, cell, event.button == 3) if is_a_tap else self.Dragged(self, start, cell, True)
            )


def _paint(view: View, page: Page, stippled: bool, _language: str) -> Painting:
    return Painting(view.picture(page), stippled)
