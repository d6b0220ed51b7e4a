"""What is said beside a picture: of a step of the run, or of a line of one's own."""

from collections.abc import Sequence

from core.basics.numbers import Vector
from core.exercise import Exercise, Weights
from core.settings import Settings
from core.stored.loading import Loaded
from core.trace import Step, Trace
from tui.wording import adaline, opening, outcome, rule, working
from tui.wording.language import Paragraph, _, count, later
from tui.wording.notation import Notation
from tui.wording.numbers import vector
from tui.wording.problems import remark
lazy from core.proof.fork import Fork

_WHERE = (
    later("to the right"), later("above and to the right"), later("above"), later("above and to the left"),
    later("to the left"), later("below and to the left"), later("below"), later("below and to the right"),
)  # fmt: skip
_LONGEST_ROW = 48
_STAIRS = "▁▂▃▄▅▆▇█"


def heading(step: Step | None) -> str:
    return _("Step {step}: row {row}", step=count(step.number), row=count(step.row)) if step else _("Start")


def counters(step: Step | None, wrong: int, exercise: Exercise) -> list[str]:
    epoch, number, updates = (step.epoch, step.number, step.updates) if step else (0, 0, 0)
    return [
        _("epoch {epoch}", epoch=count(epoch)),
        _("step {step}", step=count(number)),
        outcome.updates(updates),
        outcome.rows_right(len(exercise.data) - wrong, len(exercise.data)),
    ]


def of_step(
    loaded: Loaded,
    trace: Trace,
    step: Step | None,
    fork: Fork | None,
    remarks: list[Paragraph],
    most: int | None,
    sequel: Sequence[Paragraph],
    has_a_verdict: bool,
) -> list[Paragraph]:
    """`remarks` are about the picture, and the `sequel` follows how the run ended. `most` caps the terms of a sum."""
    if step is None:
        invitation = _("Click and drag in the plot, or press k, to change it.")
        if len(loaded.exercise.data.features) != 2:
            invitation = _("f and F plot other features.") if loaded.exercise.size > 2 else ""
        notes = [*opening.opening_note(loaded), *_reading_notes(loaded), *remarks]
        return [*notes, Paragraph(invitation, "faint")] if invitation else notes
    arithmetic = working.arithmetic(loaded.exercise, step, most)
    end = None if trace.reach(step.number + 1) else trace.end
    if end is None or step.number > end.steps:
        at_fork = [outcome.fork_note(loaded, fork)] if fork and fork.exact.number == step.number else []
        again = [Paragraph(_("This is the cycle again."), "faint")] if end else []
        return [*arithmetic, *at_fork, *remarks, *again]
    ending = [outcome.outcome(trace, most, beside_a_verdict=has_a_verdict), *sequel, *outcome.closing_note(loaded)]
    if fork:
        ending.append(Paragraph(outcome.fork_note(loaded, fork).text + " " + _("Press d to go there.")))
    follow = (
        _("Press s to watch it repeat, or v to see why.")
        if trace.cycle and not adaline.has_settled(trace)
        else _("Press v to see why, or t to check every row.")
    )
    return [*ending, *arithmetic, *remarks, Paragraph(follow, "faint")]


def in_full(loaded: Loaded, step: Step | None) -> list[Paragraph]:
    """The weights with every digit, the rule, and what the features are."""
    exercise = loaded.exercise
    formulas = (
        rule.net_formula(exercise),
        rule.prediction_formula(exercise),
        rule.error_formula(exercise),
        rule.w_formula(exercise),
        rule.bias_formula(exercise),
    )
    return [
        Paragraph(rule.weights(exercise, step.new if step else exercise.start)),
        Paragraph("; ".join(formulas), "faint"),
        Paragraph(rule.feature_names(exercise), "faint"),
        *(opening.setting_notes(exercise) if step else []),
        *(_reading_notes(loaded) if step else []),
    ]


def of_going_on(exercise: Exercise, further: Settings | None) -> list[Paragraph]:
    if further is None:
        return []
    text = _("Press Enter to go on, for up to {epochs}.", epochs=outcome.epochs(further.epochs or 0))
    if further.arithmetic != exercise.settings.arithmetic:
        text += " " + _("That takes floats, since exact digits grow at every step.")
    proven = "" if exercise.is_adaline else _("The rows are proven separable, so on paper it must converge.") + " "
    return [Paragraph(proven + text, "note")]


def of_missing_line(exercise: Exercise, line: Weights, heading: int | None) -> list[Paragraph]:
    """Why a plot shows no line, if it shows none. `heading` is the compass point towards one that is out of view."""
    if not any(line.w):
        y_hat = rule.label(exercise, exercise.rule.predict(line.b))
        return [Paragraph(_("With w = 0 there is no line: every point gets ŷ = {y_hat}.", y_hat=y_hat), "faint")]
    if heading is None:
        return []
    values = {"where": _(_WHERE[heading]), "keys": "z" if exercise.space.is_centred else _("z or c")}
    return [Paragraph(_("The line is out of view, {where}: {keys} brings it in.", **values), "faint")]


def of_row(exercise: Exercise, line: Weights, row: int) -> str:
    x = exercise.x(row)
    facts = {
        "row": count(row + 1),
        "x": Notation.of(exercise).vector(x, _LONGEST_ROW),
        "y": rule.label(exercise, exercise.labels[row]),
    }
    prediction = working.prediction(exercise, line, x, exercise.rule.net(*line, x), 4)
    return _("Row {row}, x = {x}, y = {y}: {prediction}", prediction=prediction, **facts)


def score_of(exercise: Exercise, line: Weights, wrong: int) -> Paragraph:
    rows = len(exercise.data)
    text = f"{rule.weights(exercise, line, 4, rounds=True)}: {outcome.rows_right(rows - wrong, rows)}."
    return Paragraph(text, "strong" if wrong else "good")


def of_own_line(exercise: Exercise, line: Weights, point: Vector | None, errors: list[int]) -> list[Paragraph]:
    """`errors` has the rows that were wrong after each move."""
    wrong, worst = errors[-1], max(errors) or 1
    story = [score_of(exercise, line, wrong)]
    if point:
        sum_text = working.prediction(exercise, line, point, exercise.rule.net(*line, point), 4)
        story.append(Paragraph(_("New point {x}: {prediction}", x=vector(point, 4), prediction=sum_text), "note"))
    stairs = "".join(_STAIRS[-(-each * (len(_STAIRS) - 1) // worst)] for each in errors)
    return [*story, Paragraph(_("Errors, move by move: {stairs} {errors}", stairs=stairs, errors=wrong), "note")]


def _reading_notes(loaded: Loaded) -> list[Paragraph]:
    return [Paragraph(remark(notice), "note") for notice in loaded.notices]
