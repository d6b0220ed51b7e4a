"""The ways in which a path can take in the next line, rightly or with a slip, or pass a step that has none."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import lru_cache

from core.basics.numbers import Number, Vector
from core.exercise import Exercise, Weights
from core.marking.answers import Answers
from core.marking.entries import rounded
from core.marking.exact_lines import ExactLines
from core.marking.habits import Habit, kept
from core.marking.headings import NETS
from core.marking.judge import Account, Judge, Slip, Written, differences
from core.marking.paths import GAP, SLIP, Mark, Path
from core.marking.slips import Batch, Cells, Situation, line_columns, redo, remember

_EXACT = Habit()


class Moves:
    def __init__(self, exercise: Exercise, answers: Answers) -> None:
        self._exercise, self._answers = exercise, answers
        self.judge = Judge(exercise, answers)
        self._weights = line_columns(exercise.size)
        self._copied = [*(f"x{i + 1}" for i in range(exercise.size)), "y", *(f"old_{name}" for name in self._weights)]
        self.shows_inputs = not answers.columns.isdisjoint(self._copied[: exercise.size])
        self._exact_lines = ExactLines(exercise, answers)
        self._rows_of = lru_cache(maxsize=4)(exercise.rows_of)
        self._x = lru_cache(maxsize=256)(lambda row, places: kept(exercise.x(row), places, exercise))
        self.written = lru_cache(maxsize=64)(lambda line: self.judge.written(answers.rows[line]))

    def start(self, habit: Habit) -> Path:
        return Path(Weights.of(kept(self._exercise.start.numbers, habit.w_places, self._exercise)), habit)

    def row(self, path: Path) -> int:
        return self._rows_of(path.place.epoch)[path.place.position]

    def situation(self, path: Path) -> Situation:
        exercise, row, habit = self._exercise, self.row(path), path.habit
        x, y = self._x(row, habit.x_places), exercise.labels[row]
        batch = Batch(path.total, path.place.position + 1 == exercise.epoch_length) if exercise.settings.batch else None
        return Situation(exercise, path.weights, x, y, path.earlier, habit.eta, self.judge.derived, batch)

    def miscopied(self, path: Path, line: int) -> Slip | None:
        """Where the inputs or the old weights on a line are not those of the step."""
        cells, row = self._answers.rows[line], self.row(path)
        values = (*self._x(row, 0), self._exercise.labels[row], *path.weights.numbers)
        copied = {name: cells[name] for name in self._copied if name in cells}
        return next(differences(copied, dict(zip(self._copied, values, strict=True))), None)

    def first_difference(self, path: Path, line: int) -> Slip:
        """Of a line that is not right."""
        return self.miscopied(path, line) or next(differences(self.written(line), redo(self.situation(path))))

    def misnumbered(self, path: Path, line: int) -> int:
        """How many of the line's step, epoch and row numbers speak against this place."""
        cells, (step, epoch, *_) = self._answers.rows[line], path.place
        numbers = {"step": step, "count": step, "epoch": epoch, "row": self.row(path) + 1}
        return sum(name in cells and cells[name].value != number for name, number in numbers.items())

    def is_due(self, path: Path) -> bool:
        """Whether the next step needs an update."""
        return bool(redo(self.situation(path))["updated"])

    def exactly_right(self, path: Path, line: int) -> Path | None:
        row = self.row(path)
        exact = path.habit == _EXACT and self._exact_lines.step(path.weights, row, self._answers.rows[line])
        if not exact:
            return None
        return self._next(path, Mark(path.place, row, line, True, exact.new is not None), exact.new, None)

    def right(self, path: Path, line: int) -> list[Path]:
        """The paths on which the line has no slip, and those on which its blanks are one."""
        if after := self.exactly_right(path, line):
            return [after]
        if self.miscopied(path, line):
            return []
        situation, written = self.situation(path), self.written(line)
        account = self.judge.right(situation, written)
        if account is None:
            return []
        paths = self.take(path, line, account)
        if not paths[0].mark or paths[0].mark.filled:
            return paths
        blanks = self._blanks(path, line, account.cells)
        for unchanged in self.judge.as_dittos(situation, written, blanks):
            # It costs what the blanks do, so that the lines below decide between the two.
            slipped = self.take(path, line, unchanged)
            paths += [each._replace(cost=each.cost - SLIP + GAP, oddity=each.oddity + 1) for each in slipped]
        return paths

    def wrong(self, path: Path, line: int) -> Iterator[Path]:
        """The paths on which the line has a slip, given that it is not right."""
        situation, written, miscopied = self.situation(path), self.written(line), self.miscopied(path, line)
        situations = [self.as_copied(situation, line), situation] if miscopied else [situation]
        right = [(each, account) for each in situations if (account := self.judge.right(each, written))]
        for each, account in right or ((s, one) for s in situations for one in self.judge.wrong(s, written)):
            slips = (miscopied, *account.slips) if miscopied else account.slips
            yield from self.take(path._replace(weights=each.weights), line, account._replace(slips=slips))

    def shifted(self, path: Path, line: int) -> Iterator[Path]:
        """The path with one weight that is not shown so changed that the line may follow from it."""
        situation, written = self.situation(path), self.written(line)
        cells, values = redo(situation), path.weights.numbers
        net = next((name for name in written if name in NETS), None)
        sign = -1 if net == "y_net" and situation.y != 1 else 1
        for index, (name, x) in enumerate(zip(self._weights, (*situation.x, 1), strict=True)):
            if name in self.judge.hidden and x:
                for shift in self._shifts(written, net, cells, sign * Fraction(x)):
                    moved = list(values)
                    moved[index] += self._exercise.number(shift)
                    yield path._replace(weights=Weights.of(moved))

    def _shifts(self, written: Written, net: str | None, cells: Cells, x: Fraction) -> Collection[Fraction]:
        if net is None:
            sizes = (size * times for size in (Fraction(1), self._exercise.settings.eta) for times in (1, 2))
            return dict.fromkeys(sign * size for size in sizes for sign in (1, -1))
        entry, right = written[net], cells[net]
        shifts = [(guess(entry, right) - Fraction(right)) / x for guess in self.judge.guesses(entry)]
        return dict.fromkeys([*shifts, *(rounded(shifts[0], places) for places in range(3))])

    def unwritten(self, path: Path, *, filled: bool, worked: bool = True) -> Path:
        """Past a step that has no line. Unless it was `worked`, the weights stay as they are."""
        cells = redo(self.situation(path))
        values = [cells[name] for name in self._weights] if worked else path.weights.numbers
        mark = Mark(path.place, self.row(path), None, filled, worked and cells["updated"])
        return self._next(path, mark, tuple(values), cells["total"] if worked else path.total)

    def take(self, path: Path, line: int, account: Account) -> list[Path]:
        cells, written = account.cells, self.written(line)
        carried = self.judge.carried(path.weights, cells, written)
        # Weights that change beside an error of 0 are miscopied, and the student's sweep is still clean.
        denied = "error" in written or "updated" in written
        updated = bool(cells["updated"]) or (not denied and carried[0] != path.weights.numbers)
        slips = tuple([slip._replace(step=path.place.number) for slip in account.slips])
        mark = Mark(path.place, self.row(path), line, not self._blanks(path, line, cells), updated, slips)
        return [self._next(path, mark, values, cells["total"]) for values in carried]

    def _blanks(self, path: Path, line: int, cells: Cells) -> list[str]:
        open_ended = self._answers.open_ended and line == len(self._answers.rows) - 1
        return self.judge.blanks(path.weights, cells, self.written(line), open_ended)

    def _next(self, path: Path, mark: Mark, values: Vector | None, total: Weights | None) -> Path:
        """With no `values`, the weights stay."""
        exercise, old, place = self._exercise, path.weights, path.place.after(self._exercise, mark.updated)
        new = Weights.of(kept(values, path.habit.w_places, exercise)) if values else old
        gap = not mark.filled and (path.mark is None or path.mark.filled)
        return Path(
            new, path.habit, place, remember(path.earlier, old, new, exercise.start),
            path.cost + SLIP * len(mark.slips) + GAP * gap,
            path.oddity + sum([slip.kind == "unknown" for slip in mark.slips]), mark, path,
            total if place.position else None,
        )  # fmt: skip

    def as_copied(self, situation: Situation, line: int) -> Situation:
        exercise, cells = self._exercise, self._answers.rows[line]
        true: Vector = (*situation.x, Fraction(situation.y), *situation.weights.numbers)
        copied: list[Number] = [
            exercise.number(cells[name].nearest(value)) if name in cells and not cells[name].matches(value) else value
            for name, value in zip(self._copied, true, strict=True)
        ]
        x, (y, *old) = copied[: exercise.size], copied[exercise.size :]
        return situation._replace(x=tuple(x), y=1 if y == 1 else exercise.rule.negative, weights=Weights.of(old))
