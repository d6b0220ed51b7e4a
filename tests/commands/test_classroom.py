import csv
import shutil
from pathlib import Path

import pytest

from core.classroom import read_students
from core.loading import load
from core.trace import Trace
from tests.examples import compiles, needs_latex, saved_book, written

NAMES = "Ana Muñoz\nAna Muñoz\n=1+1\n../../etc/x\n李明 & \\bye 100%\n"


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*.*")}


def traces(folder):
    return [Trace(load(str(path)).exercise) for path in sorted(Path(folder).rglob("*.toml"))]


def gradebook(result):
    return list(csv.DictReader(result.out.splitlines()))


def test_a_set_is_varied_equally_hard_and_repeatable(perceptron):
    for folder, seed in (("a", 1), ("b", 1), ("c", 2)):
        assert perceptron(f"worksheet --count 40 --seed {seed} --out {folder} --with-tie").status == 0
    assert files("a") == files("b") != files("c")
    made = traces("a")
    assert len({frozenset(zip(t.exercise.data.numerators, t.exercise.data.positive, strict=True)) for t in made}) == 40
    for trace in made:
        outcome, epochs, _, updates = trace.finish()
        assert (outcome, epochs in (3, 4), updates in (4, 5, 6)) == ("converged", True, True)
        assert any(step.net == 0 and any(step.old.w) for step in trace.steps())
    assert {path.read_text().count("\n") for path in Path("a/students").glob("*.csv")} == {21}


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--inseparable",
        "--rule pm1 --eta 1/3 --order restart",
        "--order shuffle --centre --threshold",
        "--w0 1,2,3 --epochs 1",
    ],
)
def test_the_keys_get_full_marks_and_the_blanks_none(perceptron, options):
    assert perceptron(f"worksheet --count 5 --seed 3 --out w {options}").status == 0
    assert {(row["status"], row["grade"]) for row in gradebook(perceptron("grade w w/keys"))} == {("correct", "1")}
    assert {(row["status"], row["grade"]) for row in gradebook(perceptron("grade w w/students"))} == {
        ("unfinished", "0")
    }
    assert all(trace.finish().outcome == "cycle" for trace in traces("w")) == ("--inseparable" in options)


def test_each_student_has_a_row_whatever_they_hand_in(perceptron):
    perceptron("worksheet --seed 1 --out w --students", written(NAMES, "class.txt"))
    keys = sorted(Path("w/keys").glob("*.csv"))
    assert [key.stem for key in keys] == ["01-ana-munoz", "02-ana-munoz", "03-1-1", "04-etc-x", "05-bye-100"]
    Path("in").mkdir()
    shutil.copy(keys[0], "in/Ana_4711_submission_01-Ana-Munoz (1).CSV")
    header, first, *rest = keys[1].read_text().splitlines()
    cells = first.split(",")
    written("\n".join([header, ",".join([*cells[:7], "0", *cells[8:]]), *rest]), f"in/{keys[1].name}")
    written("\n".join(keys[2].read_text().splitlines()[:5]), f"in/{keys[2].name}")
    written("\0\1", f"in/{keys[3].name}")
    written("hello", "in/notes.txt")
    result = perceptron("grade w in")
    rows = gradebook(result)
    assert [row["status"] for row in rows] == ["correct", "slips", "unfinished", "unreadable", "missing"]
    assert [row["student"] for row in rows[1:4]] == ["Ana Muñoz", "'=1+1", "../../etc/x"]
    assert float(rows[2]["grade"]) == pytest.approx(4 / int(rows[2]["steps_expected"]), abs=1e-4)
    assert "1 student: net = 0 read the other way" in result.err
    assert "notes.txt matches no exercise" in result.err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--count 3 --sweeps 2 --updates 30", "allow from 1 to 4 updates"),
        ("--count 3 --rows 2 --inseparable", "turned up"),
        ("--count 3 --inseparable --order shuffle", "give --epochs"),
        ("--count 3 --sweeps 5-3", "--sweeps"),
        ("--count 0", "--count"),
        ("", "either --count or --students"),
    ],
)
def test_an_impossible_request_writes_nothing(perceptron, options, cause):
    result = perceptron(f"worksheet --seed 1 --out w {options}")
    assert (result.status, Path("w").exists()) == (2, False)
    assert cause in result.err


def test_a_used_folder_is_left_alone(perceptron):
    Path("w").mkdir()
    written("mine", "w/a.txt")
    assert perceptron("worksheet --count 1 --seed 1 --out w").status == 2
    assert files("w") == {"a.txt": b"mine"}


@pytest.mark.parametrize(
    "text",
    [
        "Ruiz Ana\nPaz Luis\n",
        "Nombre\nRuiz Ana\n\nPaz Luis\n",
        "Curso 1\nid;Apellidos;Nombre;email\n7;Ruiz;Ana;a\n8;Paz;Luis;b\n",
    ],
)
def test_class_lists(text):
    assert read_students(Path(written(text))) == ["Ruiz Ana", "Paz Luis"]


@needs_latex
def test_the_sheets_compile(perceptron):
    perceptron("worksheet --seed 1 --out w --lang es --students", written(NAMES, "class.txt"))
    assert compiles("w/all-sheets.tex")


def test_check_gives_a_line_for_each_file_and_the_worst_status(perceptron):
    text = perceptron("trace or --format csv").out
    written(text, "good.csv")
    written(text.replace("3,1,3,1,0,1,0,1,", "3,1,3,1,0,1,0,0,"), "bad.csv")
    assert perceptron("check or good.csv").status == 0
    result = perceptron("check or good.csv bad.csv --json")
    assert result.status == 1
    assert result.records[0] == {"correct": True, "complete": True, "steps_expected": 16, "slips": []}
    assert result.records[1]["slips"][0] == {"step": 3, "column": "y_hat", "expected": "1", "found": "0", "kind": "tie"}
    assert (
        "Step 3, ŷ: found 0, expected 1. Likely cause: net = 0 read the other way."
        in perceptron("check or bad.csv").out
    )
    assert perceptron("check or none.csv good.csv").status == 2


def test_a_damaged_workbook_does_not_stop_the_class(perceptron):
    perceptron("worksheet --count 3 --seed 1 --out w")
    Path("in").mkdir()
    saved_book({"Sheet": []}, "in/01-exercise.xlsx")
    Path("in/02-exercise.xlsx").write_bytes(Path("in/01-exercise.xlsx").read_bytes()[:900])
    shutil.copy("w/keys/03-exercise.csv", "in")
    assert [row["status"] for row in gradebook(perceptron("grade w in"))] == ["unreadable", "unreadable", "correct"]


def test_a_typo_costs_one_row_and_one_column_earns_nothing(perceptron):
    perceptron("worksheet --count 3 --seed 1 --out w")
    first, second, third = (path.read_text().splitlines() for path in sorted(Path("w/keys").glob("*.csv")))
    Path("in/03-exercise").mkdir(parents=True)
    cells = first[2].split(",")
    written("\n".join([*first[:2], ",".join([*cells[:6], "1O", *cells[7:]]), *first[3:]]), "in/01-exercise.csv")
    written("\n".join(line.split(",")[9] for line in second), "in/02-exercise.csv")
    written("\n".join(third), "in/03-exercise/answer.csv")
    written("%PDF\0", "in/03-exercise/scan.pdf")
    typo, one_column, whole = gradebook(perceptron("grade w in"))
    assert int(typo["steps_right"]) == int(typo["steps_expected"]) - 1
    assert "line 3, column net" in typo["note"]
    assert (one_column["grade"], whole["grade"]) == ("0", "1")
