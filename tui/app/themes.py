"""What each colour means, and what it is in each theme."""

from functools import cache

from textual.style import Style
from textual.theme import Theme

from tui.pictures.picture import Tint
from tui.wording.spans import Ink, Tinted

SIXTEEN = "sixteen"
"""Stands in for every theme where the terminal has 16 colours, or none."""

# "terminal" keeps the user's own background, so its colours are mid-tones that read on black and on white.
# Each is one of xterm's 256, and so is the same with and without true colour.
_NAMES = ("terminal", "dark", "light", SIXTEEN)
_COLOURS = {
    "background": ("ansi_default", "#1c1c1c", "#ffffff", "ansi_default"),
    "foreground": ("ansi_default", "#dadada", "#262626", "ansi_default"),
    "faint": ("#808080", "#8a8a8a", "#6c6c6c", "ansi_default"),
    "positive": ("#0087d7", "#5fafff", "#005fd7", "ansi_bright_blue"),  # the class, and its side of the line
    "negative": ("#d75f00", "#ffaf5f", "#d75f00", "ansi_magenta"),
    "weight": ("#af5fd7", "#d7afff", "#8700d7", "ansi_cyan"),  # w and b
    "push": ("#00af5f", "#87ff87", "#008700", "ansi_green"),  # η·e·x
    "old": ("#808080", "#bcbcbc", "#6c6c6c", "ansi_default"),
    "tie": ("#af8700", "#ffd75f", "#af8700", "ansi_yellow"),
    "success": ("#00af5f", "#5fd787", "#008700", "ansi_green"),  # whatever is right
    "error": ("#d75f5f", "#ff5f5f", "#d70000", "ansi_red"),
    "primary": ("#008787", "#5fd7d7", "#008787", "ansi_bright_cyan"),  # keys, the cursor, and what to attend to
}
# Under "terminal" a picture brings its own dark ground and light inks, and so reads on any background.
_TINTS = {
    Tint.PAPER: ("#262626", "#eeeeee"),
    Tint.NEGATIVE: ("#303030", "#ffd7af"),
    Tint.POSITIVE: ("#005f87", "#afd7ff"),
    Tint.SOLVED: ("#00875f", "#87d7af"),
    Tint.FILL: ("#444444", "#d0d0d0"),
    Tint.BAND: ("#4e4e4e", "#eeeeee"),
    Tint.FEWEST: ("#585858", "#eeeeee"),
    Tint.FEW: ("#444444", "#dadada"),
    Tint.MANY: ("#303030", "#c6c6c6"),
    Tint.MOST: ("#1c1c1c", "#b2b2b2"),
}
_ON_TINTS = {
    "dark": {"foreground": "#ffffff", "faint": "#b2b2b2", "positive": "#87d7ff", "success": "#87ffaf"},
    "light": {"foreground": "#000000", "faint": "#585858", "negative": "#af5f00", "tie": "#875f00"},
}
_INKS: dict[Ink, str] = {
    "plain": "",
    "table": "",
    "strong": "bold",
    "faint": "{faint}",
    "good": "bold {success}",
    "bad": "bold {error}",
    "note": "{primary}",
    "key": "bold {primary}",
    "badge": "bold reverse {primary}",
    "cursor": "bold #ffffff on #005f5f",
    "positive": "{positive}",
    "negative": "{negative}",
    "both": "",
    "side": "dim {positive}",
    "wrong": "bold #ffffff on #d70000",
    "line": "bold",
    "old": "{old}",
    "push": "{push}",
    "weight": "{weight}",
    "update": "bold {weight}",
    "tie": "bold italic {tie}",
}
_INKS_IN_SIXTEEN: dict[Ink, str] = {"faint": "dim", "cursor": "reverse", "wrong": "reverse {error}"}

FILLED: frozenset[Ink] = frozenset(("wrong", "cursor", "badge"))
"""The inks that show on a space."""


def _colours(name: str) -> dict[str, str]:
    return {meaning: colours[_NAMES.index(name)] for meaning, colours in _COLOURS.items()}


@cache
def style_of(theme: str, ink: Ink | Tinted) -> Style:
    if isinstance(ink, tuple):
        return _on_a_tint("light" if theme == "light" else "dark", ink[0], Tint(ink[1]))
    colours = _colours(theme)
    is_painted = colours["background"] != "ansi_default"
    plain = Style.parse("{foreground} on {background}".format(**colours)) if is_painted else Style()
    inks = _INKS | _INKS_IN_SIXTEEN if theme == SIXTEEN else _INKS
    return plain + Style.parse(inks[ink].format(**colours))


def _on_a_tint(theme: str, ink: Ink | None, tint: Tint) -> Style:
    colours = _colours(theme) | _ON_TINTS[theme]
    ground = Style.parse(f"on {_TINTS[tint][theme == 'light']}")
    return ground + Style.parse(colours["foreground"]) + Style.parse(_INKS[ink].format(**colours)) if ink else ground


def _theme(name: str) -> Theme:
    colours = _colours(name)
    paper, ink, faint, primary = (colours[meaning] for meaning in ("background", "foreground", "faint", "primary"))
    variables = {
        "faint": faint,
        "ansi-background": paper,
        "ansi-foreground": ink,
        "footer-background": paper,
        "footer-key-foreground": primary,
        **{f"scrollbar-background{state}": paper for state in ("", "-hover", "-active")},
        **{f"scrollbar{state}": faint for state in ("", "-hover", "-active")},
    }
    return Theme(
        name, primary, error=colours["error"], success=colours["success"], foreground=ink, background=paper,
        surface=paper, panel=paper, dark=name != "light", ansi=paper == "ansi_default", variables=variables,
    )  # fmt: skip


THEMES = [_theme(name) for name in _NAMES]
