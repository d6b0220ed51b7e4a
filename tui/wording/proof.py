"""The verdict and its proof, in words."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt

from core.basics.numbers import Number, over_one_denominator
from core.exercise import Exercise, Weights
from core.proof.analysis import Analysis, Study, recentre
from core.proof.margin import Folded, Margin, bound_applies
from core.proof.verdict import Inseparable, Separable, Verdict
from core.stored.loading import Loaded
from core.trace import End, Trace
from tui.wording import outcome, rule
from tui.wording.charset import spell
from tui.wording.diagnosis import diagnosis
from tui.wording.language import Paragraph, _, _n, count
from tui.wording.numbers import combination, equation, figure, number, number_within, vector_within

_CHAPTER_FENCE = Weights((Fraction(-1), Fraction(0)), Fraction(22))
_LISTED_STATES = 12
_LISTED_ROWS = 12
_WHOLE = 10**9
BLANK = Paragraph("")


def short_verdict(verdict: Verdict, exercise: Exercise) -> str:
    if not isinstance(verdict, Separable):
        return _("not separable") if verdict else _("not decided")
    return _("separable with a free b") if exercise.settings.bias == "fixed" else _("separable")


def columns(rows: Sequence[Sequence[str]], align: str) -> list[Paragraph]:
    """A small table. `align` has < or > for each column."""
    rows = [list(map(spell, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, align, widths, strict=True) if width)
        for row in rows
    )
    return [Paragraph(line.rstrip(), "table") for line in lines]


def verdict(loaded: Loaded, found: Verdict, end: End | None = None, most: int | None = None) -> list[Paragraph]:
    """`end` is how the run ended, if that is known yet. `most` caps the terms of the equation."""
    if found is None:
        text = _("Not decided: no proof either way could be confirmed in exact arithmetic in reasonable time.")
        return [Paragraph(text, "note")]
    if isinstance(found, Inseparable):
        return _contradiction(loaded.exercise, found)
    against = against_bound(loaded.exercise, found, end) if end else []
    return [*_separation(loaded.exercise, found, most), *against, *_chapter_fence(loaded)]


def _separation(exercise: Exercise, proof: Separable, most: int | None) -> list[Paragraph]:
    margin, line = proof.margin, proof.readable
    widest = _("The line with the widest margin, checked exactly on every row:")
    if line != proof.witness:
        widest = _("The line with the widest margin, rounded and then checked exactly on every row:")
    some = _("One such line, checked exactly on every row, though not the widest:")
    measures = _(
        "The farthest row is R = {radius} from the origin, and the nearest is γ = {gamma} from the line, "
        "with the bias as one more feature, always 1.",
        radius=figure(margin.radius),
        gamma=figure(margin.gamma),
    )
    bound = _("Novikoff's bound: at most (R/γ)² = {bound} updates.", bound=figure(margin.bound or 0))
    return [
        Paragraph(_("Separable: a line puts every row on its own side."), "good"),
        Paragraph(widest if proof.widest else some),
        Paragraph(equation(line, most, _WHOLE) if any(line.w) else rule.weights(exercise, line, most), "note"),
        BLANK,
        Paragraph(measures),
        Paragraph(bound, "strong") if bound_applies(exercise) else why_no_bound(exercise),
    ]


def in_the_plane(exercise: Exercise, proof: Separable) -> list[Paragraph]:
    """What the picture's band and circle measure, which have no room for the bias's coordinate."""
    if exercise.size != 2 or not any(proof.readable.w):
        return []
    text = _(
        "The picture leaves out the bias's feature. There the nearest row is γ·‖(w, b)‖/‖w‖ = {gap} from the line, "
        "and the circle's radius is √(R² − 1) = {radius}.",
        gap=figure(proof.gap),
        radius=figure(sqrt(proof.margin.radius_squared - 1)),
    )
    return [BLANK, Paragraph(text)]


def against_bound(exercise: Exercise, found: Verdict, end: End) -> list[Paragraph]:
    if not (isinstance(found, Separable) and bound_applies(exercise)):
        return []
    paragraphs = [Paragraph(_("This run made {made}.", made=count(end.updates)), "strong")]
    if end.outcome == "limit":
        paragraphs.append(Paragraph(_("So it is slow, not stuck: on paper it must converge, given more epochs.")))
    return paragraphs


def why_no_bound(exercise: Exercise) -> Paragraph:
    if exercise.settings.bias == "fixed":
        text = _(
            "That is about lines with a free bias. Here it is fixed, so the line cannot slide: "
            "Novikoff's bound does not apply, and the run may never converge."
        )
    else:
        text = _("Novikoff's bound does not apply, as this run does not start from zero. On paper it still converges.")
    return Paragraph(text, "note")


def _chapter_fence(loaded: Loaded) -> list[Paragraph]:
    if loaded.bundled != "belt":
        return []
    exercise = loaded.exercise
    raw = Folded(exercise.data).margin(_CHAPTER_FENCE)
    centred = Folded(exercise.data.centred).margin(recentre(_CHAPTER_FENCE, exercise, centred=True))
    text = _(
        "The chapter's γ = {gamma} and bound {bound} (centred, {centred_gamma} and {centred_bound}) "
        "belong to its fence at 22 mm, not to the best line.",
        gamma=figure(raw.gamma),
        bound=figure(raw.bound or 0),
        centred_gamma=figure(centred.gamma),
        centred_bound=figure(centred.bound or 0),
    )
    return [BLANK, Paragraph(text)]


def _net_terms(x: Sequence[Number], b: Number) -> str:
    return combination([*((value, f"w{i}") for i, value in enumerate(x, 1)), (b, "b")], 4, 6)


def _contradiction(exercise: Exercise, proof: Inseparable) -> list[Paragraph]:
    points, rows = exercise.points, list(proof.certificate)
    whole, total = over_one_denominator(proof.certificate.values())
    small = max(whole) < 100
    times = dict(zip(rows, map(Fraction, whole) if small else proof.certificate.values(), strict=True))
    tests = {True: "> 0", False: "≤ 0"} if exercise.convention.tie == "negative" else {True: "≥ 0", False: "< 0"}
    weighted = any(value != 1 for value in times.values())
    demands = [
        (
            _("row {row}", row=row + 1),
            f"y = {rule.label(exercise, exercise.labels[row])}",
            f"{_net_terms(points.x(row), Fraction(1))} {tests[points.positive[row]]}",
        )
        for row in rows[:_LISTED_ROWS]
    ]
    listed = columns(demands, "<<>")
    if weighted:
        listed = []
        for row, (name, label, demand) in zip(rows, demands, strict=False):
            heading = _("{row}, {label}, times {share}:", row=name, label=label, share=number_within(times[row], 8))
            listed += [Paragraph(heading, "faint"), Paragraph(f"  {demand}", "table")]
    positives = [row for row in rows if points.positive[row]]
    summed = [sum((times[row] * points.x(row)[i] for row in positives), Fraction(0)) for i in range(exercise.size)]
    both = _net_terms(summed, Fraction(total if small else 1))
    how = _("Multiply each as shown, and add up each class:") if weighted else _("Add up each class:")
    rest = len(rows) - _LISTED_ROWS
    return [
        Paragraph(_("Not separable: no line gets every row right."), "bad"),
        Paragraph(_("These {count} rows contradict each other. To be right, they demand:", count=len(rows))),
        *listed,
        *([Paragraph(_("…and {count} more; explain --json lists them all.", count=rest), "faint")] if rest > 0 else []),
        Paragraph(how),
        *columns(
            [(f"y = {rule.label(exercise, y)}:", f"{both} {tests[y == 1]}") for y in (1, exercise.rule.negative)], "<<"
        ),
        Paragraph(_("No number is both, so no such w and b exist. The sums were checked exactly."), "strong"),
        Paragraph(_("In the picture: a point between the positive rows is also between the negative ones."), "faint"),
    ]


def cycle(trace: Trace) -> list[Paragraph]:
    """The states that a cycle goes through."""
    if trace.cycle is None:
        return []
    after, length, _steps, updates = trace.cycle
    first = trace.updates_by(after)
    numbers = [trace.steps_by(after)]
    numbers += [trace.step_of_update(first + k) or 0 for k in range(1, min(updates, _LISTED_STATES) + 1)]
    states = [
        (
            _("step {step}", step=count(step)),
            _("row {row}", row=trace.step(step).row) if step != numbers[0] else "",
            f"w = {vector_within(trace.weights(step).w, 28)}",
            rule.bias_name(trace.exercise)
            + " = "
            + number_within(rule.bias_value(trace.exercise, trace.weights(step).b), 10),
        )
        for step in numbers
    ]
    rest = updates - _LISTED_STATES
    text = _(
        "The cycle is {epochs} long, with {updates}, and ends where it began:",
        epochs=outcome.epochs(length),
        updates=outcome.updates(updates),
    )
    more = _n("…and {n} more update.", "…and {n} more updates.", rest)
    return [Paragraph(text, "strong"), *columns(states, "<<<<"), *([Paragraph(more, "faint")] if rest > 0 else [])]


def comparison(analysis: Analysis) -> list[Paragraph]:
    """Raw against centred."""

    def figures(study: Study) -> list[str]:
        exercise, proof = study.trace.exercise, study.verdict
        margin = proof.margin if isinstance(proof, Separable) else None
        return [
            figure(margin.radius) if margin else "—",
            figure(margin.gamma) if margin else "—",
            figure(margin.bound or 0) if margin and bound_applies(exercise) else "—",
            count(study.end.epochs),
            count(study.end.updates),
            outcome.short_outcome(study.end),
        ]

    names = ("R", "γ", _("bound"), _("epochs"), _("updates"), _("outcome"))
    rows = [("", _("raw"), _("centred")), *zip(names, figures(analysis.raw), figures(analysis.centred), strict=True)]
    trace = analysis.centred.trace
    line = trace.weights(analysis.centred.end.steps)
    paragraphs = [*columns(rows, "<>>"), BLANK, *diagnosis(analysis)]
    if analysis.centred.end.outcome != "converged":
        return paragraphs
    return [
        *paragraphs,
        Paragraph(_("The centred run ends on the line:")),
        Paragraph(equation(line, None, _WHOLE), "note"),
        Paragraph(_("In the original units, for use on a new row, that is:")),
        Paragraph(equation(recentre(line, trace.exercise, centred=False), None, _WHOLE), "note"),
    ]


def floats(loaded: Loaded, analysis: Analysis) -> list[Paragraph]:
    fork = analysis.fork
    if fork is None:
        return [Paragraph(outcome.no_fork_note(analysis.own.trace), "good")]
    exercise = loaded.exercise
    rows = [
        ("", _("paper"), _("floats")),
        ("net", *(number_within(step.net, 12) for step in (fork.exact, fork.floating))),
        ("ŷ", *(rule.label(exercise, step.y_hat) for step in (fork.exact, fork.floating))),
        ("error", *(number(step.error) for step in (fork.exact, fork.floating))),
        (_("epochs"), *(count(end.epochs) for end in (fork.exact_end, fork.floating_end))),
        (_("updates"), *(count(end.updates) for end in (fork.exact_end, fork.floating_end))),
    ]
    why = _(
        "A float cannot hold a number such as 0.1 exactly. "
        "The tiny errors add up, and decide a net that is at or near 0."
    )
    return [outcome.fork_note(loaded, fork), BLANK, *columns(rows, "<>>"), BLANK, Paragraph(why)]


def line_margin(exercise: Exercise, margin: Margin) -> Paragraph:
    if margin.bound is None:
        text = _(
            "Its margin is γ = {gamma}, so it gives no bound: a row is on the line or on the wrong side.",
            gamma=figure(margin.gamma),
        )
    elif bound_applies(exercise):
        text = _(
            "Its margin is γ = {gamma}. With R = {radius}, its bound is {bound} updates.",
            gamma=figure(margin.gamma),
            radius=figure(margin.radius),
            bound=figure(margin.bound),
        )
    else:
        text = _(
            "Its margin is γ = {gamma}. The bound needs a start from zero and a learned bias.",
            gamma=figure(margin.gamma),
        )
    return Paragraph(text)
