"""What a run's options add to its result: divergence, the counts, the held-out rows and the original units."""

from collections.abc import Sequence
from functools import lru_cache

from core.basics.progress import Tick, unwatched
from core.exercise import Exercise, Weights
from core.family.counts import Counts
from core.fast.scores import predictions, score
from core.proof.divergence import find_divergence
from core.trace import Trace
from tui.wording import outcome, rule
from tui.wording.adaline import of_divergence
from tui.wording.counts import of_counts
from tui.wording.language import Paragraph, _, _n
from tui.wording.notation import Notation

_LISTED = 40


@lru_cache(maxsize=1)
def in_full(trace: Trace, tick: Tick = unwatched) -> list[Paragraph]:
    """Of the whole run."""
    exercise, last, line = trace.exercise, trace.finish(tick).steps, trace.result()
    told = of_divergence(exercise, find_divergence(trace, tick))
    if exercise.settings.counts:
        told += of_counts(exercise, Counts(trace).at(last), trace.weights(last), _LISTED)
    if exercise.settings.scale != "none":
        told += in_original_units(exercise, line)
    if exercise.on_test:
        told += of_held_out(exercise, line, score(exercise.on_test, line).wrong, _LISTED)
    return told


def of_held_out(exercise: Exercise, line: Weights, wrong: Sequence[int], most: int) -> list[Paragraph]:
    """`wrong` takes the rows with no label as negative."""
    assert exercise.held_out
    assert exercise.on_test
    labelled, told = exercise.held_out.labelled, []
    if known := sum(labelled):
        right = outcome.rows_right(known - sum(map(labelled.__getitem__, wrong)), known)
        told.append(_("Held out: {right}.", right=right))
        unknown = len(labelled) - known
        told += [_n("{n} more has no label.", "{n} more have no label.", unknown)] if unknown else []
    if known < len(labelled):
        rows = range(min(len(labelled), 3 * most))
        labels = [rule.label(exercise, y_hat) for y_hat in predictions(exercise.on_test, line, rows)]
        told.append(
            _("The held-out rows get ŷ = {labels}.", labels=", ".join(labels + ["…"] * (len(rows) < len(labelled))))
        )
    return [Paragraph(" ".join(told), "note")]


def in_original_units(exercise: Exercise, line: Weights, most: int | None = None) -> list[Paragraph]:
    if not any(line.w):
        return []
    original = Weights(*exercise.space.line_for_data(*line))
    notation = Notation.on_paper(exercise)._replace(digits=8, terms=exercise.settings.terms)
    equation = notation.equation(original, most and 2 * most, 10**9)
    lead = _("In the original units, for use on a new row, that is:")
    if exercise.settings.keep == "best":
        lead = _("In the original units, for use on a new row, the pocket's line is:")
    return [Paragraph(lead), Paragraph(equation, "note")]
