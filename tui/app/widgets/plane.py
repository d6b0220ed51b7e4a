"""A window onto the data, laid over a plot's cells, with plotext's picture of its axes and points."""

from collections.abc import Iterable
from itertools import compress
from operator import not_

from tui.app.widgets import plotting
from tui.app.widgets.plotting import Cell
from tui.pictures.geometry import Axis, places
from tui.pictures.scene import Window
from tui.wording.spans import Ink, Span

POSITIVE, NEGATIVE, BOTH = "●▲◆"

_INKS: dict[str, Ink] = {POSITIVE: "positive", NEGATIVE: "negative", BOTH: "both"}
_FEW_ROWS = 4


class Plane:
    def __init__(self, window: Window, width: int, height: int) -> None:
        self.window, cloud = window, window.cloud
        points = cloud.exercise.points
        share = (0.2 if len(points) <= _FEW_ROWS and cloud.flat else 0.07) + 0.08 * window.zoomed
        whole = 1 if points.denominator == 1 and cloud.flat else 0
        y = Axis.fit(window.y, height - 2, max(1, round((height - 2) * share)))
        y_ticks = y.ticks(2 if y.cells < 14 else 3, whole)
        y_ticks = y_ticks if len(y_ticks) > 1 else y.ticks(1, whole)
        # Labels of net keep one width, so the points do not shift sideways as it grows.
        labels = max([0 if cloud.flat else 6, *(len(label) for _, label in y_ticks)]) if y_ticks else 0
        y_ticks = [(place, label.rjust(labels)) for place, label in y_ticks]
        x = Axis.fit(window.x, width - labels - 1, max(2, round((width - labels - 1) * share)))
        x_ticks = x.ticks(max(6, 2 + max((len(label) for _, label in x.ticks(6)), default=0)), whole)
        self.x, self.y = x, y

        heights = cloud.column(window.up) if isinstance(window.up, int) else cloud.scores(window.up).nets
        self._places = places(x, y, cloud.column(window.across), heights)
        positive, negative = (
            {divmod(place, y.cells) for place in set(compress(self._places, side))}
            for side in (points.positive, map(not_, points.positive))
        )
        marks = {POSITIVE: positive - negative, NEGATIVE: negative - positive, BOTH: positive & negative}
        rows = plotting.scatter(x.cells, y.cells, x_ticks, y_ticks, marks)
        self.y_axis, self.x_axis = [row[: labels + 1] for row in rows[: y.cells]], rows[y.cells :]
        """From the top down."""
        self.points: dict[Cell, Span] = {
            (u, y.cells - 1 - down): (letter, _INKS[letter])
            for down, row in enumerate(rows[: y.cells])
            for u, letter in enumerate(row[labels + 1 :])
            if letter in _INKS
        }

    def cell_of(self, row: int) -> Cell:
        return divmod(self._places[row], self.y.cells)

    def row_near(self, column: int, line: int) -> int | None:
        """A row whose point is at that spot of the picture, or just beside it."""
        u, v = column - len(self.y_axis[0]), self.y.cells - 1 - line
        near = (at for at in (u, u - 1, u + 1) if (at, v) in self.points)
        return next((self._places.index(at * self.y.cells + v) for at in near), None)

    def cells_of(self, rows: Iterable[int]) -> set[Cell]:
        return {divmod(place, self.y.cells) for place in set(map(self._places.__getitem__, rows))}
