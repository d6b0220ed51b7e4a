"""The app, which only wires the screens and dialogs together. Each is imported when first opened."""

import asyncio
import re
import signal
import sys
from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.screen import Screen

from core.basics.problems import InputError
from core.basics.progress import Tick
from core.exercise import Weights
from core.settings import Settings
from core.stored.loading import Loaded, load
from tui.app.jobs import INSTANT_SECONDS, Job
from tui.app.run import Run
from tui.app.screens.main import MainScreen
from tui.wording.language import _

T = TypeVar("T")


class PerceptronApp(App[None], inherit_bindings=False):
    TITLE = "perceptron"
    # Cursors that show on any background, and with no colour at all.
    CSS = """
    .input--cursor, .input--selection, .text-area--cursor, .text-area--selection {
        color: ansi_default; background: ansi_default; text-style: reverse;
    }
    .option-list--option-highlighted { color: #0087d7; background: ansi_default; text-style: bold underline; }
    """
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, loaded: Loaded, *, line: Weights | None = None, practice: bool = False) -> None:
        # The terminal's own colours, so that a light background and NO_COLOR both work.
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"
        self.animation_level = "none"
        self._first_run, self._first_line, self._starts_in_practice = Run(loaded), line, practice
        self._job: Job[Any] | None = None
        self._own_data: Loaded | None = None

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from tui.app.driver import SshDriver

        return SshDriver

    def get_default_screen(self) -> Screen[Any]:
        self.main = MainScreen(self._first_run)
        del self._first_run
        return self.main

    async def on_mount(self) -> None:
        if not self.is_headless:
            self._tune_process()
        if self._first_line or self._starts_in_practice:
            self.main.load_plots()
        if self._first_line:
            await self.action_try_line(self._first_line)
        elif self._starts_in_practice:
            self.action_practice()
        else:
            self.set_timer(0.3, self._mention_saved_practice)

    def _mention_saved_practice(self) -> None:
        from core.stored.saved import unfinished

        if unfinished() and self.screen is self.main and not self.main.run.cursor:
            self.main.tell(_("You have unfinished practice: p takes you back to it."))

    def _tune_process(self) -> None:
        # A job's thread hands the interpreter back to the screen five times sooner.
        sys.setswitchinterval(0.001)
        if sys.platform != "win32":
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit, None, 128 + signal.SIGTERM)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            Job.give_way()
        await super().on_event(event)

    def on_unmount(self) -> None:
        if self._job:
            # An export needs a moment to take its half-written file away.
            self._job.cancelled = True
            self._job.wait(0.5)

    def attempt(
        self,
        label: str,
        work: Callable[[Tick], T],
        done: Callable[[T], object],
        failed: Callable[[InputError], object] | None = None,
    ) -> None:
        """Do `work` off the UI thread, with progress and a way to cancel if it turns out to be long."""
        job = self._job = Job(work)

        def finish() -> None:
            self._job = None
            try:
                result = job.result()
            except InputError as error:
                (failed or self.main.complain)(error)
            else:
                done(result)

        if job.wait(INSTANT_SECONDS):
            finish()
        else:
            Job.give_way()
            from tui.app.dialogs.busy import Busy

            self.push_screen(Busy(label, job, finish))

    def switch_to(self, get: Callable[[Tick], Loaded], cursor: int = 0) -> None:
        """Replace the run on screen. If that fails, the run stays as it was."""

        def prepare(tick: Tick) -> Run:
            run = Run(get(tick))
            run.go(run.find_step(cursor, tick))
            return run

        def show(run: Run) -> None:
            if not self.main.run.loaded.bundled:
                self._own_data = self.main.run.loaded
            self.main.show(run)

        self.attempt(_("Loading"), prepare, show)

    def change_settings(self, settings: Settings) -> None:
        run = self.main.run
        same_run = settings._replace(threshold=False) == run.exercise.settings._replace(threshold=False)
        self.switch_to(lambda tick: run.loaded.with_settings(settings), run.cursor if same_run else 0)

    def change_data(self, loaded: Loaded) -> None:
        current = self.main.run.loaded
        self.switch_to(lambda tick: loaded.following(current))

    def action_bundled(self, name: str) -> None:
        self.change_data(load(name))

    def action_own_data(self) -> None:
        if not self.main.run.loaded.bundled:
            self.main.tell(_("These are your own rows."))
        elif own := self._own_data:
            self.switch_to(lambda tick: own)
        else:
            self.main.tell(_("You have no rows of your own yet: open a file with o, or type some with i."))

    def action_centre(self) -> None:
        settings = self.main.run.exercise.settings
        self.change_settings(settings._replace(centre=not settings.centre))

    async def action_settings(self) -> None:
        from tui.app.dialogs.settings import SettingsForm

        await self.push_screen(SettingsForm(self.main.run.exercise, self.change_settings))

    async def action_open(self) -> None:
        from tui.app.dialogs.opening import pick_file

        await pick_file(self)

    async def action_edit_rows(self) -> None:
        from tui.app.dialogs.rows import RowsEditor

        await self.push_screen(RowsEditor(self.main.run.loaded, lambda loaded: self.switch_to(lambda tick: loaded)))

    def picture(self) -> str:
        """The screen as an SVG that fetches no font, and keeps its columns in viewers other than browsers."""
        svg = re.sub(r"@font-face \{.*?\}\s*", "", self.export_screenshot(simplify=True), flags=re.DOTALL)
        return svg.replace("<text ", '<text xml:space="preserve" ')

    async def action_export(self) -> None:
        from tui.app.dialogs.export import ExportForm

        await self.push_screen(ExportForm(self.main.run, self.picture()))

    def action_why(self) -> None:
        from tui.app.screens.why import WhyScreen

        run = self.main.run
        self.attempt(
            _("Proving"),
            self.main.findings.get_verdict,
            lambda verdict: self.push_screen(WhyScreen(run, verdict)),
        )

    async def action_try_line(self, line: Weights | None = None) -> None:
        from tui.app.screens.own_line import OwnLineScreen

        run = self.main.run
        start = line or run.weights

        def prepare(tick: Tick) -> None:
            """What the first turn of the line would otherwise wait for."""
            run.margin(start)
            for feature in range(run.exercise.size):
                tick(feature / run.exercise.size)
                run.cloud.range(feature)

        self.attempt(_("Loading"), prepare, lambda _: self.push_screen(OwnLineScreen(run, start)))

    def action_practice(self) -> None:
        from tui.app.dialogs.resume import open_practice

        open_practice(self, self.main.run)
