"""The hand-trace table. Only the rows in view are ever made, so its cost does not follow the run's length."""

from dataclasses import dataclass

from textual import events
from textual.message import Message

from core.trace import Trace
from tui.app.widgets.pane import Pane
from tui.wording.language import _
from tui.wording.spans import Line, shown
from tui.wording.trace_rows import TraceRows, Unfinished

_FEW_ROWS = 9


class TraceTable(Pane):
    """Row 0 is the start. The headings stay on the first line."""

    @dataclass
    class Chosen(Message):
        step: int

    def __init__(self, trace: Trace, *, glides: bool = False) -> None:
        """Scrolling rewrites every row, so the view jumps by half a page unless it `glides` or is short."""
        super().__init__()
        self._glides = glides
        self.take(trace)

    def take(self, trace: Trace) -> None:
        self.rows = TraceRows(trace)
        self._cursor = self._last = 0
        self._unfinished: Unfinished | None = None

    def show(self, cursor: int, last: int, unfinished: Unfinished | None = None) -> None:
        """Rows up to `last`, with the cursor's in view."""
        self._cursor, self._last, self._unfinished = cursor, last, unfinished
        self.update()

    def update(self) -> None:
        cursor, last, top, room = self._cursor, self._last, self.scroll_offset.y, self.size.height - 1
        if room > 0:
            if not top <= cursor < top + room:
                ahead = cursor == top + room and not self._glides and room > _FEW_ROWS
                top = cursor - room // 2 if ahead else min(cursor - room // 2, last - room + 1)
            top = max(0, top if last >= room else 0)
            self.make_room(max(last + 1, top + room) + 1)
            if top != self.scroll_offset.y:
                self.scroll_to(y=top, animate=False, force=True)
        self.redraw()
        self.label([(shown(_("Trace")), "strong")])

    def _in_view(self, height: int) -> range:
        return range(top := self.scroll_offset.y, min(self._last + 1, top + height - 1))

    def redraw(self) -> None:
        self.rows.widen_for(self._in_view(self.size.height))
        super().redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        return self.rows.page(self._in_view(height), width - 1, self._cursor, self._unfinished)

    async def on_click(self, event: events.Click) -> None:
        if event.widget is self and (spot := event.get_content_offset(self)) and spot.y > 0:
            self.post_message(self.Chosen(min(self.scroll_offset.y + spot.y - 1, self._last)))
