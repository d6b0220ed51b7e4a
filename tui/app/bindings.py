"""Bindings that describe themselves, for the footer, the help and the palette."""

from collections.abc import Iterable

from textual.binding import Binding

from tui.wording.charset import spell
from tui.wording.language import _, later

_NAMES = {
    "left": "←", "right": "→", "up": "↑", "down": "↓", "plus": "+", "equals_sign": "=", "minus": "-", "comma": ",",
    "colon": ":", "question_mark": "?", "escape": "Esc", "tab": "Tab", "f1": "F1", "ctrl": "Ctrl",
    "space": later("Space"), "enter": later("Enter"), "home": later("Home"), "end": later("End"),
    "pageup": later("PgUp"), "pagedown": later("PgDn"), "shift": later("Shift"), "delete": later("Del"),
}  # fmt: skip


def key(keys: str, action: str, about: str, label: str = "", *, shown: str = "", paired: bool = False) -> Binding:
    """`about` is for the help and the palette. A key with a `label` is also in the footer, while there is room.

    Keys that are `paired` share their label there. `shown` is a name for the key other than its own.
    """
    group = Binding.Group(label, compact=True) if paired else None
    return Binding(keys, action, label, key_display=shown or None, priority=True, tooltip=about, group=group)


def name_of(key: str) -> str:
    *held, last = key.split("+")
    last = last.upper() if held and len(last) == 1 else last
    return spell("+".join(_(_NAMES[part]) if part in _NAMES else part for part in (*held, last)))


def names_of(binding: Binding) -> str:
    """Its first two keys; any others are only there to forgive a slip."""
    return ", ".join(map(name_of, binding.key.split(",")[:2]))


def described(bindings: Iterable[object]) -> list[Binding]:
    return [binding for binding in bindings if isinstance(binding, Binding) and binding.tooltip]


QUIT = key("q", "app.quit", later("Quit; so does Ctrl+C, anywhere"), later("Quit"))
EVERYWHERE = [
    key("M", "next_pane", later("Maximise a pane, then the next; or click its title")),
    key("T", "app.next_theme", later("Change the theme: the terminal's, dark or light")),
    key("colon,ctrl+p", "app.palette", later("Find any action by its name"), later("More")),
    key("question_mark,f1", "app.help", later("Help"), later("Help")),
    key("escape", "minimize", later("Restore a maximised pane"), later("Restore")),
]


def back(*also: str) -> Binding:
    return key(",".join(("escape", *also)), "dismiss", later("Back to the run"), later("Close"))


def scroll_keys(up: str, down: str, label: str = "") -> list[Binding]:
    return [
        key(up, "scroll_text(-1)", later("Scroll the text up")),
        key(down, "scroll_text(1)", later("Scroll the text down"), label),
    ]


PAGE_KEYS = [
    key("pageup", "scroll_text(-15)", later("Scroll the text up by a page")),
    key("pagedown", "scroll_text(15)", later("Scroll the text down by a page")),
]
ROW_KEYS = [
    key("pageup", "scroll_rows(-5)", later("Scroll the rows up")),
    key("pagedown", "scroll_rows(5)", later("Scroll the rows down")),
]
