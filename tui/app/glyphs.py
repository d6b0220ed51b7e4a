"""The characters that Textual's own widgets draw with."""

from typing import Any, ClassVar

from rich.segment import Segment, Segments
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter
from textual.scrollbar import ScrollBarRender

from tui.wording.charset import cell_for_cell


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(cell_for_cell(text), style, control) for text, style, control in segments]


class ThinScrollBar(ScrollBarRender):
    """Half a cell wide, so that it keeps clear of the last digit beside it."""

    VERTICAL_BARS: ClassVar[list[str]] = [" "]

    @classmethod
    def render_bar(cls, *args: Any, **options: Any) -> Segments:
        bar = super().render_bar(*args, **options)
        upright = Style(reverse=False, bgcolor=options["back_color"])
        bar.segments = [
            Segment("▐", part.style + upright) if options["vertical"] and part.style and part.style.reverse else part
            for part in bar.segments
        ]
        return bar
