from pathlib import Path

import openpyxl
import pytest

from tests.commands.classes import files, filled, gradebook, handed_in, outcomes, traces
from tests.examples import compiles, needs_latex, written

NAMES = "Ana Muñoz\nAna Muñoz\n=1+1\n../../etc/x\n李明 & \\bye 100%\n"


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
    assert len({openpyxl.load_workbook(path).active.max_row for path in Path("a/students").glob("*.xlsx")}) == 1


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


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--count 3 --sweeps 2 --updates 30", "allow from 1 to 4 updates"),
        ("--count 3 --rows 2 --inseparable", "turned up"),
        ("--count 3 --inseparable --order shuffle", "give --epochs"),
        ("--count 3 --sweeps 5-3", "--sweeps"),
        ("--count 0", "--count"),
        ("", "either --count or --students"),
        ("and --count 3", "--count does not go with DATA"),
        ("--count 3 --label y", "--label needs DATA"),
        ("belt", "cut it short with --epochs"),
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


def test_a_count_and_a_seed_give_the_rows_of_the_first_release(perceptron):
    perceptron("worksheet --count 30 --seed 7 --out w")
    first, *_, last = (trace.exercise.data for trace in traces("w"))
    assert (first.numerators, first.positive) == (((-3, -1), (2, -3), (-2, 1), (3, 1)), (False, False, True, False))
    assert (last.numerators, last.positive) == (((-2, 1), (0, 2), (-1, 3), (2, 0)), (True, False, True, False))


def test_nothing_that_is_handed_out_opens_as_an_exercise(perceptron):
    perceptron("worksheet --seed 1 --out w --students", written(NAMES, "class.txt"))
    stems = ["01-ana-munoz", "02-ana-munoz", "03-1-1", "04-etc-x", "05-liming-bye-100"]
    assert sorted(files("w/students")) == [f"{stem}.{kind}" for stem in stems for kind in ("md", "xlsx")]
    assert len(traces("w/keys")) == 5


def test_the_blank_has_the_sheets_columns_as_text_in_its_language(perceptron):
    perceptron("worksheet --seed 1 --out w --eta 2/3 --lang es --students", written("=1+1\n", "class.txt"))
    page = openpyxl.load_workbook("w/students/01-1-1.xlsx").active
    rows = list(page.iter_rows())
    assert [cell.value for cell in rows[-21]] == ["paso", "x", "y", "net", "ŷ", "error", "acción", "w nuevo", "b nuevo"]
    assert {cell.number_format for row in rows[-20:] for cell in row} == {"@"}
    assert (page["B2"].value, page["B2"].data_type) == ("=1+1", "s")


@pytest.mark.parametrize(
    "options",
    ["--eta 2/3 --lang es", "--rule pm1 --threshold --centre", "--w0 1,2,3 --order shuffle", "--w0 0 --rows 3"],
)
def test_a_blank_that_is_filled_in_has_full_marks_under_any_name(perceptron, options):
    perceptron(f"worksheet --count 3 --seed 2 --out w {options}")
    blanks = sorted(Path("w/students").glob("*.xlsx"))
    answers = {f"{'cba'[i]}.xlsx": filled(blanks[i], trace) for i, trace in enumerate(traces("w"))}
    rows = gradebook(perceptron("grade w", handed_in(answers)))
    assert [(row["file"], row["grade"], row["note"]) for row in rows] == [(name, "1", "") for name in answers]


def test_the_blank_is_wide_enough_for_its_rows(perceptron):
    perceptron("worksheet --epochs 1 --out w", written("5.15,3.52,-1.44,0.25,12.5,0\n7.05,3.21,4.75,1.45,-10.25,1\n"))
    page = openpyxl.load_workbook("w/students/data.xlsx").active
    longest = max(len(cell.value) for cell in page["B"] if cell.value)
    assert min(page.column_dimensions[letter].width for letter in "BH") > longest > 30


def test_the_markdown_sheet_can_be_filled_in_too(perceptron):
    perceptron("worksheet or --out w")
    sheet = Path("w/students/or.md").read_text()
    for line in perceptron("trace or --format md").out.splitlines()[6:22]:
        _, _, step, rest = line.split("|", 3)
        sheet = sheet.replace(f"\n|{step}|{'   |' * 8}", f"\n|{step}|{rest}")
    (row,) = gradebook(perceptron("grade w", handed_in({"ana.md": sheet})))
    assert (row["grade"], row["note"]) == ("1", "")


def test_a_student_who_enrols_late_changes_no_other_sheet(perceptron):
    command = "worksheet --seed 1 --with-tie --students class.csv --out"
    written("Name,ID\nAna Ruiz,111\nLuis Paz,112\n", "class.csv")
    perceptron(command, "w")
    before = files("w")
    written("Name,ID\nAna Ruiz,110\nAna Ruiz,111\nLuis Paz,112\n", "class.csv")
    assert "03-ana-ruiz" in perceptron(command, "w").out
    after = files("w")
    assert {name for name in before if before[name] != after[name]} == {"class.json", "keys/all-keys.md"}
    assert after["keys/all-keys.md"].startswith(before["keys/all-keys.md"])
    assert after["late-03.tex"].count(b"Name:") == 1
    assert [(row["ID"], row["grade"]) for row in gradebook(perceptron("grade w w/keys"))] == [
        ("111", "1"), ("112", "1"), ("110", "1"),
    ]  # fmt: skip
    assert "already has a sheet" in perceptron(command, "w").err

    perceptron(command, "afresh")
    late, *others = (trace.exercise.data for trace in traces("afresh"))
    assert [*others, late] == [trace.exercise.data for trace in traces("w")]


@pytest.mark.parametrize("options", ["--seed 2", "--seed 1 --eta 2", "--seed 1 --rows 5", "--seed 1 --sweeps 6"])
def test_nobody_is_added_to_a_set_under_other_options(perceptron, options):
    perceptron("worksheet --seed 1 --out w --students", written("Ana\n"))
    before = files("w")
    result = perceptron(f"worksheet {options} --out w --students", written("Ana\nLuis\n"))
    assert (result.status, "another set" in result.err, files("w")) == (2, True, before)


def test_the_teachers_own_exercise_gets_one_sheet_blank_and_key(perceptron):
    assert perceptron("worksheet and --eta 1/2 --out w").status == 0
    assert sorted(files("w/students")) == ["and.md", "and.xlsx"]
    assert files("w")["keys/and.csv"].decode() == perceptron("trace and --eta 1/2 --format csv").out
    assert outcomes(perceptron("grade w w/keys")) == [("and", "correct", "1")]


@needs_latex
@pytest.mark.parametrize("options", ["--seed 1 --lang es", "belt --centre"])
def test_the_sheets_compile(perceptron, options):
    names = NAMES + "Nguyễn Thị Ngọc\nȘtefan Țurcanu\nTrương Hải\nǘ ḉ ṩ ǻ ḛ 🙂\n"
    result = perceptron(f"worksheet --out w {options} --students", written(names, "class.txt"))
    assert compiles("w/all-sheets.tex")
    assert [name in result.err for name in ("Nguyễn", "Ștefan", "Trương", "李明")] == [False, False, True, True]
    assert r"Nguy\~{ê}n Th\d{i}" in Path("w/all-sheets.tex").read_text()
