"""perceptron grade"""

import csv
import io
from collections import Counter
from pathlib import Path

import click

from core.classroom import Grade, grade
from tui.commands.options import Command, Options
from tui.commands.output import progress, stream, warn
from tui.wording import problems, slips
from tui.wording.escaping import for_spreadsheet
from tui.wording.language import _, _n

_HEADER = ("student", "exercise", "status", "grade", "steps_right", "steps_expected", "slips", "kinds", "file", "note")


def command() -> Command:
    return Command("grade", _run, [click.Argument(["dir"]), click.Argument(["answers_dir"])])


def _run(options: Options) -> None:
    with progress() as tick:
        grades, strays = grade(Path(options["dir"]), Path(options["answers_dir"]), tick)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([_HEADER, *(map(for_spreadsheet, _row(each)) for each in grades)])
    stream([text.getvalue()])

    marked = [each.marks for each in grades if each.marks]
    warn(_("Marked {marked} of {students} students.", marked=len(marked), students=len(grades)))
    kinds = Counter(kind for marks in marked for kind in dict.fromkeys(slip.kind for slip in marks.slips))
    if kinds:
        warn(_("The commonest slips:"))
    for kind, students in kinds.most_common():
        warn("  " + _n("{n} student: {slip}", "{n} students: {slip}", students, slip=_(slips.NAMES[kind])))
    for path in strays:
        warn(_("{file} matches no exercise, and was not marked.", file=path))


def _row(grade: Grade) -> list[str]:
    who, marks, file = [grade.student, grade.stem], grade.marks, grade.file.name if grade.file else ""
    if marks is None:
        status, note = ("unreadable", problems.problem(grade.error)) if grade.error else ("missing", "")
        return [*who, status, "0", "0", str(grade.steps_expected or ""), "", "", file, note]
    notes = [slips.other_convention(marks)] if marks.convention else []
    notes += [slips.unmarked(marks)] if marks.unmarked else []
    notes += [f"{problems.problem(grade.error)}."] if grade.error else []
    notes += map(problems.remark, marks.notices)
    return [
        *who,
        "unfinished" if not marks.complete else "slips" if marks.slips else "correct",
        f"{marks.steps_right / marks.steps_expected:.4g}",
        str(marks.steps_right),
        str(marks.steps_expected),
        str(len(marks.slips)),
        " ".join(slip.kind for slip in marks.slips),
        file,
        " ".join(notes),
    ]
