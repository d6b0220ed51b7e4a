"""Rows typed, pasted or edited in the app."""

from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import TextArea

from core.basics.problems import InputError
from core.reading.selection import Selection
from core.reading.source import parse_grid
from core.reading.table import Table, find_table
from core.stored import typed_rows
from core.stored.loading import Loaded, from_table
from tui.app.dialogs.base import Dialog
from tui.app.widgets.fields import Note
from tui.wording.escaping import for_terminal
from tui.wording.language import _, later
from tui.wording.problems import cause, problem
from tui.wording.rows_text import as_typed

_MOST_CELLS = 5_000
_LONGEST_PASTE = 60_000
_LONGEST_TEXT = 2 * _LONGEST_PASTE
# In place of the options that these errors name.
_ADVICE = {
    **dict.fromkeys(
        ("which_label", "label_not_last", "maybe_row_numbers", "maybe_transposed"),
        later("Head the features x1, x2… and the label y."),
    ),
    "maybe_bias_input": later("If it is, leave that column out: b is its weight."),
}

type Version = str | Path | None
"""Rows left unfinished, a file of rows typed earlier, or the present rows."""


class _Editor(TextArea):
    def _on_paste(self, event: events.Paste) -> None:  # type: ignore[override]
        if len(event.text) > _LONGEST_PASTE:
            event.prevent_default()
            self.screen.query_one(".about", Note).say(
                _("That is too much to paste. Save it as a file, and open it with o."), bad=True
            )
        event.text = _harmless(event.text)


def _harmless(text: str) -> str:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return "\n".join("\t".join(map(for_terminal, line.split("\t"))) for line in lines)


class RowsEditor(Dialog[Loaded]):
    """Whatever is typed is saved at once, so that no way of leaving loses it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s,f2", "accept", priority=True),
        Binding("ctrl+l", "clear", priority=True),
        Binding("ctrl+r", "earlier", priority=True),
    ]
    HINTS = (
        (later("Ctrl+S accept"), "screen.accept"),
        (later("Ctrl+L clear"), "screen.clear"),
        (later("Ctrl+R earlier rows"), "screen.earlier"),
        (later("Esc close"), "screen.dismiss"),
    )

    @dataclass
    class Kept(Message):
        path: Path

    def __init__(self, current: Loaded, opens_on: Version) -> None:
        super().__init__(_("Rows"))
        self._current = current
        self._versions: deque[Version] = deque(dict.fromkeys([opens_on, None, *typed_rows.earlier()]))
        """The first is in the editor."""
        self._editor = _Editor(soft_wrap=False, show_line_numbers=True, compact=True, highlight_cursor_line=False)
        self._editor.cursor_blink = False

    def body(self) -> ComposeResult:
        yield self._editor

    def on_mount(self) -> None:
        self._load_version()

    @property
    def unfinished(self) -> str | None:
        """The text, if it has been typed in. It must come back even where it could not be saved."""
        text = self._editor.text
        return text if text.strip() and (text != self._opened_text or isinstance(self._versions[0], str)) else None

    def _load_version(self) -> None:
        data, text = self._current.exercise.data, ""
        about = _("One row a line: its features, then its label. A header is optional. Python lists work too.")
        if isinstance(path := self._versions[0], str):
            text = path
        elif path:
            try:
                text = _harmless(typed_rows.read(path))
                about = _("Rows that you typed earlier, kept as {file}.", file=path.name)
                if len(text) > _LONGEST_TEXT:
                    text, about = "", _("These rows are too many to edit here. o opens them: {file}", file=path)
            except InputError as error:
                about = problem(error)
        elif len(data) * len(data.features) <= _MOST_CELLS:
            text = as_typed(data)
        else:
            about += " " + _("The present rows are too many to edit here.")
        self._draft, self._opened_text, self._saved_text = typed_rows.Draft(), text, text
        self._editor.load_text(self._saved_text)
        self._editor.move_cursor(self._editor.document.end)
        self.note.say(about)

    def on_text_area_changed(self) -> None:
        if (text := self._editor.text) == self._saved_text:
            return
        if not text.strip():
            # What is typed next must not replace what was cleared.
            self._draft = typed_rows.Draft()
            return
        try:
            self._draft.save(text)
        except InputError as error:
            self.note.say(_("Your work could not be saved: {cause}.", cause=cause(error)), bad=True)
            return
        self._saved_text = text
        if self._draft.path not in self._versions:
            self._versions.appendleft(self._draft.path)
            self.app.post_message(self.Kept(self._draft.path))

    def action_clear(self) -> None:
        self._editor.clear()

    def action_earlier(self) -> None:
        self._versions.rotate(-1)
        self._load_version()

    def _selection(self, table: Table) -> Selection:
        """Under the header that the editor opened with, the columns are what they were."""
        size = len(self._current.exercise.data.features)
        # Lists in code get such a header from the reader, and it says nothing about their columns.
        if table.decimal or table.names != [*self._current.exercise.data.features, "y"]:
            return Selection()
        return Selection(label=str(size + 1), features=",".join(str(column + 1) for column in range(size)))

    async def action_accept(self) -> None:
        try:
            table = find_table(parse_grid(self._editor.text))
            fixed_bias = self._current.exercise.settings.bias == "fixed"
            loaded = from_table(table, self._selection(table), _("My rows"), None, fixed_bias=fixed_bias)
        except InputError as error:
            advice = _(_ADVICE[error.problem]) if error.problem in _ADVICE else ""
            self.note.say(f"{problem(error, options=None)}. {advice}".removesuffix(". "), bad=True)
            return
        try:
            self.dismiss(loaded.in_place_of(self._current))
        except InputError as error:
            self.refuse(error)
