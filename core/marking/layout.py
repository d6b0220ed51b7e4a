"""The ways in which a sheet's columns and lines may be meant."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import combinations, islice, product
from typing import Any, NamedTuple

from core.basics.numbers import is_number, plain
from core.exercise import Exercise
from core.marking.cells import is_readable, read_cell
from core.marking.headings import ANSWERS, NETS, UNMARKED, WEIGHTS, Meaning, When
from core.marking.options import column_options
from core.marking.sheet import Sheet
from core.reading.headings import bare

_MOST_CHANGES = 4
_MOST_LAYOUTS = 600
_FEW_FEATURES = 4


class Layout(NamedTuple):
    meanings: tuple[Meaning, ...]
    before: bool = False
    """Weights whose heading does not say are those before the step."""
    changes_first: bool = False
    """Of two columns with one weight's name, the first is its change, not its old value."""
    bias_first: bool = False
    """Of one weight more than there are features, the bias is the first."""
    bias_is_theta: bool = False
    """That weight's input is −1."""
    updates_only: bool = False
    """Steps that change nothing are left out."""
    lagging: bool = False
    """Weights headed as new are in fact those before the step."""

    def timed(self) -> list[Meaning]:
        """The meanings, with each weight placed before, in or after the step."""
        timed = list(self.meanings)
        for column, own in enumerate(self.meanings):
            if own.kind in WEIGHTS and not own.when:
                twins = [(i, each.when) for i, each in enumerate(self.meanings) if each[:2] == own[:2]]
                said, unsaid = {when for _, when in twins}, [i for i, when in twins if not when]
                timed[column] = own._replace(when=self._when(said, unsaid.index(column), len(unsaid)))
            elif self.lagging and own.when == "new":
                timed[column] = own._replace(when="old")
        return timed

    def _when(self, said: set[When], place: int, unsaid: int) -> When:
        if place == unsaid - 1 and "new" not in said:
            return "old" if self.before and unsaid == 1 and "old" not in said else "new"
        first_is_change = self.changes_first and unsaid + ("new" in said) == 2 and "change" not in said
        return "change" if place or "old" in said or first_is_change else "old"


class Reading(NamedTuple):
    layout: Layout
    changes: int = 0
    """How much of it is other than the headings suggest."""
    unusual: int = 0
    """How many of those changes go against what a heading or its place usually means."""
    unmarked: int = 0
    """How many of them give up on a vaguely headed column."""


