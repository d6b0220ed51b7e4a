"""What is said beside a step of the run."""

from typing import TYPE_CHECKING

from core.stored.loading import Loaded
from core.trace import Step, Trace
from tui.wording import outcome, rule, working
from tui.wording.language import Paragraph, _, count
from tui.wording.problems import remark

if TYPE_CHECKING:
    from core.proof.fork import Fork


def heading(step: Step | None) -> str:
    return _("Step {step}: row {row}", step=count(step.number), row=count(step.row)) if step else _("Start")


def of_step(
    loaded: Loaded, trace: Trace, step: Step | None, fork: "Fork | None", remarks: list[Paragraph], most: int | None
) -> list[Paragraph]:
    """`remarks` are about the picture. `most` caps the terms of a sum."""
    if step is None:
        return [*outcome.opening_note(loaded), *_reading_notes(loaded), *remarks]
    arithmetic = working.arithmetic(loaded.exercise, step, most)
    end = None if trace.reach(step.number + 1) else trace.end
    if end is None or step.number > end.steps:
        at_fork = [outcome.fork_note(loaded, fork)] if fork and fork.exact.number == step.number else []
        again = [Paragraph(_("This is the cycle again."), "faint")] if end else []
        return [*arithmetic, *at_fork, *remarks, *again]
    ending = [outcome.outcome(trace, most), *outcome.closing_note(loaded)]
    if fork:
        ending.append(Paragraph(outcome.fork_note(loaded, fork).text + " " + _("Press d to go there.")))
    follow = (
        _("Press s to watch it repeat, or v to see why.")
        if trace.cycle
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
        rule.W_FORMULA,
        rule.bias_formula(exercise),
    )
    return [
        Paragraph(rule.weights(exercise, step.new if step else exercise.start)),
        Paragraph("; ".join(formulas), "faint"),
        Paragraph(rule.feature_names(exercise), "faint"),
        *(_reading_notes(loaded) if step else []),
    ]


def _reading_notes(loaded: Loaded) -> list[Paragraph]:
    return [Paragraph(remark(notice), "note") for notice in loaded.notices]
