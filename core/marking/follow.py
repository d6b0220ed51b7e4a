"""A whole trace, followed through the student's own run.

What a student works from is often in doubt: after a rounding, a slip, or a line left out, or where w and b are not
shown. So several paths are followed at once, and the one that needs the fewest slips is the answer. That is why each
slip counts once.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import inf

from core.basics.progress import Tick, unwatched
from core.exercise import Exercise
from core.marking.answers import Answers
from core.marking.habits import habits
from core.marking.judge import Account, Slip
from core.marking.moves import Moves
from core.marking.paths import SLIP, Path
from core.marking.slips import answer_columns

# The search narrows as the slips mount up, so that hopeless work takes no longer than it must.
_CAREFUL, _HOPELESS = 3 * SLIP, 20 * SLIP
_MANY_PATHS, _FEW_PATHS = 120, 6
_FAR_BACK, _JUST_BACK = 30, 3
_MOST_SKIPPED = 3
_LONGEST_LEAP = 100_000
_MOST_PLACES_TRIED = 12


def follow(
    exercise: Exercise,
    answers: Answers,
    steps: int,
    limit: float = inf,
    tick: Tick = unwatched,
    hasty: bool = False,
) -> list[Path]:
    """The cheapest paths to the last line with an answer; none if they cost over `limit`. The right run has `steps`.

    A `hasty` search is good enough to compare readings, but may count a slip twice.
    """
    return _Follower(exercise, answers, steps, hasty).run(limit, tick)


class _Follower:
    def __init__(self, exercise: Exercise, answers: Answers, steps: int, hasty: bool) -> None:
        self._exercise, self._answers = exercise, answers
        self._careful, self._hopeless = (0, 0) if hasty else (_CAREFUL, _HOPELESS)
        self._moves = Moves(exercise, answers)
        self._has_answers = not answers.columns.isdisjoint(answer_columns(exercise.size))
        epochs = steps if exercise.restarts else steps // exercise.epoch_length
        numbers = _leaps(answers, "step" if "step" in answers.columns else "count", steps)
        self._leaps = {line: ("epoch", epoch) for line, epoch in _leaps(answers, "epoch", epochs)}
        self._leaps |= {line: ("number", number) for line, number in numbers}

    def run(self, limit: float, tick: Tick) -> list[Path]:
        moves, rows = self._moves, self._answers.rows
        paths = list(map(moves.start, habits(self._exercise, self._answers)))
        last = next((line for line in reversed(range(len(rows))) if moves.written(line)), -1)
        for line in range(last + 1):
            tick(line / (last + 1))
            if not (paths := self._read(paths, line, limit)):
                return []
        return [self._to_the_end(path, last) for path in paths if path.cost == paths[0].cost]

    def _read(self, paths: list[Path], line: int, limit: float) -> list[Path]:
        if len(paths) == 1 and self._is_in_step(line) and (after := self._moves.exactly_right(paths[0], line)):
            return [after] if after.cost <= limit else []
        found, stuck = [], []
        for path in paths:
            found += (right := self._right(path, line))
            stuck += [] if right else [path]
        if stuck:
            least = min((path.cost for path in found), default=inf)
            stuck = [path for path in stuck if path.cost < least and path.cost + SLIP <= min(limit, least + SLIP)]
            most = 2 if paths[0].cost >= self._careful else _MANY_PATHS if paths[0].cost < SLIP else _FEW_PATHS
            for rank, path in enumerate(stuck[:most]):
                found += self._wrong(path, line, _FAR_BACK if rank < _FEW_PATHS else _JUST_BACK)
        return _likeliest([path for path in found if path.cost <= limit])

    def _is_in_step(self, line: int) -> bool:
        """Whether the line can only be about the next step."""
        return not self._answers.updates_only and line not in self._leaps and self._has_answers

    def _right(self, path: Path, line: int) -> list[Path]:
        starts = self._starts(path, line)
        found = list(
            islice((after for start in starts for after in self._moves.right(start, line)), _MOST_PLACES_TRIED)
        )
        if not self._moves.written(line):
            # A numbered line may be left empty to set the sweeps apart.
            found.append(path._replace(oddity=path.oddity + 1))
        return found

    def _starts(self, path: Path, line: int) -> Iterator[Path]:
        """The steps that the line may be about, with no slip on the way."""
        yield path
        if self._answers.updates_only:
            yield from self._quiet_steps(path)
        elif stop := self._leaps.get(line):
            field, number = stop
            while getattr(path.place, field) < number:
                path = self._moves.unwritten(path, filled=False)
            if path.mark and path.mark.line is None:
                yield path

    def _quiet_steps(self, path: Path) -> Iterator[Path]:
        """Up to the next update, or to the end of a clean epoch."""
        last_epoch = path.place.epoch + (not path.place.clean)
        while path.place.epoch <= last_epoch:
            path = self._moves.unwritten(path, filled=True)
            if path.mark and path.mark.updated:
                return
            yield path

    def _wrong(self, path: Path, line: int, steps_back: int) -> Iterator[Path]:
        moves, starts = self._moves, list(self._starts(path, line))
        if starts[1:]:
            starts.sort(key=lambda start: (moves.misnumbered(start, line), not moves.is_due(start)))
            starts = [start for start in starts if not moves.miscopied(start, line)] or starts
        for start in starts[: _MOST_PLACES_TRIED if path.cost < self._careful else 1]:
            yield from moves.wrong(start, line)
            if moves.judge.hidden and path.cost < self._hopeless:
                yield from self._unseen(start, line, steps_back)
        # Where the numbering or an empty line owns up to missing steps, they are unfinished, not skipped.
        owned_up = not self._answers.updates_only and (line in self._leaps or (line and not moves.written(line - 1)))
        if path.cost < self._hopeless and not owned_up:
            yield from self._lost_place(path, line)

    def _unseen(self, path: Path, line: int, steps_back: int) -> Iterator[Path]:
        """A slip in weights that are not shown is named at the first cell that it changes."""
        moves, slip = self._moves, self._moves.first_difference(path, line)
        for shifted in moves.shifted(path, line):
            yield from (_blamed(after, slip, 2) for after in moves.right(shifted, line))
        for before, mark, made in islice(path.back(), steps_back):
            if mark.slips:
                return
            if mark.line is None:
                continue
            tried = {made.weights}
            for kind, cells in moves.judge.fitting(moves.situation(before), moves.written(mark.line)):
                paths = [each for each in moves.take(before, mark.line, Account(cells)) if each.weights not in tried]
                tried.update(each.weights for each in paths)
                for later in range(mark.line + 1, line + 1) if paths else ():
                    paths = _likeliest([after for each in paths for after in self._right(each, later)])
                yield from (_blamed(after, slip._replace(kind=kind), 0) for after in paths if after.mark)

    def _lost_place(self, path: Path, line: int) -> Iterator[Path]:
        """A row passed over, worked or not, or the last one worked again."""
        moves = self._moves
        oddity = 0 if moves.shows_inputs else 2
        if self._answers.updates_only:
            *_, path = self._starts(path, line)
        blame = moves.first_difference(path, line)._replace(kind="lost_place")
        for worked in (False, True):
            skipped = moves.unwritten(path, filled=True, worked=worked)
            missed = self._answers.updates_only and not worked and moves.is_due(path)
            skipped = _blamed(skipped, blame._replace(kind="missed_update") if missed else blame, oddity)
            for _ in range(1 if self._answers.updates_only else _MOST_SKIPPED):
                yield from self._right(skipped, line)
                skipped = moves.unwritten(skipped, filled=True, worked=worked)
        if path.mark and not self._answers.updates_only:
            again = moves.right(path._replace(place=path.mark.place), line)
            yield from (_blamed(after, blame, oddity + 1) for after in again)

    def _to_the_end(self, path: Path, last: int) -> Path:
        """Add the last steps, where the layout gives them no answers of their own."""
        exercise = self._exercise
        if not (self._answers.updates_only or self._answers.open_ended) or path.own_end(exercise):
            return path
        if self._answers.open_ended and last + 1 < len(self._answers.rows) and not self._moves.judge.shows_working:
            path = self._moves.unwritten(path, filled=True)
        quiet = [path, *self._quiet_steps(path)] if self._answers.updates_only else [path]
        end = quiet[-1].own_end(exercise)
        return next((each for each in quiet if each.place.number - 1 == end), path)


def _leaps(answers: Answers, name: str, last: int) -> Iterator[tuple[int, int]]:
    """Each line at which a numbering leaps, and to what, counted from 1. One number out of line is a typing error."""
    rows = answers.rows if name in answers.columns else ()
    numbered = [(line, row[name].value.numerator) for line, row in enumerate(rows) if name in row]
    numbers = [0, *(number for _, number in numbered), inf]
    for (line, number), previous, following in zip(numbered, numbers, numbers[2:], strict=False):
        if previous + 1 < number <= min(following, last + len(rows), previous + _LONGEST_LEAP):
            yield line, number + (numbers[1] == 0)


def _blamed(path: Path, slip: Slip, oddity: int) -> Path:
    """The path with a slip at its last step."""
    assert path.mark
    mark = path.mark._replace(slips=(slip._replace(step=path.mark.place.number), *path.mark.slips))
    return path._replace(mark=mark, cost=path.cost + SLIP, oddity=path.oddity + oddity)


def _likeliest(paths: Iterable[Path]) -> list[Path]:
    paths = sorted(paths, key=lambda path: (path.cost, path.oddity))
    if len(paths) < 2:
        return paths
    different: dict[object, Path] = {}
    for path in paths:
        if path.cost <= paths[0].cost + SLIP:
            last = path.mark and (path.mark.filled, path.mark.clean)
            different.setdefault((path.place, path.weights, path.habit, path.total, last), path)
    return list(different.values())[: _MANY_PATHS if paths[0].cost <= _CAREFUL else _FEW_PATHS]
