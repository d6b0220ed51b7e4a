"""The frame that every dialog is made in. A dialog closes with its result, or with None on Esc."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget

from core.basics.problems import InputError
from tui.app.widgets.fields import Note, link, literal
from tui.wording.language import _, later
from tui.wording.problems import problem

type Hint = tuple[str, str]
"""Words on the lower edge, and the action that a click on them runs."""

ACCEPT = (later("Enter accept"), "screen.accept")
CANCEL = (later("Esc cancel"), "screen.dismiss")


def row(label: str, *widgets: Widget) -> Horizontal:
    return Horizontal(Note(label, "label"), *widgets, classes="row")


def hints(*offers: Hint) -> Content:
    return literal(" · ").join(link(_(words), action) if action else literal(_(words)) for words, action in offers)


class Dialog[T](ModalScreen[T]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("enter", "accept"),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
    ]
    HINTS: ClassVar[tuple[Hint, ...]] = ((later("↑↓ field · ←→ choice"), ""), ACCEPT, CANCEL)

    def __init__(self, heading: str, note: str = "") -> None:
        super().__init__()
        self._heading, self.note = heading, Note(note, "about")
        self.add_class("dialog")

    def compose(self) -> ComposeResult:
        with Scroller(id="frame") as frame:
            frame.border_title, frame.border_subtitle = literal(self._heading), hints(*self.HINTS)
            yield from self.body()
            yield self.note

    def body(self) -> ComposeResult:
        """What stands above the note."""
        yield from ()

    def on_click(self, event: events.Click) -> None:
        if event.widget and event.widget.has_class("label"):
            event.widget.siblings[0].focus()

    def refuse(self, error: InputError) -> None:
        self.note.say(problem(error), bad=True)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        for each in self.query(".row"):
            each.set_class(each is event.widget.parent, "current")

    async def action_accept(self) -> None:
        """What Enter does."""

    async def on_input_submitted(self) -> None:
        await self.action_accept()


class Scroller(VerticalScroll, can_focus=False, inherit_bindings=False):
    """Scrolls to the focused field on a small terminal, and leaves the arrow keys to the dialog."""
