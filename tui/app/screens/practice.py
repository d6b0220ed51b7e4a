"""Practice: the student fills in the trace, and each wrong cell gets its likely cause."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal

from core.basics.problems import InputError
from core.marking.practice import Cell
from tui.app.bindings import EVERYWHERE, QUIT, ROW_KEYS, back, key, scroll_keys
from tui.app.desk import Desk
from tui.app.screens.plotted import VIEW_KEYS, ShowsPlot
from tui.app.widgets.bars import RuleBar, Status
from tui.app.widgets.fields import Field, Note
from tui.app.widgets.pane import Panes
from tui.app.widgets.plot import Plot
from tui.app.widgets.prose import Prose
from tui.app.widgets.row_table import RowTable
from tui.app.widgets.trace_table import TraceTable
from tui.pictures.plane import Plane
from tui.pictures.timeline import Timeline
from tui.pictures.views import plane_of
from tui.wording import outcome, problems, slips, trace_table
from tui.wording.language import Paragraph, _, count, later
from tui.wording.trace_rows import Unfinished

_COLUMN: dict[Cell, int] = {
    "net": trace_table.NET,
    "y_hat": trace_table.Y_HAT,
    "error": trace_table.ERROR,
    "w": trace_table.W,
    "b": trace_table.B,
}


class Answer(Field):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        """No answer has a letter that is a command. Anything else is typed, and never dropped unseen."""
        return False


class PracticeScreen(ShowsPlot[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter,tab", "submit", later("Check the cell; alone, it keeps w or b as it is"), later("Check")),
        key("ctrl+u", "erase", later("Erase the whole answer")),
        key("y,s,Y,S", "over(True)", later("Say that training is over"), later("Yes"), shown=later("y")),
        key("n,N", "over(False)", later("Say that training goes on"), later("No")),
        key("h", "hint", later("A hint: the formula, then its numbers, then the answer"), later("Hint")),
        key("a", "another", later("Another exercise"), later("Another")),
        *VIEW_KEYS,
        *scroll_keys("up", "down"),
        *ROW_KEYS,
        QUIT,
        *EVERYWHERE,
        back(),
    ]

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self.practice, self.camera = desk, desk.practice, desk.run.camera()
        self._feedback: list[Paragraph] = []
        self.table, self.rows = TraceTable(desk.run.trace, glides=True), RowTable()
        self.plot, self.prose, self.answer = Plot(), Prose(), Answer()
        self._rule, self._status, self._asked = RuleBar(), Status(), Note()
        self._panes = Panes(self.table, self.rows, self.plot, self.prose)

    def body(self) -> ComposeResult:
        yield from (self._rule, self._panes, Horizontal(self._asked, self.answer, id="answer-row"), self._status)

    def fit(self) -> None:
        self._panes.share(self.table.rows.modest_width, self.table.rows.full_width)
        self.set_focus(self.answer if self._due == "number" else None)  # a terminal that is too small takes it away

    @property
    def _due(self) -> str:
        """A "number", a "verdict" on the sweep, or "nothing"."""
        return "nothing" if self.practice.finished else "verdict" if self.practice.progress.cell == "over" else "number"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        needs = {"submit": ("number",), "erase": ("number",), "over": ("verdict",), "hint": ("number", "verdict")}
        return self._due in needs[action] if action in needs else super().check_action(action, parameters)

    def on_mount(self) -> None:
        self._enter_stage()

    def _enter_stage(self) -> None:
        if not self.has_class(f"{self._due}-due"):
            self.update_classes({f"{due}-due": due == self._due for due in ("number", "verdict", "nothing")})
            self.maximized = None
            self.fit()
            self.refresh_bindings()

    def show(self) -> None:
        practice, exercise = self.practice, self._desk.run.exercise
        step, cell, progress = practice.step, practice.progress.cell, practice.progress
        self._rule.show(exercise)
        if practice.finished:
            self.rows.show(exercise, step.new)
            self.plot.show(Plane(self.camera.aim(step.new), step.new))
            story = [*slips.score(practice), *outcome.closing_note(self._desk.run.loaded)]
        else:
            unfinished = Unfinished(_COLUMN[cell], self.answer.value.strip()) if cell != "over" else None
            self.table.show(step.number, step.number, unfinished)
            self._asked.say(f"{trace_table.headings(exercise)[unfinished.done]} =" if unfinished else "")
            plane = plane_of(self._desk.run, self.camera, step.number - (cell != "over"))
            # Until ŷ is answered, the positive side would give it away.
            plane = plane._replace(
                shows_wrong=False,
                shows_side=cell not in ("net", "y_hat"),
                shows_update=cell == "over" and plane.shows_update,
            )
            self.plot.show(plane, step.row - 1)
            story = slips.prompt(practice, self._feedback)
        self.prose.show(_("Practice"), [*self.notice, *story])
        score = _("{right} of {asked} at the first try", right=count(progress.first_try), asked=count(progress.asked))
        place = [_("epoch {epoch}", epoch=count(step.epoch)), _("step {step}", step=count(step.number))]
        self._status.show(self._timeline(), [*place, score])

    def _timeline(self) -> Timeline:
        """Until the end it reaches one sweep ahead, whether or not the run does, and marks only finished steps."""
        run, practice = self._desk.run, self.practice
        number = practice.step.number
        if practice.finished:
            return Timeline(run.updates_by, number, number, number, is_open=False)
        done = number if practice.progress.cell == "over" else number - 1
        return Timeline(run.updates_by, number, done, number + run.exercise.epoch_length, is_open=True)

    def on_input_changed(self) -> None:
        self.show_soon()

    def action_scroll_rows(self, rows: int) -> None:
        (self.rows if self.practice.finished else self.table).scroll_by(rows)

    def action_erase(self) -> None:
        self.answer.clear()

    def action_submit(self) -> None:
        typed = self.answer.value.strip()
        if not typed and self.practice.progress.cell not in ("w", "b"):
            return
        try:
            kind = self.practice.answer(typed)
        except InputError as error:
            self._feedback = [Paragraph(f"✗ {problems.cause(error)}", "bad")]
            self.maximized = None
            self.changed()
            return
        wrong = _("{answer} is not right.", answer=typed) if typed else _("It does change here.")
        is_close = kind == "unknown" and self.practice.is_close(typed)
        cause = _("It is close: give more decimals.") if is_close else slips.cause(kind or "unknown")
        self._feedback = [Paragraph(f"✗ {wrong} {cause}", "bad")] if kind else []
        self.answer.clear()
        self._save()

    def action_over(self, over: bool) -> None:
        right = self.practice.answer_over(over)
        self._feedback = [] if right else [Paragraph(f"✗ {slips.when_it_is_over()}", "bad")]
        self._save()

    def action_hint(self) -> None:
        self.practice.hint()
        self._save()

    def _save(self) -> None:
        self._enter_stage()
        if self.maximized is not self.prose and (self._feedback or self.practice.progress.hints):
            self.maximized = None
        try:
            self._desk.save()
        except InputError as error:
            self.changed(Paragraph(_("Your work could not be saved: {cause}.", cause=problems.cause(error)), "faint"))
        else:
            self.changed()

    async def action_another(self) -> None:
        await self.attempt(_("Loading"), self._desk.another, self._take)

    def _take(self, desk: Desk) -> None:
        kept = self._desk.slot.path.exists()
        self._desk, self.practice, self.camera, self._feedback = desk, desk.practice, desk.run.camera(), []
        self.table.take(desk.run.trace)
        self.answer.clear()
        self._enter_stage()
        self.fit()
        if kept:
            self.tell(_("Your earlier work is saved. Esc and then p offers it again."))
        else:
            self.changed()
