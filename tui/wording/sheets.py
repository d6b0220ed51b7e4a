"""What a student's sheet says, on paper and in the workbook alike."""

from itertools import count
from math import ceil
from typing import NamedTuple

from core.classroom.assignment import Seat
from core.exercise import Exercise
from tui.wording import rule, trace_table
from tui.wording.language import _
from tui.wording.numbers import number, vector

_FEWEST_SQUARES, _MOST_SQUARES = 4, 9


class Sheet(NamedTuple):
    title: str
    name_label: str
    name: str
    """Empty where the student is to write it."""
    code: str
    instructions: list[str]
    data_headings: list[str]
    data: list[tuple[str, str, str]]
    headings: list[str]
    blank_rows: int
    hand_in: str
    draw: str
    """Empty where there is no plane to draw."""
    reach: int
    """The squares from the origin to each edge of the grid."""
    unit: int


def sheet(seat: Seat, sweeps: int) -> Sheet:
    exercise, rows = seat.exercise, range(len(seat.exercise.data))
    farthest = max(abs(float(value)) for row in rows for value in exercise.x(row))
    units = (digit * 10**power for power in count() for digit in (1, 2, 5))
    unit = next(unit for unit in units if farthest / unit < _MOST_SQUARES)
    example = vector(exercise.x(0))
    return Sheet(
        title=_("Train a perceptron by hand"),
        name_label=_("Name:"),
        name=seat.student.name if seat.named else "",
        code=seat.code,
        instructions=_instructions(exercise, sweeps),
        data_headings=[_("row"), "x", "y"],
        data=[(str(row + 1), vector(exercise.data.x(row)), rule.label(exercise, exercise.labels[row])) for row in rows],
        headings=[_("step"), *trace_table.headings(exercise)],
        blank_rows=sweeps * exercise.epoch_length,
        hand_in=_(
            "Hand in the table in {file}, and keep that file's name. Write x and w like {example}.",
            file=seat.code + ".xlsx",
            example=example,
        ),
        draw=_("Draw the points and your last line.") if exercise.size == 2 else "",
        reach=max(_FEWEST_SQUARES, ceil(farthest / unit) + 1),
        unit=unit,
    )


def _instructions(exercise: Exercise, sweeps: int) -> list[str]:
    settings = exercise.settings
    if settings.order == "restart":
        order = _("Take the rows in order. An update ends the sweep: go back to row 1.")
    elif settings.order == "cyclic":
        order = _("Take the rows in order; one pass over them is a sweep.")
    else:
        epochs = range(1, sweeps + 1) if settings.order == "shuffle" else [1]
        rows = "; ".join(", ".join(str(row + 1) for row in exercise.rows_of(epoch)) for epoch in epochs)
        order = _("Take the rows in this order, sweep by sweep: {rows}.", rows=rows)
    if settings.epochs:
        stop = _("Stop after a sweep with no update, or after sweep {epochs}.", epochs=settings.epochs)
    elif settings.order == "shuffle":
        stop = _("Stop after a sweep with no update.")
    else:
        stop = _(
            "Stop after a sweep with no update, or when a sweep ends on weights that it or an earlier one began with."
        )
    negative = rule.label(exercise, exercise.rule.negative)
    return [
        *([f"{names}."] if (names := rule.feature_names(exercise)) else []),
        *([_("First subtract each feature's mean from it.")] if settings.centre else []),
        _(
            "Start from {weights}, with η = {eta}.",
            weights=rule.weights(exercise, exercise.start),
            eta=number(settings.eta),
        ),
        f"{rule.net_formula(exercise)}; "
        + _("{formula}, else {negative}", formula=rule.prediction_formula(exercise), negative=negative)
        + ".",
        f"{rule.error_formula(exercise)}; {rule.W_FORMULA}; {rule.bias_formula(exercise)}.",
        order,
        stop + " " + _("The table has more lines than you need."),
    ]
