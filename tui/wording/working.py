"""One step's arithmetic, with the numbers filled in.

`most` is for where room is short: it caps the terms of a long sum, and uses the screen's notation.
"""

from core.basics.numbers import Number, Vector
from core.exercise import Exercise, Weights
from core.trace import Step
from tui.wording import rule
from tui.wording.language import Paragraph, _
from tui.wording.notation import Notation, equals
from tui.wording.numbers import abridged, factor, number, plus, signed, vector
from tui.wording.trace_table import is_a_tie


def net_sum(exercise: Exercise, line: Weights, x: Vector, most: int | None = None) -> str:
    products = [f"{factor(weight)}·{factor(value)}" for weight, value in zip(line.w, x, strict=True)]
    bias = f"− {factor(-line.b + 0)}" if exercise.settings.threshold else plus(line.b)
    return f"net = {' + '.join(abridged(products, most))} {bias}"


def _push(exercise: Exercise, step: Step) -> str:
    return f"{factor(exercise.settings.eta)}·({signed(step.error)})"


def w_sum(exercise: Exercise, step: Step, most: int | None = None) -> Paragraph:
    """In the colours of the plane's arrows."""
    push = f" + {_push(exercise, step)}·{vector(step.x, most)}"
    if exercise.settings.batch:
        push = f" + {vector(step.pending.w, most)}" if step.pending else ""
    return Paragraph.of(("w = ", "plain"), (vector(step.old.w, most), "old"), (push, "push"))


def b_sum(exercise: Exercise, step: Step) -> Paragraph:
    push = factor(step.pending.b if step.pending else 0) if exercise.settings.batch else _push(exercise, step)
    return Paragraph.of(
        (f"{rule.bias_name(exercise)} = ", "plain"),
        (number(rule.bias_value(exercise, step.old.b)), "old"),
        ("" if exercise.settings.bias == "fixed" else f" {'−' if exercise.settings.threshold else '+'} {push}", "push"),
    )


def rounded(step: Step, notation: Notation) -> Step:
    """With its long numbers as they are shown."""
    if not notation.rounds:
        return step

    def near(line: Weights) -> Weights:
        return Weights.of(notation.near(line.numbers))

    net, error = notation.near((step.net, step.error))
    step = step._replace(x=notation.near(step.x), net=net, error=error, old=near(step.old), new=near(step.new))
    return step._replace(pending=step.pending and near(step.pending))


def _nearly(total: Paragraph, is_rounded: bool) -> Paragraph:
    return Paragraph.of(*((text.replace("=", "≈"), tone) for text, tone in total.parts)) if is_rounded else total


def _giving(total: Paragraph, result: str) -> Paragraph:
    return Paragraph.of(*total.parts, (f" = {result}", "update"))


def prediction(exercise: Exercise, line: Weights, x: Vector, net: Number, most: int | None = None) -> str:
    notation, sign, y_hat = _notation(exercise, most), "=", exercise.rule.predict(net)
    if notation.changes((*line.numbers, *x)):
        line, x, (net,), sign = Weights.of(notation.near(line.numbers)), notation.near(x), notation.near([net]), "≈"
    values = {
        "sum": f"{net_sum(exercise, line, x, most)} = {number(net)}".replace("=", sign),
        "y_hat": rule.label(exercise, y_hat),
    }
    if (zone := exercise.dead_zone) and not y_hat:
        return _("{sum}, within {margin} of 0, so ŷ = 0.", margin=number(zone), **values)
    if net == 0:
        return _("{sum}, a tie, which reads as ŷ = {y_hat}.", **values)
    edge = f"< {number(-zone)}" if net < 0 else f"> {number(zone)}"
    return _("{sum} {edge}, so ŷ = {y_hat}.", edge=edge, **values)


def _judgement(exercise: Exercise, step: Step, notation: Notation) -> str:
    values = {"y": rule.label(exercise, step.y), "error": signed(step.error)}
    if exercise.is_adaline:
        difference = f"{values['y']} − {factor(notation.near([step.net])[0])} {equals(notation.number(step.error))}"
        return _("Adaline learns from net itself: error = y − net = {difference}.", difference=difference)
    if not step.error and exercise.settings.batch:
        return _("That is right, so it adds nothing.")
    if not step.error:
        return _("That is right, so nothing changes.")
    if step.y != step.y_hat:
        if exercise.convention.update == "label":
            return _("It should be {y}, and this rule moves by the class: error = {error}.", **values)
        return _("It should be {y}: error = y − ŷ = {error}.", **values)
    if not is_a_tie(exercise, step):
        margin = number(exercise.settings.margin or 0)
        return _("ŷ = y, but net is within the margin of {margin}: error = {error}.", margin=margin, **values)
    if exercise.convention[:2] == ("pm1", "label"):
        return _("ŷ = y, yet this rule counts y·net ≤ 0 as a mistake, and moves by y = {y}, not by y − ŷ.", **values)
    return _("ŷ = y, yet this rule counts net = 0 as a mistake: error = {error}.", **values)


def arithmetic(exercise: Exercise, step: Step, most: int | None = None) -> list[Paragraph]:
    notation = _notation(exercise, most)
    reading = prediction(exercise, step.old, step.x, step.net, most)
    told = [Paragraph(f"{reading} {_judgement(exercise, step, notation)}")]
    if not (step.updated or step.pending):
        return told
    near = rounded(step, notation)
    if near.pending:
        sign = "=" if near.pending == step.pending else "≈"
        total = f"Σ η·error·x {sign} {vector(near.pending.w, most)}"
        total += f", Σ η·error {sign} {number(near.pending.b)}" if exercise.settings.bias != "fixed" else ""
        if not step.updated:
            return [*told, Paragraph(_("So far {total}; w waits for the epoch's end.", total=total), "push")]
        told.append(Paragraph(_("The epoch is over, and its sums are added: {total}.", total=total), "push"))
    bias = Paragraph(rule.bias_formula(exercise), "weight")
    if exercise.settings.bias != "fixed":
        bias = _giving(b_sum(exercise, near), number(rule.bias_value(exercise, near.new.b)))
        bias = _nearly(bias, (near.old.b, near.new.b) != (step.old.b, step.new.b))
    total_w = _giving(w_sum(exercise, near, most), vector(near.new.w, most))
    total_w = _nearly(total_w, (near.old.w, near.x, near.new.w) != (step.old.w, step.x, step.new.w))
    return [*told, total_w, bias, *([] if step.pending else [Paragraph(_moved(exercise, step, notation))])]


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
