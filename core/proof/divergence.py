"""Whether η is too large for Adaline.

An update changes its own row's error by the factor 1 − η·‖z‖², with z = (x, 1). While η·‖z‖² < 2 for every row, or for
a batch while that holds for their sum, no update can magnify a difference between two runs.
"""

from decimal import ROUND_DOWN, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from core.basics.progress import Tick, unwatched
from core.exercise import Exercise
from core.fast.scores import score, squared_error
from core.trace import Trace

_TRIAL_TERMS = 200_000
_FAR_WORSE = 10_000
_TWO_DIGITS = Context(prec=2, rounding=ROUND_DOWN)


class Divergence(NamedTuple):
    epoch: int
    """Of this run, or of the same one taken further in floats."""
    squared_error: float
    """By then."""
    safe_eta: Fraction


def safe_eta(exercise: Exercise) -> Fraction | None:
    """Below this, which is rounded down, Adaline cannot diverge. None if nothing ever moves."""
    points = exercise.points
    squares = map(exercise.rule.dot, points.numerators, points.numerators, strict=True)
    lengths = [square + (exercise.settings.bias == "learned") * points.denominator**2 for square in squares]
    size = sum(map(lengths.__getitem__, exercise.rows_of(1))) if exercise.settings.batch else max(lengths)
    return Fraction(_TWO_DIGITS.divide(Decimal(2 * points.denominator**2), Decimal(size))) if size else None


def find_divergence(trace: Trace, tick: Tick = unwatched) -> Divergence | None:
    exercise, end = trace.exercise, trace.finish(tick)
    if not exercise.is_adaline or end.outcome in ("converged", "cycle"):
        return None
    if (safe := safe_eta(exercise)) is None or exercise.settings.eta < safe:
        return None
    epochs = _TRIAL_TERMS // (exercise.epoch_length * (exercise.size + 5))
    if end.outcome != "diverged" and epochs > end.epochs:
        updates = exercise.settings.max_updates and epochs * exercise.epoch_length  # a partial order must have one
        trace = Trace(exercise.with_settings(arithmetic="float", epochs=epochs, max_updates=updates, keep="last"))
        end = trace.finish(tick)
    first, middle, last = (error_after(trace, step) for step in (0, trace.steps_by(end.epochs // 2), end.steps))
    # On the very edge the weights grow by equal steps, and never reach the size that stops a run.
    keeps_growing = end.outcome == "limit" and last > _FAR_WORSE * max(first, len(exercise.data)) and last > 2 * middle
    return Divergence(end.epochs, last, safe) if end.outcome == "diverged" or keeps_growing else None


def error_after(trace: Trace, step: int) -> float:
    return squared_error(trace.exercise, score(trace.exercise, trace.weights(step)).nets)
