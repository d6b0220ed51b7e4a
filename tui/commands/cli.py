"""The entry point: pick the language and the command, and turn every failure into one line."""

import gc
import os
import sys
from importlib import import_module
from typing import NoReturn

import click

from core.basics.problems import InputError
from core.settings import one_of
from tui.commands.options import COMMANDS, UsageError
from tui.commands.output import warn
from tui.wording.charset import set_ascii_only, terminal_has_unicode
from tui.wording.language import LANGUAGES, _, language_of_locale, set_language
lazy from tui.wording.problems import problem

BAD_INPUT = 2
INTERRUPTED = 130


class _Commands(click.Group):
    """Each is imported only when it is run. The app is the one with no name."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        command: click.Command = import_module(f"tui.commands.{cmd_name or 'launch'}").command()
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args if args and args[0] in COMMANDS else ["", *args])


def main() -> NoReturn:
    # Imports and large files make many objects that are never garbage, so looking for it often is wasted.
    gc.set_threshold(200_000, 20, 100)
    # Our matrices are small, and a pool of threads for them only spins, on a server that a class shares.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    # An exact certificate can run to thousands of digits. Numbers that come in are limited by the reader.
    sys.set_int_max_str_digits(0)
    try:
        group = _Commands()
        with group.make_context("perceptron", _apply_global_options(arguments)) as context:
            status: int = group.invoke(context) or 0
        sys.stdout.flush()
        return status
    except click.exceptions.Exit as done:
        return done.exit_code
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python would try the failed write again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 0
        complaint = _complaint(InputError("file_system", reason=error.strerror))
    except (InputError, UsageError, click.UsageError) as error:
        complaint = _complaint(error)
    warn(f"perceptron: {complaint}")
    return BAD_INPUT


def _apply_global_options(arguments: list[str]) -> list[str]:
    """--lang and --ascii go first: even Click's eager options come after its usage errors and an earlier -h."""
    set_language(language_of_locale())
    set_ascii_only(not terminal_has_unicode())
    rest, words = [], iter(arguments)
    for word in words:
        option, equals, value = word.partition("=")
        if word == "--":
            rest += [word, *words]
        elif word in ("--ascii", "--no-ascii"):
            set_ascii_only(word == "--ascii")
        elif option == "--lang":
            try:
                set_language(one_of(*LANGUAGES).parse(value if equals else next(words, "")))
            except InputError as error:
                raise error.at(setting="lang") from None
        else:
            rest.append(word)
    return rest


def _complaint(error: Exception) -> str:
    if isinstance(error, InputError):
        return problem(error)
    if isinstance(error, click.NoSuchOption):
        text = _("there is no option {option}", option=error.option_name)
        guess = _("did you mean {option}?", option=error.possibilities[0]) if error.possibilities else _("see --help")
        return f"{text}; {guess}"
    if isinstance(error, click.MissingParameter) and error.param:
        name = error.param.opts[0] if isinstance(error.param, click.Option) else error.param.human_readable_name
        return _("{name} is missing; see --help", name=name)
    if isinstance(error, click.BadOptionUsage):
        return _("{option} lacks its value, or takes none; see --help", option=error.option_name)
    return str(error)
