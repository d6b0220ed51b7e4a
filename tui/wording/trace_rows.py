"""The hand trace set in columns of a given width."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from core.trace import Step, Trace
from tui.wording import rule, trace_table
from tui.wording.language import _
from tui.wording.notation import Notation
from tui.wording.spans import Line, Span, shown
from tui.wording.trace_table import ACTION, ALIGN, ERROR, NET, Y_HAT, B, W, X, Y

_SAMPLE = 64
# What a column may be narrowed to for the plot's sake, and what it may be narrowed to at all.
_MODEST = {X: 22, NET: 9, ERROR: 8, W: 24, B: 8}
_LEAST = {X: 6, NET: 5, ERROR: 7, W: 7, B: 7}
_WIDER_GAP_FIRST = (B, W, Y_HAT, Y, ERROR, ACTION, NET, X)
_ROOM_TO_GROW = 8


class Unfinished(NamedTuple):
    """A row that shows only its first `done` cells, and then the one being typed."""

    done: int
    typed: str


class _Columns(NamedTuple):
    gutter: int
    widths: tuple[int, ...]
    gaps: tuple[int, ...]

    def set(self, mark: str, texts: Sequence[str]) -> list[str]:
        cells = zip(texts, ALIGN, self.widths, self.gaps, strict=True)
        return [mark.rjust(self.gutter), *(f"{'':{gap}}{text:{side}{width}}" for text, side, width, gap in cells)]


class TraceRows:
    """Columns widen as longer numbers come into view, and never narrow again."""

    def __init__(self, trace: Trace) -> None:
        self._trace, self._exercise = trace, trace.exercise
        self._notation = Notation.of(trace.exercise)
        self._whole = lru_cache(maxsize=512)(self._whole_cells)
        self._row = lru_cache(maxsize=512)(self._plain_row)
        self._headings = [shown(heading) for heading in trace_table.headings(self._exercise)]
        self._short_action = max(len(shown(word)) for word in (_("action"), _("update"), _("tie")))
        self.is_long = trace.reach(_SAMPLE + 1)
        self._needs, self._gutter, self._measured = tuple(map(len, self._headings)), 3 + self.is_long, range(0)
        self.widen_for(range(1 + sum(1 for _step in islice(trace.steps(), _SAMPLE))))
        fixed, modest = self._gutter + 3 + _ROOM_TO_GROW * self.is_long, _MODEST | {ACTION: self._short_action}
        self.modest_width = fixed + sum(min(need, modest.get(i, need)) + 1 for i, need in enumerate(self._needs))
        """The narrowest that the pane reads well at."""
        self.full_width = fixed + sum(self._needs) + 2 * len(self._needs)

    def widen_for(self, rows: range) -> None:
        for index in rows:
            if index not in self._measured:
                self._needs = tuple(map(max, self._needs, map(len, self._whole(index)), strict=True))
        if rows and rows[-1]:
            self._gutter = max(self._gutter, len(str(self._trace.step(rows[-1]).epoch)) + 2)
        self._measured = rows

    def page(self, rows: range, width: int, cursor: int, unfinished: Unfinished | None = None) -> list[Line]:
        """The headings and then the rows. The first of those names its epoch."""
        columns = _share(width, self._gutter, self._needs, self._short_action)
        lines: list[Line] = [[("".join(columns.set("", self._headings)), "strong")]]
        for index in rows:
            line = self._row(index, columns, index == rows[0])
            if index == cursor and unfinished:
                line = self._unfinished_row(index, columns, unfinished)
            elif index == cursor:
                line = [("▸" + "".join(text for text, _ink in line)[1:].ljust(width - 1), "cursor")]
            lines.append(line)
        return lines

    def _whole_cells(self, index: int) -> list[str]:
        if index:
            cells = trace_table.cells(
                self._exercise, self._trace.step(index), self._notation.number, self._notation.vector
            )
            return list(map(shown, cells))
        w, b = self._exercise.start
        return [
            "",
            "",
            "",
            "",
            "",
            shown(_("start")),
            self._notation.vector(w),
            self._notation.number(rule.bias_value(self._exercise, b)),
        ]

    def _fitted(self, index: int, widths: Sequence[int]) -> list[str]:
        """A row's cells, visibly rounded where they are too long."""
        step, (w, b) = self._trace.step(index) if index else None, self._trace.weights(index)
        shorter = {
            X: lambda: self._notation.vector(step.x if step else (), widths[X]),
            NET: lambda: self._notation.number(step.net if step else 0, widths[NET]),
            ERROR: lambda: self._notation.number(step.error if step else 0, widths[ERROR]),
            ACTION: lambda: shown(trace_table.actions(self._exercise, step)[1] if step else "")[: widths[ACTION]],
            W: lambda: self._notation.vector(w, widths[W]),
            B: lambda: self._notation.number(rule.bias_value(self._exercise, b), widths[B]),
        }
        return [text if len(text) <= widths[i] else shorter[i]() for i, text in enumerate(self._whole(index))]

    def _plain_row(self, index: int, columns: _Columns, names_epoch: bool) -> Line:
        texts = self._fitted(index, columns.widths)
        if not index:
            return [("".join(columns.set("", texts)), "faint")]
        step = self._trace.step(index)
        mark, *cells = columns.set(_epoch_mark(step, names_epoch), texts)
        outcome, weights = cells[ERROR] + cells[ACTION], cells[W] + cells[B]
        unmoved: Line = [(outcome, "push" if step.error else "faint"), (weights, "plain")]
        rest: Line = [(outcome + weights, "update")] if step.updated else unmoved
        return [
            (mark, "faint"),
            (cells[X] + cells[Y], "plain"),
            (cells[NET], "plain" if step.net else "tie"),
            (cells[Y_HAT], "plain"),
            *rest,
        ]

    def _unfinished_row(self, index: int, columns: _Columns, unfinished: Unfinished) -> Line:
        # Under a restart, where an epoch ends tells whether this row is a mistake.
        mark = _epoch_mark(self._trace.step(index)._replace(closes_epoch=False), False)
        mark, *cells = columns.set(mark, self._fitted(index, columns.widths))
        room = len(cells[unfinished.done])
        typed = shown(unfinished.typed) or "?"
        field = typed.rjust(room - 1) if len(typed) <= room else "…" + typed[len(typed) - room + 1 :]
        done: Span = ("".join(cells[: unfinished.done]) + " " * (room - len(field)), "plain")
        return [("▸", "key"), (mark[1:], "faint"), done, (field, "cursor")]


def _epoch_mark(step: Step, names_epoch: bool) -> str:
    if step.opens_epoch:
        return f"{step.epoch}{'─' if step.closes_epoch else '┌'}"
    return f"{step.epoch if names_epoch else ''}{'└' if step.closes_epoch else '│'}"


@lru_cache(maxsize=4)
def _share(width: int, gutter: int, needs: tuple[int, ...], short_action: int) -> _Columns:
    widths, room = list(needs), width - gutter
    if sum(widths) + len(widths) > room:
        widths[ACTION] = short_action
    gap, spare = divmod(max(len(widths), min(3 * len(widths), room - sum(widths))), len(widths))
    for _excess in range(sum(widths) + len(widths) - room):
        widest = max(_LEAST, key=lambda i: (widths[i] > _LEAST[i], widths[i] / _MODEST[i]))
        widths[widest] -= widths[widest] > _LEAST[widest]
    return _Columns(gutter, tuple(widths), tuple(gap + (i in _WIDER_GAP_FIRST[:spare]) for i in range(len(widths))))
