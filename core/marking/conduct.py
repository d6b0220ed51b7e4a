"""What became of the weights at each step of a student's run."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from core.exercise import Exercise
from core.marking.answers import Answers
from core.marking.moves import Moves
from core.marking.paths import Mark, Path
from core.marking.slips import RIGHT, Cells, Situation, line_columns, redo, wrong_ways
from core.numbers import Vector

Move = Literal["none", "update", "jump"]
"""An update is right, has a known slip, or has one number wrong. Any other change of the weights is a jump."""


class Conduct(NamedTuple):
    mark: Mark
    due: bool
    """Whether the step needed an update, going by the student's own weights."""
    move: Move


def conduct(exercise: Exercise, answers: Answers, path: Path) -> Iterator[Conduct]:
    moves, weights = Moves(exercise, answers), exercise.start
    slack = Fraction(1, 10 ** (answers.places or 9))
    for before, mark, after in reversed(list(path.back())):
        if mark.slips:
            # A path that miscopies the old weights has left the true ones before the step.
            situation = moves.situation(before._replace(weights=weights))
            move = _move(moves, situation, mark, after.weights.numbers, slack)
            yield Conduct(mark, redo(situation)["updated"], move)
        else:
            yield Conduct(mark, mark.updated, "update" if mark.updated else "none")
        weights = after.weights


def _move(moves: Moves, situation: Situation, mark: Mark, new: Vector, slack: Fraction) -> Move:
    def numbers_off(cells: Cells) -> int:
        names = line_columns(situation.exercise.size)
        return sum(abs(value - cells[name]) > slack for name, value in zip(names, new, strict=True))

    if not numbers_off(redo(situation, RIGHT, {"error": 0})):
        return "none"
    if numbers_off(_as_written(moves, situation, mark.line)) <= 1:
        return "update"
    return "jump" if all(map(numbers_off, _known_ways(situation, mark.row))) else "update"


def _as_written(moves: Moves, situation: Situation, line: int | None) -> Cells:
    """The update that follows from the x and the working on the line, right or wrong."""
    if line is None:
        return redo(situation)
    written = moves.written(line)
    given = {name: situation.exercise.number(written[name].value) for name in ("y_hat", "error") if name in written}
    return redo(moves.as_copied(situation, line)._replace(weights=situation.weights), RIGHT, given)


def _known_ways(situation: Situation, row: int) -> Iterator[Cells]:
    """The right one, the slips that have names, and an x that is reversed or taken from the row above or below."""
    exercise, right = situation.exercise, redo(situation)
    yield right
    yield from (redo(situation, way) for way in wrong_ways(situation))
    for x in (situation.x[::-1], *(exercise.x((row + more) % len(exercise.data)) for more in (-1, 1))):
        yield redo(situation._replace(x=x), RIGHT, {"error": right["error"]})
