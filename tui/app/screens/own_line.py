"""Try a line of your own on every row."""

from fractions import Fraction
from typing import ClassVar

from textual.binding import Binding

from core.basics.numbers import Vector, exact_text, parse_vector
from core.exercise import Weights
from core.proof.analysis import recentre
from tui.app import nudge
from tui.app.drawing.lines import Line
from tui.app.panes.layout import Layout, rule_bar, text_panel
from tui.app.panes.line_table import line_panel, natural_width
from tui.app.panes.plot import Plot
from tui.app.panes.viewport import Scene
from tui.app.run import Run
from tui.app.screens.base import BACK, HELP, QUIT, key
from tui.app.screens.page import Scrolls
from tui.app.screens.plotted import VIEW_KEYS, ShowsPlot
from tui.wording import outcome, proof, rule, working
from tui.wording.language import Paragraph, _, later
from tui.wording.numbers import vector

_STAIRS = "▁▂▃▄▅▆▇█"
_REMEMBERED_MOVES = 16
_TALL_ENOUGH = 23


class OwnLineScreen(Scrolls, ShowsPlot):
    KEYS: ClassVar[list[Binding]] = [
        key("left", "← →", "turn(1)", later("Turn the line, or change the plotted feature's weight"), later("Turn")),
        key("right", "", "turn(-1)", ""),
        key("up", "↑ ↓", "slide(1)", later("Slide the line along w"), later("Slide")),
        key("down", "", "slide(-1)", ""),
        key("w", "w", "type_line", later("Type w and b"), later("Type")),
        key("n", "n", "type_point", later("Classify a new point"), later("Point")),
        key("enter", later("Enter"), "start_here", later("Start a run from this line"), later("Train")),
        key("c", "c", "centre", later("Centre the data, and the line with them"), later("Centre")),
        *VIEW_KEYS,
        key("pageup", later("PgUp PgDn"), "scroll_text(-5)", later("Scroll the rows")),
        key("pagedown", "", "scroll_text(5)", ""),
        QUIT,
        HELP,
        key("escape,t", "Esc", BACK.action, BACK.tooltip, BACK.description),
    ]

    def __init__(self, run: Run, line: Weights) -> None:
        super().__init__()
        self._point: Vector | None = None
        self._errors: list[int] = []
        self._take(run, line)

    def _take(self, run: Run, line: Weights) -> None:
        self._run, self.plot = run, Plot(run)
        self._table_width = natural_width(run.exercise, line)
        self._move(line)

    def _move(self, line: Weights) -> None:
        number = self._run.exercise.number
        self.line = Weights(tuple(map(number, line.w)), number(line.b))
        scores = self._run.scores(self.line)
        self._errors = [*self._errors[1 - _REMEMBERED_MOVES :], len(scores.wrong)]
        self._margin = self._run.margin(self.line)
        self.canvas.redraw()

    def paint(self, width: int, height: int) -> list[Line]:
        exercise = self._run.exercise
        top = rule_bar(exercise, width)
        # A new point and a line out of view take seven lines; a short terminal needs them for the plot.
        text_lines = 7 if height >= _TALL_ENOUGH else 5
        layout = Layout.of(width, height - len(top), self._table_width, self._table_width, text_lines)
        table, self.top = line_panel(exercise, self.line, self.top, *layout.table)
        point = tuple(map(float, self._point)) if self._point else None
        plot = self.plot.panel(Scene(self.line, new_point=point), *layout.plot)
        return [*top, *layout.assemble(table, plot, text_panel(_("Your line"), self._story(), layout.text))]

    def _story(self) -> list[Paragraph]:
        exercise, wrong = self._run.exercise, self._errors[-1]
        rows, worst = len(exercise.data), max(self._errors) or 1
        stairs = "".join(_STAIRS[-(-errors * (len(_STAIRS) - 1) // worst)] for errors in self._errors)
        story = [
            *self.notice,
            Paragraph(
                f"{rule.weights(exercise, self.line, 4)}: {outcome.rows_right(rows - wrong, rows)}.",
                "strong" if wrong else "good",
            ),
        ]
        if self._point:
            net = exercise.rule.learn(*self.line, self._point, 1)[0]
            sum_text = working.prediction(exercise, self.line, self._point, net, 4)
            story.append(
                Paragraph(_("New point {x}: {prediction}", x=vector(self._point, 4), prediction=sum_text), "note")
            )
        story.append(Paragraph(_("Errors, move by move: {stairs} {errors}", stairs=stairs, errors=wrong), "note"))
        return [*story, *self.plot.remarks(self.line), proof.line_margin(exercise, self._margin)]

    def action_turn(self, direction: int) -> None:
        self._move(nudge.turn(self.line, self._run.cloud, direction, self.plot.viewport.feature))

    def action_slide(self, direction: int) -> None:
        self._move(nudge.slide(self.line, self._run.cloud, direction))

    async def action_type_line(self) -> None:
        from tui.app.dialogs.prompts import Prompt

        typed = ", ".join(exact_text(value) for value in (*self.line.w, self.line.b))
        about = _("The weights and then the bias, such as 1, 1, -1.5")
        await self.app.push_screen(Prompt(_("Your line"), about, self._run.exercise.parse_line, self._move, typed))

    async def action_type_point(self) -> None:
        from tui.app.dialogs.prompts import Prompt

        exercise = self._run.exercise

        def place(x: tuple[Fraction, ...]) -> None:
            means = exercise.data.means if exercise.settings.centre else (Fraction(0),) * exercise.size
            self._point = tuple(exercise.number(value - mean) for value, mean in zip(x, means, strict=True))

        about = _("Its features, in the data's own units, such as 21, 50")
        await self.app.push_screen(
            Prompt(_("A new point"), about, lambda text: parse_vector(text, exercise.size), place)
        )

    def action_centre(self) -> None:
        exercise = self._run.exercise
        centred = not exercise.settings.centre

        def take(run: Run) -> None:
            if self._point:
                sign = -1 if centred else 1
                self._point = tuple(x + sign * mean for x, mean in zip(self._point, exercise.data.means, strict=True))
            self._take(run, recentre(self.line, exercise, centred))

        loaded = self._run.loaded.with_settings(exercise.settings._replace(centre=centred))
        self.perceptron.attempt(_("Loading"), lambda tick: Run(loaded), take, self.complain)

    def action_start_here(self) -> None:
        *w, b = (Fraction(exact_text(value)) for value in (*self.line.w, self.line.b))
        settings = self._run.exercise.settings._replace(w0=tuple(w), b0=b)
        self.dismiss()
        self.perceptron.change_settings(settings)
