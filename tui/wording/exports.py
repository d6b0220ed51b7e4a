"""A trace in each export format, streamed line by line."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from core.basics.numbers import exact_text
from core.basics.progress import Tick, unwatched
from core.exercise import Exercise
from core.stored.part import WHOLE, Part
from core.trace import Step, Trace
from tui.wording import outcome, results, rule, trace_table
from tui.wording.charset import cell_for_cell, spell
from tui.wording.escaping import for_latex, for_markdown
from tui.wording.language import _
from tui.wording.notation import Notation

type Format = Callable[[Exercise, Iterable[Step], Callable[[], str]], Iterator[str]]
"""The last argument words how the run ended. It is called only once the steps have run out."""

_SAMPLE = 256
# TeX holds a whole table in memory, so a long trace is set as many.
_LATEX_ROWS = 2000
_PORTRAIT, _LANDSCAPE = 84, 135
_LONG_NUMBER = re.compile(r"\d{16}(?=\d{3})")


def _csv_header(size: int) -> list[str]:
    xs, ws = ([f"{letter}{i + 1}" for i in range(size)] for letter in "xw")
    return ["step", "epoch", "row", *xs, "y", "net", "y_hat", "error", "updated", *ws, "b"]


def _machine_texts(steps: Iterable[Step], separator: str) -> Iterator[tuple[Step, str, str, str]]:
    """Each step with its x, w and b as text, which is only made anew when they change."""
    xs: dict[int, str] = {}
    weights, w, b = None, "", ""
    for step in steps:
        if step.new is not weights:
            weights, w, b = step.new, separator.join(map(exact_text, step.new.w)), exact_text(step.new.b)
        if step.row not in xs:
            xs[step.row] = separator.join(map(exact_text, step.x))
        yield step, xs[step.row], w, b


def _as_csv(exercise: Exercise, steps: Iterable[Step], ending: Callable[[], str]) -> Iterator[str]:
    yield ",".join(_csv_header(exercise.size)) + "\n"
    is_adaline = exercise.is_adaline
    for s, x, w, b in _machine_texts(steps, ","):
        updated = "true" if s.updated else "false"
        error = exact_text(s.error) if is_adaline else s.error
        yield f"{s.number},{s.epoch},{s.row},{x},{s.y},{exact_text(s.net)},{s.y_hat},{error},{updated},{w},{b}\n"


def _as_jsonl(exercise: Exercise, steps: Iterable[Step], ending: Callable[[], str]) -> Iterator[str]:
    is_adaline = exercise.is_adaline
    for s, x, w, b in _machine_texts(steps, '","'):
        error = f'"{exact_text(s.error)}"' if is_adaline else s.error
        yield (
            f'{{"step":{s.number},"epoch":{s.epoch},"row":{s.row},"x":["{x}"],"y":{s.y},"net":"{exact_text(s.net)}",'
            f'"y_hat":{s.y_hat},"error":{error},"updated":{"true" if s.updated else "false"},"w":["{w}"],"b":"{b}"}}\n'
        )


def _rows(exercise: Exercise, steps: Iterable[Step]) -> Iterator[list[str]]:
    """The headings, then each step's cells, led by its epoch and number."""
    yield [_("epoch"), _("step"), *trace_table.headings(exercise)]
    epoch, notation = 0, Notation.on_paper(exercise)
    writers = (notation.number, notation.vector) if notation.rounds else ()
    for step in steps:
        yield [
            str(step.epoch) if step.epoch != epoch else "",
            str(step.number),
            *trace_table.cells(exercise, step, *writers),
        ]
        epoch = step.epoch


def _caption(exercise: Exercise) -> list[str]:
    return list(filter(None, (rule.line(exercise), rule.feature_names(exercise), rule.scaling(exercise))))


def _as_table(exercise: Exercise, steps: Iterable[Step], ending: Callable[[], str]) -> Iterator[str]:
    """Columns are sized on the first rows, and widen if a later number needs it."""
    rows = (list(map(spell, row)) for row in _rows(exercise, steps))
    sample = list(islice(rows, _SAMPLE))
    widths = [max(map(len, column)) for column in zip(*sample, strict=True)]
    yield cell_for_cell(spell("\n".join(filter(None, (rule.titled_line(exercise), rule.scaling(exercise)))) + "\n\n"))
    layout, length = "", 0
    for row in chain(sample, rows):
        if not layout or len(line := layout.format(*row)) > length:
            widths = list(map(max, widths, map(len, row), strict=True))
            layout = "  ".join(
                f"{{:{side}{width}}}" for side, width in zip(">>" + trace_table.ALIGN, widths, strict=True)
            )
            length = len(line := layout.format(*row))
        yield cell_for_cell(line) + "\n"
    yield cell_for_cell(spell(f"\n{text}\n")) if (text := ending()) else ""


