"""One row going through the neuron: inputs × weights → net → threshold → ŷ."""

from typing import NamedTuple

from core.basics.numbers import Number
from core.exercise import Exercise
from core.trace import Step
from tui.wording import rule
from tui.wording.language import _
from tui.wording.numbers import number_within


class Wire(NamedTuple):
    name: str
    value: str
    weight: str
    product: str


class Neuron(NamedTuple):
    """Before the first step it has its weights, and no row."""

    wires: tuple[Wire, ...]
    """The last is the bias."""
    net: str
    test: str
    y_hat: str
    y: str = ""
    fires: bool | None = None
    is_right: bool = True

    @classmethod
    def of(cls, exercise: Exercise, step: Step | None, most_wires: int, digits: int = 9) -> "Neuron":
        """With the weights that the step's row meets, before any update."""

        def text(value: Number) -> str:
            return number_within(value + 0, digits)

        def wire(i: int) -> Wire:
            value, product = (f"= {text(step.x[i])}", text(step.x[i] * w[i])) if step else ("", "")
            return Wire(f"x{i + 1}", value, f"× {text(w[i])}", product)

        (w, b), size = step.old if step else exercise.start, exercise.size
        if size < most_wires:
            wires = list(map(wire, range(size)))
        else:
            rest = (
                text(sum(x * weight for x, weight in zip(step.x[most_wires - 2 :], w[most_wires - 2 :], strict=True)))
                if step
                else ""
            )
            wires = [
                *map(wire, range(most_wires - 2)),
                Wire("…", _("{count} more", count=size - most_wires + 2), "", rest),
            ]
        name = "−θ" if exercise.settings.threshold else _("bias")
        wires.append(Wire(name, "", text(b) if b < 0 else f"+{text(b)}", text(b) if step else ""))
        test = "> 0?" if exercise.convention.tie == "negative" else "≥ 0?"
        if step is None:
            return cls(tuple(wires), "net", test, "ŷ")
        y_hat, y = (rule.label(exercise, each) for each in (step.y_hat, step.y))
        return cls(
            tuple(wires), f"net = {text(step.net)}", test, f"ŷ = {y_hat}", f"y = {y}", step.y_hat == 1, y == y_hat
        )
