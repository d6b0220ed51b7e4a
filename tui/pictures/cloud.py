"""An exercise's rows as points to plot, and how lines do on them."""

from fractions import Fraction
from functools import cached_property, lru_cache
from math import hypot

from core.basics.progress import Tick
from core.exercise import Exercise, Weights
from core.fast.scores import Scorer
from core.proof.margin import Folded, Margin
from tui.pictures.crowd import extremes
from tui.pictures.frame import Range, Spot


class Cloud:
    """Making one reads all the data, so for a large file that is a worker's job."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.flat = exercise.size == 2
        """Whether the features make a plane."""
        self.is_bent = len(exercise.data.features) == 2 and not self.flat
        """Whether the data's own make one, in which terms bend the line."""
        self.has_a_plane = self.flat or self.is_bent
        """If not, a plot has net against one feature."""
        self.can_be_touched = len(exercise.data.features) == 2
        self.test = Cloud(exercise.on_test) if exercise.on_test else None
        self._scorer = scorer = Scorer(exercise)
        self.scores = lru_cache(maxsize=4)(scorer)
        self.margin = lru_cache(maxsize=1)(self._margin)
        self.column = lru_cache(maxsize=4)(scorer.sides.column if scorer.sides else exercise.points.column)
        self.range = lru_cache(maxsize=None)(self._range)
        for feature in range(2 if self.has_a_plane else 1):
            self.range(feature)

    def _range(self, feature: int) -> Range:
        """With room for the held-out rows."""
        return Range.around(end for each in (self, self.test) if each for end in extremes(each.column(feature)))

    @cached_property
    def means(self) -> list[float]:
        exercise = self.exercise
        return [0.0] * exercise.size if exercise.space.is_centred else list(map(float, exercise.points.means))

    @cached_property
    def farthest(self) -> Spot:
        """Of the points in the plane, from the origin."""
        return max(zip(self.column(0), self.column(1), strict=True), key=lambda spot: hypot(*spot))

    @cached_property
    def _radius_squared(self) -> Fraction:
        return Folded(
            self.exercise.points, self._scorer.sides.farthest() if self._scorer.sides else None
        ).radius_squared

    def _margin(self, line: Weights) -> Margin:
        nearest = Folded(self.exercise.points, self._scorer.worst_rows(self.scores(line))).margin(line)
        return nearest._replace(radius_squared=self._radius_squared)

    def prepare_to_move(self, line: Weights, tick: Tick) -> None:
        """Do what the first turn of a line would otherwise wait for."""
        self.margin(line)
        for feature in range(self.exercise.size):
            tick(feature / self.exercise.size)
            self.range(feature)
