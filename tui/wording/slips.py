"""Slips, hints and marks, in words."""

from collections import Counter
from collections.abc import Iterable

from core.exercise import Exercise
from core.marking.check import Marks
from core.marking.judge import Slip
from core.marking.practice import LAST_HINT, Cell, Practice
from core.marking.slips import Kind
from tui.wording import outcome, results, rule, working
from tui.wording.language import Paragraph, _, _n, count, later
from tui.wording.notation import Notation
from tui.wording.numbers import abridged, number, signed, vector
from tui.wording.settings import flags
from tui.wording.trace_table import column_name

NAMES: dict[Kind, str] = {
    "tie": later("net = 0 read the other way"),
    "net_without_bias": later("the bias left out of net"),
    "bias_not_updated": later("the bias not updated"),
    "sign": later("the error's sign reversed"),
    "eta": later("η left out"),
    "old_weights": later("old weights used"),
    "needless_update": later("an update on a right answer"),
    "missed_update": later("no update on a mistake"),
    "other_rule": later("another convention's rule"),
    "lost_place": later("a row skipped or worked twice"),
    "unknown": later("other slips"),
}

_LISTED_SLIPS = 20


def cause(kind: Kind) -> str:
    return "" if kind == "unknown" else _("Likely cause: {cause}.", cause=_(NAMES[kind]))


def tally(kinds: Iterable[Kind]) -> str:
    return "; ".join(f"{_(NAMES[kind])} ×{count(times)}" for kind, times in Counter(kinds).most_common())


def question(practice: Practice) -> str:
    exercise, step = practice.trace.exercise, practice.step
    questions: dict[Cell, str] = {
        "net": _("What is net for x = {x}?", x=vector(Notation.on_paper(exercise).near(step.x), 4)),
        "y_hat": _("What is ŷ?"),
        "error": _("What is the error?"),
        "w": (_("The sweep is over: add its updates.") + " ") * exercise.settings.batch
        + _("What is the new w? Put spaces between its numbers, or just Enter if it stays."),
        "b": _("What is the new {b}? Just press Enter if it stays.", b=rule.bias_name(exercise)),
        "over": _(
            "That ends sweep {epoch}. Is training over, by converging or cycling? (y/n)", epoch=count(step.epoch)
        ),
    }
    return questions[practice.progress.cell]


def prompt(practice: Practice, feedback: list[Paragraph]) -> list[Paragraph]:
    """Where the step starts from, the question, what was wrong with the last answer, and any hint."""
    exercise = practice.trace.exercise
    weights = rule.weights(exercise, practice.step.old, 8, rounds=Notation.on_paper(exercise).rounds)
    start = (
        [Paragraph(_("This step starts from {weights}.", weights=weights))] if practice.progress.cell != "over" else []
    )
    hinted = [Paragraph(hint(practice), "note")] if practice.progress.hints else []
    return [*start, Paragraph(question(practice), "strong"), *feedback, *hinted]


def when_it_is_over() -> str:
    return _("It is over after a sweep with no update, at a set limit, or when a sweep's starting weights return.")


def hint(practice: Practice) -> str:
    """The formula, then the formula with its numbers, then the answer."""
    exercise, stage = practice.trace.exercise, practice.progress.hints
    step = working.rounded(practice.step, Notation.on_paper(exercise))
    y, y_hat, b = rule.label(exercise, step.y), rule.label(exercise, step.y_hat), rule.bias_name(exercise)
    made = step.updates - practice.trace.updates_by(step.epoch - 1)
    stages: dict[Cell, tuple[str, str, str]] = {
        "net": (
            rule.net_formula(exercise),
            working.net_sum(exercise, step.old, step.x, 8),
            f"net = {number(step.net)}",
        ),
        "y_hat": (
            rule.whole_prediction_formula(exercise),
            f"{rule.prediction_formula(exercise)}; net = {number(step.net)}",
            f"ŷ = {y_hat}",
        ),
        "error": (
            rule.error_formula(exercise),
            f"{rule.error_formula(exercise)}; y = {y}, ŷ = {y_hat}, net = {number(step.net)}",
            f"error = {signed(step.error)}",
        ),
        "w": (rule.w_formula(exercise), working.w_sum(exercise, step, 8).text, f"w = {vector(step.new.w)}"),
        "b": (
            rule.bias_formula(exercise),
            working.b_sum(exercise, step).text,
            f"{b} = {number(rule.bias_value(exercise, step.new.b))}",
        ),
        "over": (
            when_it_is_over(),
            _(
                "This sweep had {updates}, and ends on {weights}.",
                updates=outcome.updates(made),
                weights=rule.weights(exercise, step.new, 4),
            ),
            _("yes") if practice.is_over else _("no"),
        ),
    }
    return _(
        "Hint {stage} of {stages}: {hint}",
        stage=stage,
        stages=LAST_HINT,
        hint=stages[practice.progress.cell][stage - 1],
    )


