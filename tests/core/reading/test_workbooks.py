import datetime
import random
import zipfile
from pathlib import Path

import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from openpyxl.styles import Font

from core.basics.problems import InputError
from core.reading import workbook
from tests.core.reading.tables import BODY, CLEAN, ROWS, refusal, remarks, rows_of
from tests.examples import saved_book

CELLS = [["a", "b", "y"], [1.5, -2, 1], [0.25, 3, 0], [4, 0.1, 1]]
OTHER = [["p", "y"], [7, 1], [8, 0], [9, 0]]


def test_xlsx_from_its_first_sheet_with_a_table():
    book = openpyxl.Workbook()
    book.active["A1"] = "Read me"
    sheet = book.create_sheet("Data")
    for row in (
        ["Title"],
        [],
        [None, "a", "b", "y"],
        [None, 1.5, -2, True],
        [None, "0,25", 3, False],
        [None, 4, 0.3 - 0.2, True],
    ):
        sheet.append(row)
    book.save("data.xlsx")
    assert rows_of("data.xlsx") == ROWS
    assert remarks("data.xlsx")["sheet_chosen"]["sheet"] == "Data"
    assert refusal("data.xlsx", sheet="Other")[0] == "no_such_sheet"


def test_ods():
    book, table = OpenDocumentSpreadsheet(), Table(name="Data")
    for line in BODY.splitlines():
        table.addElement(row := TableRow())
        for cell in line.split(","):
            row.addElement(TableCell(valuetype="float", value=cell))
    book.spreadsheet.addElement(table)
    book.save("data.ods")
    assert rows_of("data.ods") == ROWS


def test_a_workbook_with_a_stray_far_cell_is_refused_unread():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = 1
    book.save("far.xlsx")
    assert refusal("far.xlsx")[0] == "workbook_too_big"


def test_a_far_cell_with_only_a_format_is_nothing():
    book = openpyxl.load_workbook(saved_book({"Data": CELLS}))
    book.active["XFD1000000"].font = Font(bold=True)
    book.save("far.xlsx")
    assert rows_of("far.xlsx") == ROWS


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_read_only_by_name(state):
    book = openpyxl.load_workbook(saved_book({"Old": OTHER, "Data": CELLS}))
    book.active = 1
    book["Old"].sheet_state = state
    book.save("hidden.xlsx")
    assert (rows_of("hidden.xlsx"), remarks("hidden.xlsx")) == (ROWS, {})
    assert rows_of("hidden.xlsx", sheet="old")[0] == ((7,), True)


def test_a_formulas_noise_is_dropped_and_small_numbers_are_kept():
    cells = [["a", "b", "y"], [0.1 + 0.2 - 0.3, 1.6e-19, 1], [1e-17, 3.2e-19, 0], [0.0999999999999943, 0, 1]]
    assert [[float(value) for value in x] for x, _ in rows_of(saved_book({"Data": cells}))] == [
        [0, 1.6e-19],
        [0, 3.2e-19],
        [0.1, 0],
    ]


def test_whole_lines_in_one_column_are_split():
    assert rows_of(saved_book({"Data": [[line] for line in CLEAN.splitlines()]})) == ROWS


def test_a_fraction_made_a_date_is_named():
    cells = [["x1", "x2", "y"], [1, datetime.date(2027, 3, 2), 1], [2, datetime.date(2027, 3, 1), 0]]
    assert refusal(saved_book({"Data": cells})) == ("date", 2, "x2")


def test_empty_and_encrypted_workbooks_are_named():
    assert refusal(saved_book({"Sheet": []}))[0] == "no_rows"
    zipfile.ZipFile("nothing.xlsx", "w").close()
    assert refusal("nothing.xlsx")[0] == "bad_workbook"
    Path("locked.xlsx").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage".encode("utf-16-le"))
    assert refusal("locked.xlsx")[0] == "locked_workbook"


def test_a_damaged_workbook_is_read_whole_or_refused():
    whole, draw, outcomes = Path(saved_book({"Data": CELLS})).read_bytes(), random.Random(1), set()
    for _ in range(150):
        damaged = bytearray(whole)
        damaged[draw.randrange(4, len(whole))] ^= 1 << draw.randrange(8)
        Path("damaged.xlsx").write_bytes(damaged)
        try:
            outcomes.add(rows_of("damaged.xlsx") == ROWS)
        except InputError as error:
            outcomes.add(error.problem)
    assert (
        {True, "bad_workbook"} <= outcomes <= {True, "bad_workbook", "locked_workbook", "workbook_too_big", "no_rows"}
    )


def test_a_panic_in_the_library_is_a_damaged_workbook(monkeypatch):
    class Panicking:
        @staticmethod
        def from_filelike(file):
            raise BaseException("index out of range")

    monkeypatch.setattr(workbook, "CalamineWorkbook", Panicking)
    assert refusal(saved_book({"Data": CELLS}))[0] == "bad_workbook"
