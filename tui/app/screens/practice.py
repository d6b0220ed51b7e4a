"""Practice: the student fills in the trace, and each wrong cell gets its likely cause."""

import random
from dataclasses import replace
from typing import ClassVar

from textual import events
from textual.binding import Binding

from core.basics.problems import InputError
from core.basics.progress import Tick
from core.classroom.variants import Brief, variants
from core.exercise import Exercise
from core.marking.practice import Cell, Practice, Progress
from core.stored.loading import Loaded
from core.stored.saved import Slot
from tui.app.drawing import inks
from tui.app.drawing.lines import Line, span
from tui.app.panes.layout import Layout, dotted, rule_bar, scrolling_panel
from tui.app.panes.line_table import line_panel
from tui.app.panes.plot import Plot
from tui.app.panes.table import TraceTable
from tui.app.panes.viewport import Scene
from tui.app.run import Run
from tui.app.screens.base import BACK, HELP, QUIT, key
from tui.app.screens.page import Scrolls
from tui.app.screens.plotted import VIEW_KEYS, ShowsPlot
from tui.wording import outcome, problems, rule, slips, trace_table
from tui.wording.language import Paragraph, _, count, later

_COLUMN: dict[Cell, int] = {
    "net": trace_table.NET,
    "y_hat": trace_table.Y_HAT,
    "error": trace_table.ERROR,
    "w": trace_table.W,
    "b": trace_table.B,
}
_TYPEABLE = set("0123456789+-−.,;/() eE")
_LONGEST_ANSWER = 2000


class Desk:
    """An exercise made ready for practice, which for large data is a job."""

    def __init__(self, run: Run, tick: Tick, progress: Progress | None = None) -> None:
        self.run = run
        self.slot = Slot(run.exercise, tick)
        self.practice = Practice(self.run.trace, progress)


