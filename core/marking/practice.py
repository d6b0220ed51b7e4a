"""A trace that the student fills in, one cell at a time."""

from typing import Literal, NamedTuple

from core.basics.numbers import split_vector
from core.exercise import Weights
from core.marking.entries import Entry, parse_entry, rounded
from core.marking.slips import Batch, Kind, Situation, diagnose, redo, remember, weight_columns
from core.trace import Step, Trace

type Cell = Literal["net", "y_hat", "error", "w", "b", "over"]
"""`over` is the question that closes each sweep: is training over?"""

CELLS: tuple[Cell, ...] = ("net", "y_hat", "error", "w", "b", "over")
LAST_HINT = 3


class Progress(NamedTuple):
    """All that is needed to carry on later."""

    step: int = 1
    cell: Cell = "net"
    hints: int = 0
    missed: bool = False
    """Whether the present cell has had a wrong answer."""
    asked: int = 0
    first_try: int = 0
    slips: tuple[Kind, ...] = ()


class Practice:
    def __init__(self, trace: Trace, progress: Progress | None = None) -> None:
        self.trace = trace
        self.progress = progress or Progress()

    @property
    def finished(self) -> bool:
        return not self.trace.reach(self.progress.step)

    @property
    def step(self) -> Step:
        """The step being worked or, at the end, the last one."""
        return self.trace.step(self.trace.known if self.finished else self.progress.step)

    @property
    def is_over(self) -> bool:
        """Whether training ends with the present step."""
        return not self.trace.reach(self.step.number + 1)

    def hint(self) -> None:
        """Move on to the formula, then the formula with its numbers, then the answer."""
        self.progress = self.progress._replace(hints=min(LAST_HINT, self.progress.hints + 1))

    def answer(self, text: str) -> Kind | None:
        """Move on if `text` is right, or else name the slip. An empty w or b means "as it was"."""
        step, cell = self.step, self.progress.cell
        situation = Situation(self.trace.exercise, step.old, step.x, step.y, self._earlier(), batch=self._batch())
        right, written = redo(situation), self._parse(text)
        if all(entry.matches(right[column]) for column, entry in written.items()):
            self._move_on()
            return None
        given: dict[str, object] = {column: right[column] for column in CELLS[: min(3, CELLS.index(cell))]}
        kind = diagnose(situation, given, list(written), written).kind or "unknown"
        self._miss(kind)
        return kind

    def is_close(self, text: str) -> bool:
        """Whether a wrong answer only has too few digits."""
        step = self.step
        right = redo(Situation(self.trace.exercise, step.old, step.x, step.y, batch=self._batch()))
        entries = self._parse(text).items()
        return all(
            (entry.places and rounded(right[name], entry.places) == entry.value) or entry.matches(right[name])
            for name, entry in entries
        )

    def answer_over(self, over: bool) -> bool:
        right = over == self.is_over
        if right:
            self._move_on()
        else:
            self.progress = self.progress._replace(missed=True)
        return right

    def _parse(self, text: str) -> dict[str, Entry]:
        exercise, old, cell = self.trace.exercise, self.step.old, self.progress.cell
        if cell == "w":
            parts = map(parse_entry, split_vector(text, exercise.size)) if text.strip() else map(Entry.of, old.w)
            return dict(zip(weight_columns(exercise.size), parts, strict=True))
        if cell == "b" and not text.strip():
            return {cell: Entry.of(old.b)}
        entry = parse_entry(text)
        return {cell: entry._replace(value=-entry.value) if cell == "b" and exercise.settings.threshold else entry}

    def _earlier(self) -> tuple[Weights, ...]:
        earlier: tuple[Weights, ...] = ()
        for number in range(max(1, self.step.number - 32), self.step.number):
            step = self.trace.step(number)
            earlier = remember(earlier, step.old, step.new, self.trace.exercise.start)
        return earlier

    def _batch(self) -> Batch | None:
        step, settings = self.step, self.trace.exercise.settings
        if not settings.batch:
            return None
        pending = None if step.opens_epoch else self.trace.step(step.number - 1).pending
        return Batch(pending and Weights.of([value / settings.eta for value in pending.numbers]), step.closes_epoch)

    def _miss(self, kind: Kind) -> None:
        now = self.progress
        repeated = now.missed and now.slips[-1:] == (kind,)
        self.progress = now._replace(missed=True, slips=now.slips if repeated else (*now.slips, kind))

    def _move_on(self) -> None:
        now = self.progress
        # A batch has nothing to say of the weights until its epoch closes.
        cells = CELLS if self.step.closes_epoch else CELLS[: 3 if self.trace.exercise.settings.batch else -1]
        rest = cells[CELLS.index(now.cell) + 1 :]
        unaided = not now.missed and now.hints < LAST_HINT
        step, cell = (now.step, rest[0]) if rest else (now.step + 1, cells[0])
        self.progress = Progress(step, cell, 0, False, now.asked + 1, now.first_try + unaided, now.slips)
