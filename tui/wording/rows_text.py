"""Rows as the text that a user would type."""

import csv
import io

from core.basics.progress import Tick, unwatched
from core.dataset import Dataset
from core.stored.exercise_file import data_lines
from tui.wording.escaping import for_terminal


def as_typed(data: Dataset, tick: Tick = unwatched) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(map(for_terminal, (*data.features, "y")))
    text.writelines(line + "\n" for line in data_lines(data, tick))
    return text.getvalue()
