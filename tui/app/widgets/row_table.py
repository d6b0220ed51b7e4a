"""The table of what one line makes of each row."""

from core.exercise import Exercise, Weights
from tui.app.widgets.pane import Pane
from tui.wording import line_rows
from tui.wording.language import _, count
from tui.wording.spans import Line, shown


class RowTable(Pane):
    _shown: tuple[Exercise, Weights] | None = None

    def show(self, exercise: Exercise, line: Weights) -> None:
        self._shown = exercise, line
        self.update()

    @property
    def _total(self) -> int:
        return len(self._shown[0].data) if self._shown else 0

    def _in_view(self, height: int) -> range:
        return range(top := self.scroll_offset.y, min(self._total, top + height - 1))

    def update(self) -> None:
        self.make_room(self._total + 1)
        self.redraw()

    def redraw(self) -> None:
        super().redraw()
        rows, place = self._in_view(self.size.height), ""
        if 0 < len(rows) < self._total:
            numbers = {"first": count(rows.start + 1), "last": count(rows.stop), "total": count(self._total)}
            place = _("rows {first}-{last} of {total}: PgUp PgDn", **numbers)
        self.label([(shown(_("Every row")), "strong")], [(shown(place), "faint")])

    def draw(self, width: int, height: int) -> list[Line]:
        if not (self._shown and (rows := self._in_view(height))):
            return []
        return line_rows.page(*self._shown, rows, width - 1)
