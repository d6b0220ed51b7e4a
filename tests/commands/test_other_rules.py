"""The other rules and features through the command line."""

import subprocess
import sys
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given

from core.stored import exercise_file
from core.stored.loading import load
from core.trace import Trace
from tests.examples import bundled, compiles, needs_latex, written
from tests.family import relatives
from tests.terminal import ROOT
from tui.wording.settings import command_line

BIPOLAR_OR = "1,1,1 1,-1,1 -1,1,1 -1,-1,-1"
EACH = [
    "--margin 1", "--rule pm1 --tie zero --margin 0.2", "--batch", "--update delta --eta 0.1 --epochs 2", "--keep best",
    "--counts", "--max-updates 3", "--terms x1x2", "--scale range", "--scale sd",
]  # fmt: skip


@pytest.mark.parametrize(
    ("rows", "options", "published"),
    [
        ("1,1,1 1,0,-1 0,1,-1 0,0,-1", "--tie zero --margin 0.2", {"epochs": 10, "w": ["2", "3"], "b": "-4"}),
        ("1,4,1 2,3,1 4,1,-1 3,2,-1", "--w0 0,1 --batch", {"epochs": 3, "updates": 2, "w": ["-4", "5"], "b": "0"}),
        (
            "-1,-1,-1 -1,1,1 1,-1,1 1,1,1",
            "--update delta --eta 0.2 --epochs 2",
            {"w": ["0.39057664", "0.30031104"], "b": "0.47646464", "diverges": False},
        ),
        (
            "1,1,1 2,2,1 3,1,1 2,3,-1 1,2,-1 3,3,1",
            "--tie zero --keep best --epochs 3",
            {"w": ["1", "1"], "b": "1", "correct": 4},
        ),
        (
            "-2,0,-1 -1,-2,-1 0,-1,-1 1,1,1 2,2,1 0,3,1 4,0,-1",
            "--tie zero --keep best --order 5,7,5,7 --max-updates 4",
            {"outcome": "limit", "w": ["2", "2"], "b": "1"},
        ),
        ("3,3,1 4,3,1 1,1,-1", "--order restart --counts", {"counts": [2, 0, 5], "w": ["1", "1"], "b": "-3"}),
        (
            "0,0,-1 0,1,1 1,0,1 1,1,-1",
            "--terms x1*x2",
            {"epochs": 12, "w": ["2", "2", "-5"], "b": "-1", "terms": ["x1*x2"]},
        ),
    ],
    ids=["Fausett", "batch", "Adaline", "pocket", "pocket on chosen rows", "Li Hang 2.2", "XOR"],
)
def test_published_results(perceptron, rows, options, published):
    found = perceptron(f"train {options} --json", written(rows.replace(" ", "\n"))).json
    assert {name: found[name] for name in published} == published


def test_a_batchs_rows_have_errors_and_its_last_step_the_update(perceptron):
    steps = perceptron("trace and --batch --epochs 1 --format jsonl").records
    assert [(s["error"], s["updated"], s["b"]) for s in steps] == [(-1, False, "0")] * 3 + [(0, True, "-3")]


def test_adalines_error_is_a_string_with_every_digit(perceptron):
    data = written(BIPOLAR_OR.replace(" ", "\n"))
    steps = perceptron("trace --update delta --eta 0.1 --w0 0.1,0.1 --b0 0.1 --format jsonl", data).records
    assert ([step["error"] for step in steps[:4]], len(steps)) == (["0.7", "0.83", "0.913", "-1.0043"], 40)
    assert Fraction(steps[-1]["error"]) == -1 - Fraction(steps[-1]["net"])


