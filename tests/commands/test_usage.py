import shlex
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from hypothesis import given, settings

from core.stored import exercise_file
from core.stored.loading import load
from core.trace import Trace
from tests.examples import compiles, exercises, needs_latex, written
from tests.terminal import APP, environment
from tui.commands.options import COMMANDS
from tui.wording import charset
from tui.wording.exports import export
from tui.wording.settings import command_line

HOSTILE = "a_1 & 100% \\input{x} [/] <b>|*,\x1b[31m=中 $#~^,y\n0,0,0\n1,1,1\n"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train", "DATA is missing"),
        ("train nand", "the bundled data are or, and, xor, belt"),
        ("train none.csv", "none.csv: there is no such file"),
        ("train or and", "“and” was not expected"),
        ("train or --etaa 1", "did you mean --eta?"),
        ("train or --eta", "--eta lacks its value"),
        ("train or --eta 0", "--eta: “0” is not above 0"),
        ("train or --w0 1,2,3", "--w0: expected 2 numbers and found 3"),
        ("train or --order 1,2", "each row from 1 to 4"),
        ("train or --epochs 0", "--epochs"),
        ("train or --rule x", "not one of 01, pm1"),
        ("train or --lang fr", "not one of en, es"),
        ("train or --label z", "no column “z”"),
        ("train or --decimal x", "not one of point, comma"),
        ("trace or --format pdf", "--format"),
        ("explain or --line 1,2", "--line: expected 3 numbers"),
        ("check or", "ANSWERS is missing"),
        ("--lang es train or --eta x", "«x» no es un número"),
        ("or", "ssh -t"),
    ],
)
def test_a_wrong_command_gets_one_line_and_exit_2(perceptron, command, cause):
    status, out, err = perceptron(command)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_help_in_both_languages(perceptron, name):
    assert perceptron(f"{name} --help").out.startswith("Usage: perceptron")
    assert "Opciones:" in perceptron(f"{name} -h --lang=es").out


@pytest.mark.parametrize(
    ("variables", "phrase"),
    [
        ({"LANG": "es_MX.UTF-8"}, "ŷ = 1 si net ≥ 0"),
        ({"LANG": "C"}, "y^ = 1 if net >= 0"),
        ({"LANG": "C", "LC_CTYPE": "UTF-8"}, "ŷ = 1 if"),
        ({"LANG": "", "LC_CTYPE": "xx_XX.ISO-8859-1"}, "y^ = 1 if"),
        ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "es_ES.UTF-8"}, "ŷ = 1 si"),
        ({"LANGUAGE": "ca:es:en"}, "ŷ = 1 si"),
        ({"LANGUAGE": "ca:en:es", "LANG": "es_ES.UTF-8"}, "ŷ = 1 if"),
        ({"TERM": "linux"}, "y^ = 1 if"),
    ],
)
def test_the_locale_picks_the_language_and_the_characters(variables, phrase):
    env = environment(LC_ALL="", **variables)
    assert phrase in subprocess.check_output([*APP, "train", "or"], env=env, encoding="utf-8")


@pytest.mark.parametrize(("in_force", "has_unicode"), [("en_IN", True), ("C.UTF-8", False)])
def test_a_locale_that_names_no_encoding_is_asked_if_it_is_installed(in_force, has_unicode, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(charset, "_environment_as_sent", lambda: {"LANG": "en_IN"})
    monkeypatch.setattr(charset, "locale", Mock(setlocale=lambda _: in_force, getencoding=lambda: "UTF-8"))
    assert charset.terminal_has_unicode() == has_unicode


def test_a_closed_pipe_ends_an_endless_trace_quietly():
    command = [*APP, "trace", "xor", "--epochs", "1000000000"]
    with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"XOR")
        process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (0, b"")


def test_notices_go_to_standard_error(perceptron):
    result = perceptron("train --json", written("a,kind\n1,cat\n2,dog\nNA,dog\n"))
    assert result.json["rows"] == 2
    assert "positive class is “dog”" in result.err
    assert "missing value: 1 (lines 4)" in result.err


@pytest.mark.parametrize("command", ["train", "explain"])
def test_the_columns_used_are_said(perceptron, command):
    name = written("kind,id,a,b\ncat,1,1.5,2\ndog,2,3,4\ncat,3,0,1\ndog,4,5,7\n")
    assert "Label column: kind. Feature columns: a, b." in perceptron(command, name).out
    assert list(perceptron(f"{command} --json", name).json.items())[-2:] == [
        ("features", ["a", "b"]),
        ("label", "kind"),
    ]
    assert "Label column" not in perceptron(f"{command} and").out


@pytest.mark.parametrize(
    ("rows", "said", "unsaid"),
    [
        ("150,8,1 440,3,0 570,8,1 640,7,1 650,5,1 470,5,1", ["slower: 6,105", "x1 spans 500, x2 spans 5"], ["origin,"]),
        ("51,52,1 52,54,1 54,51,0 55,53,0", ["Centring helps", "far from the origin"], ["scales"]),
        ("1,1,1 -1,-1,0", ["changes little"], ["far from", "scales"]),
        ("0,0,0 0,1,1 1,0,1 1,1,0", ["cannot make them separable"], ["far from", "scales"]),
    ],
)
def test_a_diagnosis_follows_from_the_figures(perceptron, rows, said, unsaid):
    text = perceptron("explain", written(rows.replace(" ", "\n"))).out.partition("outcome")[2]
    assert [phrase for phrase in (*said, *unsaid) if phrase in text] == said


def test_options_win_over_an_exercise_file(perceptron):
    written(exercise_file.dumps(load("or", texts={"centre": "true"}).exercise), "or.toml")
    assert (
        perceptron("train or.toml --no-centre --rule pm1 --json").json == perceptron("train or --rule pm1 --json").json
    )


@settings(max_examples=40)
@given(exercises(most_epochs=3), exercises())
def test_the_command_line_shown_gives_the_same_run(perceptron, exercise, other):
    stored = other.settings._replace(w0=None, order="cyclic")
    written(exercise_file.dumps(exercise.with_settings(**stored._asdict())), "-my file.toml")
    words = shlex.split(command_line(load("-my file.toml").with_settings(exercise.settings)))
    trace = Trace(exercise)
    assert perceptron("trace --format csv", *words[1:]).out == "".join(export("csv", trace))


def test_names_stay_text(perceptron):
    name = written(HOSTILE, "\x1b[2J_x.csv")
    assert "\x1b" not in perceptron("trace", name).out + perceptron("train --label z", name).err
    assert r"a\_1 \& 100% \\input\{x\} \[/\] \<b\>\|\*" in perceptron("trace --format md", name).out


@needs_latex
@pytest.mark.parametrize("text", [HOSTILE, "0.123," * 60 + "1\n" + "-1.5," * 60 + "0\n"], ids=["names", "wide"])
def test_latex_compiles(perceptron, text):
    Path("t.tex").write_text(perceptron("trace --format latex --lang es --rule pm1 --threshold", written(text)).out)
    assert compiles("t.tex")


def test_only_the_app_loads_a_ui_library():
    code = (
        "import importlib, pkgutil, sys, core, tui.commands, tui.wording\n"
        "for package in (core, tui.commands, tui.wording):\n"
        "    for module in pkgutil.walk_packages(package.__path__, package.__name__ + '.'):\n"
        "        importlib.import_module(module.name)\n"
        "print(*{'textual', 'plotext', 'rich', 'click', 'tui.app'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], env=environment(), text=True) == "click\n"
