"""The eight columns of the hand trace."""

from collections.abc import Callable

from core.basics.numbers import Number, Vector
from core.exercise import Exercise
from core.trace import Step
from tui.wording import rule
from tui.wording.language import _
from tui.wording.numbers import number, signed, vector

ALIGN = ">>>>><>>"
X, Y, NET, Y_HAT, ERROR, ACTION, W, B = range(8)

_SYMBOLS = {
    "y_hat": "ŷ",
    "dot": "w·x",
    "net_less_b": "net − b",
    "y_net": "y·net",
    "difference": "y − ŷ",
    "minus_error": "ŷ − y",
    "theta": "θ",
}


def headings(exercise: Exercise) -> list[str]:
    return ["x", "y", "net", "ŷ", "error", _("action"), _("new w"), _("new {b}", b=rule.bias_name(exercise))]


def column_name(name: str) -> str:
    """A column of a marked trace, as a reader knows it."""
    if name.startswith("old_"):
        return _("old {weight}", weight=column_name(name.removeprefix("old_")))
    if name.startswith(("dw", "db", "dtheta")):
        return f"Δ{column_name(name[1:])}"
    return _("action") if name == "updated" else _SYMBOLS.get(name, name)


def action(step: Step) -> str:
    if not step.error:
        return "—"
    return _("tie: update") if step.y == step.y_hat else _("update")


def cells(
    exercise: Exercise, step: Step, number: Callable[[Number], str] = number, vector: Callable[[Vector], str] = vector
) -> list[str]:
    return [
        vector(step.x),
        rule.label(exercise, step.y),
        number(step.net),
        rule.label(exercise, step.y_hat),
        signed(step.error),
        action(step),
        vector(step.new.w),
        number(rule.bias_value(exercise, step.new.b)),
    ]
