"""What a student's sheet says, on paper and in the workbook alike."""

from collections.abc import Iterator
from itertools import count
from math import ceil
from typing import NamedTuple

from core.classroom.assignment import Seat
from core.exercise import Exercise
from tui.wording import rule, trace_table
from tui.wording.language import _, _n
from tui.wording.notation import Notation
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
    example = vector(Notation.on_paper(exercise).near(exercise.x(0)))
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
    if exercise.last_epoch:
        stop = _("Stop after a sweep with no update, or after sweep {epochs}.", epochs=exercise.last_epoch)
    elif settings.order == "shuffle" or settings.max_updates:
        stop = _("Stop after a sweep with no update.")
    else:
        stop = _(
            "Stop after a sweep with no update, or when a sweep ends on weights that it or an earlier one began with."
        )
    if exercise.last_update:
        stop += " " + _n(
            "In any case, stop after {n} update.", "In any case, stop after {n} updates.", exercise.last_update
        )
    return [
        *([f"{names}."] if (names := rule.feature_names(exercise)) else []),
        *([_("First subtract each feature's mean from it.")] if settings.centre and settings.scale == "none" else []),
        *filter(None, [rule.scaling(exercise)]),
        _(
            "Start from {weights}, with η = {eta}.",
            weights=rule.weights(exercise, exercise.start),
            eta=number(settings.eta),
        ),
        f"{rule.net_formula(exercise)}; {rule.whole_prediction_formula(exercise)}.",
        f"{rule.error_formula(exercise)}; {rule.w_formula(exercise)}; {rule.bias_formula(exercise)}.",
        order,
        stop + " " + _("The table has more lines than you need."),
        *_other_tasks(exercise),
    ]


def _other_tasks(exercise: Exercise) -> Iterator[str]:
    settings = exercise.settings
    if settings.batch:
        yield _("Judge all of a sweep's rows by the weights that it starts with. Add their updates on its last line.")
    if Notation.on_paper(exercise).rounds:
        yield _("You may round to 4 decimals, and go on from what you wrote.")
    if settings.keep == "best":
        yield _(
            "Below the table, give the pocket: of the start and the weights after each update, "
            "those with the fewest wrong rows, and the earliest among equals."
        )
    if settings.counts:
        yield _("Below the table, count each row's mistakes, and write the last w as the sum that they give.")
    if held_out := exercise.held_out:
        rows = "; ".join(vector(held_out.rows.x(row)) for row in range(len(held_out.rows)))
        yield _("Below the table, give your result's ŷ for each of these: {rows}.", rows=rows)
