"""The main screen: the trace, the plot and this step's arithmetic."""

from collections.abc import Callable
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType

from core.basics.progress import Tick
from core.stored.loading import BUNDLED
from tui.app.bindings import EVERYWHERE, QUIT, key, scroll_keys
from tui.app.screens.cursor import CURSOR_KEY, WITH_THE_CURSOR
from tui.app.screens.player import FORK_KEY, JUMP_KEYS, RUN_KEYS, step_keys
from tui.app.screens.plotted import VIEW_KEYS
from tui.app.screens.touch import UNDO_KEY
from tui.app.screens.viewing import OTHER_VIEW_KEYS, ViewingScreen
from tui.app.widgets.bars import RuleBar, Status
from tui.app.widgets.pane import LARGE, TALL, Panes
from tui.app.widgets.prose import Prose
from tui.app.widgets.trace_table import TraceTable
from tui.app.workers import off_thread
from tui.pictures.camera import Camera, Pin
from tui.pictures.neuron import Neuron
from tui.pictures.run import Run
from tui.pictures.views import needs_verdict
from tui.wording import adaline, boundary, counts, outcome, results, story
from tui.wording.language import Paragraph, _, count, later
from tui.wording.spans import Ink, Span
lazy from tui.wording.proof import short_verdict

_TERMS, _LISTED = 4, 40
_MOST_WIRES = 6
_SQUEEZE = 2
"""The columns that a table can lose by leaving out its vectors' spaces."""
_LONG_RUN_STEPS = 400
_LOAD = (later("Load OR"), later("Load AND, the exercise"), later("Load XOR"), later("Load BELT"))

DATA_KEYS = [
    *(key(str(i + 1), f"app.bundled('{name}')", _LOAD[i]) for i, name in enumerate(BUNDLED)),
    key("5", "app.own_data", later("Back to your own rows; again, to your other ones")),
    key("o", "app.open", later("Open a table or an exercise file")),
    key("i", "app.edit_rows", later("Type, paste or edit rows")),
]


