"""perceptron check"""

from fractions import Fraction
from pathlib import Path

import click

from core.basics.numbers import Number, exact_text
from core.basics.problems import InputError
from core.marking.check import Marks, check_file
from core.marking.judge import Slip
from core.trace import Trace
from tui.commands.options import Command, Options, json_option, open_data, run_options
from tui.commands.output import progress, say, say_json, warn
from tui.wording import problems, slips


def command() -> Command:
    return Command("check", _run, [*run_options(), click.Argument(["answers"], nargs=-1, required=True), json_option()])


def _run(options: Options) -> int:
    """The worst of the files' statuses. One that cannot be read does not stop the rest."""
    trace = Trace(open_data(options).exercise)
    status = 0
    for name in options["answers"]:
        try:
            with progress() as tick:
                marks = check_file(trace, Path(name), tick)
        except InputError as error:
            warn(f"perceptron: {problems.problem(error)}")
            if options["json"] and len(options["answers"]) > 1:
                say_json({"correct": None, "complete": None, "error": error.problem, "file": name, "grade": None})
            status = 2
            continue
        for notice in marks.notices:
            warn(f"{name}: {problems.remark(notice)}")
        if options["json"]:
            say_json(_fields(marks) | {"file": name, "grade": marks.grade and exact_text(marks.grade.value)})
        else:
            first, *rest = slips.report(trace.exercise, marks)
            say([f"{name}: {first}", *(f"  {line}" for line in rest)])
        status = max(status, int(bool(marks.slips) or not marks.complete))
    return status


def _fields(marks: Marks) -> dict[str, object]:
    fields = {"correct": not marks.slips, "complete": marks.complete, "steps_expected": marks.steps_expected}
    convention = {"convention": marks.convention} if marks.convention else {}
    return {**fields, "slips": list(map(_slip, marks.slips)), **convention}


def _slip(slip: Slip) -> dict[str, object]:
    def text(value: Number | int) -> str:
        if slip.column == "updated":
            return "true" if value else "false"
        return exact_text(Fraction(value) if isinstance(value, int) else value)

    return slip._asdict() | {"expected": text(slip.expected), "found": text(slip.found)}