@pytest.mark.parametrize(
    ("command", "phrases"),
    [
        ("train xor --terms x1x2 --counts", ["10, 7, 7, 5", "+ 7·(1, 0, 0) − 5·(1, 1, 1) = (2, 2, −5)"]),
        ("train and --counts --eta 0.5 --w0 1,0 --threshold", ["w = (1, 0) + 0.5·[", "θ = 0.5·[1 + "]),
        ("train and --update delta", ["η = 1 is too large: Adaline diverges", "below 0.66 is safe", "Labels ±1 suit"]),
        ("train or --rule pm1 --update delta --eta 0.1 --arithmetic float --epochs 9000", ["Settled", "squared error"]),
        ("train belt --scale sd", ["x1 ← (x1 − 22.15)/2.729", "rounded to 4 digits", "In the original units"]),
        ("train and --order 1 --max-updates 5", ["the listed rows need no more"]),
        ("explain xor", ["Try --terms 'x1*x2'"]),
        ("explain xor --terms x1x2", ["x1·x2", "curved"]),
        ("explain xor --terms x1x2 --centre", ["x1 + x2 − 2·x3 = 0"]),
        ("explain and --batch --margin 1", ["(4·R² + 2M/η)/γ² = 238 updates"]),
        ("explain and --update delta --eta 0.1", ["Novikoff's bound is not about it"]),
        ("explain belt --epochs 200", ["To go on, give --epochs 20000."]),
        ("explain belt --bias fixed --b0 -1 --epochs 5", ["Out of reach", "w cancels"]),
    ],
)
def test_says(perceptron, command, phrases):
    said = perceptron(command).out
    assert [phrase for phrase in phrases if phrase not in said] == [], said


def test_a_run_that_must_converge_offers_to_go_on_from_the_default_limit(perceptron):
    said = perceptron("train", written("1000,0\n1001,1\n")).out
    assert "proven separable" in said
    assert "--epochs 50000000" in said


def test_reach_and_bounds_in_json(perceptron):
    found = perceptron("explain or --bias fixed --tie negative --json").json
    assert (found["reachable"], found["reachable_witness"]["b"], found["bound"]) == (True, "0", None)
    assert perceptron("explain or --bias fixed --json").json["reachable_certificate"] == {"1": "1"}
    assert "reachable" not in perceptron("explain or --json").json
    assert perceptron("explain or --update delta --json").json["bound"] is None


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--update delta --margin 1", "--margin: Adaline"),
        ("--update delta --order restart", "never get past row 1"),
        ("--update delta --counts", "no sum of counted mistakes"),
        ("--batch --order restart", "no update to go back after"),
        ("--tie zero", "takes labels ±1"),
        ("--rule pm1 --update error --margin 1 --counts", "±2 or ±1"),
        ("--margin -1", "below 0"),
        ("--order 1,2", "each row"),
        ("--order 1,5 --max-updates 2", "only rows from 1 to 4"),
        ("--max-updates 0", "--max-updates: "),
        ("--terms x1", "not a product"),
        ("--terms x1+x2", "not a product"),
        ("--terms x1*x3", "the data have 2"),
        ("--terms x1x2,x2*x1", "twice"),
        ("--terms x1x2 --w0 1,1", "expected 3"),
        ("--update delta --eta 0.1 --epochs 501", "use --arithmetic float"),
        ("--test missing.csv", "--test, missing.csv: there is no such file"),
    ],
)
def test_refuses_with_the_reason(perceptron, options, reason):
    status, out, err = perceptron(f"train and {options}")
    assert (status, out, reason in err) == (2, "", True), err


def test_terms_may_be_typed_as_they_are_printed():
    spellings = ("x1*x2,x1^2", "x2·x1; x1²", "X1X2 x1**2", "x1 * x2, x1*x1")
    assert {bundled("xor", terms=text).settings.terms for text in spellings} == {((0, 1), (0, 0))}


TRAINING = "name,wide,long,kind\na,1,10,rose\nb,2,30,rose\nc,8,20,iris\nd,9,40,iris\n"


@pytest.mark.parametrize(
    ("text", "correct"),
    [
        ("name,wide,long,kind\ne,0,10,rose\nf,12,20,rose\n", 1),
        ("Kind,Long (cm),Wide (cm)\nROSE,10,0\niris,20,12\n", 2),
        ("class,a,b\nrose,0,10\niris,12,20\n", 2),
        ("wide;long;kind\n0,0;10,0;rose\n12,0;20,0;?\n", 1),
        ("e,0,10,rose\nf,12,20,iris\n", 2),
        ("long,wide\n10,0\n20,12\n", None),
        ("0 10\n12 20\n", None),
    ],
)
def test_held_out_rows_as_people_save_them(perceptron, text, correct):
    found = perceptron("train --positive rose --scale sd --json --test", written(text, "t.csv"), written(TRAINING)).json
    assert (found["test_correct"], found["test_rows"], found["predictions"]) == (correct, 2, [1, 0])