def score(practice: Practice) -> list[Paragraph]:
    progress, trace = practice.progress, practice.trace
    values = {
        "right": count(progress.first_try),
        "asked": count(progress.asked),
        "percent": 100 * progress.first_try // max(1, progress.asked),
    }
    paragraphs = [
        Paragraph(_("Done! {right} of {asked} answers were right at the first try ({percent}%).", **values), "good"),
        *([Paragraph(_("Slips: {tally}.", tally=tally(progress.slips)))] if progress.slips else []),
        outcome.outcome(trace, 4)._replace(tone="plain"),
        *results.in_full(trace),
    ]
    if trace.finish().outcome == "converged":
        paragraphs.append(
            Paragraph(_("Many other lines would be right too: this is just the one that the rule came to first."))
        )
    return paragraphs


def _slip(exercise: Exercise, slip: Slip) -> str:
    number = Notation.on_paper(exercise).number
    column, expected, found = slip.column, number(slip.expected), number(slip.found)
    if column == "updated":
        expected, found = (_("update") if value else "—" for value in (slip.expected, slip.found))
    elif column in ("b", "db", "old_b"):
        column = column.removesuffix("b") + ("theta" if exercise.settings.threshold else "b")
        expected, found = (number(rule.bias_value(exercise, value + 0)) for value in (slip.expected, slip.found))
    text = _(
        "Step {step}, {column}: found {found}, expected {expected}.",
        step=count(slip.step), column=column_name(column), found=found, expected=expected,
    )  # fmt: skip
    return f"{text} {cause(slip.kind)}".rstrip()


def other_convention(marks: Marks) -> str:
    return _("The whole trace is right under {options}.", options=" ".join(flags(marks.convention or {})))


def unmarked(marks: Marks) -> str:
    return _("Left blank: {columns}.", columns=", ".join(abridged(list(map(column_name, marks.unmarked)), 8)))


def _first_few(steps: list[int]) -> str:
    return ", ".join(abridged(list(map(count, steps)), 8))


def jumps(steps: list[int]) -> str:
    return _n(
        "At step {steps} the weights jump further than one slip can explain.",
        "At steps {steps} the weights jump further than one slip can explain.",
        len(steps), steps=_first_few(steps),
    )  # fmt: skip


def report(exercise: Exercise, marks: Marks) -> list[str]:
    slips = marks.slips
    if slips:
        lines = [_n("{n} slip.", "{n} slips. Each step is judged from your own earlier cells.", len(slips))]
    else:
        lines = [_("Every cell is right.") if marks.complete else _("No wrong cell so far.")]
    lines += [other_convention(marks)] if marks.convention else []
    lines += [_slip(exercise, slip) for slip in slips[:_LISTED_SLIPS]]
    lines += [_("In all: {tally}.", tally=tally(slip.kind for slip in slips))] if len(slips) > _LISTED_SLIPS else []
    lines += [jumps(marks.grade.jumps)] if marks.grade and marks.grade.jumps else []
    lines += [unmarked(marks)] if marks.unmarked and marks.steps_answered else []
    if marks.gaps:
        lines.append(_("Steps that lack a cell: {steps}.", steps=_first_few(marks.gaps)))
    if not marks.complete:
        lines.append(
            _(
                "Unfinished: {done} of the {expected} steps are filled in.",
                done=count(marks.steps_answered),
                expected=count(marks.steps_expected),
            )
        )
    return lines