class Layouts:
    def __init__(self, sheet: Sheet, exercise: Exercise) -> None:
        self._sheet, self._size = sheet, exercise.size
        self._options = column_options(sheet, exercise)
        self.usual = self._layout({})

    def readings(self) -> Iterator[Reading]:
        """The usual one, then those with one thing read otherwise, and so on."""
        doubts: dict[int | str, list[Any]] = {name: [True] for name in self._open_questions()}
        for column, (options, own) in enumerate(zip(self._options, self.usual.meanings, strict=True)):
            if len(options) > 1:
                doubts[column] = [option for option in options if option != own]
        changes = (
            dict(zip(chosen, values, strict=True))
            for count in range(_MOST_CHANGES + 1)
            for chosen in combinations(doubts, count)
            for values in product(*map(doubts.__getitem__, chosen))
        )
        return filter(None, map(self._reading, islice(changes, _MOST_LAYOUTS)))

    def adoptions(self, layout: Layout, column: int, taken: Collection[str]) -> Iterator[tuple[Layout, Meaning]]:
        """What a column of changing numbers may be, where its heading says nothing."""
        cells = self._sheet.filled(column)
        if layout.meanings[column].kind not in ("", "count") or len(set(cells)) < 2 or not all(map(is_number, cells)):
            return
        if layout.meanings[column].kind and all(map(str.isdecimal, cells)):
            return
        numbers = range(1, self._size + 1) if self._size <= _FEW_FEATURES else ()
        components = (Meaning(kind, number) for kind in "xw" for number in numbers)
        for meaning in (*map(Meaning, ("y", "net", "y_hat", "error", "b")), *components):
            if f"{meaning.kind}{meaning.number or ''}" not in taken:
                meanings = (*layout.meanings[:column], meaning, *layout.meanings[column + 1 :])
                yield layout._replace(meanings=meanings), meaning

    def is_in_doubt(self, column: int) -> bool:
        """Whether the user should hear how this column was read."""
        options = self._options[column]
        return len(options) > 1 and options[0].kind != "error"

    def _reading(self, changes: Mapping[int | str, Any]) -> Reading | None:
        """None if a plainly headed column would lose its meaning to another."""
        pins = {column: meaning for column, meaning in changes.items() if isinstance(column, int)}
        layout = self._layout(pins) if pins else self.usual
        flips: dict[str, Any] = {name: not getattr(layout, name) for name in changes if isinstance(name, str)}
        plain_errors = [column for column in pins if Meaning("updated") in self._options[column]]
        # A table of weights alone has nothing that they could stand before or after.
        placed = any(each.kind in ("x", "y_hat", *NETS) for each in layout.meanings)
        unusual = ("before" in flips and placed) + ("lagging" in flips) + len(plain_errors)
        pairs = enumerate(zip(self.usual.meanings, layout.meanings, strict=True))
        lost = [column for column, (usual, now) in pairs if now.kind in ("", "count") and now != usual]
        single = [each for each in pins.values() if each.kind not in ("", "count", *WEIGHTS)]
        if any(UNMARKED not in self._options[column] for column in lost) or len(set(single)) < len(single):
            return None
        return Reading(layout._replace(**flips), len(changes), unusual, len(lost))

    def _layout(self, pins: Mapping[int, Meaning]) -> Layout:
        """Columns that can mean little choose first, but a y waits to see whether there is a t or a d."""
        options, chosen = self._options, dict(pins)

        def turn(column: int) -> tuple[bool, bool, int]:
            return len(options[column]) > 1, bare(self._sheet.headings[column]) == "y", column

        for column in sorted({*range(len(options))} - {*pins}, key=turn):
            twin = options[column][0].kind in WEIGHTS
            free = (each for each in options[column] if twin or each not in chosen.values())
            chosen[column] = next(free, UNMARKED)
        found = tuple(chosen[column] for column in range(len(options)))
        weights = [column for column, each in enumerate(found) if each.kind in WEIGHTS and not each.when]
        worked = [column for column, each in enumerate(found) if each.kind in ANSWERS - WEIGHTS][:1]
        worked += [column for column, each in enumerate(found) if each.when == "change"][:1]
        inputs = {each.number: self._constant(i) for i, each in enumerate(found) if each.kind == "x"}
        return Layout(
            found,
            before=bool(weights and worked) and weights[-1] < max(worked),
            bias_first=bool(inputs.get(1)) and not inputs.get(self._size + 1),
            bias_is_theta=-1 in (inputs.get(0), inputs.get(self._size + 1)),
        )

    def _constant(self, column: int) -> int:
        return {frozenset({"1"}): 1, frozenset({"-1"}): -1}.get(frozenset(map(plain, self._sheet.filled(column))), 0)

    def _open_questions(self) -> list[str]:
        found, size = self.usual.meanings, self._size
        unsaid = Counter(each[:2] for each in found if each.kind in WEIGHTS and each.when in ("", "new"))
        extra = any(each.number == size + 1 for each in found) or any(
            len(read_cell(each.kind, cell, size)) > size
            for column, each in enumerate(found)
            if each.kind in ("x", "w") and each.number is None
            for cell in self._sheet.filled(column)[:2]
            if is_readable(each.kind, cell, size)
        )
        questions = {
            "updates_only": True,
            "before": any(each.kind in WEIGHTS and not each.when and unsaid[each[:2]] == 1 for each in found),
            "lagging": {each.when for each in found if each.kind in WEIGHTS} == {"new"},
            "changes_first": 2 in unsaid.values(),
            "bias_first": extra,
            "bias_is_theta": extra or any(each[:2] == ("w", 0) for each in found),
        }
        return [name for name, is_open in questions.items() if is_open]
