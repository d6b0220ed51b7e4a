from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.basics.problems import InputError
from core.classroom.roster import read_roster
from core.marking.check import check_file
from core.stored.loading import load
from core.trace import Trace
from tests.core.reading.tables import BODY, CLEAN, ROWS, refusal, remarks, rows_of
from tests.examples import bundled, written
from tui.wording.problems import problem as problem_in_words

SAME = {
    "no header": BODY,
    "windows lines": CLEAN.replace("\n", "\r\n"),
    "old mac lines": CLEAN.replace("\n", "\r"),
    "byte-order mark": "\ufeff" + BODY,
    "title": "Parts of lot 7\nExported,2024\n\n" + CLEAN,
    "title and no header": "My data\n" + BODY,
    "units row": "a,b,y\n(mm),(g),\n" + BODY,
    "blank rows": CLEAN.replace("\n", "\n\n,,\n"),
    "blank columns": CLEAN.replace("\n", ",\n"),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "the same with no header": BODY.replace(",", ";").replace(".", ","),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned with spaces": "  a    b  y\n1.5   -2\t1\n0.25  3\t0 \n  4  0.1\t1\n",
    "spaces after commas": CLEAN.replace(",", ", "),
    "quoted decimal commas": 'a,b,y\n"1,5",-2,1\n"0,25",3,0\n4,"0,1",1\n',
    "markdown": "| a | b | y |\n|--:|--:|---|\n| 1.5 | -2 | 1 |\n| 0.25 | 3 | 0 |\n| 4 | 0.1 | 1 |\n",
    "numpy": "# a b y\n1.50e+00 -2.0e+00 1.0e+00\n2.5e-01 3e0 0.0e+00\n4 1e-1 1\n",
    "comments": "# made by hand\n" + CLEAN + "# the end\n",
    "pasted minus": CLEAN.replace("-", "−"),
    "labels spelt differently": "a,b,y\n1.5,-2,1.0\n0.25,3,-1\n4,0.1,+1\n",
    "true and false": "a,b,y\n1.5,-2,TRUE\n0.25,3,false\n4,0.1,True\n",
    "words": "a,b,y\n1.5,-2,Sí\n0.25,3,no\n4,0.1,SÍ\n",
    "pandas": ",a,b,y\n0,1.5,-2,1\n1,0.25,3,0\n2,4,0.1,1\n",
    "pandas with no names": ",0,1,2\n0,1.5,-2,1\n1,0.25,3,0\n2,4,0.1,1\n",
    "pandas with no names and no index": "0,1,2\n" + BODY,
    "years as headings": "2019,2020,y\n" + BODY,
    "R, read back": '"X","a","b","y"\n1,1.5,-2,1\n2,0.25,3,0\n3,4,0.1,1\n',
    "plus and minus": "a,b,y\n1.5,-2,+\n0.25,3,-\n4,0.1,+\n",
    "a total": CLEAN + "Total,1.1,2\n",
    "remarks beside the table": "a,b,y,\n1.5,-2,1,\n0.25,3,0,look\n4,0.1,1,again\n",
    "vectors": "x\ty\n(1.5,-2)\t1\n(0.25, 3)\t0\n(4,0.1)\t1\n",
    "R write.csv": '"","a","b","y"\n"1",1.5,-2,1\n"2",0.25,3,0\n"5",4,0.1,1\n',
    "R write.table": '"a" "b" "y"\n"1" 1.5 -2 1\n"2" 0.25 3 0\n"3" 4 0.1 1\n',
    "a text column": "name,a,b,y\nAna,1.5,-2,1\nLuis,0.25,3,0\nEva,4,0.1,1\n",
    "label first": "y,a,b\n1,1.5,-2\n0,0.25,3\n1,4,0.1\n",
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_reads_as_the_clean_file(text):
    assert rows_of(written(text)) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    name = written(CLEAN.replace("a,b", "Muñoz,tamaño €"), encoding=encoding)
    assert load(name).exercise.data.features == ("Muñoz", "tamaño €")


def test_what_is_left_out_is_reported():
    name = written("Title\nid,who,a,b,kind\n1,Ana,1,2,cat\n2,Luis,NA,3,dog\n3,Eva,4,5,dog\n4,Sol,6,7,\n5,Paz,8,9,eel\n")
    assert remarks(name, positive="CAT", negative="dog") == {
        "lines_skipped": {"lines": [1]},
        "text_columns": {"columns": ["who"]},
        "row_numbers": {"column": "id"},
        "missing_rows": {"count": 2, "lines": [4, 6]},
        "other_classes": {"count": 1},
        "positive_class": {"negative": "dog", "positive": "cat"},
    }
    assert rows_of(name, positive="eel", features="b,3") == [((2, 1), False), ((5, 4), False), ((9, 8), True)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CLEAN.replace("0.25", "O.25"), ("not_a_number", 3, "a")),
        (BODY.replace("1.5", "l.5"), ("not_a_number", 1, "1")),
        ("l0,yes\n2,no\n3,yes\n", ("not_a_number", 1, "1")),
        ("a,b,y\n1 mm,2,1\n2 mm,3,0\n", ("not_a_number", 2, "a")),
        (CLEAN.replace("0.25", "nan"), ("not_finite", 3, "a")),
        (CLEAN.replace("0.25", "1e999999999"), ("number_too_long", 3, "a")),
        (CLEAN.replace("0.25", "0,25"), ("decimal_comma", 3, None)),
        (CLEAN + "1,2\n", ("ragged_row", 5, None)),
        (CLEAN + "1,2,7\n1,3,0\n", ("many_classes", 5, "y")),
        ('a,b,y\n"1,234",2,1\n3,4,0\n', ("ambiguous_number", 2, "a")),
        ("a;b;y\n1.234;2;1\n3;4,5;0\n", ("ambiguous_number", 2, "a")),
        ('n,a,y\n"Ana,1,1\nLuis,2,0\nEva",3,1\nSol,4,0\n', ("bad_csv", 2, None)),
        ("".join(f"{i},{i * i % 7},{i % 2}\n" for i in range(10)), ("maybe_row_numbers", None, None)),
        (CLEAN + "#####,1,0\n", ("not_a_number", 5, "a")),
        (CLEAN + "1,1,l\n", ("many_classes", 5, "y")),
        ("a,b,y\n1,5,2,0\n3,5,4,1\n2,5,1,0\n", ("decimal_comma", 2, None)),
        ("a\ty\n1.200\t0\n950\t1\n", ("ambiguous_number", 2, "a")),
        ("y,a,b\n0,0,0\n1,0,1\n1,1,0\n", ("which_label", None, None)),
        ("a,b,y\n", ("no_rows", None, None)),
        ("", ("no_rows", None, None)),
        ("1\n2\n", ("one_column", None, None)),
        ("\x00\x01\x02", ("not_text", None, None)),
        ("PK\x03\x04 broken", ("bad_workbook", None, None)),
        ("1," * 201 + "1\n" + "2," * 201 + "0\n", ("too_many_features", None, None)),
    ],
)
def test_refused_with_its_cause_and_place(text, expected):
    assert refusal(written(text)) == expected


