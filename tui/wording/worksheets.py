"""The files of a worksheet folder, each after its path inside it."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from core.classroom.assignment import ALL_KEYS, ALL_SHEETS, CLASS_FILE, HANDED_OUT, KEPT, Assignment, Seat, class_text
from core.stored import exercise_file
from core.trace import Trace
from tui.wording import exports, workbooks
from tui.wording.escaping import for_latex, for_markdown
from tui.wording.sheets import sheet

type Files = Iterator[tuple[str, str | bytes]]

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    # Braces are LaTeX's own.
    block_start_string="<%", block_end_string="%>", variable_start_string="<<", variable_end_string=">>",
    comment_start_string="<#", comment_end_string="#>",
    trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined, auto_reload=False,
)  # fmt: skip
_TEMPLATES.filters |= {"tex": for_latex, "md": for_markdown}


def files(assignment: Assignment, sweeps: int) -> Files:
    """Every table has room for `sweeps`, which is more than anyone needs, so it does not tell when training stops."""
    seats, common = assignment
    different = [common] if common else seats
    yield from files_of(different, sweeps)
    yield ALL_KEYS, keys_text(different)
    yield ALL_SHEETS, printable(seats or different, sweeps)
    if common or any(seat.named for seat in seats):
        yield CLASS_FILE, class_text(assignment)


def files_of(seats: Iterable[Seat], sweeps: int) -> Files:
    for seat in seats:
        text = sheet(seat, sweeps)
        yield f"{HANDED_OUT}/{seat.code}.md", _TEMPLATES.get_template("sheet.md").render(text._asdict())
        yield f"{HANDED_OUT}/{seat.code}.xlsx", workbooks.blank(text)
        yield f"{KEPT}/{seat.code}.csv", "".join(exports.export("csv", Trace(seat.exercise)))
        yield f"{KEPT}/{seat.code}.toml", exercise_file.dumps(seat.exercise)


def keys_text(seats: Iterable[Seat]) -> str:
    return "\n".join("".join(exports.export("md", Trace(seat.exercise))) for seat in seats)


def printable(seats: Sequence[Seat], sweeps: int) -> str:
    return _TEMPLATES.get_template("sheets.tex").render(sheets=[sheet(seat, sweeps) for seat in seats])
