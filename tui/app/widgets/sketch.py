"""A scene drawn on a plane, cell by cell."""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len

from core.exercise import Weights
from tui.app.themes import FILLED
from tui.app.widgets import plotting
from tui.app.widgets.lines import cut
from tui.app.widgets.plane import Plane
from tui.app.widgets.plotting import Cell
from tui.pictures.geometry import Boundary, Segment, compass
from tui.pictures.scene import Scene
from tui.wording import rule
from tui.wording.spans import Ink, Line, Span, shown

ARROWS = "→↗↑↖←↙↓↘"

_CROWD = 80

Marks = dict[Cell, Span]


class Sketch:
    """Most steps only move the brackets, so those are added to a sketch that is kept."""

    def __init__(self, plane: Plane, scene: Scene) -> None:
        self.plane, self._scene, self._cloud = plane, scene, plane.window.cloud
        self._size = plane.x.cells, plane.y.cells
        self.heading: int | None = None
        """The compass point towards a line that is out of view."""
        self._rows: list[dict[int, Span]] = [{} for _ in plane.y_axis]
        for (u, v), mark in (self._marks() | self._axis_names()).items():
            self._rows[v][u] = mark
        self._lines = [self._line(v, marks) for v, marks in enumerate(self._rows)]

    def lines(self, bracketed: Sequence[int]) -> list[Line]:
        plane, lines = self.plane, list(self._lines)
        changed: dict[int, dict[int, Span]] = {}
        for row in bracketed:
            u, v = plane.cell_of(row)
            for at, bracket in ((u - 1, "["), (u + 1, f"]{row + 1}" if self._scene.numbered else "]")):
                hides_a_point = any((at + i, v) in plane.points for i in range(len(bracket)))
                if 0 <= at <= plane.x.cells - len(bracket) and (not hides_a_point or len(plane.points) > _CROWD // 4):
                    changed.setdefault(v, dict(self._rows[v]))[at] = (bracket, "strong")
        for v, marks in changed.items():
            lines[v] = self._line(v, marks)
        x_axis: list[Line] = [[(row, "faint")] for row in plane.x_axis]
        return lines[::-1] + x_axis

    def _line(self, v: int, marks: Mapping[int, Span]) -> Line:
        """In as few spans as can be, since each costs some twenty bytes."""
        spans: list[Span] = []
        ink: Ink = "faint"
        text, at = self.plane.y_axis[-1 - v], 0
        for u in sorted(marks):
            letters, next_ink = marks[u]
            if u < at:
                continue
            if u > at and ink in FILLED:
                spans.append((text, ink))
                text, ink = "", "plain"
            text += " " * (u - at)
            if next_ink != ink:
                spans.append((text, ink))
                text, ink = "", next_ink
            text, at = text + letters, u + cell_len(letters)
        return [*spans, (text, ink)]

    def _boundary(self, line: Weights) -> Boundary:
        w1, w2, b = map(float, line.numbers) if self._cloud.flat else (0.0, 1.0, 0.0)
        return Boundary.of(w1, w2, b, self.plane.x, self.plane.y)

    def _marks(self) -> Marks:
        """Later ones are on top."""
        plane, scene, flat = self.plane, self._scene, self._cloud.flat
        marks: Marks = {}
        line: Marks = {}
        boundary = self._boundary(scene.line) if scene.line else None
        if scene.line and boundary and scene.shows_side:
            marks |= self._shade(boundary, scene.line)
        for ghost in scene.ghosts if flat else ():
            marks |= self._stroke(self._boundary(ghost).clip(*self._size), "faint")
        if scene.numbered and flat:
            marks |= self._joins(scene.bracketed)
        if boundary and (segment := boundary.clip(*self._size)):
            shaft, head = self._arrow(boundary, segment) if flat and scene.shows_side else (None, {})
            line = self._stroke(segment, "line")
            marks |= self._stroke(shaft, "weight") | line | head
        elif boundary and scene.line and any(scene.line.w):
            self.heading = boundary.heading_from(plane.x.cells / 2, plane.y.cells / 2)
        marks |= plane.points
        wrong = self._cloud.scores(scene.line).wrong if scene.line and scene.shows_wrong else ()
        marks |= {cell: (plane.points[cell][0], "wrong") for cell in plane.cells_of(wrong)}
        # A point hides the line, unless there are so many that the line would be lost among them.
        marks |= line if len(plane.points) > _CROWD else {}
        if scene.new_point and flat:
            marks[int(plane.x.place(scene.new_point[0])), int(plane.y.place(scene.new_point[1]))] = ("?", "badge")
        return marks

    def _stroke(self, segment: Segment | None, ink: Ink) -> Marks:
        return {cell: (dots, ink) for cell, dots in plotting.stroke(*self._size, segment).items()} if segment else {}

    def _shade(self, boundary: Boundary, line: Weights) -> Marks:
        if self._cloud.flat and not any(line.w):
            boundary = Boundary(0, 0, 1 if self._cloud.exercise.rule.predict(line.b) == 1 else -1)
        return dict.fromkeys(boundary.lattice(*self._size), ("+", "side"))

    def _arrow(self, boundary: Boundary, segment: Segment) -> tuple[Segment | None, Marks]:
        """w's shaft, and its head and name."""
        if not (shaft := boundary.stand_on(segment, *self._size, self.plane.points)):
            return None, {}
        (u, v), normal = map(int, shaft[1]), boundary.normal()
        return shaft, {
            (u, v): (ARROWS[compass(normal)], "weight"),
            (u + (1 if normal[0] >= 0 else -1), v): ("w", "weight"),
        }

    def _joins(self, rows: Sequence[int]) -> Marks:
        """The segments between the contradicting rows of each class, which cross or overlap."""
        positive = self._cloud.exercise.data.positive
        spots = {row: (u + 0.5, v + 0.5) for row in rows for u, v in [self.plane.cell_of(row)]}
        marks: Marks = {}
        for a, b in ((a, b) for a in rows for b in rows if a < b and positive[a] == positive[b]):
            marks |= self._stroke((spots[a], spots[b]), "positive" if positive[a] else "negative")
        return marks

    def _axis_names(self) -> Marks:
        window, exercise, (width, height) = self.plane.window, self._cloud.exercise, self._size
        names = (
            rule.feature(exercise, axis) if isinstance(axis, int) else "net" for axis in (window.up, window.across)
        )
        up, across = (cut(shown(name), min(width, width // 2 + 4)) for name in names)
        return {(0, height - 1): (up, "faint"), (width - cell_len(across), 0): (across, "faint")}
