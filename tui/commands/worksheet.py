"""perceptron worksheet"""

from pathlib import Path

import click

from core.basics.files import about, read_bytes, refuse_if_present, refuse_unless_empty, write_atomically, write_folder
from core.basics.limits import MAX_STUDENTS
from core.basics.numbers import parse_count
from core.basics.span import Span
from core.classroom.assignment import (
    ALL_KEYS,
    ALL_SHEETS,
    CLASS_FILE,
    HANDED_OUT,
    KEPT,
    Assignment,
    class_text,
    read_assignment,
)
from core.classroom.dealing import deal, deal_anonymous, deal_late, no_longer_listed, sweeps_to_print
from core.classroom.names import safe_stem
from core.classroom.roster import Student
from core.classroom.variants import LONGEST_RUN, MAX_ROWS, Brief
from core.settings import Settings
from tui.commands.classes import open_students, students_option
from tui.commands.options import (
    Command,
    Options,
    UsageError,
    open_data,
    parsed,
    refuse_given,
    selection_options,
    setting_options,
    setting_texts,
)
from tui.commands.output import progress, say, warn, warn_of_nearest_letters
from tui.wording import worksheets
from tui.wording.language import _, _n, later
from tui.wording.settings import SELECTION

_OF_VARIANTS = ("count", "rows", "sweeps", "updates", "with_tie", "inseparable")
_FOR_ADALINE = {"rule": "pm1", "eta": "0.1"}
"""The usual defaults would diverge on the rows that are made."""


def command() -> Command:
    own = [
        click.Argument(["data"], required=False),
        click.Option(["--count"], metavar="N", help=_("How many exercises to make.")),
        students_option(),
        click.Option(["--seed"], metavar="N", help=_("The same seed gives the same set.")),
        click.Option(
            ["--out"],
            metavar="DIR",
            required=True,
            help=_("A new or empty folder, or a set to which the list's new students are added."),
        ),
        click.Option(["--rows"], metavar="N", help=_("The rows in each exercise. By default, 4.")),
        click.Option(
            ["--sweeps"], metavar="A-B", help=_("The epochs that each takes, the clean one too. By default, 3-4.")
        ),
        click.Option(["--updates"], metavar="A-B", help=_("The updates that each takes. By default, 4-6.")),
        click.Option(["--with-tie"], is_flag=True, help=_("Each meets net = 0 with weights that are not zero.")),
        click.Option(["--inseparable"], is_flag=True, help=_("No line separates the rows, so each run cycles.")),
    ]
    return Command("worksheet", _run, [*own, *setting_options(without="seed"), *selection_options()])


def _run(options: Options) -> None:
    folder = Path(options["out"])
    if options["data"] is not None:
        refuse_given(options, _OF_VARIANTS, later("{option} does not go with DATA, which is the exercise"))
        return _one_for_everyone(options, folder)
    refuse_given(options, [*SELECTION, "test"], later("{option} needs DATA"))
    if (options["count"] is None) == (options["students"] is None):
        raise UsageError(_("give DATA, or else either --count or --students"))
    if options["seed"] is None:
        raise UsageError(_("{name} is missing; see --help", name="--seed"))
    students, brief = open_students(options), _brief(options)
    if students and (folder / KEPT).is_dir():
        return _add_newcomers(folder, brief, students)
    count = parsed(options, "count", lambda text: parse_count(text, 1, MAX_STUDENTS))
    return _one_each(folder, brief, students, count or len(students))


def _brief(options: Options) -> Brief:
    return Brief.of(
        Settings().with_texts(
            (_FOR_ADALINE if (options["update"] or "").lower() == "delta" else {}) | setting_texts(options)
        ),
        parsed(options, "rows", lambda text: parse_count(text, 2, MAX_ROWS)),
        parsed(options, "sweeps", lambda text: Span.parse(text, 0, LONGEST_RUN)),
        parsed(options, "updates", lambda text: Span.parse(text, 0, LONGEST_RUN)),
        options["with_tie"],
        options["inseparable"],
    )


def _one_each(folder: Path, brief: Brief, students: list[Student], count: int) -> None:
    refuse_unless_empty(folder)
    with progress() as tick:
        titles = [_("Exercise {number}", number=number + 1) for number in range(count)]
        seats = deal(brief, students, tick) if students else deal_anonymous(brief, titles, tick)
        write_folder(folder, worksheets.files(Assignment(seats), brief.sweeps_to_print), tick)
    warn_of_nearest_letters(student.name for student in students)
    made = _n(
        "Made {n} exercise of {rows} rows, with {sweeps} sweeps and {updates} updates.",
        "Made {n} exercises of {rows} rows, each with {sweeps} sweeps and {updates} updates.",
        count, rows=brief.rows, sweeps=brief.sweeps, updates=brief.updates,
    )  # fmt: skip
    say([made, _what_goes_where(folder)])


def _one_for_everyone(options: Options, folder: Path) -> None:
    exercise, students = open_data(options).exercise, open_students(options)
    with about(options["data"]):
        sweeps = sweeps_to_print(exercise)
    assignment = Assignment.for_everyone(exercise, safe_stem(exercise.data.name), students)
    with progress() as tick:
        write_folder(folder, worksheets.files(assignment, sweeps), tick)
    warn_of_nearest_letters([*exercise.data.features, *(student.name for student in students)])
    say([_("Made one sheet for everyone."), _what_goes_where(folder)])


def _what_goes_where(folder: Path) -> str:
    return _(
        "Hand out {students}, or print {sheets}. Keep {keys} to yourself.",
        students=folder / HANDED_OUT, sheets=folder / ALL_SHEETS, keys=folder / KEPT,
    )  # fmt: skip


def _add_newcomers(folder: Path, brief: Brief, students: list[Student]) -> None:
    """Nobody else's files are touched, nor the sheets to print, which the teacher may have edited."""
    earlier, sweeps = read_assignment(folder), brief.sweeps_to_print
    with progress() as tick, about(folder):
        seats = deal_late(brief, students, earlier, tick)
        to_print = f"late-{seats[0].code.partition('-')[0]}.tex"
        files = [*worksheets.files_of(seats, sweeps), (to_print, worksheets.printable(seats, sweeps))]
        for name, _content in files:
            refuse_if_present(folder / name)
        (folder / HANDED_OUT).mkdir(exist_ok=True)
        for name, content in files:
            write_atomically(folder / name, [content])
        write_atomically(folder / CLASS_FILE, [class_text(Assignment([*earlier.seats, *seats]))], overwrite=True)
        keys = read_bytes(folder / ALL_KEYS) if (folder / ALL_KEYS).exists() else b""
        write_atomically(folder / ALL_KEYS, [keys, "\n", worksheets.keys_text(seats)], overwrite=True)
    warn_of_nearest_letters(seat.student.name for seat in seats)
    if gone := ", ".join(seat.code for seat in no_longer_listed(students, earlier.seats)):
        warn(_("These are not in the list, or have another name there, and keep their sheets: {codes}.", codes=gone))
    added = _n(
        "Added {n} student, and changed no other sheet: {codes}.",
        "Added {n} students, and changed no other sheet: {codes}.",
        len(seats), codes=", ".join(seat.code for seat in seats),
    )  # fmt: skip
    say(
        [
            added,
            _(
                "Hand out their files in {students}, or print {sheets}.",
                students=folder / HANDED_OUT,
                sheets=folder / to_print,
            ),
        ]
    )
