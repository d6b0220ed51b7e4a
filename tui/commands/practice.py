"""perceptron practice"""

from tui.commands.launch import launch, theme_option
from tui.commands.options import Command, Options, open_data, run_options


def command() -> Command:
    return Command("practice", _run, [*run_options("and"), theme_option()])


def _run(options: Options) -> int:
    return launch(options, open_data(options, quiet=True), practice=True)
