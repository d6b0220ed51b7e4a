"""What makes a run slow, as far as runs on the same rows show."""

from math import inf
from typing import Literal

from core.proof.analysis import Analysis, Study
from core.proof.divergence import error_after

type Effect = Literal["helps", "hurts", "little", "unknown"]

# A factor under two is as likely to be the rows' order.
CLEARLY = 2


def final_error(study: Study) -> float:
    return error_after(study.trace, study.end.steps)


def effect(before: Study, after: Study) -> Effect:
    """Of a change to the rows: on the updates needed or, for Adaline, on the squared error that is left."""
    if _is_clearly_better(after, before):
        return "helps"
    if _is_clearly_better(before, after):
        return "hurts"
    return "little" if _has_finished(before) and _has_finished(after) else "unknown"


def remedy(analysis: Analysis) -> Study | None:
    """The run that does clearly better than the raw one. Scaling is the larger change, so it has to earn its place."""
    raw, centred, scaled = analysis[:3]
    helps = effect(raw, centred) == "helps"
    if scaled and effect(centred if helps else raw, scaled) == "helps":
        return scaled
    return centred if helps else None


def _has_finished(study: Study) -> bool:
    return not study.divergence if study.trace.exercise.is_adaline else study.end.outcome == "converged"


def _cost(study: Study) -> float:
    """At the least: a run that was stopped needs more updates than it made."""
    if study.trace.exercise.is_adaline:
        return inf if study.divergence else final_error(study)
    return inf if study.end.outcome == "cycle" else study.end.updates


def _is_clearly_better(one: Study, other: Study) -> bool:
    return _has_finished(one) and CLEARLY * _cost(one) <= _cost(other) > 0