def test_thousands_are_settled_by_the_file_or_by_the_option():
    assert rows_of(written("a;y\n1.234;1\n2.000,5;0\n"))[0][0] == (1234,)
    assert rows_of(written("a;y\n1,234;1\n2;0\n"))[0][0] == (Fraction(1234, 1000),)
    name = written("a\ty\n1,234\t1\n2\t0\n")
    assert rows_of(name, decimal="point")[0][0] == (1234,)
    assert rows_of(name, decimal="comma")[0][0] == (Fraction(1234, 1000),)


def test_digits_beyond_a_float_are_kept():
    assert rows_of(written("0.1000000000000000000001,1\n2,0\n"))[0][0] == (Fraction(10**21 + 1, 10**22),)


def test_limits_on_rows_and_size():
    assert refusal(written("1,2,1\n" * 250_100))[0] == "too_many_rows"
    with Path("big.csv").open("wb") as file:
        file.truncate(64_000_001)
    assert refusal("big.csv")[0] == "file_too_big"


CELLS = [
    "",
    "0",
    "1",
    "2",
    "-1",
    "1.5",
    "1,5",
    "1.234",
    "NA",
    "nan",
    "1e99",
    "a",
    "y",
    "x",
    "#",
    "# a",
    "Total",
    '"',
    "(1, 2)",
    "()",
    "net",
    "w",
    "b",
    "step",
    " ",
]


@settings(max_examples=400)
@given(st.lists(st.lists(st.sampled_from(CELLS), min_size=1, max_size=4), max_size=5), st.sampled_from(",;\t |"))
def test_any_table_is_read_or_refused_in_words(rows, delimiter):
    name = written("\n".join(map(delimiter.join, rows)))
    exercise = bundled("or")
    for read in (
        lambda: load(name),
        lambda: check_file(Trace(exercise), Path(name)),
        lambda: read_roster(Path(name)),
    ):
        try:
            result = read()
        except InputError as error:
            result = problem_in_words(error)
        assert result
