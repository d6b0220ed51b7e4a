"""The lines above and below the panes: the rule in force, and where the run stands."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.geometry import Size
from textual.message import Message

from core.exercise import Exercise
from tui.app.widgets.lines import Lines, cut, flow, width_of
from tui.pictures.timeline import Timeline
from tui.wording import rule
from tui.wording.language import language
from tui.wording.spans import Line, Span, shown

_LONGEST_NAME = 24
_MOST_LINES = 3


class RuleBar(Lines):
    """A click on the data's name offers other data, and one on the rule opens the settings."""

    def __init__(self) -> None:
        super().__init__()
        self._badge: Line = ()
        self._parts: list[Span] = []
        self._of: tuple[Exercise | None, str] = None, ""

    def show(self, exercise: Exercise) -> None:
        if exercise is not self._of[0] or language() != self._of[1]:
            self._of = exercise, language()
            before = self._badge, self._parts
            self._badge = [
                (f" {cut(shown(rule.title(exercise, _LONGEST_NAME)), _LONGEST_NAME + 12)} ", "badge"),
                (" ", "plain"),
            ]
            self._parts = [(shown(part), "plain") for part in rule.summary(exercise)]
            if (self._badge, self._parts) != before:
                self.redraw()
                self.refresh(layout=True)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if not self._parts:
            return []
        (text, ink), *rest = self._parts
        first, *others = flow([(" " * width_of(self._badge) + text, ink), *rest], (" | ", "faint"), width)
        return [[*self._badge, (text, ink), *first[1:]], *others[: height - 1]]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.draw(width, _MOST_LINES))

    async def on_click(self, event: events.Click) -> None:
        on_name = event.y == 0 and event.x < width_of(self._badge)
        await self.run_action("app.choose_data" if on_name else "app.settings")


class Status(Lines):
    """The timeline, over the counters. Those that find no room there take the end of its line."""

    @dataclass
    class Scrubbed(Message):
        step: int

    _parts: Sequence[Span] = ()
    _timeline: Timeline | None = None
    _held: tuple[Timeline, int] | None = None
    """The bar and its cells as they were when the mouse took hold."""

    def show(self, timeline: Timeline, counters: Sequence[str], *more: Span) -> None:
        self._timeline = timeline._replace(length=self._held[0].length) if self._held else timeline
        self._parts = [*((shown(text), "plain") for text in counters), *((shown(text), ink) for text, ink in more)]
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        counters, rest, cells = self._share(width)
        if self._timeline is None or cells < 2:
            return []
        return [[*_bar(self._timeline, cells), *rest], counters]

    def _share(self, width: int) -> tuple[Line, Line, int]:
        counters, *more = flow(self._parts, (shown(" · "), "plain"), width)
        rest: Line = [(" ", "plain"), *more[0]] if more else []
        return counters, rest, self._held[1] if self._held else width - 2 - width_of(rest)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._timeline and event.y == 0 and event.x <= (cells := self._share(self.size.width)[2]) + 1 and cells > 1:
            self._held = self._timeline, cells
            self.capture_mouse()
            self.on_mouse_move(event)

    def on_mouse_move(self, event: events.MouseEvent) -> None:
        if self._held:
            timeline, cells = self._held
            self.post_message(self.Scrubbed(timeline.step_at(event.screen_x - self.content_region.x, cells)))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.on_mouse_move(event)
        self._held = None
        self.release_mouse()


def _track(timeline: Timeline, cells: int) -> str:
    """Updates are dots where they are few enough to tell apart, and thicken the bar where they are not."""
    updates = timeline.updates(cells)
    mark = "━" if sum(map(bool, updates)) > cells // 3 or max(updates) > 1 else "•"
    return "".join([mark if made else "─" for made in updates]).ljust(cells, "─")[:cells] + "┤╌"[timeline.is_open]


def _bar(timeline: Timeline, cells: int) -> Line:
    here, track = min(timeline.cell(timeline.cursor, cells), cells - 1), _track(timeline, cells)
    return [(track[:here], "weight"), ("◉", "key"), (track[here + 1 :], "faint")]
