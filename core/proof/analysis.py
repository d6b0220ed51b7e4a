"""All that `explain` knows about a run."""

from typing import NamedTuple

from core.basics.progress import Tick, unwatched
from core.exercise import Exercise, Weights
from core.proof.diagnosis import Rescaled, rescaling
from core.proof.fork import Fork, find_fork
from core.proof.verdict import Inseparable, Verdict, decide
from core.trace import End, Trace


class Study(NamedTuple):
    """A finished run and the verdict on its points."""

    trace: Trace
    end: End
    verdict: Verdict


class Analysis(NamedTuple):
    raw: Study
    centred: Study
    own: Study
    """Whichever of the two was asked about."""
    fork: Fork | None
    rescaled: Rescaled | None
    """A run that shows the features' scales to be what slows these two."""


def analyse(trace: Trace, verdict: Verdict, tick: Tick = unwatched) -> Analysis:
    """The rest takes three or four whole runs, so callers have shown the `verdict` by now."""
    exercise = trace.exercise
    own = Study(trace, trace.finish(tick), verdict)
    twin = Trace(exercise.with_settings(centre=not exercise.settings.centre))
    # Moving every row alike leaves a contradiction as it is.
    other = Study(
        twin, twin.finish(tick), verdict if isinstance(verdict, Inseparable) else decide(twin.exercise.points, tick)
    )
    raw, centred = (other, own) if exercise.settings.centre else (own, other)
    rescaled = None if isinstance(verdict, Inseparable) else rescaling(exercise, (raw.end, centred.end), tick)
    return Analysis(raw, centred, own, find_fork(trace, tick), rescaled)


def recentre(line: Weights, exercise: Exercise, centred: bool) -> Weights:
    """The same line for centred data, from one for raw data; or back again."""
    shift = sum(weight * mean for weight, mean in zip(line.w, exercise.data.means, strict=True))
    return Weights(line.w, line.b + shift if centred else line.b - shift)
