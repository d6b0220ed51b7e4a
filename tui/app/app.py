"""The app, which only wires the screens and dialogs together. Each is imported when first opened."""

import asyncio
import os
import re
import signal
import sys
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar

from textual import constants
from textual.actions import SkipAction
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.filter import LineFilter
from textual.screen import Screen
from textual.scrollbar import ScrollBar

from core.basics.progress import Tick
from core.exercise import Weights
from core.settings import Settings
from core.stored.loading import Loaded, is_exercise_file, load, read_table
from core.stored.state import unfinished_practice
from tui.app.attempt import when_given
from tui.app.bindings import described, name_of, names_of
from tui.app.glyphs import AsciiFilter, ThinScrollBar
from tui.app.screens.base import BaseScreen
from tui.app.screens.cursor import WITH_THE_CURSOR
from tui.app.screens.main import DATA_KEYS, MainScreen
from tui.app.screens.plotted import ShowsPlot
from tui.app.themes import SIXTEEN, THEMES
from tui.app.typeahead import AppWithTypeahead
from tui.pictures.run import Run
from tui.wording import story
from tui.wording.charset import ascii_only
from tui.wording.language import _
from tui.wording.settings import THEME_NAMES
lazy from core.stored.typed_rows import earlier
lazy from tui.app.desk import Desk
lazy from tui.app.dialogs.export import ExportForm
lazy from tui.app.dialogs.opening import Picker
lazy from tui.app.dialogs.preview import Preview
lazy from tui.app.dialogs.resume import Offer, Resume
lazy from tui.app.dialogs.rows import RowsEditor
lazy from tui.app.dialogs.settings import SettingsForm
lazy from tui.app.driver import SshDriver
lazy from tui.app.palette import Palette
lazy from tui.app.screens.own_line import OwnLineScreen
lazy from tui.app.screens.page import Page
lazy from tui.app.screens.practice import PracticeScreen
lazy from tui.app.screens.why import WhyScreen
lazy from tui.wording.help import help_text

_OWN_DATA_KEPT = 4
_ASCII = AsciiFilter()
ScrollBar.renderer = ThinScrollBar