class PracticeScreen(Scrolls, ShowsPlot):
    KEYS: ClassVar[list[Binding]] = [
        key(
            "enter,tab",
            later("Enter"),
            "submit",
            later("Check the cell; alone, it keeps w or b as it is"),
            later("Check"),
        ),
        key("backspace,delete,ctrl+h", later("Backspace"), "erase", later("Erase; Ctrl+U erases it all")),
        key("ctrl+u", "", "erase(True)", ""),
        key("y,s,Y,S", later("y, n"), "over(True)", later("Say whether training is over")),
        key("n,N", "", "over(False)", ""),
        key("h", "h", "hint", later("A hint: the formula, then its numbers, then the answer"), later("Hint")),
        key("a", "a", "another", later("Another exercise"), later("Another")),
        *VIEW_KEYS,
        key("up", "↑ ↓", "scroll_text(-1)", later("Scroll the text")),
        key("down", "", "scroll_text(1)", ""),
        key("pageup", later("PgUp PgDn"), "scroll_rows(-5)", later("Scroll the rows")),
        key("pagedown", "", "scroll_rows(5)", ""),
        QUIT,
        HELP,
        BACK,
    ]

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._take(desk)

    def _take(self, desk: Desk) -> None:
        self._desk, self.practice = desk, desk.practice
        self._table, self.plot = TraceTable(desk.run.trace, glides=True), Plot(desk.run)
        self._typed, self._first_row, self.top = "", 0, 0
        self._feedback: list[Paragraph] = []
        self.canvas.redraw()

    def paint(self, width: int, height: int) -> list[Line]:
        practice, exercise = self.practice, self._desk.run.exercise
        step, cell = practice.step, practice.progress.cell
        top = rule_bar(exercise, width)
        size, widths = (width, height - len(top) - 1), (self._table.modest_width, self._table.full_width)
        if practice.finished:
            layout = Layout.of(*size, *widths, text_lines=min(9, height - 14))
            table, self._first_row = line_panel(exercise, step.new, self._first_row, *layout.table)
            scene = Scene(step.new)
            story = [*slips.score(practice), *outcome.closing_note(self._desk.run.loaded)]
        else:
            layout = Layout.of(*size, *widths, text_lines=6)
            unfinished = (_COLUMN[cell], self._typed) if cell != "over" else None
            table = self._table.panel(step.number, step.number, *layout.table, unfinished)
            ghosts = (step.old,) if practice.weights != step.old else ()
            # Until ŷ is answered, the positive side would give it away.
            scene = Scene(
                practice.weights, ghosts, (step.row - 1,), shows_wrong=False, shows_side=cell not in ("net", "y_hat")
            )
            story = self._question()
        text, self.top = scrolling_panel(
            span(_("Practice"), inks.STRONG), [*self.notice, *story], self.top, layout.text
        )
        return [*top, *layout.assemble(table, self.plot.panel(scene, *layout.plot), text), self._status(width)]

    def _question(self) -> list[Paragraph]:
        practice = self.practice
        story = [Paragraph(slips.question(practice), "strong")]
        if practice.progress.cell != "over":
            weights = rule.weights(practice.trace.exercise, practice.step.old, 8)
            story.insert(0, Paragraph(_("This step starts from {weights}.", weights=weights)))
            story.append(Paragraph(f"› {self._typed}_", "note"))
        return [
            *story,
            *self._feedback,
            *([Paragraph(slips.hint(practice), "note")] if practice.progress.hints else []),
        ]

    def _status(self, width: int) -> Line:
        step, progress = self.practice.step, self.practice.progress
        parts = [
            _("epoch {epoch}", epoch=count(step.epoch)),
            _("step {step}", step=count(step.number)),
            _("{right} of {asked} at the first try", right=count(progress.first_try), asked=count(progress.asked)),
        ]
        return dotted(list(map(span, parts)), width)[0]

    def _type(self, text: str) -> None:
        if not self.practice.finished and self.practice.progress.cell != "over" and set(text) <= _TYPEABLE:
            self._typed = (self._typed + text)[:_LONGEST_ANSWER].lstrip()
            self.canvas.redraw()

    def on_key(self, event: events.Key) -> None:
        self._type(event.character or "")

    def on_paste(self, event: events.Paste) -> None:
        self._type(event.text.strip())

    def action_scroll_rows(self, rows: int) -> None:
        self._first_row += rows

    def action_erase(self, everything: bool = False) -> None:
        self._typed = "" if everything else self._typed[:-1]

    def action_submit(self) -> None:
        cell, typed = self.practice.progress.cell, self._typed.strip()
        if self.practice.finished or cell == "over" or not (typed or cell in ("w", "b")):
            return
        try:
            kind = self.practice.answer(typed)
        except InputError as error:
            self._feedback = [Paragraph(f"✗ {problems.cause(error)}", "bad")]
            return
        wrong = _("{answer} is not right.", answer=typed) if typed else _("It does change here.")
        self._feedback = [Paragraph(f"✗ {wrong} {slips.cause(kind)}", "bad")] if kind else []
        self._typed = ""
        self._save()

    def action_over(self, over: bool) -> None:
        if self.practice.progress.cell == "over":
            right = self.practice.answer_over(over)
            self._feedback = [] if right else [Paragraph(f"✗ {slips.when_it_is_over()}", "bad")]
            self._save()

    def action_hint(self) -> None:
        if not self.practice.finished:
            self.practice.hint()
            self._save()

    def _save(self) -> None:
        self.top = 0
        try:
            if self.practice.finished:
                self._desk.slot.clear()
            else:
                self._desk.slot.save(self.practice.progress)
        except InputError as error:
            self._feedback.append(
                Paragraph(_("Your work could not be saved: {cause}.", cause=problems.cause(error)), "faint")
            )

    def action_another(self) -> None:
        settings = self._desk.run.exercise.as_settings_spell_it().for_other_rows()._replace(epochs=None)

        def prepare(tick: Tick) -> Desk:
            found = next(variants(Brief.of(settings), random.getrandbits(32), tick))
            return Desk(Run(Loaded(Exercise(replace(found.data, name=_("New exercise")), settings))), tick)

        def take(desk: Desk) -> None:
            kept = self.practice.started and not self.practice.finished
            self._take(desk)
            if kept:
                self.tell(_("Your earlier work is saved. Esc and then p offers it again."))

        self.perceptron.attempt(_("Loading"), prepare, take, self.complain)
