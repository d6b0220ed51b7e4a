"""The main screen: the trace, the plot and this step's arithmetic."""

from typing import ClassVar

from textual import events
from textual.binding import Binding

from core.stored.loading import BUNDLED
from tui.app.drawing import inks
from tui.app.drawing.lines import Line, block, span
from tui.app.findings import Findings
from tui.app.panes import plotting
from tui.app.panes.layout import Layout, dotted, rule_bar, text_panel
from tui.app.panes.mistakes import mistakes_panel
from tui.app.panes.plot import Plot
from tui.app.panes.table import TraceTable
from tui.app.panes.viewport import Scene
from tui.app.run import Run
from tui.app.screens.base import HELP, QUIT, key
from tui.app.screens.player import FORK_KEY, JUMP_KEYS, STEP_KEYS, PlayerScreen
from tui.app.screens.plotted import VIEW_KEYS, ShowsPlot
from tui.wording import outcome, rule, working
from tui.wording.language import Paragraph, _, count, later
from tui.wording.problems import remark

_TERMS = 4
_PAGE_ROWS = 10
_ONE_LINE_STATUS = 110


class MainScreen(PlayerScreen, ShowsPlot):
    KEYS: ClassVar[list[Binding]] = [
        *STEP_KEYS,
        key("1", "1-4", "app.bundled('or')", later("Load OR, AND, XOR or BELT"), later("Data")),
        *(key(str(digit), "", f"app.bundled('{name}')", "") for digit, name in enumerate(BUNDLED[1:], 2)),
        key("5", "5", "app.own_data", later("Back to your own rows")),
        key("p", "p", "app.practice", later("Practice: fill in the trace yourself"), later("Practice")),
        key("v", "v", "app.why", later("Why the run ends as it does, with proof"), later("Why")),
        key("t", "t", "app.try_line", later("Try a line of your own"), later("Try")),
        *JUMP_KEYS,
        key("up", "↑ ↓", "browse(-1)", later("Move through the table")),
        key("down", "", "browse(1)", ""),
        key("pageup", later("PgUp PgDn"), f"browse(-{_PAGE_ROWS})", later("Move through it by ten rows")),
        key("pagedown", "", f"browse({_PAGE_ROWS})", ""),
        FORK_KEY,
        key("a", "a", "details", later("All of this step's arithmetic and notes")),
        key("m", "m", "chart", later("Show the mistakes per epoch in place of the plot, and back")),
        key("c", "c", "app.centre", later("Centre the data, on or off")),
        *VIEW_KEYS,
        key("comma", ",", "app.settings", later("Settings and language"), later("Settings")),
        key("o", "o", "app.open", later("Open a table or an exercise file"), later("Open")),
        key("i", "i", "app.edit_rows", later("Type, paste or edit rows")),
        key("x", "x", "app.export", later("Export, or copy the command line"), later("Export")),
        HELP,
        QUIT,
    ]

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._shows_chart = False
        self._table_top = 0
        self._layout: Layout | None = None
        self._take(run)

    def _take(self, run: Run) -> None:
        self.run, self.table, self.plot = run, TraceTable(run.trace), Plot(run)
        self.findings = Findings(run, lambda: self.call_later(self.canvas.redraw))
        self._rule_bar: tuple[int, list[Line]] = (0, [])

    def show(self, run: Run) -> None:
        self.pause()
        self.findings.cancel()
        self.notice = []
        self._take(run)
        self.moved()

    def moved(self) -> None:
        super().moved()
        self.call_later(self.findings.look_if_due)

    def on_screen_resume(self) -> None:
        self.moved()

    def on_unmount(self) -> None:
        self.findings.cancel()

    def paint(self, width: int, height: int) -> list[Line]:
        if not plotting.is_loaded():
            self.call_after_refresh(self.load_plots)
        run = self.run
        if self._rule_bar[0] != width:
            self._rule_bar = width, rule_bar(run.exercise, width)
        top = self._rule_bar[1]
        status_height = 1 + (width < _ONE_LINE_STATUS and (self.table.is_long or width < 80))
        layout = Layout.of(width, height - len(top) - status_height, self.table.modest_width, self.table.full_width)
        self._layout, self._table_top = layout, len(top)
        table = self.table.panel(run.cursor, run.seen, *layout.table)
        plot = (
            mistakes_panel(run, run.seen, *layout.plot)
            if self._shows_chart
            else self.plot.panel(self._scene(), *layout.plot)
        )
        text = text_panel(self._heading(), [*self.notice, *self._story(_TERMS)], layout.text, _("a: read it all"))
        return [*top, *layout.assemble(table, plot, text), *block(self._status(width), width, status_height)]

    def load_plots(self) -> None:
        plotting.load()
        self.canvas.redraw()

    def _scene(self) -> Scene:
        step = self.run.step
        if step is None:
            return Scene(self.run.weights)
        return Scene(step.new, (step.old,) if step.error else (), (step.row - 1,))

    def _heading(self) -> str:
        step = self.run.step
        return _("Step {step}: row {row}", step=count(step.number), row=count(step.row)) if step else _("Start")

    def _story(self, most: int | None) -> list[Paragraph]:
        run, step, fork = self.run, self.run.step, self.findings.fork
        remarks = [] if self._shows_chart else self.plot.remarks(run.weights)
        if step is None:
            return [*outcome.opening_note(run.loaded), *_reading_notes(run), *remarks]
        arithmetic = working.arithmetic(run.exercise, step, most)
        at_fork = [outcome.fork_note(run.loaded, fork)] if fork and fork.exact.number == step.number else []
        end = run.trace.end if run.ended else None
        if end is None or step.number > end.steps:
            again = [Paragraph(_("This is the cycle again."), "faint")] if end else []
            return [*arithmetic, *at_fork, *remarks, *again]
        ending = [outcome.outcome(run.trace, most), *outcome.closing_note(run.loaded)]
        if fork:
            ending.append(Paragraph(outcome.fork_note(run.loaded, fork).text + " " + _("Press d to go there.")))
        follow = (
            _("Press s to watch it repeat, or v to see why.")
            if run.trace.cycle
            else _("Press v to see why, or t to check every row.")
        )
        return [*ending, *arithmetic, *remarks, Paragraph(follow, "faint")]

    def _status(self, width: int) -> list[Line]:
        run, step = self.run, self.run.step
        rows = len(run.exercise.data)
        if self.playing:
            state = span(_("running, {speed} steps/s", speed=count(self.speed)), inks.ACCENT)
        elif run.ended and (end := run.trace.end):
            state = span(outcome.short_outcome(end), inks.GOOD if end.outcome == "converged" else inks.BAD)
        else:
            state = span(_("paused"), inks.FAINT)
        counters = [
            _("epoch {epoch}", epoch=count(step.epoch if step else 0)),
            _("step {step}", step=count(run.cursor)),
            outcome.updates(run.updates),
            outcome.rows_right(rows - len(run.scores(run.weights).wrong), rows),
        ]
        verdict = [span(words, inks.STRONG)] if (words := self.findings.verdict_in_words()) else []
        return dotted([*map(span, counters), state, *verdict], width)

    def action_browse(self, rows: int) -> None:
        self.go(min(self.run.cursor + rows, max(self.run.seen, self.run.cursor + 1)))

    def on_mouse_scroll_up(self) -> None:
        self.action_browse(-1)

    def on_mouse_scroll_down(self) -> None:
        self.go(min(self.run.cursor + 1, self.run.seen))

    def on_click(self, event: events.Click) -> None:
        x, y = event.screen_x, event.screen_y - self._table_top
        if self._layout and x < self._layout.table[0] and 2 <= y < self._layout.table[1] - 1:
            self.go(min(self.table.row_at(y), self.run.seen))

    def action_chart(self) -> None:
        self._shows_chart = not self._shows_chart

    def action_fork(self) -> None:
        from core.proof.fork import Fork

        def found(fork: Fork | None) -> None:
            self.findings.know_fork(fork)
            if fork:
                self.go(fork.exact.number)
            else:
                self.tell(outcome.no_fork_note(self.run.trace))

        self.pause()
        self.perceptron.attempt(_("Training"), self.findings.get_fork, found, self.complain)

    async def action_details(self) -> None:
        from tui.app.screens.page import Page

        exercise = self.run.exercise
        names = ", ".join(f"x{i + 1} = {rule.feature(exercise, i)}" for i in range(exercise.size))
        rule_in_full = (
            rule.net_formula(exercise),
            rule.prediction_formula(exercise),
            rule.error_formula(exercise),
            rule.W_FORMULA,
            rule.bias_formula(exercise),
        )
        paragraphs = [
            *self._story(None),
            Paragraph(""),
            Paragraph(rule.weights(exercise, self.run.weights)),
            Paragraph("; ".join(rule_in_full), "faint"),
            Paragraph(names, "faint"),
            *(_reading_notes(self.run) if self.run.cursor else []),
        ]
        await self.app.push_screen(Page(self._heading(), paragraphs))


def _reading_notes(run: Run) -> list[Paragraph]:
    return [Paragraph(remark(notice), "note") for notice in run.loaded.notices]
