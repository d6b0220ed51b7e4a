"""What became of the weights at each step of a student's run."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from core.basics.numbers import Vector
from core.exercise import Exercise
from core.marking.answers import Answers
from core.marking.headings import NETS
from core.marking.judge import Written
from core.marking.moves import Moves
from core.marking.paths import Mark, Path
from core.marking.slips import RIGHT, Cells, Situation, Way, group, line_columns, redo, weight_columns, wrong_ways

type Move = Literal["none", "update", "jump"]
"""An update is right, has a known slip, or has one number wrong. Any other change of the weights is a jump."""


class Conduct(NamedTuple):
    mark: Mark
    due: bool
    """Whether the step needed an update, going by the student's own weights."""
    move: Move
    done: bool
    """Whether the line shows that the step was worked, though a cell be blank."""


def conduct(exercise: Exercise, answers: Answers, path: Path) -> Iterator[Conduct]:
    moves, weights = Moves(exercise, answers), exercise.start
    slack = Fraction(1, 10 ** (answers.places or 9))
    for before, mark, after in reversed(list(path.back())):
        if mark.line is None:
            # An update that has no line is not the student's to claim.
            due = mark.updated or bool(mark.slips and moves.is_due(before))
            yield Conduct(mark, due, "none", mark.filled)
        elif mark.slips:
            # A path that miscopies the old weights has left the true ones before the step.
            situation = moves.situation(before._replace(weights=weights))
            move = _move(moves, situation, mark.line, mark.row, after.weights.numbers, slack)
            yield Conduct(mark, redo(situation)["updated"], move, True)
        else:
            yield Conduct(
                mark,
                mark.updated,
                "update" if mark.updated else "none",
                mark.filled or _shows_enough(moves.written(mark.line), mark),
            )
        weights = after.weights


def _shows_enough(written: Written, mark: Mark) -> bool:
    kinds = set(map(group, written))
    return not kinds.isdisjoint({"w", "dw"} if mark.updated else {"w", "b", "y_hat", *NETS})


def _move(moves: Moves, situation: Situation, line: int, row: int, new: Vector, slack: Fraction) -> Move:
    def numbers_off(cells: Cells) -> int:
        names = line_columns(situation.exercise.size)
        return sum(abs(value - cells[name]) > slack for name, value in zip(names, new, strict=True))

    if not numbers_off(redo(situation, RIGHT, {"error": 0})):
        return "none"
    if numbers_off(_as_written(moves, situation, line)) <= 1:
        return "update"
    return "jump" if all(map(numbers_off, _known_ways(situation, row))) else "update"


def _as_written(moves: Moves, situation: Situation, line: int) -> Cells:
    """The update that follows from the x and the working on the line, right or wrong."""
    written = moves.written(line)
    given = {name: situation.exercise.number(written[name].value) for name in ("y_hat", "error") if name in written}
    return redo(moves.as_copied(situation, line)._replace(weights=situation.weights), RIGHT, given)


def _known_ways(situation: Situation, row: int) -> Iterator[Cells]:
    """The right one and the slips that have names; w alone left, reversed or swapped; and an x out of its place."""
    exercise, right = situation.exercise, redo(situation)
    yield right
    yield from (redo(situation, way) for way in wrong_ways(situation))
    for times in (0, -1):
        yield {**redo(situation, Way(push_times=times)), "b": right["b"]}
    names = weight_columns(exercise.size)
    yield {**right, **dict(zip(names, (right[name] for name in reversed(names)), strict=True))}
    for x in (situation.x[::-1], *(exercise.x((row + more) % len(exercise.data)) for more in (-1, 1))):
        yield redo(situation._replace(x=x), RIGHT, {"error": right["error"]})
