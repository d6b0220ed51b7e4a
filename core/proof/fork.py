"""Where a run in floats leaves the run on paper."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import repeat, zip_longest
from typing import NamedTuple

from core.basics.limits import DEFAULT_STEPS
from core.basics.numbers import Number
from core.basics.progress import Tick, unwatched
from core.family.combinations import has_two_sizes_of_update
from core.trace import End, Step, Trace


class Fork(NamedTuple):
    """The first step that the two arithmetics decide differently, and how each run ends."""

    exact: Step
    floating: Step
    exact_end: End
    floating_end: End


def steps_compared(trace: Trace, tick: Tick = unwatched) -> int:
    """A cycle makes any number of epochs free, but its twin may drift for ever and have to be trained through them."""
    steps = trace.finish(tick).steps
    return min(steps, DEFAULT_STEPS) if trace.cycle else steps


def find_fork(trace: Trace, tick: Tick = unwatched) -> Fork | None:
    """Compare a run with its twin in the other arithmetic, as far as this one goes. Adaline has no path to leave."""
    exercise = trace.exercise
    if exercise.is_adaline or _floats_are_exact(trace, tick):
        return None
    last = steps_compared(trace, tick)
    shorter = {} if last == trace.known else {"epochs": None, "max_updates": exercise.settings.max_updates and last}
    other_way = exercise.with_settings(arithmetic="float" if exercise.exact else "exact", keep="last")
    twin = Trace(other_way.with_settings(**shorter) if shorter else other_way)
    twin.grow_until(lambda: twin.known >= last, tick)
    if trace.cycle and twin.cycle:
        # Two cycles that have agreed for this long agree for ever, however many epochs were asked for.
        last = min(
            last,
            sum(
                each.steps_by(cycle.after + cycle.epochs) for each, cycle in ((trace, trace.cycle), (twin, twin.cycle))
            ),
        )
    last = last if twin.cycle else min(last, twin.known)
    for own, other in zip_longest(_decisions(trace, last), _decisions(twin, last), fillvalue=(last + 1, 0)):
        if own != other:
            if twin.finish(tick).outcome != "limit" and shorter:
                twin = Trace(other_way)  # which ends as soon, and knows its full length
            (exact, floating), number = (trace, twin) if exercise.exact else (twin, trace), min(own, other)[0]
            return Fork(exact.step(number), floating.step(number), exact.finish(tick), floating.finish(tick))
    return None


def _decisions(trace: Trace, last: int) -> Iterator[tuple[int, Number | int]]:
    """Each mistake's step and, where the row does not settle it, its error."""
    varies = has_two_sizes_of_update(trace.exercise.settings, trace.exercise.convention)
    return zip(trace.mistakes(last), trace.errors(last) if varies else repeat(0), strict=False)


def _floats_are_exact(trace: Trace, tick: Tick) -> bool:
    """Whole numbers below 2⁵³ are exact in floats, so such a run needs no second look."""
    exercise = trace.exercise
    settings, points = exercise.settings, exercise.points
    given = (settings.eta, settings.b0, settings.margin or Fraction(0), *exercise.w0)
    if points.denominator != 1 or settings.scale != "none" or any(value.denominator != 1 for value in given):
        return False
    largest = max(1, max(max(map(abs, x)) for x in exercise.space.unmoved.numerators)) * 2
    weight = max(map(abs, given)) * (1 + 2 * largest * trace.mistakes_at(trace.finish(tick).steps))
    return (exercise.size + 1) * largest * weight < 2**53 and largest * len(points) < 2**53
