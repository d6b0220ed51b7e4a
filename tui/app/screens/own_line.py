"""Try a line of your own on every row."""

from fractions import Fraction
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from core.basics.numbers import Vector, exact_text, parse_vector
from core.exercise import Weights
from core.proof.analysis import carried_over
from core.settings import Settings
from tui.app.attempt import when_given
from tui.app.bindings import EVERYWHERE, QUIT, ROW_KEYS, back, key, scroll_keys
from tui.app.dialogs.prompts import Prompt
from tui.app.screens.plotted import FIGURE_KEY, VIEW_KEYS, ShowsPlot
from tui.app.widgets.bars import RuleBar
from tui.app.widgets.pane import Panes
from tui.app.widgets.plot import Plot
from tui.app.widgets.prose import Prose
from tui.app.widgets.row_table import RowTable
from tui.pictures import nudge, touch
from tui.pictures.camera import Camera
from tui.pictures.cloud import Cloud
from tui.pictures.plane import Plane
from tui.pictures.staircase import Staircase
from tui.pictures.touch import Grip
from tui.wording import boundary, proof, results, story
from tui.wording.language import Paragraph, _, later
from tui.wording.line_rows import natural_width

_REMEMBERED_MOVES = 16
_LISTED = 4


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
        key("tab,9", "staircase", later("The staircase of wrong rows, on or off"), later("Stairs")),
        key("u,ctrl+z", "undo", later("Undo the last move")),
        key("enter", "start_here", later("Start a run from this line"), later("Train")),
        key("c", "centre", later("Centre the data, and the line with them"), later("Centre")),
        *VIEW_KEYS,
        FIGURE_KEY,
        *ROW_KEYS,
        *scroll_keys("shift+up", "shift+down"),
        QUIT,
        *EVERYWHERE,
        back("t"),
    ]

    def __init__(self, cloud: Cloud, line: Weights) -> None:
        super().__init__()
        self._new_row: tuple[Fraction, ...] | None = None
        """In the data's own units."""
        self._errors: list[int] = []
        self._rule, self.rows, self.plot, self.prose = RuleBar(), RowTable(), Plot(), Prose()
        self.view = Plot("view")
        self._panes = Panes(self.rows, self.plot, self.prose, self.view)
        self._shows_stairs: bool | None = None
        self._turned = False
        self._grip: Grip | None = None
        self._take(cloud, line)

    @property
    def _point(self) -> Vector | None:
        exercise = self._exercise
        return tuple(map(exercise.number, exercise.space.point(self._new_row))) if self._new_row else None

    def body(self) -> ComposeResult:
        yield from (self._rule, self._panes)

    def _take(self, cloud: Cloud, line: Weights) -> None:
        self._cloud, self._exercise, self.camera = cloud, cloud.exercise, Camera(cloud, [line])
        self._earlier: list[Weights] = []
        self._table_width = natural_width(cloud.exercise, line)
        self._place(line)

    def _place(self, line: Weights) -> None:
        self.line = Weights.of([self._exercise.number(value) for value in line.numbers])
        self._errors = [*self._errors[1 - _REMEMBERED_MOVES :], len(self._cloud.scores(self.line).wrong)]

    def _move(self, line: Weights) -> None:
        self._earlier.append(self.line)
        self._place(line)
        self.changed()

    def fit(self) -> None:
        shows = self._panes.has_room_for_four(self._table_width) if self._shows_stairs is None else self._shows_stairs
        self._panes.share_with(self.view, shows, self._table_width, self._table_width)

    def show(self) -> None:
        exercise, line, camera = self._exercise, self.line, self.camera
        spots = (
            [(float(self._point[camera.across]), float(self._point[camera.up]))]
            if self._point and camera.up is not None
            else []
        )
        self._rule.show(exercise)
        self.rows.show(exercise, line)
        self.plot.show(Plane(camera.aim(line, *spots), line, new_point=spots[0] if spots else None))
        if self.view.display:
            self.view.show(Staircase(self._cloud, line, camera.across if self._turned else None))
        score = story.of_own_line(exercise, line, self._point, self._errors)
        margin = proof.line_margin(exercise, self._cloud.margin(line))
        remarks = [*self._held_out(), *self.plot.remarks(), margin, *boundary.described(exercise, line)]
        self.prose.show(_("Your line"), [*self.notice, *score, *remarks])

    def _held_out(self) -> list[Paragraph]:
        test = self._cloud.test
        return results.of_held_out(self._exercise, self.line, test.scores(self.line).wrong, _LISTED) if test else []

    def on_plot_tapped(self, event: Plot.Tapped) -> None:
        if not ((picture := event.plot.picture) and picture.crowd):
            return
        if (row := picture.crowd.row_near(event.cell)) is not None:
            self.tell(story.of_row(self._exercise, self.line, row))
        elif self._cloud.can_be_touched:
            self.camera.pin = self.camera.pin_at(picture.frame)
            self._classify(touch.features_at(self._exercise, picture.frame, event.cell))

    def on_plot_dragged(self, event: Plot.Dragged) -> None:
        if not (self._cloud.flat and (picture := event.plot.picture) and picture.crowd):
            return
        if self._grip is None:
            self._grip = Grip.at(picture._replace(crowd=None), self.line, event.start)
            self._turned = self._grip.pivot is not None
            self._earlier.append(self.line)
            self.camera.pin = self.camera.pin_at(picture.frame)
        self._place(self._grip.line_at(event.cell, self._cloud) or self.line)
        self._grip = None if event.done else self._grip
        self.changed()

    def action_turn(self, direction: int) -> None:
        self._turned = True
        self._move(nudge.turn(self.line, self._cloud, direction, self.camera.across))

    def action_slide(self, direction: int) -> None:
        self._turned = False
        self._move(nudge.slide(self.line, self._cloud, direction))

    def action_undo(self) -> None:
        if self._earlier:
            self._place(self._earlier.pop())
            self.changed()
        else:
            self.tell(_("There is nothing to undo."))

    def action_staircase(self) -> None:
        self._shows_stairs, self.maximized = not self.view.display, None
        self.fit()
        self.changed()

    def action_type_line(self) -> None:
        typed = ", ".join(exact_text(value) for value in (*self.line.w, self.line.b))
        about = _("The weights and then the bias, such as 1, 1, -1.5")
        self.app.push_screen(Prompt(_("Your line"), about, self._exercise.parse_line, typed), when_given(self._move))

    def _classify(self, x: tuple[Fraction, ...]) -> None:
        self._new_row = x
        self.changed()

    def action_type_point(self) -> None:
        about = _("Its features, in the data's own units, such as 21, 50")
        prompt = Prompt(_("A new point"), about, lambda text: parse_vector(text, len(self._exercise.data.features)))
        self.app.push_screen(prompt, when_given(self._classify))

    def action_scroll_rows(self, rows: int) -> None:
        self.rows.scroll_by(rows)

    async def action_centre(self) -> None:
        exercise = self._exercise
        centred = not exercise.settings.centre

        def take(cloud: Cloud) -> None:
            self._take(cloud, carried_over(self.line, exercise, cloud.exercise))
            self.fit()
            self.changed()

        await self.attempt(_("Loading"), lambda tick: Cloud(exercise.with_settings(centre=centred)), take)

    def action_start_here(self) -> None:
        self.dismiss(self._exercise.starting_from(self.line))
