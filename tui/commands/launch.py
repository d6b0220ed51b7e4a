"""perceptron, with no command: the app."""

import os
import sys

from core.exercise import Weights
from core.stored.loading import Loaded
from tui.commands.options import Command, Options, UsageError, line_option, open_data, parsed, run_options
from tui.wording.language import _


def command() -> Command:
    return Command("", _run, [*run_options("or"), line_option()])


def _run(options: Options) -> int:
    loaded = open_data(options, quiet=True)
    return launch(loaded, line=parsed(options, "line", loaded.exercise.parse_line))


def launch(loaded: Loaded, *, line: Weights | None = None, practice: bool = False) -> int:
    # Textual draws on standard error.
    if not (sys.stdin.isatty() and sys.stderr.isatty()) or os.environ.get("TERM") == "dumb":
        raise UsageError(
            _("the app needs a terminal: connect with “ssh -t”, or print the run with “perceptron trace or”")
        )
    # Kitty's key protocol loses the dead keys that type Spanish accents. Textual reads this on import.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    from tui.app.app import PerceptronApp

    app = PerceptronApp(loaded, line=line, practice=practice)
    app.run()
    return app.return_code or 0
