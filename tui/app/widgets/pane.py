"""Lines in a frame with a title, which can fill the screen; and the grid that such panes share."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Self

from textual import events
from textual.containers import Container
from textual.content import Content
from textual.geometry import Region, Size

from tui.app.themes import style_of
from tui.app.widgets.lines import Lines, width_of
from tui.wording.spans import Line, Span

type Offer = tuple[Span, str]
"""Words, and their action if they have one."""

_LEAST_PLOT = 28
_LABEL_INDENT = 3
_USUAL, TALL, LARGE = 24, 30, 40
"""Terminals' heights."""


class Pane(Lines):
    ALLOW_MAXIMIZE = True

    def __init__(self, id: str | None = None) -> None:
        self._edge: tuple[Region, ...] = ()
        super().__init__(id)
        self.offers: Sequence[Offer] = ()
        """The words on the lower edge that can be clicked, from its left."""
        self._labels: dict[str, tuple[Line, str]] = {}

    def update(self) -> None:
        """Bring the scrolling, the lines and the labels up to date with the value and the size."""

    def on_resize(self) -> None:
        self.update()

    def label(self, title: Line, subtitle: Line = ()) -> None:
        theme = self.app.theme
        for name, line, y in (("border_title", title, -1), ("border_subtitle", subtitle, self._drawn_at.height)):
            if (before := self._labels.get(name, ((), theme))) != (line, theme):
                self._labels[name] = line, theme
                self._edge = (Region(0, y, max(width_of(before[0]), width_of(line)) + 3, 1),)
                setattr(self, name, Content.assemble(*((text, style_of(theme, ink)) for text, ink in line)) or None)
                self._edge = ()

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        """A new title would repaint the whole pane, and titles change at every step."""
        return super().refresh(*(regions or self._edge), repaint=repaint, layout=layout, recompose=recompose)

    def make_room(self, lines: int) -> None:
        """A new virtual size would lay the screen out anew. Only a scrollbar that comes or goes needs that."""
        before, size = self.virtual_size, Size(0, lines if lines > self.size.height else 0)
        if size != before:
            self.set_reactive(Pane.virtual_size, size)
            if size.height and before.height:
                self.vertical_scrollbar.window_virtual_size = size.height
            else:
                self.refresh(layout=True, repaint=False)

    def scroll_by(self, lines: int) -> None:
        self.scroll_to(y=self.scroll_offset.y + lines, animate=False, force=True)

    async def on_click(self, event: events.Click) -> None:
        if event.widget is not self:
            return
        if event.y == self.outer_size.height - 1:
            ends = accumulate((width_of([span]) for span, _action in self.offers), initial=_LABEL_INDENT)
            for (_span, action), (left, right) in zip(self.offers, pairwise(ends), strict=True):
                if action and left <= event.x < right:
                    await self.run_action(action)
        elif event.y == 0 and event.chain == 1:
            self.screen.maximized = None if self.is_maximized else self


class Panes(Container):
    """A table beside a plot, over some text; or, where that does not fit, over both."""

    def stacks(self, modest_table: int) -> bool:
        width = self.app.size.width
        return modest_table + max(_LEAST_PLOT, width // 3) > width

    def has_room_for_four(self, modest_table: int) -> bool:
        return self.app.size.height >= TALL and not self.stacks(modest_table)

    def share(self, modest_table: int, full_table: int) -> None:
        """The table reads well from the first width on, and needs no more than the second."""
        (width, height), stacked = self.app.size, self.stacks(modest_table)
        self.set_class(stacked, "stacked")
        self.set_class(height >= TALL, "tall")
        self.set_class(height < _USUAL, "low")
        table = max(modest_table, min(max(full_table, width * 2 // 5), width - max(_LEAST_PLOT, width * 9 // 25)))
        self.styles.grid_columns = f"{width * 9 // 20 if stacked else table} 1fr"

    def share_with(self, view: Pane, shows: bool, modest_table: int, full_table: int) -> None:
        """A second view is a fourth pane or, where there is no room for one, stands in for the table."""
        is_fourth = self.has_room_for_four(modest_table)
        self.update_classes({"four": shows and is_fourth, "for-the-table": shows and not is_fourth})
        if is_fourth and self.children[-1] is not view:
            self.move_child(view, after=-1)
        elif not is_fourth and self.children[0] is not view:
            self.move_child(view, before=0)
        if shows and not is_fourth:
            modest_table = full_table = self.app.size.width * 3 // 5 - 1
        self.share(modest_table, full_table)
