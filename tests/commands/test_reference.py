"""The figures that the lessons and the manual quote."""

import pytest


@pytest.mark.parametrize(
    ("run", "outcome", "epochs", "updates", "w", "b"),
    [
        ("or", "converged", 4, 5, ["1", "1"], "-1"),
        ("OR --rule pm1", "converged", 6, 9, ["2", "2"], "-1"),
        ("and", "converged", 6, 11, ["2", "1"], "-3"),
        ("and --eta 0.1", "converged", 6, 11, ["0.2", "0.1"], "-0.3"),
        ("and --eta 0.1 --arithmetic float", "converged", 4, 8, ["0.2", "0.1"], "-0.20000000000000004"),
        ("xor", "cycle", 1, 4, ["0", "0"], "0"),
        ("xor --epochs 100000", "cycle", 100_000, 400_000, ["0", "0"], "0"),
        ("xor --rule 01", "cycle", 3, 10, ["-1", "0"], "0"),
        ("belt --epochs 200", "limit", 200, 454, ["-142.1", "-13"], "54"),
        ("belt", "converged", 11_975, 29_870, ["-225.5", "20"], "3772"),
        ("belt --arithmetic float", "converged", 11_976, 29_870, ["-225.50000000002262", "20.0"], "3772.0"),
        ("belt --centre", "converged", 2, 1, ["-4.15", "-10.25"], "1"),
        ("belt --center", "converged", 2, 1, ["-4.15", "-10.25"], "1"),
    ],
)
def test_runs(perceptron, run, outcome, epochs, updates, w, b):
    result = perceptron(f"train {run} --json").json
    assert [result[name] for name in ("outcome", "epochs", "updates", "w", "b")] == [outcome, epochs, updates, w, b]
    if outcome != "limit":
        assert result["correct"] == (result["rows"] if outcome == "converged" else 2)


@pytest.mark.parametrize(
    ("run", "figures"),
    [
        ("or", (3**0.5, 1 / 3, 27)),
        ("and", (3**0.5, 0.24254, 51)),
        ("belt", (73.689, 0.063301, 1_355_102)),
        ("belt --line -1,0,22", (73.689, 0.045408, 2_633_550)),
        ("belt --centre", (12.817, 2.6466, 23.454)),
        ("belt --centre --line -1,0,-0.15", (12.817, 0.98894, 167.98)),
        ("or --line 1,1,-1", (3**0.5, 0, None)),
        ("or --bias fixed", (3**0.5, 1 / 3, None)),
        ("or --b0 1", (3**0.5, 1 / 3, None)),
    ],
)
def test_novikoff(perceptron, run, figures):
    result = perceptron(f"explain {run} --json").json
    expected = [figure and pytest.approx(figure, rel=5e-5) for figure in figures]
    assert [result["radius"], result["margin"], result["bound"]] == expected


def test_machine_output_is_the_same_in_every_language(perceptron):
    for language in ("en", "es"):
        assert perceptron(f"trace or --format jsonl --lang {language}").out.splitlines()[0] == (
            '{"step":1,"epoch":1,"row":1,"x":["0","0"],"y":0,"net":"0","y_hat":1,"error":-1,"updated":true,'
            '"w":["0","0"],"b":"-1"}'
        )
        assert perceptron(f"trace or --eta 1/3 --format csv --lang {language}").out.splitlines()[:2] == [
            "step,epoch,row,x1,x2,y,net,y_hat,error,updated,w1,w2,b",
            "1,1,1,0,0,0,0,1,-1,true,0,0,-1/3",
        ]
    assert perceptron("explain or --json").json["witness"] == {"w": ["2", "2"], "b": "-1"}
    assert perceptron("explain xor --json").json == {
        "separable": False,
        "certificate": dict.fromkeys("1234", "1/2"),
        "features": ["x1", "x2"],
        "label": "y",
    }


@pytest.mark.parametrize(
    ("command", "phrases"),
    [
        ("train and", ["x1 + x2 = 2", "x1 + x2 = 1.5", "All three classify AND"]),
        ("train belt", ["step 76,725", "11,975", "11,976"]),
        ("explain belt", ["0.045408", "2,633,550", "fence at 22 mm", "679.735"]),
        ("explain belt --epochs 200", ["slow, not stuck"]),
        ("explain and --bias fixed", ["Out of reach: with b = 0", "Row 1 has x = 0"]),
        ("explain xor", ["w1 + w2 + 2·b ≥ 0", "w1 + w2 + 2·b < 0", "step 4  row 4  w = (0, 0)"]),
        ("explain xor --tie negative", ["w1 + w2 + 2·b > 0", "w1 + w2 + 2·b ≤ 0"]),
        ("trace belt --epochs 1", ["tie: update"]),
        ("trace and --threshold --lang es", ["θ nuevo", "corrige", "barrido", "θ = 3"]),
    ],
)
def test_explanations(perceptron, command, phrases):
    out = perceptron(command).out
    assert [phrase for phrase in phrases if phrase not in out] == []


def test_the_limit_is_never_called_not_separable(perceptron):
    status, out, _ = perceptron("train belt --epochs 200")
    assert (status, "Stopped at the limit, after 200 epochs" in out) == (0, True)
    assert "does not say whether it would converge" in out
    assert "separable" not in out.lower()
    assert perceptron("explain belt --epochs 200 --json").json["separable"] is True
