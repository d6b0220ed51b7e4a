"""perceptron, with no command: the app."""

import os
import sys
lazy import asyncio
lazy import threading

import click

from core.exercise import Weights
from core.settings import one_of
from core.stored.loading import Loaded
from tui.commands.options import Command, Options, UsageError, line_option, open_data, parsed, run_options
from tui.commands.output import warn
from tui.wording.language import _
from tui.wording.settings import THEME_NAMES
lazy from tui.app.app import PerceptronApp

# An export needs a moment to take its half-written file away.
_LAST_SECONDS = 0.5


def command() -> Command:
    return Command("", _run, [*run_options("or"), line_option(), theme_option()])


def theme_option() -> click.Option:
    return click.Option(
        ["--theme"], metavar="|".join(THEME_NAMES), help=_("The colours. By default, on the terminal's own background.")
    )


def _run(options: Options) -> int:
    loaded = open_data(options, quiet=True)
    return launch(options, loaded, line=parsed(options, "line", loaded.exercise.parse_line))


def launch(options: Options, loaded: Loaded, *, line: Weights | None = None, practice: bool = False) -> int:
    theme = parsed(options, "theme", one_of(*THEME_NAMES).parse) or "terminal"
    # Another driver, such as the one that serves a browser, brings its own terminal.
    if not os.environ.get("TEXTUAL_DRIVER"):
        _claim_terminal()
    # Kitty's key protocol loses the dead keys that type Spanish accents. Textual reads this on import.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    app = PerceptronApp(loaded, line=line, practice=practice, theme=theme)
    app.run(loop=asyncio.new_event_loop())
    if app.typed_rows:
        warn(_("The rows that you typed are kept in {file}. Next time, 5 brings them back.", file=app.typed_rows))
    # Python would wait for a worker that is inside a library's call, where it cannot be cancelled.
    cut_short = threading.Timer(_LAST_SECONDS, os._exit, [app.return_code or 0])
    cut_short.daemon = True
    cut_short.start()
    return app.return_code or 0


def _claim_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stderr.isatty()) or os.environ.get("TERM") == "dumb":
        raise UsageError(
            _("the app needs a terminal: connect with “ssh -t”, or print the run with “perceptron trace or”")
        )
    # Textual draws on standard error, but measures standard output.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
