"""The inks and tints of a white page. Their hues are those of the terminal."""

from tui.pictures.picture import Tint
from tui.wording.spans import Ink

_INKS: dict[Ink, str] = {
    "faint": "#666666",
    "old": "#808080",
    "positive": "#1463c2",
    "negative": "#c85a00",
    "weight": "#7b2fbe",
    "update": "#7b2fbe",
    "push": "#17803d",
    "good": "#17803d",
    "tie": "#966f00",
    "wrong": "#d70000",
    "bad": "#d70000",
}

TINTS = {
    Tint.PAPER: "#ffffff",
    Tint.NEGATIVE: "#fdeedd",
    Tint.POSITIVE: "#dcebfb",
    Tint.SOLVED: "#b5e6c4",
    Tint.FILL: "#e8e8ec",
    Tint.BAND: "#e3f4e8",
    Tint.FEWEST: "#f7f7f7",
    Tint.FEW: "#e3e3e3",
    Tint.MANY: "#cdcdcd",
    Tint.MOST: "#b5b5b5",
}


def colour(ink: Ink) -> str:
    return _INKS.get(ink, "#111111")
