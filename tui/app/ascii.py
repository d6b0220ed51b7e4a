"""ASCII mode's last step, which also covers what Textual's own widgets draw."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from tui.wording.charset import cell_for_cell


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(cell_for_cell(text), style, control) for text, style, control in segments]
