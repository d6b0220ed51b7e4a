"""The boundary in the form that a student would plot it from."""

from fractions import Fraction

from core.basics.numbers import Number
from core.exercise import Exercise, Weights
from tui.wording.language import Paragraph, _
from tui.wording.notation import Notation
from tui.wording.numbers import combination, number, number_within

_READABLE_TERMS = 7
_LONGEST_FRACTION, _LONGEST_DECIMAL = 5, 7


def described(exercise: Exercise, line: Weights) -> list[Paragraph]:
    if not any(line.w):
        return []
    if exercise.settings.terms:
        text = _("The boundary is {equation}.", equation=Notation.of(exercise).equation(line, _READABLE_TERMS, 7))
    elif exercise.size > 2:
        text = _("The hyperplane is {equation}.", equation=Notation.of(exercise).equation(line, _READABLE_TERMS, 7))
    elif exercise.size == 1 or not line.w[1]:
        sign, (at,) = _plottable(-line.b / line.w[0])
        text = _("The boundary is x1 {sign} {at}.", sign=sign, at=_short(at))
    else:
        sign, (slope, intercept) = _plottable(-line.w[0] / line.w[1], -line.b / line.w[1])
        values = {
            "right": combination([(slope, "x1"), (intercept, "")]),
            "slope": _short(slope),
            "at": _short(intercept),
        }
        text = _("The line is x2 {sign} {right}: slope {slope}, intercept {at}.", sign=sign, **values)
    return [Paragraph(text, "faint")]


def _plottable(*ratios: Number) -> tuple[str, list[Number]]:
    """As they are if all are short, and else to four digits; with = or ≈."""
    texts = [number(ratio).lstrip("−") for ratio in ratios]
    if all(len(text) <= (_LONGEST_FRACTION if "/" in text else _LONGEST_DECIMAL) for text in texts):
        return "=", list(ratios)
    return "≈", [Fraction(f"{float(ratio):.4g}") for ratio in ratios]


def _short(value: Number) -> str:
    return number_within(value or Fraction(0), 12).removeprefix("≈")  # floats have a −0
