"""The file picker."""

from pathlib import Path

from rich.text import Text
from textual import events, on
from textual.widgets import Input, Static
from textual_fspicker import FileOpen, Icons
from textual_fspicker.parts import CurrentDirectory, DirectoryNavigation
from textual_fspicker.parts.directory_navigation import DirectoryEntry

from tui.app.dialogs.base import CANCEL, hints
from tui.app.widgets.fields import PRINTABLE, literal
from tui.wording.escaping import for_terminal
from tui.wording.language import _, later

# Emoji are missing from many terminals' fonts, and the picker would take a name for markup or escape codes.
Icons.set_picker(lambda path: Text("/" if Path(path).is_dir() else " "))
DirectoryEntry._name = classmethod(lambda cls, location: Text(for_terminal(location.name)))  # type: ignore[assignment]
CurrentDirectory.update = lambda self, text: Static.update(self, literal(text))  # type: ignore[assignment,method-assign,misc]


class Picker(FileOpen):
    def __init__(self) -> None:
        super().__init__(".")
        self.add_class("dialog")
        self.ERROR_A_FILE_MUST_EXIST = self.ERROR_A_FILE_MUST_BE_CHOSEN = _("there is no such file or folder")
        self.ERROR_PERMISSION_ERROR = _("permission denied; the file or its folder may be read-only")

    def on_mount(self) -> None:
        field = self.query_one(Input)
        # On the upper edge, since the picker clears the lower one for its errors.
        self.query_one("Dialog").border_title = hints(
            (later("Open: pick a file with ↑↓ and Enter, or type its path"), ""), CANCEL
        )
        field.cursor_blink = field.select_on_focus = False
        # The picker does not catch the error of a name that is too long.
        field.restrict = rf"(?!.*[^/]{{120}}){PRINTABLE}"

    @on(DirectoryNavigation.Selected)
    def _open_at_once(self, event: DirectoryNavigation.Selected) -> None:
        event.prevent_default()
        self.dismiss(event.path)

    def on_key(self, event: events.Key) -> None:
        """Typing goes to the path, wherever the focus is."""
        field = self.query_one(Input)
        if event.character and event.is_printable and not field.has_focus:
            event.prevent_default().stop()
            self.set_focus(field)
            field.insert_text_at_cursor(event.character)
