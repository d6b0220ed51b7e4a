"""What a student should hear about how their trace was read, and about its numbering, which costs nothing."""

from collections.abc import Callable, Iterator

from core.basics.problems import Notice
from core.marking.headings import BOOKKEEPING, WEIGHTS, Meaning, meanings
from core.marking.layout import Layouts
from core.marking.paths import Mark
from core.marking.sense import Followed
from core.marking.sheet import Sheet
from core.reading.headings import bare

# Steps may be counted from 1 or 0, through the run, in each sweep, or by the lines shown.
_STEP_NUMBERINGS: tuple[Callable[[Mark], int], ...] = (
    lambda mark: mark.place.number,
    lambda mark: mark.place.number - 1,
    lambda mark: mark.place.position + 1,
    lambda mark: mark.place.position,
    lambda mark: (mark.line or 0) + 1,
)


def remarks(sheet: Sheet, layouts: Layouts, followed: Followed, marks: list[Mark], size: int) -> Iterator[Notice]:
    answers, timed = followed.answers, followed.layout.timed()
    yield from sheet.notices
    if sheet.asides:
        yield Notice("no_steps", {"lines": [line for line, _ in sheet.asides]})
    read_as = [
        (sheet.name(column), name)
        for column, meaning in enumerate(timed)
        if (name := _read_as(sheet, column, meaning, layouts, followed, size))
    ]
    if read_as:
        yield Notice("columns_read_as", {"pairs": read_as})
    # A column of 1s is the bias's input.
    unmarked = [sheet.name(i) for i, each in enumerate(timed) if not each.kind and set(sheet.filled(i)) - {"1"}]
    if unmarked:
        yield Notice("unknown_columns", {"columns": unmarked})
    if answers.open_ended:
        yield Notice("weights_before", {})
    if answers.updates_only:
        yield Notice("updates_only", {})
    rows = zip(answers.lines, answers.rows, strict=True)
    if dates := [line for line, row in rows if any(entry.others for entry in row.values())]:
        yield Notice("dates_read", {"lines": dates})
    numberings = (_misnumbered(followed, marks, "step", each) for each in _STEP_NUMBERINGS)
    if (usual := next(numberings)) and (steps := min(usual, *numberings, key=len)):
        yield Notice("step_numbers", {"lines": steps})
    if misnamed := _misnumbered(followed, marks, "row", lambda mark: mark.row + 1):
        yield Notice("row_column", {"lines": misnamed})


def _read_as(sheet: Sheet, column: int, meaning: Meaning, layouts: Layouts, followed: Followed, size: int) -> str:
    """The name under which a column was marked, where its heading leaves room for doubt."""
    kind, number, when = meaning
    if not kind or kind in BOOKKEEPING:
        return ""
    layout, suggested = followed.layout, meanings(sheet.headings[column])[0]
    numbers = {each.number for each in layout.meanings if each.kind == "w"}
    bias = 0 if {0, size} <= numbers else (1 if layout.bias_first else size + 1) if size + 1 in numbers else -1
    if (kind, number) == ("w", bias) and when != "change":
        return "theta" if layout.bias_is_theta else "b"
    if kind in WEIGHTS and when == "change" != suggested.when:
        return f"d{kind}{number or ''}"
    in_doubt = meaning[:2] != suggested[:2] or layouts.is_in_doubt(column)
    name = "net_less_b" if kind == "dot" else f"{kind}{number or ''}"
    return name if in_doubt and name != bare(sheet.headings[column]) else ""


def _misnumbered(followed: Followed, marks: list[Mark], name: str, number: Callable[[Mark], int]) -> list[int]:
    rows, lines = followed.answers.rows, followed.answers.lines
    return [
        lines[mark.line]
        for mark in (marks if name in followed.answers.columns else ())
        if mark.line is not None and name in rows[mark.line] and rows[mark.line][name].value.numerator != number(mark)
    ]
