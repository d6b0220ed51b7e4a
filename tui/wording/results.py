"""What a run's options add to its result: divergence, the counts, the held-out rows and the original units."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from core.basics.progress import Tick, unwatched
from core.exercise import Exercise, Weights
from core.family.counts import Counts
from core.fast.scores import predictions, score
from core.proof.divergence import Divergence, find_divergence
from core.trace import Trace
from tui.wording import outcome, rule
from tui.wording.language import Paragraph, _, _n, count
from tui.wording.notation import Notation, equals
from tui.wording.numbers import factor, figure, number

_LISTED = 40


@lru_cache(maxsize=1)
def in_full(trace: Trace, tick: Tick = unwatched) -> list[Paragraph]:
    """Of the whole run."""
    exercise, last, line = trace.exercise, trace.finish(tick).steps, trace.result()
    return [
        *of_divergence(exercise, find_divergence(trace, tick)),
        *(
            of_counts(exercise, Counts(trace).at(last), trace.weights(last), _LISTED)
            if exercise.settings.counts
            else []
        ),
        *(in_original_units(exercise, line) if exercise.settings.scale != "none" else []),
        *(of_held_out(exercise, line, score(test, line).wrong, _LISTED) if (test := exercise.on_test) else []),
    ]


def of_counts(exercise: Exercise, counts: Counter[int], line: Weights, most: int) -> list[Paragraph]:
    """Each row's mistakes, and the weights as the sum that they give."""
    rows, notation, settings = sorted(counts), Notation.of(exercise), exercise.settings
    shown = (
        range(len(exercise.data)) if len(exercise.data) <= 3 * most else [*range(3 * most - 1), len(exercise.data) - 1]
    )
    listed = [str(counts[row]) for row in shown]
    listed[-2:-1] = ["…"] if len(shown) < len(exercise.data) else listed[-2:-1]
    told = [Paragraph(_("Mistakes on each row: {counts}.", counts=", ".join(listed)), "note")]
    if not rows:
        return told
    size = settings.eta * exercise.rule.error(1, exercise.rule.negative, -1 - (settings.margin or 0))
    some = rows if len(rows) <= most else [*rows[: most - 1], rows[-1]]

    def total(start: str, sign: int, parts: Sequence[str]) -> str:
        terms = [
            f"{'+' if exercise.data.positive[r] == (sign > 0) else '−'} {counts[r]}{p}"
            for r, p in zip(some, parts, strict=True)
        ]
        terms[-2:-1] = ["…"] if len(some) < len(rows) else terms[-2:-1]
        text = " ".join(terms)
        inner = text.replace(" ", "", 1).removeprefix("+")
        if size == 1:
            return f"{start} {text}" if start else inner
        return f"{start} + " * bool(start) + f"{factor(size)}·[{inner}]"

    (w0, b0), width = exercise.start, 8 * most
    xs = [f"·{notation.vector(exercise.x(row), width)}" for row in some]
    sums = [
        f"w = {total(notation.vector(w0, width) if any(w0) else '', 1, xs)} {equals(notation.vector(line.w, width))}"
    ]
    if settings.bias == "learned":
        start, now = (rule.bias_value(exercise, b) for b in (b0, line.b))
        added = total(number(start) if start else "", -1 if settings.threshold else 1, [""] * len(some))
        sums.append(f"{rule.bias_name(exercise)} = {added} = {number(now)}")
    return [*told, *(Paragraph(text, "weight") for text in sums)]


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
    equation = (
        Notation.on_paper(exercise)
        ._replace(digits=8, terms=exercise.settings.terms)
        .equation(original, most and 2 * most, 10**9)
    )
    lead = _("In the original units, for use on a new row, that is:")
    if exercise.settings.keep == "best":
        lead = _("In the original units, for use on a new row, the pocket's line is:")
    return [Paragraph(lead), Paragraph(equation, "note")]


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
