"""The way into practice, which offers any work that was left unfinished."""

from functools import partial
from pathlib import Path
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
from tui.app.widgets.fields import literal
from tui.pictures.run import Run
from tui.wording import rule
from tui.wording.language import _, count, later
from tui.wording.problems import cause


class Offer(NamedTuple):
    fresh: Desk
    earlier: dict[Path, saved.Saved | InputError]
    """This exercise's own work comes first, and then the latest."""

    @classmethod
    def for_run(cls, run: Run, tick: Tick) -> Offer:
        offer = cls(Desk(run, tick), {})
        for path in sorted(unfinished_practice(), key=offer.fresh.slot.has_the_exercise_of, reverse=True):
            tick(None)
            try:
                offer.earlier[path] = saved.read(path)
            except InputError as error:
                offer.earlier[path] = error
        return offer


class Resume(Dialog[Desk]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("delete", "discard")]
    HINTS = ((later("↑↓ choose"), ""), ACCEPT, (later("Del discard"), "screen.discard"), CANCEL)

    def __init__(self, offer: Offer) -> None:
        super().__init__(_("Practice"))
        self._fresh, self._earlier = offer.fresh, list(offer.earlier.items())
        start = _("Start {name} from the beginning", name=rule.title(offer.fresh.run.exercise))
        self._list = OptionList(*map(literal, (*map(_describe, offer.earlier.values()), start)), compact=True)

    def body(self) -> ComposeResult:
        yield self._list

    async def on_option_list_option_selected(self) -> None:
        await self.action_accept()

    async def action_accept(self) -> None:
        if (index := self._list.highlighted or 0) == len(self._earlier):
            self.dismiss(self._fresh)
        elif isinstance(work := self._earlier[index][1], InputError):
            self.refuse(work)
        else:
            await attempt(self, _("Loading"), partial(self._fresh.resumed, work), self.dismiss, self.refuse)

    def action_discard(self) -> None:
        def discard(sure: bool | None) -> None:
            try:
                if sure:
                    saved.discard(self._earlier[index][0])
                    self._list.remove_option_at_index(index)
                    del self._earlier[index]
            except InputError as error:
                self.refuse(error)

        if (index := self._list.highlighted or 0) < len(self._earlier):
            self.app.push_screen(Confirm(_("Practice"), _("Discard this saved practice?")), discard)


def _describe(work: saved.Saved | InputError) -> str:
    if isinstance(work, InputError):
        return f"✗ {cause(work)}"
    facts = {
        "name": rule.title(work.exercise),
        "step": count(work.progress.step),
        "answers": count(work.progress.asked),
    }
    return _("Carry on with {name}, from step {step} (answers: {answers})", **facts)
