import pytest

from tests.examples import compiles, needs_latex, written


@pytest.mark.parametrize("data", ["and", "and --order restart", "xor --epochs 9"])
@pytest.mark.parametrize(("cut", "epochs"), [("2-3", (2, 3)), ("1", (1, 1)), ("4-999", (4, 999))])
@pytest.mark.parametrize("updates", ["", "--only-updates"])
def test_a_part_has_just_those_steps_of_the_whole(perceptron, data, cut, epochs, updates):
    whole = perceptron(f"trace {data} --format jsonl").records
    wanted = [step for step in whole if epochs[0] <= step["epoch"] <= epochs[1] and (step["updated"] or not updates)]
    assert perceptron(f"trace {data} --format jsonl --only-epochs {cut} {updates}").records == wanted != []


def test_a_far_epoch_of_a_cycle_is_reached_without_running_to_it(perceptron):
    steps = perceptron("trace xor --epochs 1000000000 --only-epochs 999999999 --format jsonl").records
    assert [step["step"] for step in steps] == list(range(3_999_999_993, 3_999_999_997))


def test_only_a_part_that_reaches_the_end_tells_it(perceptron):
    assert ["Converged" in perceptron(f"trace and --only-epochs {cut}").out for cut in ("1-5", "6")] == [False, True]


def test_each_epoch_is_numbered_at_its_first_line_shown(perceptron):
    lines = perceptron("trace or --only-updates --format md").out.splitlines()
    assert [line.split("|")[1].strip() for line in lines if "| update" in line] == ["1", "", "2", "", "3"]


@pytest.mark.parametrize(("cut", "cause"), [("7", "ends at epoch 6"), ("0", "--only-epochs"), ("3-2", "--only-epochs")])
def test_a_range_outside_the_run_is_refused(perceptron, cut, cause):
    result = perceptron(f"trace and --only-epochs {cut}")
    assert (result.status, result.out, cause in result.err) == (2, "", True)


@needs_latex
@pytest.mark.parametrize("language", ["en", "es"])
def test_a_tabular_goes_into_a_document_that_loads_no_package(perceptron, language):
    written(perceptron(f"trace xor --eta 1/3 --threshold --format tabular --lang {language}").out, "table.tex")
    assert compiles(written(r"\documentclass{article}\begin{document}\input{table}\end{document}", "slide.tex"))


@pytest.mark.parametrize("command", ["trace", "trace --format md", "train", "explain"])
def test_the_rule_line_keeps_the_dot_for_multiplication(perceptron, command):
    text = perceptron(f"{command} xor").out
    assert ("y·net" in text, " · " in text) == (True, False)