class PerceptronApp(AppWithTypeahead, inherit_bindings=False):
    TITLE = "perceptron"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False  # the screens bind their own, which must not open over a dialog
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("pageup,pagedown", "guard_list", priority=True),
    ]

    def __init__(
        self, loaded: Loaded, *, line: Weights | None = None, practice: bool = False, theme: str = "terminal"
    ) -> None:
        # Otherwise Textual would answer NO_COLOR with greys.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        for each in THEMES:
            self.register_theme(each)
        self.theme = SIXTEEN if self.no_color or self.console.color_system not in ("256", "truecolor") else theme
        self.animation_level = "none"
        self._start = line, practice
        self.main = MainScreen(Run(loaded))
        self._own_data: deque[Loaded] = deque(maxlen=_OWN_DATA_KEPT)
        """Those that were left, the latest last."""
        self._unfinished_rows: str | None = None
        self.typed_rows: Path | None = None
        """Where the rows last typed are kept."""

    # The terminal

    def get_driver_class(self) -> type[Driver]:
        if constants.DRIVER or sys.platform == "win32":
            return super().get_driver_class()
        return SshDriver

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), _ASCII] if ascii_only() else super().get_line_filters()

    def get_key_display(self, binding: Binding) -> str:
        return _(binding.key_display) if binding.key_display else name_of(binding.key)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not self.main.held or action == "quit"

    def action_guard_list(self) -> None:
        """Textual crashes on paging through a list that has no room, or has not been laid out yet."""
        if all(each.scrollable_content_region for each in self.screen.query("OptionList")):
            raise SkipAction

    def _tune_process(self) -> None:
        # A worker hands the interpreter back to the screen five times sooner.
        sys.setswitchinterval(0.001)
        for number in (signal.SIGTERM, signal.SIGHUP) if sys.platform != "win32" else ():
            asyncio.get_running_loop().add_signal_handler(number, self.exit, None, 128 + number)

    # The start

    def get_default_screen(self) -> Screen[Any]:
        return self.main

    async def on_mount(self) -> None:
        line, practice = self._start
        if not self.is_headless:
            self._tune_process()
        if line:
            self.call_later(self.action_try_line, line)
        elif practice:
            self.call_later(self.action_practice)
        elif unfinished_practice():
            self.main.call_later(self.main.tell, _("You have unfinished practice: p takes you back to it."))

    # The run on screen

    async def switch_to(self, get: Callable[[Tick], Loaded], cursor: int | None = 0) -> None:
        """With no `cursor`, at its end. If that fails, the run stays as it was."""

        def prepare(tick: Tick) -> Run:
            run = Run(get(tick))
            run.go(run.find_end(tick) if cursor is None else run.find_step(cursor, tick))
            return run

        def take(run: Run) -> None:
            left = self.main.run.loaded
            if run.exercise.data is not left.exercise.data:
                self._unfinished_rows = None
                kept = [each for each in (*self._own_data, left) if not each.bundled and each is not run.loaded]
                self._own_data = deque(kept, _OWN_DATA_KEPT)
            self.main.take(run)

        await self.main.attempt(_("Training") if cursor is None else _("Loading"), prepare, take)

    async def change_settings(self, settings: Settings) -> None:
        run = self.main.run
        same_run = settings.for_training() == run.exercise.settings.for_training()
        await self.switch_to(lambda tick: run.loaded.with_settings(settings), run.cursor if same_run else 0)

    async def action_go_on(self) -> None:
        run = self.main.run

        async def go_on(_verdict: object) -> None:
            if further := run.further():
                await self.switch_to(lambda tick: run.loaded.with_settings(further), None)

        if run.ended:
            await self.main.attempt(_("Proving"), run.prove, go_on)

    async def on_why_screen_bent(self, event: WhyScreen.Bent) -> None:
        await self.change_settings(event.settings)

    async def change_data(self, loaded: Loaded) -> None:
        await self.switch_to(lambda tick: loaded.following(self.main.run.loaded))

    async def action_bundled(self, name: str) -> None:
        await self.change_data(load(name))

    async def action_own_data(self) -> None:
        is_on_own = not self.main.run.loaded.bundled
        if self._own_data:
            own = self._own_data[0 if is_on_own else -1]
            await self.switch_to(lambda tick: own)
        elif is_on_own:
            self.main.tell(_("These are your own rows."))
        elif files := earlier():
            self.action_edit_rows(files[0])
        else:
            self.main.tell(_("You have no rows of your own yet: open a file with o, or type some with i."))

    async def action_centre(self) -> None:
        settings = self.main.run.exercise.settings
        await self.change_settings(settings._replace(centre=not settings.centre))

    # Dialogs

    def action_settings(self) -> None:
        async def accept(settings: Settings) -> None:
            self.main.take(self.main.run)  # in the new language, even if the change is cancelled
            await self.change_settings(settings)

        if self._is_on_the_run():
            self.push_screen(SettingsForm(self.main.run.loaded), when_given(accept))

    def action_open(self) -> None:
        self.push_screen(Picker(), when_given(self._open))

    async def _open(self, path: Path) -> None:
        if path.parent == Path.cwd() and path.suffix:
            path = Path(path.name)
        if is_exercise_file(path):
            await self.switch_to(lambda tick: load(str(path)))
        else:
            await self.main.attempt(
                _("Loading"),
                lambda tick: read_table(path),
                lambda table: self.push_screen(Preview(path, table), when_given(self.change_data)),
            )

    def action_edit_rows(self, file: Path | None = None) -> None:
        async def closed(loaded: Loaded | None) -> None:
            self._unfinished_rows = None if loaded else editor.unfinished
            if loaded:
                await self.switch_to(lambda tick: loaded)
            elif self._unfinished_rows:
                self.main.tell(_("What you typed is kept: i takes you back to it."))

        editor = RowsEditor(self.main.run.loaded, self._unfinished_rows or file)
        self.push_screen(editor, closed)

    def on_rows_editor_kept(self, event: RowsEditor.Kept) -> None:
        self.typed_rows = event.path

    def on_touch_screen_edited(self, event: MainScreen.Edited) -> None:
        self.typed_rows = event.kept_in

    def picture(self) -> str:
        """The screen as an SVG that fetches no font, and keeps its columns in viewers other than browsers."""
        svg = re.sub(r"@font-face \{.*?\}\s*", "", self.export_screenshot(simplify=True), flags=re.DOTALL)
        return svg.replace("<text ", '<text xml:space="preserve" ')

    def action_export(self) -> None:
        screen = self.screen
        assert isinstance(screen, ShowsPlot)
        form = ExportForm(
            self.main.run,
            self.picture(),
            screen.figures() or self.main.figures(),
            screen is self.main,
        )
        self.push_screen(form, when_given(screen.tell))

    def action_palette(self) -> None:
        invitation = _("Type what you want to do; Esc closes")
        self.push_screen(Palette(self.screen, described(self.screen.BINDINGS), invitation))

    def action_choose_data(self) -> None:
        if self._is_on_the_run():
            self.push_screen(Palette(self.main, DATA_KEYS, _("Choose the data; Esc closes")))

    def _is_on_the_run(self) -> bool:
        """The rule can be clicked on every screen, but changed only from the main one."""
        if self.screen is not self.main and isinstance(self.screen, BaseScreen):
            self.screen.tell(_("To change that, first go back to the run with Esc."))
        return self.screen is self.main

    def action_next_theme(self) -> None:
        assert isinstance(self.screen, BaseScreen)
        if self.theme == SIXTEEN:
            self.screen.tell(_("The other themes need a terminal with 256 colours."))
            return
        names = list(THEME_NAMES)
        self.theme = names[(names.index(self.theme) + 1) % len(names)]
        self.screen.tell(_("Theme: {name}.", name=_(THEME_NAMES[self.theme])))

    # Screens

    def action_help(self) -> None:
        bindings = sorted(described(self.screen.BINDINGS), key=WITH_THE_CURSOR.__contains__)
        keys = [(names_of(binding), binding.tooltip) for binding in bindings]
        self.push_screen(Page(_("Help"), help_text(keys, self.screen is self.main)))

    def action_details(self) -> None:
        self.push_screen(Page(story.heading(self.main.run.step), self.main.details()))

    async def action_why(self) -> None:
        run = self.main.run
        await self.main.attempt(_("Proving"), run.prove, lambda verdict: self.push_screen(WhyScreen(run)))

    async def action_try_line(self, line: Weights | None = None) -> None:
        run = self.main.run
        start = line or run.result
        await self.main.attempt(
            _("Loading"),
            lambda tick: run.cloud.prepare_to_move(start, tick),
            lambda _: self.push_screen(OwnLineScreen(run.cloud, start), when_given(self.change_settings)),
        )

    async def action_practice(self) -> None:
        run = self.main.run
        await self.main.attempt(_("Loading"), lambda tick: Offer.for_run(run, tick), self._offer_practice)

    def _offer_practice(self, offer: Offer) -> None:
        def sit_at(desk: Desk) -> None:
            self.push_screen(PracticeScreen(desk))

        if offer.earlier:
            self.push_screen(Resume(offer), when_given(sit_at))
        else:
            sit_at(offer.fresh)
