"""How a table, a plot and some text share the screen."""

from collections.abc import Sequence
from typing import NamedTuple

from core.exercise import Exercise
from tui.app.drawing import inks
from tui.app.drawing.lines import Line, beside, box, flow, join, span, wrap
from tui.wording import rule
from tui.wording.language import Paragraph, _

_LEAST_PLOT = 28

Size = tuple[int, int]


class Layout(NamedTuple):
    """The table beside the plot, over the text; or, where that does not fit, over both."""

    table: Size
    plot: Size
    text: Size
    stacked: bool

    @classmethod
    def of(cls, width: int, height: int, modest_table: int, full_table: int, text_lines: int = 5) -> "Layout":
        if modest_table + max(_LEAST_PLOT, width // 3) <= width:
            table = max(modest_table, min(max(full_table, width * 2 // 5), width - max(_LEAST_PLOT, width * 9 // 25)))
            text = text_lines + 2 + (height >= 30) + (height >= 40)
            return cls((table, height - text), (width - table, height - text), (width, text), stacked=False)
        table, plot = max(6, height * 2 // 5), width * 9 // 20
        return cls((width, table), (plot, height - table), (width - plot, height - table), stacked=True)

    def assemble(self, table: list[Line], plot: list[Line], text: list[Line]) -> list[Line]:
        return table + beside(plot, text) if self.stacked else beside(table, plot) + text


def text_panel(title: str, paragraphs: Sequence[Paragraph], size: Size, more: str = "") -> list[Line]:
    """`more` is shown if the text does not all fit. Faint paragraphs at the end are left out rather than cut."""
    width, height = size
    while len(lines := wrap(paragraphs, width - 4)) > height - 2 and paragraphs[-1].tone == "faint":
        paragraphs = paragraphs[:-1]
    footer = span(more, inks.ACCENT) if len(lines) > height - 2 else None
    return box(span(title, inks.STRONG), lines, width, height, footer, pad=1)


def scrolling_panel(title: Line, paragraphs: Sequence[Paragraph], top: int, size: Size) -> tuple[list[Line], int]:
    """The panel, and `top` brought within the text."""
    width, height = size
    lines = wrap(paragraphs, width - 4)
    top = max(0, min(top, len(lines) - (height - 2)))
    hints = ("↑" if top else "") + ("↓" if top + height - 2 < len(lines) else "")
    footer = span(hints + " " + _("more"), inks.ACCENT) if hints else None
    return box(title, lines[top:], width, height, footer, pad=1), top


def dotted(parts: Sequence[Line], width: int) -> list[Line]:
    return [join((span(" "), line)) for line in flow(parts, span(" · ", inks.FAINT), width - 1)]


def rule_bar(exercise: Exercise, width: int) -> list[Line]:
    name = span(f" {rule.title(exercise)} ", inks.BADGE)
    head = name.fit(min(name.width, 30))
    first, *rest = map(span, rule.summary(exercise))
    return flow([join((head, first), span(" ")), *rest], span(" | ", inks.FAINT), width)[:3]
