from tests.examples import written


def test_check_gives_a_line_for_each_file_and_the_worst_status(perceptron):
    text = perceptron("trace or --format csv").out
    written(text, "good.csv")
    written(text.replace("3,1,3,1,0,1,0,1,", "3,1,3,1,0,1,0,0,"), "bad.csv")
    assert perceptron("check or good.csv").status == 0
    result = perceptron("check or good.csv bad.csv --json")
    assert result.status == 1
    assert result.records[0] == {
        "correct": True,
        "complete": True,
        "steps_expected": 16,
        "slips": [],
        "file": "good.csv",
        "grade": "1",
    }
    assert result.records[1]["slips"][0] == {"step": 3, "column": "y_hat", "expected": "1", "found": "0", "kind": "tie"}
    assert (
        "Step 3, ŷ: found 0, expected 1. Likely cause: net = 0 read the other way."
        in perceptron("check or bad.csv").out
    )
    assert perceptron("check or none.csv good.csv").status == 2


def test_an_unreadable_file_among_several_has_its_name_and_no_grade(perceptron):
    written(perceptron("trace or --format csv").out, "good.csv")
    first, _ = perceptron("check or none.csv good.csv --json").records
    assert first == {"correct": None, "complete": None, "error": "no_such_file", "file": "none.csv", "grade": None}
