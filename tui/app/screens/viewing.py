"""The pictures of the run: the plane, and the view chosen to go with it."""

from copy import copy
from functools import partial

from tui.app.bindings import key
from tui.app.screens.cursor import CursorScreen
from tui.app.widgets.pane import Offer
from tui.app.widgets.plot import Plot
from tui.figures import saving
from tui.figures.saving import Figures
from tui.pictures.choice import ViewChoice
from tui.pictures.plane import Plane
from tui.pictures.run import Run
from tui.pictures.staircase import Staircase
from tui.pictures.views import needs_verdict, plane_of, truly, view_of
from tui.wording.language import Paragraph, _, later
from tui.wording.spans import shown
from tui.wording.views import VIEWS, lesson_of

_VIEWS_BY_KEY = {"6": ("neuron",), "7": ("weights", "history"), "8": ("progress",), "9": ("staircase", "turning")}
_ROOM_FOR_VIEWS = 52
OTHER_VIEW_KEYS = [
    key("w,tab", "next_view(1)", later("The next view"), later("Views")),
    key("W,shift+tab", "next_view(-1)", later("The view before")),
    key("6", "view('6')", later("View: the neuron, with this step's numbers")),
    key("7", "view('7')", later("View: the path of the weights; again, each against time")),
    key("8", "view('8')", later("View: progress between Novikoff's bounds")),
    key("9", "view('9')", later("View: the staircase as the line slides; again, as it turns")),
]


class ViewingScreen(CursorScreen):
    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.view, self.choice = Plot("view"), ViewChoice()
        self._shows_mistakes = False
        self._chosen_at: tuple[Run, int] | None = None
        """Where the view was chosen, until the cursor moves on."""

    def moved(self, *notice: Paragraph) -> None:
        if self._chosen_at != (self.run, self.run.cursor):
            self._chosen_at = None
        super().moved(*notice)

    def show_pictures(self) -> None:
        run, name, line = self.run, self.choice.name, self.held and self.held.line
        if self._shows_mistakes:
            self.plot.show(view_of("mistakes", run, self.camera, run.cursor, run.seen))
        elif line:
            self.plot.show(Plane(self.camera.aim(None), line, run.weights), None, self.hand_marks())
        else:
            row = run.step.row - 1 if run.step else None
            self.plot.show(plane_of(run, self.camera, run.cursor), row, self.hand_marks())
        if self.choice.needs_a_pane:
            view = view_of(name, run, self.camera, run.cursor, run.seen)
            self.view.show(view._replace(line=line) if line and isinstance(view, Staircase) else view)

    def lesson(self) -> list[Paragraph]:
        """What the view that was just chosen is for, once it is known which it truly is."""
        name = self.choice.name
        is_due = self._chosen_at and not needs_verdict(name, self.run)
        lesson = lesson_of(truly(name, self.run), self.run.exercise) if is_due else ""
        return [Paragraph(lesson, "note")] if lesson else []

    def view_offers(self) -> list[Offer]:
        if self.prose.size.width < _ROOM_FOR_VIEWS:
            return [((shown("w: " + _("other views")), "faint"), "screen.next_view(1)")]
        offers: list[Offer] = []
        for digit, (name, *again) in _VIEWS_BY_KEY.items():
            is_bowl = name == "staircase" and self.run.exercise.is_adaline
            words = shown(f"{digit} " + (_("bowl") if is_bowl else _(VIEWS[name].name)))
            offers.append(
                ((words, "key" if self.choice.name in (name, *again) else "faint"), f"screen.view('{digit}')")
            )
        return offers

    def figures(self) -> Figures:
        """The view on screen first."""
        run, camera = self.run, copy(self.camera)
        first = "mistakes" if self._shows_mistakes else self.choice.chosen or "plane"
        names = dict.fromkeys((first, *(name for name in VIEWS if name != "proof")))
        return {name: partial(saving.of_run, run, camera, name) for name in names}

    def action_chart(self) -> None:
        self._shows_mistakes, self.hand = not self._shows_mistakes, None
        self.refresh_bindings()
        self.changed()

    def action_cursor(self) -> None:
        self._shows_mistakes = False
        super().action_cursor()

    def action_view(self, digit: str) -> None:
        name, *again = _VIEWS_BY_KEY[digit]
        self.choice.pick(name, again[0] if again else None, self.run)
        self._show_the_choice()

    def action_next_view(self, change: int) -> None:
        self.choice.turn(change, self.run)
        self._show_the_choice()

    def _show_the_choice(self) -> None:
        choice, was_maximised = self.choice, self.maximized is not None
        self.fit()
        if was_maximised:
            self.maximized = self.view if choice.needs_a_pane else self.prose if choice.name == "neuron" else self.plot
        self._chosen_at = self.run, self.run.cursor
        self.moved()
