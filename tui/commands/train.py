"""perceptron train"""

from core.basics.numbers import exact_text
from core.fast.scores import score
from core.stored.loading import Loaded
from core.trace import Trace
from tui.commands.options import Command, Options, columns_used, json_option, open_data, run_options
from tui.commands.output import progress, say, say_json

# Looking for a fork trains twice more. A longer exact run leaves that to `explain`.
_SHORT_RUN_TERMS = 250_000


def command() -> Command:
    return Command("train", _run, [*run_options(), json_option()])


def _run(options: Options) -> None:
    loaded = open_data(options)
    trace = Trace(loaded.exercise)
    with progress() as tick:
        end = trace.finish(tick)
    weights, rows = trace.weights(end.steps), len(loaded.exercise.data)
    correct = rows - len(score(loaded.exercise, weights).wrong)
    if not options["json"]:
        return _describe(loaded, trace, correct)
    counts = {"outcome": end.outcome, "epochs": end.epochs, "updates": end.updates}
    line = {"w": list(map(exact_text, weights.w)), "b": exact_text(weights.b)}
    return say_json(counts | line | {"correct": correct, "rows": rows} | columns_used(loaded))


def _describe(loaded: Loaded, trace: Trace, correct: int) -> None:
    from core.proof.fork import find_fork
    from tui.wording import outcome, rule

    exercise = loaded.exercise
    say([
        rule.titled_line(exercise),
        *(note.text for note in outcome.what_was_read(loaded)),
        outcome.outcome(trace).text,
        f"{outcome.rows_right(correct, len(exercise.data))}.",
        *(note.text for note in outcome.closing_note(loaded)),
    ])  # fmt: skip
    if not exercise.exact or trace.known * exercise.size <= _SHORT_RUN_TERMS:
        with progress() as tick:
            fork = find_fork(trace, tick)
        say([outcome.fork_note(loaded, fork).text] if fork else [])
