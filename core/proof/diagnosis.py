"""What makes a run slow, as far as runs on the same rows show."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NamedTuple

from core.basics.progress import Tick
from core.dataset import Dataset
from core.exercise import Exercise
from core.trace import End, Trace

Effect = Literal["helps", "hurts", "little", "unknown"]

# A run of a few updates has nothing to explain, and a factor under two is as likely to be the rows' order.
_SLOW_UPDATES = 20
CLEARLY = 2


class Rescaled(NamedTuple):
    """A run on the centred rows, with each feature's decimal point moved so that it spans from 1 to 10."""

    spans: list[Fraction]
    """Those of the features as they were."""
    end: End


def effect(before: End, after: End) -> Effect:
    """Of a change to the rows. A run that was stopped needs more updates than it made."""
    if after.outcome == "converged" and (before.outcome == "cycle" or CLEARLY * after.updates <= before.updates > 0):
        return "helps"
    if before.outcome == "converged" and (after.outcome == "cycle" or CLEARLY * before.updates <= after.updates > 0):
        return "hurts"
    return "little" if before.outcome == after.outcome == "converged" else "unknown"


def rescaling(exercise: Exercise, ends: tuple[End, End], tick: Tick) -> Rescaled | None:
    """The rescaled run, if it is clearly faster than both the raw and the centred one."""
    if exercise.settings.bias == "fixed" or any(end.updates < _SLOW_UPDATES for end in ends):
        return None
    data = exercise.data
    spans = [Fraction(max(column) - min(column), data.denominator) for column in zip(*data.numerators, strict=True)]
    powers = [(Decimal(span.numerator) / span.denominator).adjusted() if span else 0 for span in spans]
    if not any(powers):
        return None
    end = Trace(Exercise(_shifted(data, powers), exercise.settings._replace(centre=True))).finish(tick)
    return Rescaled(spans, end) if all(effect(other, end) == "helps" for other in ends) else None


def _shifted(data: Dataset, powers: list[int]) -> Dataset:
    """Each feature divided by its power of ten."""
    most = max(0, *powers)
    factors = [10 ** (most - power) for power in powers]
    rows = tuple(tuple([value * factor for value, factor in zip(x, factors, strict=True)]) for x in data.numerators)
    return replace(data, numerators=rows, denominator=data.denominator * 10**most)
