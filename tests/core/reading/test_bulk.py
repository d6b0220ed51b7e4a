import random

import pytest

from core.basics.problems import InputError
from core.reading.bulk import read_long_table
from core.reading.selection import Selection, select
from core.reading.source import parse_grid
from core.reading.table import find_table

ODD_LINES = [
    "", "# a remark", "1,2", "1,2,3,4", '"1",2,a', "1,,a", ",1,a", ",,", "-,-,-", "---,---,---", "1,2,a,", "1 ,2,a",
    "1,NA,b", "1,2,a # remark", "(1,2),a", "1,2,a;", "1e3,2/3,a", "1,x,a", "1,2,ñ", "1,2,a\r3,4,b", "total,5,6",
    "1,  2,a", "\t1,2,a", "\xa0,,", "\u3000,\x0c,", "+-, , =-", "--,2,a", "-,2,a", "1,==,a",
]  # fmt: skip


def lines(count=2_100):
    draw = random.Random(1)
    return [f"{draw.gauss(0, 9):.2f},{draw.randint(-5, 5)},{draw.choice('ab')}" for _ in range(count)]


def read(table):
    try:
        return table._replace(columns=list(map(list, table.columns)), lines=list(table.lines)), select(
            table, Selection(), ""
        )
    except InputError as error:
        return error.problem, error.place


@pytest.mark.parametrize("header", [[], ["p,q,kind"]])
@pytest.mark.parametrize(
    ("delimiter", "newline"), [(",", "\n"), (", ", "\r\n"), (";", "\n"), ("\t", "\n"), (" ", "\n")]
)
def test_a_plain_table_is_read_in_bulk_as_it_is_otherwise(header, delimiter, newline):
    text = newline.join([*header, *lines(), ""]).replace(",", delimiter)
    assert read(read_long_table(text)) == read(find_table(parse_grid(text)))


@pytest.mark.parametrize("odd", [*ODD_LINES, "2100,2,1"])
@pytest.mark.parametrize("place", [0, 1_000, 2_100])
def test_an_odd_line_changes_nothing_but_the_speed(odd, place):
    rows = lines()
    text = "\n".join([*rows[:place], odd, *rows[place:]])
    table = read_long_table(text)
    assert table is None or read(table) == read(find_table(parse_grid(text)))


def test_a_long_column_is_a_sequence_like_any_other():
    column, cells = read_long_table("\n".join(lines())).columns[0], [line.split(",")[0] for line in lines()]
    places = [0, 99, 100, -1, slice(3), slice(90, 110), slice(None, None, 70), slice(50, None, -1), slice(-3, None)]
    assert [column[place] for place in places] == [cells[place] for place in places]
    assert (list(reversed(column)), column.index(cells[1500])) == (cells[::-1], cells.index(cells[1500]))


def test_row_names_without_a_heading_are_left_to_the_usual_reading():
    assert read_long_table("\n".join(["p,q,kind", *(f"{n},{line}" for n, line in enumerate(lines(), 1))])) is None