class MainScreen(ViewingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *WITH_THE_CURSOR,
        *step_keys("s,right", "b,left"),
        *RUN_KEYS,
        key("0", "app.choose_data", later("Choose the data from a list"), later("Data"), shown="1-4"),
        *OTHER_VIEW_KEYS,
        key("p", "app.practice", later("Practice: fill in the trace yourself"), later("Practice")),
        key("v", "app.why", later("Why the run ends as it does, with proof"), later("Why")),
        key("t", "app.try_line", later("Try a line of your own"), later("Try")),
        key("comma", "app.settings", later("Settings: the rule, the learning rate, the language"), later("Settings")),
        key("x", "app.export", later("Export or save, or copy the command line"), later("Export")),
        *DATA_KEYS,
        *JUMP_KEYS,
        key("enter", "app.go_on", later("Go on, where the run was stopped at its limit")),
        FORK_KEY,
        key("a", "app.details", later("All of this step's arithmetic and notes")),
        key("m", "chart", later("Show the mistakes per epoch in place of the plot, and back")),
        key("c", "app.centre", later("Centre the data, on or off")),
        *VIEW_KEYS,
        CURSOR_KEY,
        UNDO_KEY,
        key("up", "browse(-1)", later("The row above in the table")),
        key("down", "browse(1)", later("The row below")),
        key("pageup", "browse(-10)", later("Ten rows up")),
        key("pagedown", "browse(10)", later("Ten rows down")),
        *scroll_keys("shift+up", "shift+down"),
        *EVERYWHERE,
        QUIT,
    ]

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.table = TraceTable(run.trace)
        self.prose = Prose((later("a: read it all"), "app.details"))
        self._rule, self._status = RuleBar(), Status()
        self._panes = Panes(self.table, self.plot, self.prose, self.view)
        self._rows = self.table.rows
        """What the panes are laid out for. A change by hand must not shift the plot under it."""
        self._sought: set[object] = set()

    def body(self) -> ComposeResult:
        yield from (self._rule, self._panes, self._status)

    @property
    def first_out_of_the_footer(self) -> tuple[str, ...]:
        spare = ("end", "app.export", "app.settings", "app.try_line", "step_back", "next_view(1)")
        return (*spare, "app.palette", "app.quit") if self.hand else spare

    def take(self, run: Run) -> None:
        super().take(run)
        self._lay_out_anew()

    def settle_on(self, run: Run, pin: Pin | None, *notice: Paragraph) -> None:
        super().settle_on(run, pin, *notice)
        needs, has = self.table.rows.modest_width, self._rows.modest_width
        # With no pin there is no hand at work, and nothing to hold still for.
        if needs > max(has, self.table.outer_size.width + _SQUEEZE) or (pin is None and needs != has):
            self._lay_out_anew()

    def _lay_out_anew(self) -> None:
        self._rows = self.table.rows
        self.fit()
        self.show_soon()

    def use(self, run: Run, camera: Camera) -> None:
        if run is not self.run:
            self.workers.cancel_node(self)
            self._sought = set()
            self.table.take(run.trace)
        super().use(run, camera)

    def fit(self) -> None:
        rows, choice, height = self._rows, self.choice, self.app.size.height
        is_large = height >= LARGE and self._panes.has_room_for_four(rows.modest_width)
        choice.default = ("history" if rows.is_long else "weights") if is_large else "plane"
        choice.neuron_has_room = height >= (TALL + _MOST_WIRES if choice.needs_a_pane else TALL)
        self._panes.share_with(self.view, choice.needs_a_pane, rows.modest_width, rows.full_width)
        self._panes.set_class(choice.name == "neuron", "with-neuron")
        if self.maximized and not self.maximized.display:
            self.maximized = None

    def on_screen_resume(self) -> None:
        """Another screen may have moved the cursor. A notice that a dialog has just left stays."""
        self.moved(*self.notice)

    def on_screen_suspend(self) -> None:
        self.notice = []

    def show(self) -> None:
        run, step = self.run, self.run.step
        self._rule.show((self.held.run if self.held else run).exercise)  # a longer rule could shift the plot
        self.table.show(run.cursor, run.seen)
        self.show_pictures()
        self.prose.also_offers = self.view_offers()
        if self.hand or (self.held and self.held.line):
            ending = [outcome.outcome(run.trace, _TERMS)] if run.cursor and run.ended else []
            self.prose.show(_("Changing the plot"), [*self.notice, *self.hand_notes(), *ending])
        else:
            has_neuron = self.choice.name == "neuron" or self.choice.neuron_has_room
            neuron = Neuron.of(run.exercise, step, _MOST_WIRES) if has_neuron else None
            self.prose.show(story.heading(step), [*self.notice, *self.lesson(), *self._story(_TERMS)], neuron)
        self._show_status()

    def _story(self, most: int | None) -> list[Paragraph]:
        run = self.run
        exercise, remarks = run.exercise, self._results(most or _LISTED)
        sequel = [*adaline.of_divergence(exercise, run.divergence), *story.of_going_on(exercise, run.further())]
        if run.cursor and run.ended:
            sequel, remarks = sequel + remarks, []
        remarks += [*self.plot.remarks(), *boundary.described(exercise, run.weights)]
        return story.of_step(run.loaded, run.trace, run.step, run.fork, remarks, most, sequel, run.verdict is not None)

    def _results(self, most: int) -> list[Paragraph]:
        """What the options add, as of this step."""
        run, exercise, told = self.run, self.run.exercise, []
        if run.trace.pocket and not run.ended:
            told.append(Paragraph(outcome.of_pocket(exercise, run.trace.pocket.at(run.cursor), most), "note"))
        if run.counts and run.cursor:
            told += counts.of_counts(exercise, run.counts.at(run.cursor), run.weights, most)
        if test := run.cloud.test:
            told += results.of_held_out(exercise, run.result, test.scores(run.result).wrong, most)
        if run.ended and exercise.settings.scale != "none":
            told += results.in_original_units(exercise, run.result, most)
        return told

    def details(self) -> list[Paragraph]:
        self.show()
        return [*self._story(None), Paragraph(""), *story.in_full(self.run.loaded, self.run.step)]

    def _show_status(self) -> None:
        run = self.run
        states: list[Span] = [(_("paused"), "faint")]
        if self.playing:
            states = [(_("running, {speed} steps/s", speed=count(self.speed)), "key")]
        elif run.ended and (end := run.trace.end):
            is_good = end.outcome == "converged" or adaline.has_settled(run.trace)
            ink: Ink = "good" if is_good else "strong" if outcome.did_as_told(run.trace) else "bad"
            states = [(_("diverges"), "bad") if run.divergence else (outcome.state(run.trace), ink)]
        if self._verdict_is_due and run.is_judged:
            states.append((short_verdict(run.findings, run.exercise), "strong"))
        counters = story.counters(run.step, len(run.cloud.scores(run.weights).wrong), run.exercise)
        self._status.show(run.timeline, counters, *states)

    @property
    def _verdict_is_due(self) -> bool:
        return self.run.cursor >= _LONG_RUN_STEPS or self.run.ended

    def moved(self, *notice: Paragraph) -> None:
        super().moved(*notice)
        self._seek_what_is_due()

    def on_plot_reframed(self) -> None:
        self._seek_what_is_due()

    def _seek_what_is_due(self) -> None:
        """Each is sought once it is of interest, and after the picture has gone out."""
        run = self.run
        wanted = {
            run.look_ahead: run.trace.end is None,
            run.prove: self._verdict_is_due or needs_verdict(self.choice.name, run),
            run.find_fork: run.ended,
            run.find_divergence: run.ended and run.exercise.is_adaline,
        }
        for seek, due in wanted.items():
            if due and seek not in self._sought:
                self._sought.add(seek)
                self.call_after_refresh(self._seek, seek)

    @work
    async def _seek(self, seek: Callable[[Tick], object]) -> None:
        await off_thread(self, seek)
        self.show_soon()

    def on_trace_table_chosen(self, event: TraceTable.Chosen) -> None:
        self.go(event.step)

    def on_status_scrubbed(self, event: Status.Scrubbed) -> None:
        self.go(event.step)

    def action_browse(self, rows: int) -> None:
        self.go(min(self.run.cursor + rows, max(self.run.seen, self.run.cursor + 1)))

    async def action_fork(self) -> None:
        self.pause()
        await self.attempt(
            _("Training"),
            self.run.find_fork,
            lambda fork: self.go(fork.exact.number) if fork else self.tell(outcome.no_fork_note(self.run.trace)),
        )
