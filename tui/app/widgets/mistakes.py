"""The chart of mistakes per epoch."""

from itertools import groupby

from core.trace import Step
from tui.app.widgets import plotting
from tui.app.widgets.pane import Pane
from tui.pictures.geometry import Axis, round_up
from tui.pictures.mistakes import Mistakes
from tui.wording.charset import ascii_only
from tui.wording.language import _
from tui.wording.spans import Ink, Line, shown

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_UNFINISHED = "░"


class MistakesChart(Pane):
    _mistakes: Mistakes | None = None
    _step: Step | None = None

    def show(self, mistakes: Mistakes | None, step: Step | None) -> None:
        """With the epoch of `step` marked."""
        self._mistakes, self._step = mistakes, step
        self.update()

    def update(self) -> None:
        self.redraw()
        width, mistakes = self.size.width, self._mistakes
        caption = mistakes.caption(self._step, _room(mistakes, width), width - 4) if mistakes else ""
        self.label([(shown(_("Mistakes per epoch")), "strong")], [(shown(caption), "faint")])

    def draw(self, width: int, height: int) -> list[Line]:
        if not (mistakes := self._mistakes) or height < 4 or width < 12:
            return []
        last, rows, room = mistakes.last, height - 2, _room(mistakes, width)
        means = mistakes.means(per_bar := mistakes.epochs_a_bar(room))
        bar = min(6, room // len(means))

        tick_step = max(1, round_up(max(1, *means) / max(1, rows // 3)))
        y = Axis(0, -(-max(1, *means) // tick_step) * tick_step / (rows - 1), rows)
        y_ticks = [(place - 0.01, label) for place, label in y.ticks(2, tick_step)]
        x_ticks = Axis(0.5, per_bar / bar, room).ticks(len(str(last.epoch)) + 3, 1)
        marks: dict[str, list[plotting.Cell]] = {}
        for index, mean in enumerate(means):
            eighths = max(round(8 * y.place(mean)), mean > 0)
            unfinished = index == len(means) - 1 and not last.closes_epoch
            for v in range(-(-eighths // 8)):
                letter = _UNFINISHED if unfinished else "#" if ascii_only() else _EIGHTHS[min(8, eighths - 8 * v)]
                marks.setdefault(letter, []).extend((index * bar + u, v) for u in range(bar - (bar > 2)))
        if last.closes_epoch and not means[-1]:
            marks["0"] = [((len(means) - 1) * bar + (bar - 1) // 2, 0)]
        at = -bar
        if step := self._step:
            at = bar * (len(means) - 1 if step.epoch == last.epoch else (step.epoch - 1) // per_bar)
            marks["↓"] = [(at + (bar - 1) // 2, rows - 1)]
        picture = plotting.scatter(room, rows, [tick for tick in x_ticks if tick[0] < bar * len(means)], y_ticks, marks)

        def ink_of(cell: tuple[int, str]) -> Ink:
            return "faint" if cell[0] < 0 else "key" if at <= cell[0] < at + bar else "weight"

        bars = (groupby(enumerate(row, room - len(row)), ink_of) for row in picture[:rows])
        lines: list[Line] = [[("".join(letter for _u, letter in run), ink) for ink, run in row] for row in bars]
        return lines + [[(row, "faint")] for row in picture[rows:]]


def _room(mistakes: Mistakes, width: int) -> int:
    """The columns that the axis leaves."""
    return max(2, width - 2 - len(str(mistakes.trace.exercise.epoch_length)))
