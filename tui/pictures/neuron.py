"""One row going through the neuron: inputs × weights → net → threshold → ŷ."""

from typing import NamedTuple

from core.basics.numbers import Number
from core.exercise import Exercise
from core.family.terms import symbols
from core.trace import Step
from tui.wording import rule
from tui.wording.language import _
from tui.wording.notation import Notation, equals
from tui.wording.trace_table import is_a_tie


class Wire(NamedTuple):
    name: str
    value: str
    weight: str


class Neuron(NamedTuple):
    """Before the first step it has its weights, and no row."""

    wires: tuple[Wire, ...]
    """The last is the bias."""
    is_brief: bool
    """Whether all of the run's numbers are whole, and so likely to be short."""
    test: str
    net: str = "net"
    y_hat: str = "ŷ"
    y: str = ""
    fires: bool | None = None
    is_right: bool = True

    @classmethod
    def of(cls, exercise: Exercise, step: Step | None, most_wires: int, digits: int = 9) -> Neuron:
        """With the weights that the step's row meets, before any update."""

        def text(value: Number) -> str:
            return Notation.of(exercise).number(value or 0.0, digits)  # floats have a −0

        (w, b), size = step.old if step else exercise.start, exercise.size
        names = symbols(size, exercise.named_terms)
        listed = size if size < most_wires else most_wires - 2
        wires = [Wire(names[i], equals(text(step.x[i])) if step else "", f"× {text(w[i])}") for i in range(listed)]
        wires += [Wire("…", _("{count} more", count=size - listed), "…")] if listed < size else []
        wires.append(Wire("−θ" if exercise.settings.threshold else _("bias"), "", text(b) if b < 0 else f"+{text(b)}"))
        is_brief = exercise.points.denominator == exercise.settings.eta.denominator == 1
        tests = {"negative": "> 0?", "zero": f"> {text(exercise.dead_zone)}, < {text(-exercise.dead_zone)}?"}
        neuron = cls(tuple(wires), is_brief and not exercise.is_adaline, tests.get(exercise.convention.tie, "≥ 0?"))
        if step is None:
            return neuron
        y_hat, y = (rule.label(exercise, each) for each in (step.y_hat, step.y))
        net = f"net {equals(text(step.net))}"
        is_right = y == y_hat if exercise.is_adaline else not step.error
        verdict = f"y = {y}" if is_right or y != y_hat else _("tie") if is_a_tie(exercise, step) else _("margin")
        fires = None if exercise.convention.tie == "zero" and not step.y_hat else step.y_hat == 1
        return neuron._replace(net=net, y_hat=f"ŷ = {y_hat}", y=verdict, fires=fires, is_right=is_right)
