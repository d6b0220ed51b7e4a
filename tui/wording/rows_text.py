"""Rows as the text that a user would type."""

import csv
import io

from core.dataset import Dataset
from core.stored.exercise_file import data_lines
from tui.wording.escaping import for_terminal

_MOST_CELLS = 5_000


def as_typed(data: Dataset) -> str | None:
    """None if they are too many to edit."""
    if len(data) * len(data.features) > _MOST_CELLS:
        return None
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(map(for_terminal, (*data.features, "y")))
    text.writelines(line + "\n" for line in data_lines(data))
    return text.getvalue()
