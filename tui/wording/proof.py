"""The verdict and its proof, in words."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from operator import mul

from core.basics.numbers import Number, over_one_denominator
from core.exercise import Exercise, Weights
from core.family.terms import Term, term_name
from core.proof.analysis import Analysis, carried_over
from core.proof.bound import (
    bound_applies,
    epochs_to_go_on,
    has_the_classic_bound,
    most_updates,
    rows_a_move,
)
from core.proof.findings import Findings
from core.proof.margin import Folded, Margin
from core.proof.reach import Reachable
from core.proof.verdict import Inseparable, Separable, Verdict
from core.settings import Settings
from core.stored.loading import Loaded
from core.trace import End, Trace
from tui.wording import adaline, outcome, reach, rule
from tui.wording.charset import spell
from tui.wording.language import Paragraph, _, _n, count
from tui.wording.numbers import combination, equation, figure, number, number_within, vector_within

_CHAPTER_FENCE = Weights((Fraction(-1), Fraction(0)), Fraction(22))
_LISTED_STATES = 12
_LISTED_ROWS = 12
_WHOLE = 10**9
BLANK = Paragraph("")


def short_verdict(findings: Findings, exercise: Exercise) -> str:
    verdict, reached, _terms = findings
    if isinstance(verdict, Separable) and reached:
        return _("within reach") if isinstance(reached, Reachable) else _("out of reach")
    if not isinstance(verdict, Separable):
        return _("not separable") if verdict else _("not decided")
    return _("separable with a free b") if exercise.settings.bias == "fixed" else _("separable")


def columns(rows: Sequence[Sequence[str]], align: str, gap: int = 2) -> list[Paragraph]:
    """A small table. `align` has < or > for each column."""
    rows = [list(map(spell, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        (" " * gap).join(f"{cell:{side}{width}}" for cell, side, width in zip(row, align, widths, strict=True) if width)
        for row in rows
    )
    return [Paragraph(line.rstrip(), "table") for line in lines]


def verdict(loaded: Loaded, findings: Findings, end: End | None = None, most: int | None = None) -> list[Paragraph]:
    """`end` is how the run ended, if that is known yet. `most` caps the terms of the equation."""
    found, reached, _terms = findings
    if found is None:
        text = _("Not decided: no proof either way could be confirmed in exact arithmetic in reasonable time.")
        return [Paragraph(text, "note")]
    if isinstance(found, Inseparable):
        return _contradiction(loaded.exercise, found)
    if loaded.exercise.settings.bias == "fixed":
        free = _("With a free bias the rows are separable, by this line among others:")
        line = Paragraph(_equation(loaded.exercise, found.readable, most), "note")
        caveat = [why_no_bound(loaded.exercise)] if isinstance(reached, Reachable) else []
        return [*reach.verdict(loaded.exercise, reached, most), *caveat, BLANK, Paragraph(free), line]
    against = against_bound(loaded.exercise, found, end) if end else []
    return [*_separation(loaded.exercise, found, most), *against, *_chapter_fence(loaded)]


def _equation(exercise: Exercise, line: Weights, most: int | None) -> str:
    return equation(line, most, _WHOLE, exercise.named_terms) if any(line.w) else rule.weights(exercise, line, most)


def _bound(exercise: Exercise, margin: Margin) -> Paragraph:
    if (bound := most_updates(exercise, margin)) is None:
        return why_no_bound(exercise)
    if has_the_classic_bound(exercise):
        return Paragraph(_("Novikoff's bound: at most (R/γ)² = {bound} updates.", bound=figure(bound)), "strong")
    times, slack = rows_a_move(exercise), exercise.settings.margin
    radius = f"{times}·R²" if times > 1 else "R²"
    formula = f"({radius} + 2M/η)/γ²" if slack else f"{radius}/γ²"
    text = _(
        "Novikoff's bound, in its form for this rule: at most {formula} = {bound} updates.",
        formula=formula,
        bound=figure(bound),
    )
    return Paragraph(text + (" " + _("M is the margin, {margin}.", margin=number(slack)) if slack else ""), "strong")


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
    headline = _("Separable: a line puts every row on its own side.")
    if exercise.settings.terms:
        headline += " " + _("It is straight with the terms as features, and curved without.")
    return [
        Paragraph(headline, "good"),
        Paragraph(widest if proof.widest else some),
        Paragraph(_equation(exercise, line, most), "note"),
        BLANK,
        Paragraph(measures),
        _bound(exercise, margin),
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
    if epochs_to_go_on(exercise, found, end):
        paragraphs.append(Paragraph(_("So it is slow, not stuck: on paper it must converge, given more steps.")))
    return paragraphs


def why_no_bound(exercise: Exercise) -> Paragraph:
    if exercise.is_adaline:
        text = _(
            "Adaline lowers the squared error, and need not get every row right: Novikoff's bound is not about it."
        )
    elif exercise.settings.bias == "fixed" and exercise.settings.b0:
        text = _("A fixed bias does not grow with w, so steps of η may overshoot for ever: there is no bound.")
    elif exercise.settings.bias == "fixed":
        text = _("R and γ count the bias as a feature, so they give no bound for a run that has none.")
    elif not exercise.visits_every_row:
        text = _("Novikoff's bound does not apply, as this run does not start from zero.")
    else:
        text = _("Novikoff's bound does not apply, as this run does not start from zero. On paper it still converges.")
    return Paragraph(text, "note")


def _chapter_fence(loaded: Loaded) -> list[Paragraph]:
    if (
        loaded.bundled != "belt"
        or loaded.exercise.settings.terms
        or not has_the_classic_bound(loaded.exercise.with_settings(w0=None, b0=Fraction(0)))
    ):
        return []
    exercise = loaded.exercise
    raw = Folded(exercise.data).margin(_CHAPTER_FENCE)
    moved = Exercise(exercise.data, Settings(centre=True))
    centred = Folded(moved.points).margin(carried_over(_CHAPTER_FENCE, Exercise(exercise.data), moved))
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
    tests[True] = "> 0" if exercise.convention.tie == "zero" else tests[True]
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
    shares, unit = over_one_denominator(map(times.__getitem__, positives))
    features = zip(*map(points.numerators.__getitem__, positives), strict=True)
    sums = (sum(map(mul, shares, values, strict=True)) for values in features)
    summed = [Fraction(total, unit * points.denominator) for total in sums]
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
    if trace.cycle is None or adaline.has_settled(trace):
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
    elif bound := most_updates(exercise, margin):
        text = _(
            "Its margin is γ = {gamma}. With R = {radius}, its bound is {bound} updates.",
            gamma=figure(margin.gamma),
            radius=figure(margin.radius),
            bound=figure(bound),
        )
    elif exercise.is_adaline:
        text = _("Its margin is γ = {gamma}.", gamma=figure(margin.gamma))
    else:
        text = _(
            "Its margin is γ = {gamma}. The bound needs a start from zero and a learned bias.",
            gamma=figure(margin.gamma),
        )
    return Paragraph(text)


def terms_offer(terms: tuple[Term, ...], how: str) -> list[Paragraph]:
    """`how` says what to press or type."""
    text = _("With {terms} added to the features, they are separable.", terms=", ".join(map(term_name, terms)))
    return [Paragraph(f"{text} {how}", "note")] if terms else []
