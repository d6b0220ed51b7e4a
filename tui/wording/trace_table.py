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


def is_a_tie(exercise: Exercise, step: Step) -> bool:
    """Of a row that has an error although ŷ = y. If not, it is within the margin."""
    return step.net == 0 and exercise.convention.tie == "mistake"


def actions(exercise: Exercise, step: Step) -> tuple[str, str]:
    """In full, and in a word."""
    if step.pocketed:
        return _("update: best"), _("best")
    if not step.updated:
        return (_("add to sum"), _("sum")) if step.error else ("—", "—")
    if step.y != step.y_hat or step.pending or exercise.is_adaline:
        return _("update"), _("update")
    return (_("tie: update"), _("tie")) if is_a_tie(exercise, step) else (_("margin: update"), _("margin"))


def cells(
    exercise: Exercise, step: Step, number: Callable[[Number], str] = number, vector: Callable[[Vector], str] = vector
) -> list[str]:
    return [
        vector(step.x),
        rule.label(exercise, step.y),
        number(step.net),
        rule.label(exercise, step.y_hat),
        number(step.error) if exercise.is_adaline else signed(step.error),
        actions(exercise, step)[0],
        vector(step.new.w),
        number(rule.bias_value(exercise, step.new.b)),
    ]
