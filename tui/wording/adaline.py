"""What has to be said of Adaline and of no other rule."""

from functools import lru_cache

from core.exercise import Exercise
from core.family.adaline import is_cut_short
from core.proof.divergence import Divergence, error_after, safe_eta
from core.trace import Trace
from tui.wording.language import Paragraph, _, count
from tui.wording.numbers import figure, number

_FEW_ROWS = 2_000


def warnings(exercise: Exercise) -> list[str]:
    """Before the run, and only where that is quick to say."""
    safe = safe_eta(exercise) if len(exercise.data) <= _FEW_ROWS else None
    if safe is None or exercise.settings.eta < safe:
        return cut_short(exercise)
    values = {"eta": number(exercise.settings.eta), "safe": figure(safe)}
    return [
        _("η = {eta} may be too large for Adaline here. Any η below {safe} is safe.", **values),
        *cut_short(exercise),
    ]


def cut_short(exercise: Exercise) -> list[str]:
    text = _("Exact digits grow at every step, so this run is cut short. With --arithmetic float it goes on.")
    return [text] if is_cut_short(exercise.settings, exercise.points, exercise.epoch_length) else []


def of_labels(exercise: Exercise) -> list[str]:
    text = _("With labels 0/1, Adaline pulls a negative row's net to 0, onto the line. Labels ±1 suit it.")
    return [text] if exercise.convention.rule == "01" else []


def has_settled(trace: Trace) -> bool:
    """Whether its weights repeat because they have come to rest: at a batch's minimum, or under a safe η."""
    exercise = trace.exercise
    if not exercise.is_adaline or trace.cycle is None:
        return False
    return (exercise.settings.batch and trace.cycle.epochs == 1) or _has_a_safe_eta(trace)


def descent(trace: Trace) -> str:
    first, last = _first_and_last_errors(trace)
    return _("The squared error Σ(y − net)² went from {first} to {last}.", first=figure(first), last=figure(last))


def of_divergence(exercise: Exercise, found: Divergence | None) -> list[Paragraph]:
    if found is None:
        return []
    text = _(
        "η = {eta} is too large: Adaline diverges, and by epoch {epoch} its squared error is {error}. "
        "Any η below {safe} is safe.",
        eta=number(exercise.settings.eta), epoch=count(found.epoch), error=figure(found.squared_error),
        safe=figure(found.safe_eta),
    )  # fmt: skip
    return [Paragraph(text, "bad")]


# Both of these read every row, and a screen asks again at each key.


@lru_cache(maxsize=1)
def _has_a_safe_eta(trace: Trace) -> bool:
    return trace.exercise.settings.eta < (safe_eta(trace.exercise) or 0)


@lru_cache(maxsize=1)
def _first_and_last_errors(trace: Trace) -> list[float]:
    return [error_after(trace, step) for step in (0, trace.known)]
