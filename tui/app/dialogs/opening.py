"""Opening a file: the picker, and then for a table its preview."""

from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events, on
from textual.widgets import Input, Static
from textual_fspicker import FileOpen, Icons
from textual_fspicker.parts import CurrentDirectory, DirectoryNavigation
from textual_fspicker.parts.directory_navigation import DirectoryEntry

from core.stored.loading import is_exercise_file, load, read_table
from tui.app.dialogs.base import PRINTABLE, literal
from tui.app.dialogs.preview import Preview
from tui.wording.escaping import for_terminal
from tui.wording.language import _

if TYPE_CHECKING:
    from tui.app.app import PerceptronApp

# Emoji are missing from many terminals' fonts, and the picker would take a name for markup or escape codes.
Icons.set_picker(lambda path: Text("/" if Path(path).is_dir() else " "))
DirectoryEntry._name = classmethod(lambda cls, location: Text(for_terminal(location.name)))  # type: ignore[assignment]
CurrentDirectory.update = lambda self, text: Static.update(self, literal(text))  # type: ignore[assignment,method-assign,misc]


class _Picker(FileOpen):
    DEFAULT_CSS = """
    _Picker { background: transparent; }
    _Picker Dialog {
        width: 80; max-width: 100%; height: 90%; border: round #0087d7; background: ansi_default;
        border-title-style: bold; border-title-color: ansi_default; border-subtitle-color: ansi_default;
        border-subtitle-background: ansi_default;
    }
    _Picker Dialog DirectoryNavigation, _Picker Dialog DirectoryNavigation:focus { border: none; scrollbar-size: 1 1; }
    _Picker Dialog CurrentDirectory { border: none; height: 1; text-style: bold; }
    _Picker Dialog InputBar { padding: 0; height: 3; }
    _Picker Dialog Button { display: none; }
    _Picker Dialog Input { border: round #808080; background: ansi_default; }
    _Picker Dialog Input:focus { border: round #0087d7; }
    """

    def __init__(self) -> None:
        super().__init__(".", _("Open: pick a file with ↑↓ and Enter, or type its path"))
        self.ERROR_A_FILE_MUST_EXIST = self.ERROR_A_FILE_MUST_BE_CHOSEN = _("there is no such file or folder")
        self.ERROR_PERMISSION_ERROR = _("permission denied; the file or its folder may be read-only")

    def on_mount(self) -> None:
        field = self.query_one(Input)
        self.query_one("Dialog").border_subtitle = literal(_("Esc cancel"))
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


async def pick_file(app: "PerceptronApp") -> None:
    def picked(path: Path | None) -> None:
        if path is None:
            return
        if path.parent == Path.cwd() and path.suffix:
            path = Path(path.name)
        if is_exercise_file(path):
            app.switch_to(lambda tick: load(str(path)))
        else:
            app.attempt(
                _("Loading"), lambda tick: read_table(path), lambda table: app.push_screen(Preview(path, table))
            )

    await app.push_screen(_Picker(), picked)
