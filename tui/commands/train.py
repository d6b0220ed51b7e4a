"""perceptron train"""

from itertools import compress
from operator import eq

from core.exercise import Weights
from core.family.counts import Counts
from core.fast.scores import predictions, score, squared_error
from core.stored.loading import Loaded
from core.trace import Trace
from tui.commands.options import Command, Options, columns_used, json_option, line_fields, open_data, run_options
from tui.commands.output import progress, say, say_json
lazy from core.proof.bound import epochs_to_go_on
lazy from core.proof.divergence import find_divergence
lazy from core.proof.fork import find_fork
lazy from core.proof.verdict import decide
lazy from tui.wording import opening, outcome, results, rule
lazy from tui.wording.language import _
lazy from tui.wording.outcome import how_to_go_on

# Looking for a fork trains twice more. A longer exact run leaves that to `explain`.
_SHORT_RUN_TERMS = 250_000
_SECONDS_FOR_A_VERDICT = 2


def command() -> Command:
    return Command("train", _run, [*run_options(), json_option()])


def _run(options: Options) -> None:
    loaded = open_data(options)
    trace = Trace(loaded.exercise)
    with progress() as tick:
        end = trace.finish(tick)
    if not options["json"]:
        return _describe(loaded, trace)
    counts = {"outcome": end.outcome, "epochs": end.epochs, "updates": end.updates}
    rows = {"correct": _correct(trace), "rows": len(loaded.exercise.data)}
    return say_json(
        counts | line_fields(trace.result()) | rows | columns_used(loaded) | _optional_fields(loaded, trace)
    )


def _correct(trace: Trace) -> int:
    exercise = trace.exercise
    return sum(map(eq, predictions(exercise, trace.result(), range(len(exercise.data))), exercise.labels, strict=True))


def _optional_fields(loaded: Loaded, trace: Trace) -> dict[str, object]:
    exercise, line, fields = trace.exercise, trace.result(), dict[str, object]()
    if exercise.held_out and (test := exercise.on_test):
        found, labelled = predictions(test, line, range(len(test.data))), exercise.held_out.labelled
        right = sum(compress(map(eq, found, test.labels, strict=True), labelled)) if any(labelled) else None
        fields |= {"test_correct": right, "test_rows": len(found), "predictions": found}
        if left_out := dict(loaded.test_notices).get("test_rows_left_out"):
            fields["test_lines_left_out"] = left_out["lines"]
    if exercise.settings.counts:
        counts = Counts(trace).at(trace.known)
        fields["counts"] = [counts[row] for row in range(len(exercise.data))]
    if exercise.settings.scale != "none":
        fields["original"] = line_fields(Weights(*exercise.space.line_for_data(*line)))
    if exercise.settings.w0 == "random":
        fields["w0"] = line_fields(exercise.start)["w"]
    if exercise.is_adaline:
        error = squared_error(exercise, score(exercise, line).nets)
        fields |= {"squared_error": error, "diverges": find_divergence(trace) is not None}
    return fields


def _describe(loaded: Loaded, trace: Trace) -> None:
    exercise = loaded.exercise
    with progress() as tick:
        more = [*results.in_full(trace, tick), *outcome.closing_note(loaded)]
    say([
        rule.titled_line(exercise),
        *(note.text for note in (*opening.what_was_read(loaded), *opening.setting_notes(exercise))),
        outcome.outcome(trace).text,
        *([] if trace.pocket else [f"{outcome.rows_right(_correct(trace), len(exercise.data))}."]),
        *(note.text for note in more),
    ])  # fmt: skip
    if not exercise.exact or trace.known * exercise.size <= _SHORT_RUN_TERMS:
        with progress() as tick:
            fork = find_fork(trace, tick)
        say([outcome.fork_note(loaded, fork).text] if fork else [])
    if trace.finish().outcome == "limit" and not (exercise.has_a_set_length or exercise.is_adaline):
        _offer_to_go_on(trace)


def _offer_to_go_on(trace: Trace) -> None:
    with progress() as tick:
        verdict = decide(trace.exercise.points, tick, _SECONDS_FOR_A_VERDICT)
    if epochs := epochs_to_go_on(trace.exercise, verdict, trace.finish()):
        say([_("The rows are proven separable, so on paper it must converge.") + " " + how_to_go_on(epochs)])
