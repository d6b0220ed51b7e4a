"""Rows typed, pasted or edited in the app."""

import csv
import io
from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import TextArea

from core.basics.problems import InputError
from core.reading.selection import Selection
from core.reading.source import parse_grid
from core.reading.table import Table, find_table
from core.stored.exercise_file import data_lines
from core.stored.loading import Loaded, from_table
from tui.app.dialogs.base import Dialog, Note
from tui.wording.escaping import for_terminal
from tui.wording.language import _, later
from tui.wording.problems import problem

_MOST_CELLS = 5_000
_LONGEST_PASTE = 60_000
# In place of the options that these errors name.
_ADVICE = {
    **dict.fromkeys(
        ("which_label", "label_not_last", "maybe_row_numbers", "maybe_transposed"),
        later("Head the features x1, x2… and the label y."),
    ),
    "maybe_bias_input": later("If it is, leave that column out: b is its weight."),
}


class _Editor(TextArea):
    def _on_paste(self, event: events.Paste) -> None:  # type: ignore[override]
        if len(event.text) > _LONGEST_PASTE:
            event.prevent_default()
            self.screen.query_one(".about", Note).say(
                _("That is too much to paste. Save it as a file, and open it with o."), bad=True
            )
        lines = event.text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        event.text = "\n".join("\t".join(map(for_terminal, line.split("\t"))) for line in lines)


class RowsEditor(Dialog[None]):
    DEFAULT_CSS = """
    RowsEditor TextArea, RowsEditor TextArea:focus { height: 13; background: ansi_default; scrollbar-size: 1 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s,f2", "accept", priority=True),
        Binding("ctrl+l", "clear", priority=True),
    ]

    def __init__(self, current: Loaded, chosen: Callable[[Loaded], object]) -> None:
        super().__init__(_("Rows"), _("Ctrl+S accept · Ctrl+L clear · Esc cancel"))
        self._current, self._chosen = current, chosen
        data, text = current.exercise.data, io.StringIO()
        about = _("One row a line: its features, then its label. A header is optional. Python lists work too.")
        if len(data) * len(data.features) <= _MOST_CELLS:
            csv.writer(text, lineterminator="\n").writerow(map(for_terminal, (*data.features, "y")))
            text.writelines(line + "\n" for line in data_lines(data))
        else:
            about += " " + _("The present rows are too many to edit here.")
        self._editor = _Editor(
            text.getvalue(), soft_wrap=False, show_line_numbers=True, compact=True, highlight_cursor_line=False
        )
        self._editor.cursor_blink = False
        self._note = Note(about, "about")

    def body(self) -> ComposeResult:
        yield self._editor
        yield self._note

    def on_mount(self) -> None:
        self._editor.move_cursor(self._editor.document.end)

    def action_clear(self) -> None:
        self._editor.clear()

    def _selection(self, table: Table) -> Selection:
        """Under the header that the editor opened with, the columns are what they were."""
        size = self._current.exercise.size
        # Lists in code get such a header from the reader, and it says nothing about their columns.
        if table.decimal or table.names != [*self._current.exercise.data.features, "y"]:
            return Selection()
        return Selection(label=str(size + 1), features=",".join(str(column + 1) for column in range(size)))

    def action_accept(self) -> None:
        try:
            table = find_table(parse_grid(self._editor.text))
            fixed_bias = self._current.exercise.settings.bias == "fixed"
            loaded = from_table(table, self._selection(table), _("My rows"), None, fixed_bias=fixed_bias)
        except InputError as error:
            advice = _(_ADVICE[error.problem]) if error.problem in _ADVICE else ""
            self._note.say(f"{problem(error, options=None)}. {advice}".removesuffix(". "), bad=True)
            return
        try:
            loaded = loaded.with_settings(self._current.exercise.settings)
        except InputError:
            loaded = loaded.following(self._current)
        self.dismiss()
        self._chosen(loaded)
