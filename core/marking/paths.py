"""A way to understand a trace so far: where the student is in the run, with which weights, and at what cost."""

from collections.abc import Iterator
from typing import NamedTuple

from core.exercise import Exercise, Weights
from core.marking.habits import Habit
from core.marking.judge import Slip

SLIP = 100
GAP = 60
"""What a slip costs, and a stretch of steps left unfinished. So a blank is not called a slip without a reason."""


class Place(NamedTuple):
    """The step that comes next. `position` is how many rows of `epoch` are done."""

    number: int = 1
    epoch: int = 1
    position: int = 0
    clean: bool = True
    """Whether those rows made no update."""

    def after(self, exercise: Exercise, updated: bool) -> Place:
        if exercise.ends_epoch(self.position + 1, updated):
            return Place(self.number + 1, self.epoch + 1)
        return Place(self.number + 1, self.epoch, self.position + 1, self.clean and not updated)


class Mark(NamedTuple):
    """One step of the student's own run."""

    place: Place
    row: int
    """The row of the data, from 0."""
    line: int | None
    """The index of the line that holds the step, if one does."""
    filled: bool
    updated: bool
    slips: tuple[Slip, ...] = ()

    @property
    def clean(self) -> bool:
        """Whether the epoch has had no update, up to and with this step."""
        return self.place.clean and not self.updated


class Path(NamedTuple):
    weights: Weights
    habit: Habit
    place: Place = Place()
    earlier: tuple[Weights, ...] = ()
    cost: int = 0
    oddity: int = 0
    """Of two paths with one cost, the less odd is the likelier."""
    mark: Mark | None = None
    """The last step, which was taken from `before`."""
    before: Path | None = None
    total: Weights | None = None
    """What a batch has summed in this epoch."""

    def back(self) -> Iterator[tuple[Path, Mark, Path]]:
        """Each step, the latest first, between the paths that it left and made."""
        path = self
        while path.mark and path.before:
            yield path.before, path.mark, path
            path = path.before

    def marks(self) -> list[Mark]:
        return [mark for _, mark, _ in self.back()][::-1]

    def own_end(self, exercise: Exercise) -> int | None:
        """The step at which the student's own run is over, if it gets so far."""
        settings, starts, updates = exercise.settings, {exercise.start}, 0
        for _, mark, path in reversed(list(self.back())):
            if (updates := updates + mark.updated) == exercise.last_update:
                return mark.place.number
            if path.place.epoch > mark.place.epoch:
                repeats = not exercise.has_a_set_length and settings.order != "shuffle" and path.weights in starts
                if mark.clean or repeats or mark.place.epoch == exercise.last_epoch:
                    return mark.place.number
                starts.add(path.weights)
        return None
