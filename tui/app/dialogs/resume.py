"""The way into practice, which offers any work that was left unfinished."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.widgets import OptionList

from core.basics.problems import InputError
from core.basics.progress import Tick
from core.stored import saved
from core.stored.loading import Loaded
from tui.app.dialogs.base import Dialog, Note, literal
from tui.app.run import Run
from tui.app.screens.practice import Desk, PracticeScreen
from tui.wording import rule
from tui.wording.language import _, count
from tui.wording.problems import problem

if TYPE_CHECKING:
    from tui.app.app import PerceptronApp

Earlier = dict[Path, saved.Saved]


class _Resume(Dialog[None]):
    DEFAULT_CSS = """
    _Resume OptionList, _Resume OptionList:focus { height: auto; max-height: 12; background: ansi_default; }
    """

    def __init__(self, choices: list[str], errors: list[InputError], chosen: Callable[[int], object]) -> None:
        super().__init__(_("Practice"), _("↑↓ choose · Enter accept · Esc cancel"))
        self._choices, self._errors, self._chosen = choices, errors, chosen

    def body(self) -> ComposeResult:
        yield OptionList(*map(literal, self._choices), compact=True)
        yield from (Note(problem(error), "about bad") for error in self._errors)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss()
        self._chosen(event.option_index)


def open_practice(app: "PerceptronApp", run: Run) -> None:
    def look(tick: Tick) -> tuple[Desk, Earlier, list[InputError]]:
        fresh, earlier, errors = Desk(run, tick), {}, []
        # This exercise's own work comes first, and then the latest.
        for path in sorted(saved.unfinished(), key=lambda path: path != fresh.slot.path):
            tick(None)
            try:
                earlier[path] = saved.read(path)
            except InputError as error:
                errors.append(error)
        return fresh, earlier, errors

    def sit_at(desk: Desk) -> None:
        app.push_screen(PracticeScreen(desk))

    def offer(found: tuple[Desk, Earlier, list[InputError]]) -> None:
        fresh, earlier, errors = found
        if not earlier and not errors:
            return sit_at(fresh)

        def chosen(index: int) -> None:
            if index == len(earlier):
                return sit_at(fresh)
            path, (_path, exercise, progress) = list(earlier.items())[index]
            same = path == fresh.slot.path
            return app.attempt(
                _("Loading"), lambda tick: Desk(run if same else Run(Loaded(exercise)), tick, progress), sit_at
            )

        choices = [
            _("Carry on with {name}, from step {step}", name=rule.title(exercise), step=count(progress.step))
            for _path, exercise, progress in earlier.values()
        ]
        app.push_screen(
            _Resume([*choices, _("Start {name} from the beginning", name=rule.title(run.exercise))], errors, chosen)
        )
        return None

    app.attempt(_("Loading"), look, offer)
