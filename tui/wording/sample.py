"""The top of a table, to show what a file holds."""

from core.reading.table import Table
from tui.wording.escaping import for_terminal
from tui.wording.proof import columns

_ROWS = 4
_COLUMNS = 30
_CELL_WIDTH = 18


def sample(table: Table) -> str:
    shown = range(min(len(table.columns), _COLUMNS))
    rows = [[table.name(i) for i in shown], *zip(*(table.columns[i][:_ROWS] for i in shown), strict=True)]
    cut = [[_cut(for_terminal(cell)) for cell in row] for row in rows]
    return "\n".join(line.text for line in columns(cut, "<" * len(shown)))


def _cut(text: str) -> str:
    return text if len(text) <= _CELL_WIDTH else text[: _CELL_WIDTH - 1] + "…"
