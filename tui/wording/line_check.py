"""The closing check: what one line makes of each row."""

from core.exercise import Exercise, Weights
from tui.wording import rule
from tui.wording.language import _
from tui.wording.notation import Notation
from tui.wording.numbers import number_within, vector_within

ALIGN = ">>>>><"


def headings() -> list[str]:
    return [_("row"), "x", "y", "net", "ŷ", _("right?")]


def cells(exercise: Exercise, line: Weights, row: int, x_width: int = 0, net_width: int = 30) -> list[str]:
    """With an `x_width` it is for the screen."""
    x, y = exercise.x(row), exercise.labels[row]
    net = exercise.rule.net(*line, x)
    y_hat = exercise.rule.predict(net)
    return [
        str(row + 1),
        Notation.of(exercise).vector(x, x_width)
        if x_width
        else Notation.on_paper(exercise).vector(x, 60)
        if exercise.settings.scale != "none"
        else vector_within(x, 60),
        rule.label(exercise, y),
        Notation.of(exercise).number(net, net_width) if x_width else number_within(net, net_width),
        rule.label(exercise, y_hat),
        _("✓ yes") if y == y_hat else _("✗ no"),
    ]
