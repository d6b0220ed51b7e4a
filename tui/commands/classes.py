"""The class list, as `worksheet` and `grade` take it."""

from pathlib import Path

import click

from core.classroom.roster import Student, read_roster
from tui.commands.options import Options
from tui.commands.output import warn
from tui.wording.language import _
from tui.wording.problems import remark


def students_option() -> click.Option:
    about = _("A class list: one name a line, or a course platform's export.")
    return click.Option(["--students"], metavar="FILE", help=about)


def open_students(options: Options) -> list[Student]:
    """Nobody, if no list is given."""
    if options["students"] is None:
        return []
    students, notices = read_roster(Path(options["students"]))
    for notice in notices:
        warn(remark(notice))
    return students
