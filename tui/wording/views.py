"""The views' names, and what each is there to show."""

from typing import NamedTuple

from core.exercise import Exercise
from tui.wording.language import _, later


class Words(NamedTuple):
    name: str
    lesson: str = ""


VIEWS = {
    "plane": Words(later("plane")),
    "neuron": Words(later("neuron"), later("The row's inputs meet the weights, and the sign of their sum is ŷ.")),
    "weights": Words(
        later("weights"), later("Each spot is a w. Those with 0 rows wrong solve it; b moves the ground.")
    ),
    "history": Words(later("history"), later("Each weight and the bias, as the updates add up.")),
    "progress": Words(
        later("progress"),
        later(
            "Each update adds at least γ to w·u, but ‖w‖ grows only like R·√k. "
            "w·u cannot pass ‖w‖, so the run must end."
        ),
    ),
    "mistakes": Words(later("mistakes"), later("Training is over once an epoch has no mistake.")),
    "staircase": Words(
        later("staircase"), later("As the line slides, the count of wrong rows is flat or jumps: no slope.")
    ),
    "turning": Words(later("turning"), later("Turning the line gives a staircase too.")),
    "proof": Words(later("proof")),
}

_FOR_ADALINE = {
    "mistakes": later("Adaline has no clean epoch to wait for. It is done when its squared error stops falling."),
    "staircase": later("The count of wrong rows has no slope to follow. The squared error is a bowl, which does."),
    "turning": later("Along a weight it is a bowl too."),
}


def lesson_of(name: str, exercise: Exercise) -> str:
    lesson = (exercise.is_adaline and _FOR_ADALINE.get(name)) or VIEWS[name].lesson
    return _(lesson) if lesson else ""
