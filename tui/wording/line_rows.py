"""What one line makes of each row, set in columns of a given width."""

from core.exercise import Exercise, Weights
from core.fast.scores import score
from tui.wording import line_check
from tui.wording.proof import columns
from tui.wording.spans import Line, shown

_FIXED_COLUMNS = 22
_FRAME = 4


def natural_width(exercise: Exercise, line: Weights) -> int:
    """With room for the longer nets of a line that has been turned."""
    x = max(len(line_check.cells(exercise, line, row, 30)[1]) for row in range(min(20, len(exercise.data))))
    return _FRAME + _FIXED_COLUMNS + len(str(len(exercise.data))) + x + 9


def page(exercise: Exercise, line: Weights, rows: range, width: int) -> list[Line]:
    spare = max(14, width - _FIXED_COLUMNS - max(3, len(str(len(exercise.data)))))
    x_width = max(len(line_check.cells(exercise, line, row, spare - 7)[1]) for row in rows)
    texts = [line_check.cells(exercise, line, row, spare - 7, max(7, spare - x_width)) for row in rows]
    head, *body = (paragraph.text for paragraph in columns([line_check.headings(), *texts], line_check.ALIGN))
    lines: list[Line] = [[(head, "strong")]]
    wrong = score(exercise, line, rows).wrong
    for row, cells, text in zip(rows, texts, body, strict=True):
        verdict = -len(shown(cells[-1]))
        lines.append([(text[:verdict], "plain"), (text[verdict:], "good")] if row not in wrong else [(text, "bad")])
    return lines
