"""A picture in a terminal's cells."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product

from rich.cells import cell_len

from tui.app.themes import FILLED
from tui.app.widgets import pens, plotting
from tui.app.widgets.lines import cut
from tui.pictures.crowd import Crowd
from tui.pictures.frame import SHORT_NAME, Cell
from tui.pictures.picture import Key, Label, Mark, Picture, Tint
from tui.wording.spans import Ink, Line, Span, shown

type Letter = tuple[str, Ink]

_SHAPES = {"positive": "●", "negative": "▲", "both": "◆", "now": "◉", "dot": "•", "new": "?", "cross": "✚"}
_SHAPES |= {"open_positive": "○", "open_negative": "△", "open": "◇"}
_SAMPLES = _SHAPES | {"ring": "[ ]", "thin": "⠒⠒", "dotted": "⠂⠂"}
# Where there are too few colours for tints, each has a pattern: its even rows, its odd rows, and its ink.
_STIPPLES: dict[int, tuple[str, str, Ink]] = {
    Tint.POSITIVE: ("+     ", " ", "side"),
    Tint.SOLVED: ("✓ ", " ✓", "good"),
    Tint.FEWEST: ("-   ", "  - ", "faint"),
    Tint.FEW: ("/   ", "  / ", "faint"),
    Tint.MANY: ("= ", " =", "faint"),
    Tint.MOST: ("# ", " #", "faint"),
}
_RED: Letter = (" ", "wrong")
_FEW_POINTS = 20
_ROOMY = 40
_DOT_HIDDEN = 0.7
_RUN = re.compile(rb"(.)\1*", re.DOTALL)


class Painting:
    """Most steps only move a mark, so marks are added to a painting that is kept."""

    def __init__(self, picture: Picture, stippled: bool = False) -> None:
        self.picture, self._frame, self._stippled = picture, picture.frame, stippled
        self._size = width, height = self._frame.x.cells, self._frame.y.cells
        self._points = _points(picture.crowd, width, height) if picture.crowd else {}
        self._is_dense = picture.crowd is not None and picture.crowd.is_dense
        self._letters: dict[Cell, Letter] = {}
        self._taken: set[Cell] = set()
        """Where no label may go."""
        self._paint()
        self._rows: list[dict[int, Letter]] = [self._stipple(v) if stippled else {} for v in range(height)]
        for (u, v), letter in self._letters.items():
            self._rows[v][u] = letter
        self._gutter = self._y_ticks()
        self._lines = [self._line(v, letters) for v, letters in enumerate(self._rows)]
        self._x_ticks: Line = [(self._x_axis(), "faint")]

    def lines(self, marks: Iterable[Mark]) -> list[Line]:
        """From the top down."""
        lines, changed = list(self._lines), dict[int, dict[int, Letter]]()
        for mark in marks:
            for (u, v), letter in self._letters_of(mark):
                changed.setdefault(v, dict(self._rows[v]))[u] = letter
        for v, letters in changed.items():
            lines[v] = self._line(v, letters)
        return [*reversed(lines), self._x_ticks]

    def _paint(self) -> None:
        """Later ones are on top."""
        picture, letters, bold = self.picture, self._letters, dict[Cell, Letter]()
        for stroke in picture.strokes:
            dots = {cell: (dot, stroke.ink) for cell, dot in pens.cells_of(self._frame, stroke).items()}
            letters |= dots
            bold |= dots if stroke.pen == "bold" or (self._is_dense and stroke.pen == "arrow") else {}
        wrong = picture.crowd.by_cell(picture.wrong) if picture.crowd else {}
        self._points = self._points | {cell: (self._points[cell][0], "wrong") for cell in wrong}
        if len(self._points) <= _FEW_POINTS:
            sides = [(u + aside, v) for u, v in self._points for aside in (-1, 1) if 0 <= u + aside < self._size[0]]
            self._taken.update(sides)
            wide = [(u, v) for u, v in sides if (u - 1, v) in wrong or (u + 1, v) in wrong]
            letters |= dict.fromkeys(wide if self._size[0] >= _ROOMY else (), _RED)
        hollow = {self._frame.cell(mark.spot): (_SHAPES[mark.shape], mark.ink) for mark in picture.held_out}
        letters |= hollow | self._points
        # A point hides the line, unless there are so many that the line would be lost among them.
        letters |= bold if self._is_dense else {}
        self._taken.update(
            self._points, hollow, bold, (cell for mark in picture.marks for cell, _ in self._letters_of(mark))
        )
        self._put_heads()
        self._name_axes()
        for label in picture.labels:
            self._place(label)

    def _put_heads(self) -> None:
        """Each as near its arrow's tip as nothing else is, the topmost first."""
        taken = {
            *(self._frame.cell(mark.spot) for mark in self.picture.marks),
            *(() if self._is_dense else self._points),
        }
        for arrow in (stroke for stroke in reversed(self.picture.strokes) if stroke.pen == "arrow"):
            head, cells = pens.head_of(self._frame, arrow)
            if cell := next((cell for cell in cells if cell not in taken and self._letters.get(cell) != _RED), None):
                self._letters[cell] = head, arrow.ink
                taken.add(cell)
        self._taken |= taken

    def _letters_of(self, mark: Mark) -> Iterator[tuple[Cell, Letter]]:
        u, v = self._frame.cell(mark.spot)
        point = self._points.get((u, v))
        if mark.shape != "ring" and not (mark.shape == "cross" and point):
            yield (u, v), (_SHAPES[mark.shape], "badge" if mark.shape == "new" else mark.ink)
            return
        if point and self._letters[u, v] != point:
            yield (u, v), point
        for at, bracket in zip((u - 1, u + 1), "[]" if mark.shape == "ring" else "›‹", strict=True):
            if 0 <= at < self._size[0] and ((at, v) not in self._points or len(self._points) > _FEW_POINTS):
                yield (
                    (at, v),
                    (bracket, "wrong" if self._letters.get((at, v)) == _RED and mark.ink == "strong" else mark.ink),
                )

    def _name_axes(self) -> None:
        """A short name stands among its ticks."""
        frame, (width, height) = self._frame, self._size
        y_name, x_name = (cut(shown(name), min(width, width // 2 + 4)) for name in (frame.y_name, frame.x_name))
        if cell_len(y_name) >= frame.gutter:
            self._write(y_name, "faint", 0, height - 1)
        if cell_len(x_name) > SHORT_NAME and self.picture.crowd:
            self._write(x_name, "faint", width - cell_len(x_name), 0)

    def _place(self, label: Label) -> None:
        """Where it is nearest to what it names, and hides the fewest dots."""
        text, (u, v), (width, height) = shown(label.text), self._frame.cell(label.spot), self._size
        length, (across, up) = cell_len(text), label.towards
        costs: dict[Cell, float] = {}
        for side, rise, more in product((1, 0, -1), (0, 1, -1), (3, 1, 0)):
            left = u - length // 2 if not side else u + 2 + more if side > 0 else u - 1 - length - more
            left, row = min(max(left, 0), width - length), v + rise
            cells = [(at, row) for at in range(left, left + length)]
            is_free = left >= 0 and 0 <= row < height and (side or rise) and self._taken.isdisjoint(cells)
            if is_free and (label.on is None or set(self.picture.ground[row][left : left + length]) == {label.on}):
                astray = abs(side - across) + abs(rise - up) + more / 2
                costs[left, row] = astray + sum(cell in self._letters for cell in cells) * _DOT_HIDDEN
        if costs:
            self._write(text, label.ink, *min(costs, key=costs.__getitem__))

    def _write(self, text: str, ink: Ink, u: int, v: int) -> None:
        """It never hides a point."""
        if any((at, v) in self._points for at in range(u, u + cell_len(text))) and not self._is_dense:
            return
        self._taken.update((at, v) for at in range(u - 1, u + cell_len(text) + 1))
        for letter in re.findall(r".[\u0300-\u036f]*", text):
            if size := cell_len(letter):
                self._letters[u, v] = letter, ink
                u += size

    def _stipple(self, v: int) -> dict[int, Letter]:
        letters: dict[int, Letter] = {}
        for u, tint in enumerate(self.picture.ground[v]):
            if (stipple := _STIPPLES.get(tint)) and (letter := (row := stipple[v % 2 == 1])[u % len(row)]) != " ":
                letters[u] = letter, stipple[2]
        return {u: letter for u, letter in letters.items() if (u, v) not in self._taken}

    def _y_ticks(self) -> list[str]:
        frame = self._frame
        labels = [""] * frame.y.cells
        for value, label in frame.y_ticks:
            labels[frame.y.cell(value)] = shown(label)
        if 0 < cell_len(name := shown(frame.y_name)) < frame.gutter:
            labels[-1] = name
        edge = "│" if self._stippled else " "
        return [(" " * (frame.gutter - 1 - cell_len(label)) + label + edge)[: frame.gutter] for label in labels]

    def _x_axis(self) -> str:
        frame, text = self._frame, ""
        name = shown(frame.x_name)
        name = " " + name if cell_len(name) <= SHORT_NAME or not self.picture.crowd else ""
        room = frame.gutter + frame.x.cells - cell_len(name)
        for value, label in ((value, shown(label)) for value, label in frame.x_ticks):
            left = frame.gutter + frame.x.cell(value) - len(label) // 2
            if len(text) < left <= room - len(label):
                text = text.ljust(left) + label
        return text.ljust(room) + name

    def _line(self, v: int, letters: Mapping[int, Letter]) -> Line:
        """In as few spans as can be, since each costs some twenty bytes: blanks join whatever is beside them."""
        ground, width = self.picture.ground[v], self._size[0]
        spans: list[Span] = [(self._gutter[v], "plain" if self._gutter[v].isspace() else "faint")]
        text, tint, at = "", ground[0], 0
        ink: Ink | None = None
        for u in sorted({*letters, *(() if self._stippled else _edges(ground)), width}):
            letter, next_ink = letters.get(u, ("", None)) if u >= at else ("", None)
            u = max(u, at)
            if u > at and ink in FILLED:
                spans.append(self._span(text, ink, tint))
                text, ink = "", None
            text += " " * (u - at)
            is_other_ink = next_ink and next_ink != ink and (ink or next_ink in FILLED)
            if (
                u >= width
                or is_other_ink
                or (ground[u] != tint and not self._stippled and not next_ink == ink == "wrong")
            ):
                spans += [self._span(text, ink, tint)] if text else []
                text, ink = "", None
            text, ink, at = text + letter, next_ink or ink, u + cell_len(letter)
            tint = ground[u] if u < width else tint
        return spans

    def _span(self, text: str, ink: Ink | None, tint: int) -> Span:
        return text, (ink or "plain") if self._stippled or ink in FILLED else (ink, tint)


def legend_entry(key: Key, stippled: bool) -> Span:
    if not isinstance(key.sample, Tint):
        return shown(f"{_SAMPLES[key.sample]} {key.text}" if key.sample else key.text), key.ink
    if stippled and (stipple := _STIPPLES.get(key.sample)):
        return shown(f"{stipple[0][0]} {key.text}"), stipple[2]
    return shown(f" {key.text} "), (key.ink, key.sample)


@lru_cache(maxsize=256)
def _edges(ground: bytes) -> list[int]:
    return [run.start() for run in _RUN.finditer(ground)]


@lru_cache(maxsize=3)
def _points(crowd: Crowd, width: int, height: int) -> dict[Cell, Letter]:
    positive, negative = crowd.positive.keys(), crowd.negative.keys()
    cells: dict[Ink, set[Cell]] = {
        "positive": positive - negative,
        "negative": negative - positive,
        "both": positive & negative,
    }
    inks = {_SHAPES[ink]: ink for ink in cells}
    plotted = plotting.scatter(width, height, {symbol: cells[ink] for symbol, ink in inks.items()})
    return {cell: (symbol, inks[symbol]) for cell, symbol in plotted.items()}
