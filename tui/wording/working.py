"""One step's arithmetic, with the numbers filled in. `most` caps the terms of a long sum."""

from core.basics.numbers import Number, Vector
from core.exercise import Exercise, Weights
from core.trace import Step
from tui.wording import rule
from tui.wording.language import Paragraph, _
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
    values = {
        "sum": f"{net_sum(exercise, line, x, most)} = {number(net)}",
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
    if exercise.settings.bias == "fixed":
        bias = Paragraph(rule.bias_formula(exercise), "weight")
    else:
        bias = _giving(b_sum(exercise, step), number(rule.bias_value(exercise, step.new.b)))
    after = exercise.rule.net(*step.new, step.x)
    if after == step.net:
        moved = _("This point's net stays at {before}.", before=number(step.net))
    else:
        values = {"before": number(step.net), "after": number(after)}
        rises = after > step.net
        moved = (
            _("This point's net rises from {before} to {after}.", **values)
            if rises
            else _("This point's net falls from {before} to {after}.", **values)
        )
    return [
        first,
        _giving(w_sum(exercise, step, most), vector(step.new.w, most)),
        bias,
        Paragraph(moved),
    ]
