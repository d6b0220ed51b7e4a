"""Try a line of your own on every row."""

from fractions import Fraction
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from core.basics.numbers import Vector, exact_text, parse_vector
from core.exercise import Weights
from core.proof.analysis import recentre
from core.settings import Settings
from tui.app.attempt import when_given
from tui.app.bindings import EVERYWHERE, QUIT, ROW_KEYS, back, key, scroll_keys
from tui.app.dialogs.prompts import Prompt
from tui.app.screens.plotted import VIEW_KEYS, ShowsPlot
from tui.app.widgets.bars import RuleBar
from tui.app.widgets.pane import Panes
from tui.app.widgets.plot import Plot
from tui.app.widgets.prose import Prose
from tui.app.widgets.row_table import RowTable
from tui.pictures import nudge
from tui.pictures.cloud import Cloud
from tui.pictures.scene import Camera, Scene
from tui.wording import proof, story
from tui.wording.language import _, later
from tui.wording.line_rows import natural_width

_REMEMBERED_MOVES = 16


class OwnLineScreen(ShowsPlot[Settings]):
    """Closes with the settings of a run that starts from the line, if one is asked for."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key(
            "left",
            "turn(1)",
            later("Turn the line left, or raise the plotted feature's weight"),
            later("Turn"),
            paired=True,
        ),
        key("right", "turn(-1)", later("Turn the line right, or lower that weight"), later("Turn"), paired=True),
        key("up", "slide(1)", later("Slide the line along w"), later("Slide"), paired=True),
        key("down", "slide(-1)", later("Slide the line against w"), later("Slide"), paired=True),
        key("w", "type_line", later("Type w and b"), later("Type")),
        key("n", "type_point", later("Classify a new point"), later("Point")),
        key("enter", "start_here", later("Start a run from this line"), later("Train")),
        key("c", "centre", later("Centre the data, and the line with them"), later("Centre")),
        *VIEW_KEYS,
        *ROW_KEYS,
        *scroll_keys("shift+up", "shift+down"),
        QUIT,
        *EVERYWHERE,
        back("t"),
    ]

    def __init__(self, cloud: Cloud, line: Weights) -> None:
        super().__init__()
        self._point: Vector | None = None
        self._errors: list[int] = []
        self._rule, self.rows, self.plot, self.prose = RuleBar(), RowTable(), Plot(), Prose()
        self._panes = Panes(self.rows, self.plot, self.prose)
        self._take(cloud, line)

    def body(self) -> ComposeResult:
        yield from (self._rule, self._panes)

    def _take(self, cloud: Cloud, line: Weights) -> None:
        self._cloud, self._exercise, self.camera = cloud, cloud.exercise, Camera(cloud)
        self._table_width = natural_width(cloud.exercise, line)
        self._place(line)

    def _place(self, line: Weights) -> None:
        self.line = Weights.of([self._exercise.number(value) for value in line.numbers])
        self._errors = [*self._errors[1 - _REMEMBERED_MOVES :], len(self._cloud.scores(self.line).wrong)]

    def _move(self, line: Weights) -> None:
        self._place(line)
        self.changed()

    def fit(self) -> None:
        self._panes.share(self._table_width, self._table_width)

    def show(self) -> None:
        scene = Scene(self.line, new_point=tuple(map(float, self._point)) if self._point else None)
        self._rule.show(self._exercise)
        self.rows.show(self._exercise, self.line)
        self.plot.show(self.camera.aim(scene), scene)
        score = story.of_own_line(self._exercise, self.line, self._point, self._errors)
        margin = proof.line_margin(self._exercise, self._cloud.margin(self.line))
        self.prose.show(_("Your line"), [*self.notice, *score, *self.plot.remarks(), margin])

    def on_plot_picked(self, event: Plot.Picked) -> None:
        self.tell(story.of_row(self._exercise, self.line, event.row))

    def action_turn(self, direction: int) -> None:
        self._move(nudge.turn(self.line, self._cloud, direction, self.camera.feature))

    def action_slide(self, direction: int) -> None:
        self._move(nudge.slide(self.line, self._cloud, direction))

    def action_type_line(self) -> None:
        typed = ", ".join(exact_text(value) for value in (*self.line.w, self.line.b))
        about = _("The weights and then the bias, such as 1, 1, -1.5")
        self.app.push_screen(Prompt(_("Your line"), about, self._exercise.parse_line, typed), when_given(self._move))

    def action_type_point(self) -> None:
        exercise = self._exercise

        def place(x: tuple[Fraction, ...]) -> None:
            means = exercise.data.means if exercise.settings.centre else (Fraction(0),) * exercise.size
            self._point = tuple(exercise.number(value - mean) for value, mean in zip(x, means, strict=True))
            self.changed()

        about = _("Its features, in the data's own units, such as 21, 50")
        self.app.push_screen(
            Prompt(_("A new point"), about, lambda text: parse_vector(text, exercise.size)), when_given(place)
        )

    def action_scroll_rows(self, rows: int) -> None:
        self.rows.scroll_by(rows)

    async def action_centre(self) -> None:
        exercise = self._exercise
        centred = not exercise.settings.centre

        def take(cloud: Cloud) -> None:
            if self._point:
                sign = -1 if centred else 1
                self._point = tuple(x + sign * mean for x, mean in zip(self._point, exercise.data.means, strict=True))
            self._take(cloud, recentre(self.line, exercise, centred))
            self.fit()
            self.changed()

        await self.attempt(_("Loading"), lambda tick: Cloud(exercise.with_settings(centre=centred)), take)

    def action_start_here(self) -> None:
        *w, b = (Fraction(exact_text(value)) for value in (*self.line.w, self.line.b))
        self.dismiss(self._exercise.settings._replace(w0=tuple(w), b0=b))
