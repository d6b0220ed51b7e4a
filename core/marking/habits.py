"""The fair ways of rounding that a student may follow all through a trace."""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

from core.basics.numbers import Vector
from core.exercise import Exercise
from core.marking.answers import Answers
from core.marking.entries import FEWEST_PLACES, NOISY_PLACES, has_two_digits, rounded
from core.marking.slips import line_columns

_USUAL_PLACES = 4


class Habit(NamedTuple):
    eta: Fraction | None = None
    """η, if it is rounded."""
    x_places: int = 0
    """The decimals kept of each x, or 0 for all."""
    w_places: int = 0
    """The same for weights that are not shown."""


def habits(exercise: Exercise, answers: Answers) -> list[Habit]:
    """The exact one first."""
    places, weights_shown = answers.places, not answers.lacks(line_columns(exercise.size))
    if not places and (weights_shown or not answers.lacks(["net"])):
        return [Habit()]
    eta, denominator = exercise.settings.eta, exercise.points.denominator
    lengths = range(FEWEST_PLACES, min(NOISY_PLACES, max(_USUAL_PLACES, places) + 1))
    etas = [short for n in lengths if 10**n % eta.denominator and has_two_digits(short := rounded(eta, n), n)]
    xs = [n for n in lengths[: _USUAL_PLACES - 1] if 1000 % denominator and 10**n % denominator]
    steps = (eta / denominator, *exercise.w0, exercise.settings.b0)
    long_weights = exercise.is_adaline or any(10**places % value.denominator for value in steps)
    ws = [places] if places and long_weights and not weights_shown else []
    return [Habit(*each) for each in product([None, *dict.fromkeys(etas)], [0, *xs], [0, *ws])]


def kept(values: Vector, places: int, exercise: Exercise) -> Vector:
    return tuple(exercise.number(rounded(value, places)) for value in values) if places else values
