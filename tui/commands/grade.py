"""perceptron grade"""

import csv
import io
from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path

import click

from core.basics.files import refuse_if_present, refuse_unless_empty, write_atomically, write_folder
from core.basics.numbers import exact_text, parse_positive
from core.classroom.assignment import Assignment, own_files, read_assignment
from core.classroom.gradebook import gradebook
from core.classroom.names import safe_stem
from core.classroom.uploads import Uploads
from core.settings import FORMS
from tui.commands.classes import open_students, students_option
from tui.commands.options import (
    Command,
    Options,
    open_data,
    parsed,
    refuse_given,
    selection_options,
    setting_options,
)
from tui.commands.output import progress, stream, warn
from tui.wording import grades
from tui.wording.escaping import for_spreadsheet
from tui.wording.language import _, later
from tui.wording.settings import SELECTION
lazy from tui.wording import workbooks


def command() -> Command:
    own = [
        click.Argument(["data"], metavar="DIR|DATA"),
        click.Argument(["answers"]),
        click.Option(["--points"], metavar="N", help=_("The grade of faultless work. By default, 1.")),
        click.Option(["--feedback"], metavar="DIR", help=_("A new or empty folder for each student's feedback.")),
        click.Option(["--xlsx"], metavar="FILE", help=_("Also save the gradebook as a workbook.")),
        students_option(),
    ]
    return Command("grade", _run, [*own, *setting_options(), *selection_options()])


def _run(options: Options) -> None:
    points = parsed(options, "points", parse_positive) or Fraction(1)
    feedback, workbook = (Path(options[name]) if options[name] else None for name in ("feedback", "xlsx"))
    if feedback:
        refuse_unless_empty(feedback)
    if workbook:
        refuse_if_present(workbook)
    source, answers = Path(options["data"]), Path(options["answers"])
    assignment = _assignment(options, source)
    own = own_files(source, answers) if source.is_dir() else [source.resolve()]
    uploads = Uploads(answers, [*own, *([Path(options["students"]).resolve()] if options["students"] else [])])
    with progress() as tick:
        book = gradebook(assignment, uploads.files, tick)
        headings, rows = grades.table(book.lines, points)
        if workbook:
            write_atomically(workbook, [workbooks.table(_("grades"), headings, rows)])
        if feedback:
            write_folder(feedback, grades.feedback_files(book.lines, points), tick)
    stream([_csv([headings, *rows])])
    for line in grades.summary(book, uploads.set_aside):
        warn(line)


def _assignment(options: Options, source: Path) -> Assignment:
    students = open_students(options)
    if not source.is_dir():
        exercise = open_data(options).exercise
        return Assignment.for_everyone(exercise, safe_stem(exercise.data.name), students)
    refuse_given(options, [*FORMS, *SELECTION], later("{option} does not apply to a worksheet folder"))
    assignment = read_assignment(source)
    if not (common := assignment.common):
        refuse_given(options, ["students"], later("{option} is for an exercise that everyone shares"))
    return Assignment.for_everyone(common.exercise, common.code, students) if common and students else assignment


def _csv(rows: Iterable[Sequence[grades.Cell]]) -> str:
    def text(cell: grades.Cell) -> str:
        return for_spreadsheet(cell) if isinstance(cell, str) else "" if cell is None else exact_text(Fraction(cell))

    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(map(text, row) for row in rows)
    return file.getvalue()
