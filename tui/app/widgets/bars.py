"""The lines above and below the panes: the rule in force, and where the run stands."""

from collections.abc import Sequence

from textual import events
from textual.geometry import Size

from core.exercise import Exercise
from tui.app.widgets.lines import Lines, cut, flow, width_of
from tui.wording import rule
from tui.wording.language import language
from tui.wording.spans import Line, Span, shown

_LONGEST_NAME = 28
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
            self._badge = [(f" {cut(shown(rule.title(exercise)), _LONGEST_NAME)} ", "badge"), (" ", "plain")]
            self._parts = [(shown(part), "plain") for part in rule.summary(exercise)]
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
    _parts: Sequence[Span] = ()

    def show(self, counters: Sequence[str], *more: Span) -> None:
        self._parts = [*((shown(text), "plain") for text in counters), *((shown(text), ink) for text, ink in more)]
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        return flow(self._parts, (shown(" · "), "plain"), width)[:height]
