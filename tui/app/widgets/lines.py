"""A widget on Textual's Line API that repaints only the lines that have changed."""

from collections.abc import Iterable, Sequence
from itertools import compress, count, zip_longest
from operator import ne

from rich.cells import cached_cell_len as cell_len
from rich.cells import set_cell_size
from rich.segment import Segment
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui.app.themes import FILLED, style_of
from tui.wording.spans import Ink, Line, Span, Tinted


def cut(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


def width_of(line: Line) -> int:
    return sum([cell_len(text) for text, _ in line])


def joined(spans: Iterable[Span]) -> Line:
    """In as few spans as can be, since each costs some twenty bytes."""
    line: list[Span] = []
    for text, ink in spans:
        if line and (ink == (before := line[-1][1]) or (text.isspace() and _is_clear(ink) and _is_clear(before))):
            line[-1] = line[-1][0] + text, line[-1][1]
        else:
            line.append((text, ink))
    return line


def _is_clear(ink: Ink | Tinted) -> bool:
    return isinstance(ink, str) and ink not in FILLED


def flow(parts: Sequence[Span], separator: Span, width: int) -> list[list[Span]]:
    """As many parts on each line as fit."""
    lines: list[list[Span]] = []
    room = width
    for part in parts:
        if lines and (room := room - len(separator[0]) - cell_len(part[0])) >= 0:
            lines[-1] += separator, part
        else:
            lines.append([part])
            room = width - cell_len(part[0])
    return lines or [[]]


class Lines(ScrollView, can_focus=False, inherit_bindings=False):
    ALLOW_MAXIMIZE = False
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._lines: Sequence[Line] = ()
        self._drawn_at = Size()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        """The lines in view. It changes nothing."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Call after a change to anything that `draw` reads."""
        before = self._lines
        self._draw_at(self.size)
        pairs = enumerate(zip_longest(before, self._lines, fillvalue=()))
        if changed := [Region(0, y, _reach(old, new), 1) for y, (old, new) in pairs if old != new]:
            self.refresh(*changed)

    def _draw_at(self, size: Size) -> None:
        self._drawn_at, self._lines = size, self.draw(*size) if size else ()

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual paints a widget at its new size before it says that the size is new.
        if (size := self.size) != self._drawn_at:
            self._draw_at(size)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        theme = self.app.theme
        line = self._lines[y] if y < len(self._lines) else ()
        return Strip([Segment(text, style_of(theme, ink).rich_style) for text, ink in line if text], width_of(line))

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        self.vertical_scrollbar.position = new_value
        self.redraw()


def _reach(old: Line, new: Line) -> int:
    """How far from the left two lines look different."""
    if (reach := width_of(old)) != (other := width_of(new)):
        return max(reach, other)
    for (before, old_ink), (after, new_ink) in zip(reversed(old), reversed(new), strict=False):
        if (before, old_ink) != (after, new_ink):
            tail = _shared_start(before[::-1], after[::-1])
            if old_ink != new_ink:
                same_tint = isinstance(old_ink, tuple) and old_ink[1] == new_ink[1]
                tail = tail[: (len(tail) - len(tail.lstrip(" "))) * same_tint]
            return reach - cell_len(tail)
        reach -= cell_len(after)
    return reach


def _shared_start(one: str, other: str) -> str:
    return one[: next(compress(count(), map(ne, one, other, strict=False)), len(other))]
