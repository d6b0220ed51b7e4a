"""The blank and the gradebook as xlsx, which opens alike in every language. Text is never written as a formula."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from fractions import Fraction
from math import ceil
from typing import Any

from xlsxwriter import Workbook

from tui.wording.escaping import for_terminal
from tui.wording.language import _
from tui.wording.sheets import Sheet
from tui.wording.trace_table import W, X

# In a cell of any other format, a spreadsheet makes a date of 2/3.
_TEXT = {"num_format": "@", "valign": "vcenter"}
_HEADING = {"bold": True, "bg_color": "#E8E8E8"}
_BOXED = {"border": 1, "border_color": "#999999", "align": "center"}
_COLUMN_WIDTHS = (9, 16, 7, 10, 7, 8, 13, 18, 12)
_LINE_POINTS = 15
_WIDEST_COLUMN = 60
_A4 = 9


@contextmanager
def _workbook(file: io.BytesIO, title: str) -> Iterator[tuple[Any, Any]]:
    with Workbook(file, {"in_memory": True}) as book:
        # With the time of day in it, the same seed would not give the same file.
        book.set_properties({"created": datetime(2000, 1, 1)})
        page = book.add_worksheet(title)
        page.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        yield book, page


def _column_widths(sheet: Sheet) -> list[int]:
    """A spreadsheet cuts off a vector that is wider than its cell, and w grows longer than x."""
    widths, longest = list(_COLUMN_WIDTHS), max(len(x) for _row, x, _y in sheet.data)
    for column, spare in ((1 + X, 2), (1 + W, 6)):
        widths[column] = max(widths[column], longest + spare)
    return widths


def blank(sheet: Sheet) -> bytes:
    """The printed sheet, less its grid, so that a student needs no other file."""
    file, last = io.BytesIO(), len(sheet.headings) - 1
    with _workbook(file, _("trace")) as (book, page):
        text, prose = book.add_format(_TEXT), book.add_format(_TEXT | {"text_wrap": True})
        boxed, heading = book.add_format(_TEXT | _BOXED), book.add_format(_TEXT | _BOXED | _HEADING)
        widths = _column_widths(sheet)
        for column, width in enumerate(widths):
            page.set_column(column, column, width, text)
        page.write_string(0, 0, sheet.title, book.add_format({"bold": True, "font_size": 14}))
        page.write_string(0, last, sheet.code, book.add_format({"align": "right"}))
        page.write_string(1, 0, sheet.name_label)
        underlined = book.add_format(_TEXT | {"bottom": 1})
        page.merge_range(1, 1, 1, 5, "", underlined)
        page.write_string(1, 1, for_terminal(sheet.name), underlined)

        row = 3
        for number, line in enumerate([*sheet.instructions, sheet.hand_in], 1):
            page.merge_range(row, 0, row, last, "", prose)
            page.write_string(row, 0, f"{number}. {line}", prose)
            page.set_row(row, _LINE_POINTS * ceil((len(line) + 3) / sum(widths)))
            row += 1
        steps = [(str(step + 1), *[""] * last) for step in range(sheet.blank_rows)]
        for headings, lines in ((sheet.data_headings, sheet.data), (sheet.headings, steps)):
            top = row + 1
            for row, cells in enumerate([headings, *lines], top):
                page.write_row(row, 0, cells, heading if row == top else boxed)
            row += 1
        page.set_selection(top + 1, 1, top + 1, 1)
        page.hide_gridlines(2)
        page.set_paper(_A4)
        page.fit_to_pages(1, 0)
    return file.getvalue()


def table(title: str, headings: Sequence[str], rows: Sequence[Sequence[str | int | Fraction | None]]) -> bytes:
    file = io.BytesIO()
    with _workbook(file, title) as (book, page):
        text, heading = book.add_format(_TEXT), book.add_format(_TEXT | _HEADING)
        for row, cells in enumerate([headings, *rows]):
            for column, cell in enumerate(cells):
                if isinstance(cell, int | Fraction):
                    page.write_number(row, column, float(cell))
                elif cell:
                    page.write_string(row, column, for_terminal(cell), text if row else heading)
        for column, values in enumerate(zip(headings, *rows, strict=True)):
            page.set_column(column, column, min(_WIDEST_COLUMN, 3 + max(len(str(value or "")) for value in values)))
        page.freeze_panes(1, 1)
        page.autofilter(0, 0, len(rows), len(headings) - 1)
    return file.getvalue()
