"""What the commands share: their help, and the options that describe a run."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import click

from core.basics.numbers import exact_text
from core.basics.problems import InputError
from core.exercise import Exercise, Weights
from core.family.terms import terms_text
from core.reading.selection import DECIMAL_MARKS, Selection
from core.settings import FORMS, SWITCH, one_of
from core.stored.loading import Loaded, load
from tui.commands.output import printable, progress, warn
from tui.wording.language import _, later
from tui.wording.settings import SELECTION, SETTINGS, flag
lazy from tui.wording.adaline import cut_short
lazy from tui.wording.problems import remark

COMMANDS = {
    "trace": later("Print the hand trace, step by step."),
    "train": later("Print how the run ends."),
    "explain": later("Prove why the run ends as it does."),
    "plot": later("Save a view as a figure, or the run as a GIF."),
    "practice": later("Fill in a trace yourself, and have each slip named."),
    "check": later("Mark traces that were worked by hand."),
    "worksheet": later("Make a different exercise for each student, or the sheet for your own."),
    "grade": later("Mark a folder or a zip of answers and print the gradebook as CSV."),
}

type Options = Mapping[str, Any]


class UsageError(Exception):
    """A wrong command line, already in the user's language."""


class Command(click.Command):
    """A command whose help is in the user's language."""

    allow_extra_args = True

    def __init__(self, name: str, run: Callable[[Options], int | None], params: Sequence[click.Parameter]) -> None:
        shared = [
            click.Option(["--lang"], metavar="en|es", help=_("The language. By default, the locale's.")),
            click.Option(["--ascii/--no-ascii"], help=_("Use only ASCII. By default, where the locale is not UTF-8.")),
        ]
        about = _(COMMANDS[name]) if name else _("Open the app: a perceptron's hand trace beside its decision line.")
        super().__init__(name, params=[*params, *shared], help=about, options_metavar=_("[OPTIONS]"))
        self.context_settings["help_option_names"] = ["-h", "--help"]
        self._run = run

    def invoke(self, ctx: click.Context) -> int | None:
        if ctx.args:
            raise UsageError(_("“{word}” was not expected; see --help", word=ctx.args[0]))
        return self._run(ctx.params)

    def get_help(self, ctx: click.Context) -> str:
        return "\n".join(map(printable, super().get_help(ctx).splitlines()))

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        name = f"perceptron {self.name}".strip()
        formatter.write_usage(name, " ".join(self.collect_usage_pieces(ctx)), _("Usage: "))

    def format_arguments(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """The usage line and the note on DATA say all there is."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if any(param.name == "data" for param in self.params):
            formatter.write_paragraph()
            with formatter.indentation():
                formatter.write_text(
                    _("DATA is or, and, xor, belt, a table (CSV, text, xlsx, ods) or an exercise (.toml).")
                )
        if not self.name:
            with formatter.section(_("Commands")):
                formatter.write_dl([(name, _(about)) for name, about in COMMANDS.items()])
        options = [param for param in self.params if isinstance(param, click.Option)]
        with formatter.section(_("Options")):
            rows = [
                (f"{', '.join(o.opts + o.secondary_opts)} {o.metavar or ''}".strip(), o.help or "") for o in options
            ]
            formatter.write_dl([*rows, ("-h, --help", _("Show this help."))], col_max=22)


def setting_options(without: str = "") -> list[click.Parameter]:
    options: list[click.Parameter] = []
    for name, form in FORMS.items():
        words = SETTINGS[name]
        if form is SWITCH:
            spellings = [name, "center"] if name == "centre" else [name]
            options.append(
                click.Option([name, *(f"--{s}/--no-{s}" for s in spellings)], default=None, help=_(words.help))
            )
        elif name != without:
            options.append(
                click.Option([flag(name)], metavar="|".join(form.choices) or words.example, help=_(words.help))
            )
    return options


def selection_options() -> list[click.Parameter]:
    return [click.Option([f"--{name}"], metavar=words.example, help=_(words.help)) for name, words in SELECTION.items()]


def run_options(default_data: str | None = None) -> list[click.Parameter]:
    data = click.Argument(["data"], default=default_data) if default_data else click.Argument(["data"])
    return [data, *setting_options(), *selection_options()]


def json_option() -> click.Option:
    return click.Option(["--json"], is_flag=True, help=_("Print JSON, which is the same in every language."))


def line_option() -> click.Option:
    return click.Option(["--line"], metavar="W1,W2,...,B", help=_("A line of your own to try on the rows."))


def parsed[T](options: Options, name: str, parse: Callable[[str], T]) -> T | None:
    """An option's value, or None if it was not given."""
    try:
        return None if options[name] is None else parse(options[name])
    except InputError as error:
        raise error.at(setting=name) from None


def refuse_given(options: Options, names: Iterable[str], complaint: str) -> None:
    """`complaint` is translated, and has a place for the {option}."""
    for name in names:
        if options[name] is not None and (options[name] is not False or name in FORMS):
            raise UsageError(_(complaint, option=flag(name)))


def setting_texts(options: Options) -> dict[str, str]:
    return {name: str(options[name]) for name in FORMS if options.get(name) is not None}


def columns_used(loaded: Loaded) -> dict[str, object]:
    return {"features": loaded.reading.features, "label": loaded.reading.label} | _features_made(loaded.exercise)


def _features_made(exercise: Exercise) -> dict[str, object]:
    settings, space = exercise.settings, exercise.space
    fields: dict[str, object] = {"terms": terms_text(settings.terms).split(",")} if settings.terms else {}
    if settings.scale != "none":
        fields |= {"shifts": list(map(exact_text, space.shifts)), "divisors": list(map(exact_text, space.divisors))}
    return fields


def line_fields(line: Weights) -> dict[str, object]:
    return {"w": list(map(exact_text, line.w)), "b": exact_text(line.b)}


def open_data(options: Options, *, quiet: bool = False) -> Loaded:
    decimal = parsed(options, "decimal", one_of(*DECIMAL_MARKS).parse)
    selection = Selection(**{name: options[name] for name in SELECTION} | {"decimal": decimal})
    with progress() as tick:
        loaded = load(options["data"], selection, setting_texts(options), tick)
    if loaded.notices and not quiet:
        for notice in loaded.notices:
            warn(remark(notice))
    if loaded.exercise.is_adaline and not quiet:
        for note in cut_short(loaded.exercise):
            warn(note)
    return loaded
