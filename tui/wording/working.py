"""One step's arithmetic, with the numbers filled in.

`most` is for where room is short: it caps the terms of a long sum, and uses the screen's notation.
"""

from core.basics.numbers import Number, Vector
from core.exercise import Exercise, Weights
from core.trace import Step
from tui.wording import rule
from tui.wording.language import Paragraph, _
from tui.wording.notation import Notation
from tui.wording.numbers import abridged, factor, number, plus, signed, vector


def net_sum(exercise: Exercise, line: Weights, x: Vector, most: int | None = None) -> str:
    products = [f"{factor(weight)}·{factor(value)}" for weight, value in zip(line.w, x, strict=True)]
    bias = f"− {factor(-line.b + 0)}" if exercise.settings.threshold else plus(line.b)
    return f"net = {' + '.join(abridged(products, most))} {bias}"


def _push(exercise: Exercise, step: Step) -> str:
    return f"{factor(exercise.settings.eta)}·({signed(step.error)})"


def w_sum(exercise: Exercise, step: Step, most: int | None = None) -> Paragraph:
    """In the colours of the plane's arrows."""
    push = f" + {_push(exercise, step)}·{vector(step.x, most)}"
    return Paragraph.of(("w = ", "plain"), (vector(step.old.w, most), "old"), (push, "push"))


def b_sum(exercise: Exercise, step: Step) -> Paragraph:
    push = f" {'−' if exercise.settings.threshold else '+'} {_push(exercise, step)}"
    return Paragraph.of(
        (f"{rule.bias_name(exercise)} = ", "plain"),
        (number(rule.bias_value(exercise, step.old.b)), "old"),
        ("" if exercise.settings.bias == "fixed" else push, "push"),
    )


def _giving(total: Paragraph, result: str) -> Paragraph:
    return Paragraph.of(*total.parts, (f" = {result}", "update"))


def prediction(exercise: Exercise, line: Weights, x: Vector, net: Number, most: int | None = None) -> str:
    notation, equals = _notation(exercise, most), "="
    if notation.changes((*line.numbers, *x)):
        line, x, (net,), equals = Weights.of(notation.near(line.numbers)), notation.near(x), notation.near([net]), "≈"
    values = {
        "sum": f"{net_sum(exercise, line, x, most)} = {number(net)}".replace("=", equals),
        "y_hat": rule.label(exercise, exercise.rule.predict(net)),
    }
    if net == 0:
        return _("{sum}, a tie, which reads as ŷ = {y_hat}.", **values)
    return _("{sum} {side} 0, so ŷ = {y_hat}.", side="<" if net < 0 else ">", **values)


def _judgement(exercise: Exercise, step: Step) -> str:
    values = {"y": rule.label(exercise, step.y), "error": signed(step.error)}
    if not step.error:
        return _("That is right, so nothing changes.")
    if step.y != step.y_hat:
        if exercise.convention.update == "label":
            return _("It should be {y}, and this rule moves by the class: error = {error}.", **values)
        return _("It should be {y}: error = y − ŷ = {error}.", **values)
    if exercise.convention[:2] == ("pm1", "label"):
        return _("ŷ = y, yet this rule counts y·net ≤ 0 as a mistake, and moves by y = {y}, not by y − ŷ.", **values)
    return _("ŷ = y, yet this rule counts net = 0 as a mistake: error = {error}.", **values)


def arithmetic(exercise: Exercise, step: Step, most: int | None = None) -> list[Paragraph]:
    first = Paragraph(f"{prediction(exercise, step.old, step.x, step.net, most)} {_judgement(exercise, step)}")
    if not step.error:
        return [first]
    bias = Paragraph(rule.bias_formula(exercise), "weight")
    if exercise.settings.bias != "fixed":
        bias = _giving(b_sum(exercise, step), number(rule.bias_value(exercise, step.new.b)))
    if (notation := _notation(exercise, most)).changes((*step.old.w, *step.x)):
        near = step._replace(x=notation.near(step.x), old=step.old._replace(w=notation.near(step.old.w)))
        total = _giving(w_sum(exercise, near, most), vector(notation.near(step.new.w), most))
        total = Paragraph.of(*((text.replace("=", "≈"), tone) for text, tone in total.parts))
    else:
        total = _giving(w_sum(exercise, step, most), vector(step.new.w, most))
    return [first, total, bias, Paragraph(_moved(exercise, step, notation))]


def _notation(exercise: Exercise, most: int | None) -> Notation:
    return Notation.of(exercise) if most else Notation()


def _moved(exercise: Exercise, step: Step, notation: Notation) -> str:
    after = exercise.rule.net(*step.new, step.x)
    values = {"before": notation.number(step.net), "after": notation.number(after)}
    if after == step.net:
        return _("This point's net stays at {before}.", **values)
    if after > step.net:
        return _("This point's net rises from {before} to {after}.", **values)
    return _("This point's net falls from {before} to {after}.", **values)
