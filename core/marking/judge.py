"""One written step, judged from one set of weights: each way in which the student may have come to its cells."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from core.basics.numbers import Number
from core.exercise import Exercise, Weights
from core.marking.answers import Answers
from core.marking.entries import Entry, rounded
from core.marking.habits import kept
from core.marking.headings import NETS
from core.marking.slips import (
    DERIVED,
    RIGHT,
    Cells,
    Kind,
    Situation,
    Way,
    answer_columns,
    diagnose,
    group,
    line_columns,
    redo,
    wrong_ways,
)

type Written = Mapping[str, Entry]
type Guess = Callable[[Entry, Number], Fraction]


class Slip(NamedTuple):
    step: int
    column: str
    expected: Number | int
    found: Number
    kind: Kind


class Account(NamedTuple):
    """How a line came about. Its slips are at step 0 until the line has its place."""

    cells: Cells
    slips: tuple[Slip, ...] = ()


class Judge:
    def __init__(self, exercise: Exercise, answers: Answers) -> None:
        self._exercise, self._places = exercise, answers.places
        self._weights = line_columns(exercise.size)
        self._asked = answers.columns
        self._columns = [name for name in answer_columns(exercise.size) if name in answers.columns]
        self._carried = {
            name: (self._weights.index(weight), weight != name)
            for name in self._columns
            if (weight := name.removeprefix("d")) in self._weights
        }
        self.derived = any(group(name) in DERIVED for name in self._columns)
        self.hidden = answers.lacks(self._weights)
        self.shows_working = not self._asked.isdisjoint({"y_hat", *NETS})

    def written(self, row: Written) -> Written:
        """A line's answers, in the order in which they are worked out."""
        return {name: row[name] for name in self._columns if name in row}

    def right(self, situation: Situation, written: Written) -> Account | None:
        """The line with no slip, if it has none."""
        cells = redo(situation)
        if _all_match(written, cells):
            return Account(cells)
        if not self._places:
            return None
        # ŷ may follow from the rounded net, and net from the rounded weights while the exact ones are carried on.
        shown = Weights.of(kept(situation.weights.numbers, self._places, self._exercise))
        tries = [redo(situation, Way(net_from=shown))] if shown != situation.weights else []
        if (net := written.get("net")) and net.matches(cells["net"]) and not net.equals(cells["net"]):
            tries.append(redo(situation, given={"net": self._exercise.number(net.value)}))
        if self._exercise.is_adaline:
            tries += self._from_rounded_working(situation, written, shown)
        return next((Account(cells) for cells in tries if _all_match(written, cells)), None)

    def _from_rounded_working(self, situation: Situation, written: Written, shown: Weights) -> Iterator[dict[str, Any]]:
        """Adaline's error is no whole number, so it too may be rounded before it is used, and so may Δw."""
        number, places = self._exercise.number, self._places
        for way in (RIGHT, Way(net_from=shown)):
            given: dict[str, Any] = {}
            for name in ("net", "error", *(name for name in written if name.startswith(("dw", "db")))):
                value = redo(situation, way, given)[name]
                if name in written and not written[name].matches(value):
                    break
                given[name] = number(written[name].value if name in written else rounded(value, places))
                yield redo(situation, way, given)

    def wrong(self, situation: Situation, written: Written) -> Iterator[Account]:
        """The line as each known slip gives it, or else cell by cell; and as one cell miscopied from right work."""
        right = redo(situation)
        first, *others = differences(written, right)
        accounts = [Account(cells, (first._replace(kind=kind),)) for kind, cells in self.fitting(situation, written)]
        for guess in () if accounts else self.guesses(written[first.column]):
            accounts.append(self._cell_by_cell(situation, written, guess))
            if len(accounts[0].slips) > 2:
                break
        yield from accounts
        if all(group(other.column) == group(first.column) for other in others):
            yield Account(right, accounts[0].slips[:1])

    def fitting(self, situation: Situation, written: Written) -> Iterator[tuple[Kind, Cells]]:
        """The known slips that give every written cell."""
        redone = ((way.kind or "unknown", redo(situation, way)) for way in wrong_ways(situation))
        return ((kind, cells) for kind, cells in redone if _all_match(written, cells))

    def guesses(self, entry: Entry) -> list[Guess]:
        """What a wrong number stands for: itself or, if rounded, a value such as the run has, or one off by a round
        amount."""
        exercise, places = self._exercise, self._places
        start = lcm(*(Fraction(value).denominator for value in (*exercise.w0, exercise.settings.b0)))
        units = [lcm(start, exercise.settings.eta.denominator) * exercise.points.denominator**n for n in range(3)]

        def on_the_grid(entry: Entry, right: Number) -> Fraction:
            nearest = (Fraction(round(entry.value * unit), unit) for unit in units)
            return next(filter(entry.matches, nearest), entry.value)

        def shifted(entry: Entry, right: Number) -> Fraction:
            return Fraction(right) + entry.nearest(right) - rounded(right, max(places, entry.places or 0))

        exact = not entry.noise and (not places or (10**places % units[-1] == 0 and not exercise.is_adaline))
        return [Entry.nearest] if exact else [Entry.nearest, on_the_grid, shifted]

    def _cell_by_cell(self, situation: Situation, written: Written, guess: Guess) -> Account:
        slips: list[Slip] = []
        given: dict[str, Any] = {}
        way = RIGHT
        for name, entry in written.items():
            value = redo(situation, way, given)[name]
            if not entry.matches(value):
                right = redo(situation, RIGHT, given)[name]
                if entry.matches(right):
                    way, value = RIGHT, right
                else:
                    value = self._exercise.number(guess(entry, right))
                    if not (slips and group(name) == group(slips[-1].column)):
                        way = diagnose(situation, given, [name], written)
                        slips.append(Slip(0, name, right, entry.nearest(right), way.kind or "unknown"))
            given[name] = value
        return Account(redo(situation, way, given), tuple(slips))

    def blanks(self, old: Weights, cells: Cells, written: Written, open_ended: bool) -> list[str]:
        """The cells that are missing. Where there is nothing new to write, a blank is a ditto mark."""
        needed = ["y_hat", *NETS, *(["error"] if cells["error"] else [])]
        if cells["updated"]:
            moved = [name for name, value in zip(self._weights, old.numbers, strict=True) if cells[name] != value]
            needed += [*(f"d{name}" for name in moved), *([] if open_ended else moved)]
        return [name for name in needed if name in self._asked and name not in written]

    def as_dittos(self, situation: Situation, written: Written, blanks: list[str]) -> list[Account]:
        """The slips that the line holds if its blanks mean that nothing changed."""
        before = dict(zip(self._weights, situation.weights.numbers, strict=True))
        dittos = {name: Entry.of(before.get(name, 0)) for name in blanks if name not in ("y_hat", *NETS)}
        whole = self.written({**written, **dittos})
        if self.right(situation, whole):
            return []
        accounts = [each for each in self.wrong(situation, whole) if _all_match(whole, each.cells)]
        return sorted(accounts, key=lambda each: each.slips[0].kind != "missed_update")

    def carried(self, old: Weights, cells: Cells, written: Written) -> list[tuple[Number, ...]]:
        """The weights that the student may go on from: the true ones, or the rounded ones that they wrote."""
        true = tuple([cells[name] for name in self._weights])
        if not self._places:
            return [true]
        shown = list(true)
        for name, (index, is_change) in self._carried.items():
            entry = written.get(name)
            if entry and not entry.equals(cells[name]):
                # Behind a miscopied cell is the rounding that should have been written.
                value = entry.value if entry.matches(cells[name]) else rounded(cells[name], self._places)
                shown[index] = is_change * old.numbers[index] + self._exercise.number(value)
        return [true] if tuple(shown) == true else [true, tuple(shown)]


def differences(written: Written, right: Cells) -> Iterator[Slip]:
    for name, entry in written.items():
        if not entry.matches(right[name]):
            yield Slip(0, name, right[name], entry.nearest(right[name]), "unknown")


def _all_match(written: Written, cells: Cells) -> bool:
    return all(entry.matches(cells[name]) for name, entry in written.items())
