"""perceptron explain"""

import shlex
import sys
from collections.abc import Iterator

from core.exercise import Exercise, Weights
from core.family.terms import Term, terms_text
from core.fast.scores import score
from core.proof.analysis import Analysis, analyse
from core.proof.bound import epochs_to_go_on, most_updates
from core.proof.findings import Findings
from core.proof.hull import Shares
from core.proof.margin import Folded
from core.proof.reach import Reach, Reachable
from core.proof.verdict import Separable, Verdict
from core.stored.loading import Loaded
from core.trace import Trace
from tui.commands.options import (
    Command,
    Options,
    columns_used,
    json_option,
    line_fields,
    line_option,
    open_data,
    parsed,
    run_options,
)
from tui.commands.output import progress, say_json, say_paragraphs
from tui.wording import adaline, diagnosis, line_check, opening, outcome, proof, rule
from tui.wording.language import Paragraph, _
from tui.wording.numbers import equation

_LISTED_ROWS = 40


def command() -> Command:
    return Command("explain", _run, [*run_options(), line_option(), json_option()])


def _run(options: Options) -> None:
    loaded = open_data(options)
    exercise = loaded.exercise
    line = parsed(options, "line", exercise.parse_line)
    with progress() as tick:
        verdict, reached, terms = found = Findings.of(exercise, tick)
    is_fixed = exercise.settings.bias == "fixed"
    if options["json"]:
        return say_json(
            _fields(exercise, verdict, line) | columns_used(loaded) | (_reach_fields(reached) if is_fixed else {})
        )
    say_paragraphs([Paragraph(rule.titled_line(exercise))])
    say_paragraphs([*opening.what_was_read(loaded), *opening.setting_notes(exercise), proof.BLANK])
    say_paragraphs([*proof.verdict(loaded, found), *(_own_line(exercise, line) if line else ())])
    sys.stdout.flush()
    with progress() as tick:
        analysis = analyse(Trace(exercise), verdict, tick)
    return say_paragraphs(_story(loaded, analysis, terms))


def _fields(exercise: Exercise, verdict: Verdict, line: Weights | None) -> dict[str, object]:
    fields: dict[str, object] = {"separable": None if verdict is None else isinstance(verdict, Separable)}
    margin = Folded(exercise.points).margin(line) if line else None
    if isinstance(verdict, Separable):
        fields["witness"] = line_fields(verdict.witness)
        margin = margin or verdict.margin
    elif verdict:
        fields["certificate"] = _shares(verdict.certificate)
    if margin:
        bound = most_updates(exercise, margin)
        fields |= {
            "radius": margin.radius,
            "margin": margin.gamma,
            "bound": float(bound) if bound and bound < sys.float_info.max else None,
        }
    return fields


def _shares(certificate: Shares) -> dict[str, str]:
    return {str(row + 1): str(share) for row, share in certificate.items()}


def _reach_fields(reached: Reach) -> dict[str, object]:
    if isinstance(reached, Reachable):
        return {"reachable": True, "reachable_witness": line_fields(reached.witness)}
    return (
        {"reachable": False, "reachable_certificate": _shares(reached.certificate)} if reached else {"reachable": None}
    )


def _story(loaded: Loaded, analysis: Analysis, terms: tuple[Term, ...]) -> Iterator[Paragraph]:
    trace, end, verdict, divergence = analysis.own
    slow = proof.against_bound(trace.exercise, verdict, end)[1:]
    further = epochs_to_go_on(trace.exercise, verdict, end)
    ending = [
        outcome.outcome(trace, beside_a_verdict=verdict is not None),
        *adaline.of_divergence(trace.exercise, divergence),
        *slow,
        *([Paragraph(outcome.how_to_go_on(further))] if further else []),
        *proof.cycle(trace),
        *proof.terms_offer(terms, _("Try --terms {terms}.", terms=shlex.quote(terms_text(terms)))),
    ]
    for section in (ending, diagnosis.comparison(analysis), proof.floats(loaded, analysis)):
        yield from [proof.BLANK, *section]


def _own_line(exercise: Exercise, line: Weights) -> Iterator[Paragraph]:
    rows, wrong = len(exercise.data), score(exercise, line).wrong
    yield proof.BLANK
    yield Paragraph(_("Your line: {equation}", equation=equation(line, terms=exercise.named_terms)))
    listed = range(rows) if rows <= _LISTED_ROWS else wrong[:_LISTED_ROWS]
    yield from proof.columns(
        [line_check.headings(), *(line_check.cells(exercise, line, row) for row in listed)], line_check.ALIGN
    )
    yield Paragraph(f"{outcome.rows_right(rows - len(wrong), rows)}.")
    yield proof.line_margin(exercise, Folded(exercise.points).margin(line))