def _as_markdown(exercise: Exercise, steps: Iterable[Step], ending: Callable[[], str]) -> Iterator[str]:
    yield f"# {for_markdown(rule.title(exercise))}\n\n"
    yield from (f"{for_markdown(line)}\n\n" for line in _caption(exercise))
    for index, row in enumerate(_rows(exercise, steps)):
        yield f"| {' | '.join(row)} |\n"
        if index == 0:
            yield f"|{'|'.join('--:' if side == '>' else ':--' for side in '>>' + trace_table.ALIGN)}|\n"
    yield f"\n{ending()}\n"


def _latex_widths(rows: list[list[str]], room: int) -> list[int]:
    """In characters. With fixed widths a longtable lines up in one run of LaTeX."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    cap = max((cap for cap in range(1, room) if sum(min(width, cap) for width in widths) <= room), default=1)
    return [min(width, cap) for width in widths]


def _latex_row(cells: list[str]) -> str:
    line = _LONG_NUMBER.sub(r"\g<0>\\allowbreak ", " & ".join(cells))
    return line.replace("−", "$-$").replace("—", "---").replace("≈", r"$\approx$") + " \\\\\n"


def _as_latex(exercise: Exercise, steps: Iterable[Step], ending: Callable[[], str]) -> Iterator[str]:
    rows = _rows(exercise, steps)
    headings, batch = next(rows), list(islice(rows, _LATEX_ROWS))
    wide = sum(_latex_widths([headings, *batch], _LANDSCAPE)) > _PORTRAIT
    yield (
        "\\documentclass{article}\n\\usepackage[T1]{fontenc}\n\\usepackage{array,longtable}\n"
        f"\\usepackage[a4paper,margin=15mm{',landscape' if wide else ''}]{{geometry}}\n"
        "\\setlength{\\parindent}{0pt}\\setlength{\\tabcolsep}{3pt}\n"
        "\\newcolumntype{R}[1]{>{\\raggedleft\\arraybackslash}p{#1em}}\n"
        f"\\begin{{document}}\n\\section*{{{for_latex(rule.title(exercise))}}}\n"
    )
    yield from (f"{for_latex(line)}\n\n" for line in _caption(exercise))
    yield "\\small\n"
    while batch:
        widths = _latex_widths([headings, *batch], _LANDSCAPE if wide else _PORTRAIT)
        yield f"\\begin{{longtable}}{{{''.join(f'R{{{0.52 * width + 0.4:.1f}}}' for width in widths)}}}\n"
        yield " & ".join(map(for_latex, headings)) + " \\\\ \\hline\n\\endhead\n"
        for index, row in enumerate(batch):
            yield ("\\hline\n" if index and row[0] else "") + _latex_row(row)
        yield "\\hline\n\\end{longtable}\n"
        batch = list(islice(rows, _LATEX_ROWS))
    yield f"\\raggedright {for_latex(ending())}\n\\end{{document}}\n"


def _as_tabular(exercise: Exercise, steps: Iterable[Step], ending: Callable[[], str]) -> Iterator[str]:
    """The table alone, to be \\input into a slide or a document. It needs no package."""
    rows = _rows(exercise, steps)
    yield f"% {for_latex(rule.titled_line(exercise))}\n\\begin{{tabular}}{{{'r' * (2 + len(trace_table.ALIGN))}}}\n"
    yield " & ".join(map(for_latex, next(rows))) + " \\\\\n"
    yield from (("\\hline\n" if row[0] else "") + _latex_row(row) for row in rows)
    yield "\\hline\n\\end{tabular}\n"


FORMATS: dict[str, Format] = {
    "table": _as_table,
    "csv": _as_csv,
    "jsonl": _as_jsonl,
    "md": _as_markdown,
    "latex": _as_latex,
    "tabular": _as_tabular,
}


def export(kind: str, trace: Trace, part: Part = WHOLE, tick: Tick = unwatched) -> Iterator[str]:
    """A part that stops short does not give away how the run ends."""
    first, last, updates_only = part
    known = last or trace.known

    def steps() -> Iterator[Step]:
        for step in trace.steps(first) if last is None else map(trace.step, range(first, last + 1)):
            tick(step.number / known if step.number <= known else None)
            if step.updated or not updates_only:
                yield step

    def ending() -> str:
        texts = (paragraph.text for paragraph in (outcome.outcome(trace), *results.in_full(trace, tick)))
        return " ".join(text if text[-1] in ".:" else f"{text}." for text in texts)

    whole = last is None or not trace.reach(last + 1)
    return FORMATS[kind](trace.exercise, steps(), ending if whole else str)
