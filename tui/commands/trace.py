"""perceptron trace"""

import click

from core.basics.limits import MAX_EPOCHS
from core.basics.span import Span
from core.settings import one_of
from core.stored.part import Part
from core.trace import Trace
from tui.commands.options import Command, Options, open_data, parsed, run_options
from tui.commands.output import progress, stream, warn_of_nearest_letters
from tui.wording.exports import FORMATS, export
from tui.wording.language import _


def command() -> Command:
    own = [
        click.Option(
            ["--format"],
            metavar="|".join(FORMATS),
            help=_("By default, a table to read. latex is a whole document, and tabular a table to \\input."),
        ),
        click.Option(["--only-epochs"], metavar="A-B", help=_("Print only these epochs.")),
        click.Option(["--only-updates"], is_flag=True, help=_("Print only the steps that update.")),
    ]
    return Command("trace", _run, [*run_options(), *own])


def _run(options: Options) -> None:
    kind = parsed(options, "format", one_of(*FORMATS).parse) or "table"
    epochs = parsed(options, "only_epochs", lambda text: Span.parse(text, 1, MAX_EPOCHS))
    trace, part = Trace(open_data(options).exercise), Part(updates_only=options["only_updates"])
    if epochs:
        with progress() as tick:
            part = part.in_epochs(trace, *epochs, tick)
    if kind == "latex":
        warn_of_nearest_letters([trace.exercise.data.name, *trace.exercise.data.features])
    stream(export(kind, trace, part))
