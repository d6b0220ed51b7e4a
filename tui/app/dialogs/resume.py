"""The way into practice, which offers any work that was left unfinished."""

from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from core.basics.problems import InputError
from core.basics.progress import Tick
from core.stored import saved
from core.stored.state import unfinished_practice
from tui.app.attempt import attempt
from tui.app.desk import Desk
from tui.app.dialogs.base import ACCEPT, CANCEL, Dialog
from tui.app.dialogs.prompts import Confirm
from tui.app.run import Run
from tui.app.widgets.fields import Note, literal
from tui.wording import rule
from tui.wording.language import _, count, later
from tui.wording.problems import problem


class Offer(NamedTuple):
    fresh: Desk
    earlier: list[saved.Saved]
    """This exercise's own work comes first, and then the latest."""
    errors: list[InputError]

    @classmethod
    def for_run(cls, run: Run, tick: Tick) -> "Offer":
        offer = cls(Desk(run, tick), [], [])
        for path in sorted(unfinished_practice(), key=offer.fresh.slot.has_the_exercise_of, reverse=True):
            tick(None)
            try:
                offer.earlier.append(saved.read(path))
            except InputError as error:
                offer.errors.append(error)
        return offer


class Resume(Dialog[Desk]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("delete", "discard")]
    HINTS = ((later("↑↓ choose"), ""), ACCEPT, (later("Del discard"), "screen.discard"), CANCEL)

    def __init__(self, offer: Offer) -> None:
        super().__init__(_("Practice"))
        self._fresh, self._earlier = offer.fresh, list(offer.earlier)
        start = _("Start {name} from the beginning", name=rule.title(offer.fresh.run.exercise))
        self._list = OptionList(*map(literal, (*map(_carry_on, offer.earlier), start)), compact=True)
        self._errors = Note("\n".join(map(problem, offer.errors)), "bad")

    def body(self) -> ComposeResult:
        yield self._list
        yield self._errors

    @property
    def _chosen(self) -> saved.Saved | None:
        return [*self._earlier, None][self._list.highlighted or 0]

    async def on_option_list_option_selected(self) -> None:
        await self.action_accept()

    async def action_accept(self) -> None:
        if chosen := self._chosen:
            await attempt(
                self, _("Loading"), lambda tick: self._fresh.resumed(chosen, tick), self.dismiss, self._refuse
            )
        else:
            self.dismiss(self._fresh)

    def action_discard(self) -> None:
        def discard(sure: bool | None) -> None:
            if sure and chosen:
                try:
                    saved.discard(chosen.path)
                except InputError as error:
                    return self._refuse(error)
                self._list.remove_option_at_index(self._earlier.index(chosen))
                self._earlier.remove(chosen)
            return None

        if chosen := self._chosen:
            question = _("Discard your work on {name}?", name=rule.title(chosen.exercise))
            self.app.push_screen(Confirm(_("Practice"), question), discard)

    def _refuse(self, error: InputError) -> None:
        self._errors.say(problem(error), bad=True)


def _carry_on(work: saved.Saved) -> str:
    step, answers = count(work.progress.step), count(work.progress.asked)
    name = rule.title(work.exercise)
    return _("Carry on with {name}, from step {step} (answers: {answers})", name=name, step=step, answers=answers)
