"""What Novikoff's proof says of a run on separable rows, under each rule."""

from fractions import Fraction

from core.basics.limits import MAX_EPOCHS
from core.exercise import Exercise
from core.family.combinations import has_two_sizes_of_update
from core.proof.margin import Margin
from core.proof.verdict import Separable, Verdict
from core.trace import End

_TIMES_AS_LONG = 100


def bound_applies(exercise: Exercise) -> bool:
    """The proof starts from zero, moves the bias like any other weight, and updates only on mistakes."""
    return exercise.settings.bias == "learned" and not exercise.is_adaline and not any(exercise.start.numbers)


def rows_a_move(exercise: Exercise) -> int:
    """The c of the bound (c·R² + 2M/η)/γ²: how many rows' worth one update can be."""
    together = exercise.epoch_length if exercise.settings.batch else 1
    return together * (2 if has_two_sizes_of_update(exercise.settings, exercise.convention) else 1)


def has_the_classic_bound(exercise: Exercise) -> bool:
    return bound_applies(exercise) and rows_a_move(exercise) == 1 and not exercise.settings.margin


def most_updates(exercise: Exercise, margin: Margin) -> Fraction | None:
    """None where there is no bound.

    Each unit of error adds at least ηγ to w·u, and at most η²cR² + 2ηM to ‖w‖².
    """
    if not bound_applies(exercise) or margin.squared <= 0:
        return None
    slack = 2 * (exercise.settings.margin or 0) / exercise.settings.eta
    return (rows_a_move(exercise) * margin.radius_squared + slack) / margin.squared


def must_converge(exercise: Exercise, verdict: Verdict) -> bool:
    """On paper, from any start."""
    learns = exercise.settings.bias == "learned" and not exercise.is_adaline and exercise.visits_every_row
    return learns and isinstance(verdict, Separable)


def epochs_to_go_on(exercise: Exercise, verdict: Verdict, end: End) -> int | None:
    """A limit worth trying next, for a run that its epochs stopped short of a sure end."""
    stopped = end.outcome == "limit" and end.updates != exercise.settings.max_updates and end.epochs < MAX_EPOCHS
    return min(MAX_EPOCHS, _TIMES_AS_LONG * end.epochs) if stopped and must_converge(exercise, verdict) else None
