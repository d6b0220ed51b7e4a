"""All that `explain` knows about a run."""

from contextlib import suppress
from typing import NamedTuple

from core.basics.problems import InputError
from core.basics.progress import Tick, unwatched
from core.exercise import Exercise, Weights
from core.proof.divergence import Divergence, find_divergence
from core.proof.fork import Fork, find_fork
from core.proof.verdict import Inseparable, Verdict, decide
from core.trace import End, Trace


class Study(NamedTuple):
    """A finished run and the verdict on its points."""

    trace: Trace
    end: End
    verdict: Verdict
    divergence: Divergence | None


class Analysis(NamedTuple):
    raw: Study
    centred: Study
    scaled: Study | None
    """By σ, unless the run asked about is scaled in its own way. None where that cannot help, or is too much."""
    own: Study
    """Whichever of those was asked about."""
    fork: Fork | None


def analyse(trace: Trace, verdict: Verdict, tick: Tick = unwatched) -> Analysis:
    """The rest takes four whole runs, so callers have shown the `verdict` by now."""
    exercise = trace.exercise
    own = Study(trace, trace.finish(tick), verdict, find_divergence(trace, tick))

    def study(centre: bool, scale: str) -> Study:
        if (centre, scale) == (exercise.settings.centre, exercise.settings.scale):
            return own
        # Adaline's exact digits grow faster on moved rows, and its runs must be equally long to be compared.
        alike = (
            {"arithmetic": "float", "epochs": exercise.last_epoch, "max_updates": exercise.last_update}
            if exercise.is_adaline
            else {}
        )
        twin = Trace(exercise.with_settings(centre=centre, scale=scale, keep="last", **alike))
        # Moving or stretching every row alike leaves a contradiction as it is.
        found = verdict if isinstance(verdict, Inseparable) else decide(twin.exercise.points, tick)
        return Study(twin, twin.finish(tick), found, find_divergence(twin, tick))

    scaled = own if exercise.settings.scale != "none" else None
    if not scaled and (exercise.is_adaline or not isinstance(verdict, Inseparable)):
        with suppress(InputError):
            scaled = study(False, "sd")
    return Analysis(study(False, "none"), study(True, "none"), scaled, own, find_fork(trace, tick))


def carried_over(line: Weights, source: Exercise, target: Exercise) -> Weights:
    """The same line for the same rows, centred or scaled otherwise."""
    return Weights(*target.space.line_for_points(*source.space.line_for_data(*line)))
