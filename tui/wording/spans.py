"""Lines of text whose parts say what they are. A theme gives each of those inks its colour."""

from collections.abc import Sequence
from typing import Literal

from tui.wording.charset import spell
from tui.wording.escaping import for_terminal
from tui.wording.language import Tone

type Ink = Tone | Literal["positive", "negative", "both", "wrong", "line", "side", "tie", "key", "cursor", "badge"]
type Tinted = tuple[Ink | None, int]
"""An ink, or none for blanks, on one of a picture's tints."""

type Span = tuple[str, Ink | Tinted]
type Line = Sequence[Span]


def shown(text: str) -> str:
    """As it will stand on screen, so that it can be measured."""
    return spell(for_terminal(text))
