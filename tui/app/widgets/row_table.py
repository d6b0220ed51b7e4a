"""The table of what one line makes of each row."""

from core.exercise import Exercise, Weights
from tui.app.widgets.lines import Line, shown
from tui.app.widgets.pane import Pane
from tui.wording import line_check
from tui.wording.language import _, count
from tui.wording.proof import columns

_FIXED_COLUMNS = 23
_FRAME = 3


def natural_width(exercise: Exercise, line: Weights) -> int:
    """With room for the longer nets of a line that has been turned."""
    x = max(len(line_check.cells(exercise, line, row, 30)[1]) for row in range(min(20, len(exercise.data))))
    return _FRAME + _FIXED_COLUMNS + len(str(len(exercise.data))) + x + 9


class RowTable(Pane):
    _shown: tuple[Exercise, Weights] | None = None

    def show(self, exercise: Exercise, line: Weights) -> None:
        self._shown = exercise, line
        self.on_resize()

    @property
    def _total(self) -> int:
        return len(self._shown[0].data) if self._shown else 0

    def _in_view(self, height: int) -> range:
        return range(top := self.scroll_offset.y, min(self._total, top + height - 1))

    def on_resize(self) -> None:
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
        exercise, line = self._shown
        spare = max(14, width - _FIXED_COLUMNS - max(3, len(str(self._total))))
        x_width = max(len(line_check.cells(exercise, line, row, spare - 7)[1]) for row in rows)
        texts = [line_check.cells(exercise, line, row, spare - 7, max(7, spare - x_width)) for row in rows]
        head, *body = (paragraph.text for paragraph in columns([line_check.headings(), *texts], line_check.ALIGN))
        lines: list[Line] = [[(head, "strong")]]
        for row, cells, text in zip(rows, texts, body, strict=True):
            verdict = -len(shown(cells[-1]))
            right = line_check.is_right(exercise, line, row)
            lines.append([(text[:verdict], "plain"), (text[verdict:], "good")] if right else [(text, "bad")])
        return lines