@pytest.mark.parametrize(
    ("text", "reason"),
    [("wide,tall,kind\n1,2,rose\n", "same headings"), ("wide,long,kind\n1,2,lily\n", "line 2"), ("1\n2\n", "columns")],
)
def test_held_out_rows_that_do_not_match_are_refused(perceptron, text, reason):
    status, _, err = perceptron("train --test", written(text, "t.csv"), written(TRAINING))
    assert (status, reason in err) == (2, True), err


def test_held_out_rows_are_moved_by_the_training_rows_own_figures(perceptron):
    test = written("x1,x2,y\n1,1,-1\n,0,1\n0,1,1\n", "t.csv")
    found = perceptron("train xor --terms x1x2 --scale range --centre --json --test", test).json
    assert (found["predictions"], found["test_lines_left_out"]) == ([-1, 1], [3])


@given(relatives())
def test_an_exercise_file_gives_the_same_run(exercise):
    assert list(Trace(exercise_file.loads(exercise_file.dumps(exercise))).steps()) == list(Trace(exercise).steps())


@pytest.mark.parametrize("options", [*EACH, "--update delta", "--rule pm1 --tie zero", "--test t.csv"])
def test_only_a_new_setting_makes_a_file_one_that_format_1_readers_refuse(options):
    written("1,1\n", "t.csv")
    words = options.replace("--batch", "--batch true").replace("--counts", "--counts true").split()
    texts = {name[2:].replace("-", "_"): value for name, value in zip(words[::2], words[1::2], strict=True)}
    assert tomllib.loads(exercise_file.dumps(bundled("and", **texts)))["format"] == 2


def test_a_random_start_is_stored_as_numbers_in_format_1():
    document = tomllib.loads(exercise_file.dumps(bundled("and", w0="random")))
    assert (document["format"], document["settings"]["w0"], "margin" in document["settings"]) == (1, "0.5,0.1", False)


def test_an_exercise_file_carries_its_held_out_rows_and_not_their_path(perceptron):
    test = Path(written("1,1,1\n0,1,?\n", "t.csv")).absolute()
    text = exercise_file.dumps(bundled("and", test=str(test), margin="1"))
    test.unlink()
    found = perceptron("train --json", written(text, "a.toml")).json
    assert (found["test_correct"], found["predictions"], str(test.parent) in text) == (1, [1, 0], False)
    undone = load("a.toml", texts={"test": "none", "margin": "none"})
    assert (undone.exercise.held_out, command_line(undone)) == (None, "perceptron a.toml --margin none --test none")


@pytest.mark.parametrize("options", EACH)
def test_a_generated_sets_keys_get_full_marks(perceptron, options):
    assert perceptron(f"worksheet --count 2 --seed 1 --out w {options}").status == 0
    rows = perceptron("grade w w/keys").out.splitlines()
    column = rows[0].split(",").index("grade")
    assert [row.split(",")[column] for row in rows[1:]] == ["1", "1"]


@needs_latex
def test_a_sheet_asks_for_all_that_the_options_add_and_compiles(perceptron):
    options = "--batch --margin 1 --keep best --counts --max-updates 3 --terms x1^4 --scale sd"
    assert perceptron(f"worksheet and --out w {options} --test", written("2,3\n", "t.csv")).status == 0
    sheet, key = Path("w/students/and.md").read_text(), Path("w/keys/all-keys.md").read_text()
    asked = ("Σ η·error·x", "within 1 of 0", "the pocket", "count each row's", "after 3 updates", "x1⁴", "σ", "(2, 3)")
    assert [words for words in asked if words not in sheet] == []
    assert [words for words in ("In the pocket", "Mistakes on each row", "held-out rows get") if words not in key] == []
    assert compiles("w/all-sheets.tex")
    assert compiles(written(perceptron(f"trace and --format latex {options}").out, "t.tex"))


@pytest.mark.parametrize(
    ("options", "loads_numpy"), [("belt", False), ("and --keep best --scale sd --counts", False), ("LONG", True)]
)
def test_only_a_long_run_loads_numpy(options, loads_numpy):
    rows = "".join(
        ",".join(str((i * j * 7919) % 101 - 50) for j in range(1, 31)) + f",{i % 3 // 2}\n" for i in range(300)
    )
    words = options.replace("LONG", str(Path(written(rows)).absolute())).split()
    script = "import sys; from tui.commands.cli import run; run(sys.argv[1:]); print('numpy' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, "train", "--json", *words], cwd=ROOT, capture_output=True, text=True
    )
    assert done.stdout.splitlines()[-1] == str(loads_numpy)
