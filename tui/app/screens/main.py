"""The main screen: the trace, the plot and this step's arithmetic."""

from collections.abc import Callable
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType

from core.basics.progress import Tick
from core.stored.loading import BUNDLED
from tui.app.bindings import EVERYWHERE, QUIT, key, scroll_keys
from tui.app.screens.player import FORK_KEY, JUMP_KEYS, RUN_KEYS, PlayerScreen, step_keys
from tui.app.screens.plotted import VIEW_KEYS, ShowsPlot
from tui.app.widgets.bars import RuleBar, Status
from tui.app.widgets.mistakes import MistakesChart
from tui.app.widgets.pane import Panes
from tui.app.widgets.plot import Plot
from tui.app.widgets.prose import Prose
from tui.app.widgets.trace_table import TraceTable
from tui.app.workers import off_thread
from tui.pictures.mistakes import Mistakes
from tui.pictures.run import Run
from tui.pictures.scene import Camera, Scene
from tui.wording import outcome, story
from tui.wording.language import Paragraph, _, count, later
from tui.wording.spans import Span

_TERMS = 4
_ONE_LINE_STATUS = 110
_LONG_RUN_STEPS = 400
_LOAD = (later("Load OR"), later("Load AND, the exercise"), later("Load XOR"), later("Load BELT"))

DATA_KEYS = [
    *(key(str(i + 1), f"app.bundled('{name}')", _LOAD[i]) for i, name in enumerate(BUNDLED)),
    key("5", "app.own_data", later("Back to your own rows")),
    key("o", "app.open", later("Open a table or an exercise file")),
    key("i", "app.edit_rows", later("Type, paste or edit rows")),
]


class MainScreen(PlayerScreen, ShowsPlot[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *step_keys("s,right", "b,left"),
        *RUN_KEYS,
        key("0", "app.choose_data", later("Choose the data from a list"), later("Data"), shown="1-4"),
        key("p", "app.practice", later("Practice: fill in the trace yourself"), later("Practice")),
        key("v", "app.why", later("Why the run ends as it does, with proof"), later("Why")),
        key("t", "app.try_line", later("Try a line of your own"), later("Try")),
        key("comma", "app.settings", later("Settings: the rule, the learning rate, the language"), later("Settings")),
        key("x", "app.export", later("Export or save, or copy the command line"), later("Export")),
        *DATA_KEYS,
        *JUMP_KEYS,
        FORK_KEY,
        key("a", "app.details", later("All of this step's arithmetic and notes")),
        key("m", "chart", later("Show the mistakes per epoch in place of the plot, and back")),
        key("c", "app.centre", later("Centre the data, on or off")),
        *VIEW_KEYS,
        key("up", "browse(-1)", later("The row above in the table")),
        key("down", "browse(1)", later("The row below")),
        key("pageup", "browse(-10)", later("Ten rows up")),
        key("pagedown", "browse(10)", later("Ten rows down")),
        *scroll_keys("shift+up", "shift+down"),
        *EVERYWHERE,
        QUIT,
    ]
    FIRST_OUT_OF_THE_FOOTER = ("end", "app.export", "app.settings", "app.try_line", "step_back")

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.camera = Camera(run.cloud)
        self.table, self.plot, self.chart = TraceTable(run.trace), Plot(), MistakesChart()
        self.prose = Prose((later("a: read it all"), "app.details"))
        self._rule, self._status = RuleBar(), Status()
        self._panes = Panes(self.table, self.plot, self.chart, self.prose)
        self._sought: set[object] = set()

    def body(self) -> ComposeResult:
        yield from (self._rule, self._panes, self._status)

    def take(self, run: Run) -> None:
        self.pause()
        self.workers.cancel_node(self)
        self.run, self.camera, self._sought = run, Camera(run.cloud), set()
        self.table.take(run.trace)
        self.fit()
        self.refresh_bindings()
        self.moved()

    def fit(self) -> None:
        rows, width = self.table.rows, self.app.size.width
        self._panes.share(rows.modest_width, rows.full_width)
        self._status.set_class(width < _ONE_LINE_STATUS and (rows.is_long or width < 80), "two-lines")

    def on_screen_resume(self) -> None:
        """Another screen may have moved the cursor. A notice that a dialog has just left stays."""
        self.moved(*self.notice)

    def on_screen_suspend(self) -> None:
        self.notice = []

    def show(self) -> None:
        run, step = self.run, self.run.step
        self._rule.show(run.exercise)
        self.table.show(run.cursor, run.seen)
        if self._shows_chart:
            self.chart.show(Mistakes(run.trace, run.trace.step(run.seen)) if run.seen else None, step)
        else:
            scene = Scene(step.new, (step.old,) if step.error else (), (step.row - 1,)) if step else Scene(run.weights)
            self.plot.show(self.camera.aim(scene), scene)
        self.prose.show(story.heading(step), [*self.notice, *self._story(_TERMS)])
        self._show_status()

    @property
    def _shows_chart(self) -> bool:
        return self._panes.has_class("chart")

    def _story(self, most: int | None) -> list[Paragraph]:
        run, remarks = self.run, [] if self._shows_chart else self.plot.remarks()
        return story.of_step(run.loaded, run.trace, run.step, run.fork, remarks, most)

    def details(self) -> list[Paragraph]:
        self.show()
        return [*self._story(None), Paragraph(""), *story.in_full(self.run.loaded, self.run.step)]

    def _show_status(self) -> None:
        run = self.run
        states: list[Span] = [(_("paused"), "faint")]
        if self.playing:
            states = [(_("running, {speed} steps/s", speed=count(self.speed)), "key")]
        elif run.ended and (end := run.trace.end):
            states = [(outcome.short_outcome(end), "good" if end.outcome == "converged" else "bad")]
        if self._verdict_is_due and run.is_judged:
            from tui.wording.proof import short_verdict

            states.append((short_verdict(run.verdict, run.exercise), "strong"))
        self._status.show(story.counters(run.step, len(run.cloud.scores(run.weights).wrong), run.exercise), *states)

    @property
    def _verdict_is_due(self) -> bool:
        return self.run.cursor >= _LONG_RUN_STEPS or self.run.ended

    def moved(self, *notice: Paragraph) -> None:
        """The verdict and the fork are each sought once they are of interest, and after the picture has gone out."""
        super().moved(*notice)
        for due, seek in ((self._verdict_is_due, self.run.prove), (self.run.ended, self.run.find_fork)):
            if due and seek not in self._sought:
                self._sought.add(seek)
                self.call_after_refresh(self._seek, seek)

    @work
    async def _seek(self, seek: Callable[[Tick], object]) -> None:
        await off_thread(self, seek)
        self.show_soon()

    def on_trace_table_chosen(self, event: TraceTable.Chosen) -> None:
        self.go(event.step)

    def on_plot_picked(self, event: Plot.Picked) -> None:
        self.tell(story.of_row(self.run.exercise, self.run.weights, event.row))

    def action_browse(self, rows: int) -> None:
        self.go(min(self.run.cursor + rows, max(self.run.seen, self.run.cursor + 1)))

    def action_chart(self) -> None:
        self._panes.toggle_class("chart")
        if self.maximized in (self.plot, self.chart):
            self.maximized = self.chart if self._shows_chart else self.plot
        self.changed()

    async def action_fork(self) -> None:
        self.pause()
        await self.attempt(
            _("Training"),
            self.run.find_fork,
            lambda fork: self.go(fork.exact.number) if fork else self.tell(outcome.no_fork_note(self.run.trace)),
        )
