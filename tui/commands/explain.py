"""perceptron explain"""

import sys
from collections.abc import Iterator

from core.basics.numbers import exact_text
from core.exercise import Exercise, Weights
from core.fast.scores import score
from core.proof.analysis import Analysis, analyse
from core.proof.margin import Folded, bound_applies
from core.proof.verdict import Separable, Verdict, decide
from core.stored.loading import Loaded
from core.trace import Trace
from tui.commands.options import (
    Command,
    Options,
    columns_used,
    json_option,
    line_option,
    open_data,
    parsed,
    run_options,
)
from tui.commands.output import progress, say_json, say_paragraphs
from tui.wording import line_check, outcome, proof, rule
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
        verdict = decide(exercise.points, tick)
    if options["json"]:
        return say_json(_fields(exercise, verdict, line) | columns_used(loaded))
    say_paragraphs([Paragraph(rule.titled_line(exercise))])
    say_paragraphs([*outcome.what_was_read(loaded), proof.BLANK])
    say_paragraphs([*proof.verdict(loaded, verdict), *(_own_line(exercise, line) if line else ())])
    sys.stdout.flush()
    with progress() as tick:
        analysis = analyse(Trace(exercise), verdict, tick)
    return say_paragraphs(_story(loaded, analysis))


def _fields(exercise: Exercise, verdict: Verdict, line: Weights | None) -> dict[str, object]:
    fields: dict[str, object] = {"separable": None if verdict is None else isinstance(verdict, Separable)}
    margin = Folded(exercise.points).margin(line) if line else None
    if isinstance(verdict, Separable):
        fields["witness"] = {"w": list(map(exact_text, verdict.witness.w)), "b": exact_text(verdict.witness.b)}
        margin = margin or verdict.margin
    elif verdict:
        fields["certificate"] = {str(row + 1): str(share) for row, share in verdict.certificate.items()}
    if margin:
        applies = margin.bound and bound_applies(exercise) and margin.bound < sys.float_info.max
        fields |= {
            "radius": margin.radius,
            "margin": margin.gamma,
            "bound": float(margin.bound or 0) if applies else None,
        }
    return fields


def _story(loaded: Loaded, analysis: Analysis) -> Iterator[Paragraph]:
    trace, end, verdict = analysis.own
    slow = proof.against_bound(trace.exercise, verdict, end)[1:]
    ending = [outcome.outcome(trace), *slow, *proof.cycle(trace)]
    for section in (ending, proof.comparison(analysis), proof.floats(loaded, analysis)):
        yield from [proof.BLANK, *section]


def _own_line(exercise: Exercise, line: Weights) -> Iterator[Paragraph]:
    rows, wrong = len(exercise.data), score(exercise, line).wrong
    yield proof.BLANK
    yield Paragraph(_("Your line: {equation}", equation=equation(line)))
    listed = range(rows) if rows <= _LISTED_ROWS else wrong[:_LISTED_ROWS]
    yield from proof.columns(
        [line_check.headings(), *(line_check.cells(exercise, line, row) for row in listed)], line_check.ALIGN
    )
    yield Paragraph(f"{outcome.rows_right(rows - len(wrong), rows)}.")
    yield proof.line_margin(exercise, Folded(exercise.points).margin(line))
