import random
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from core.basics.numbers import exact_text
from core.marking.check import check
from core.marking.entries import parse_entry
from core.marking.practice import Practice
from core.marking.sheet import find_sheets
from core.reading.source import parse_grid
from core.trace import Trace
from tests.examples import bundled, exercises, plain_run
from tui.wording.exports import export

KINDS = [
    "tie",
    "net_without_bias",
    "bias_not_updated",
    "sign",
    "eta",
    "old_weights",
    "needless_update",
    "missed_update",
    "other_rule",
]
OR_SWEEP = """x\ty\tnet\tŷ\ty − ŷ\tacción\tw nuevo\tb nuevo
(0,0)\t0\t0\t1\t−1\tcorrige\t(0, 0)\t−1
(0,1)\t1\t−1\t0\t+1\tcorrige\t(0, 1)\t0
(1,0)\t1\t0\t1\t0\t—\t(0, 1)\t0
(1,1)\t1\t1\t1\t0\t—\t(0, 1)\t0
"""


def marks(exercise, text):
    return check(Trace(exercise), find_sheets([parse_grid(text)], exercise.size))


def exported(exercise, kind="csv"):
    return "".join(export(kind, Trace(exercise)))


def student(exercise, kind=None, at=0):
    """The rows of someone who makes one slip at one step, and works on faultlessly from it."""
    _, update, tie, bias = exercise.convention
    low, (w, b), rows = exercise.rule.negative, exercise.start, []
    earlier = w, b
    for epoch in range(1, exercise.settings.epochs + 1):
        clean = True
        for row in exercise.rows_of(epoch):
            slip = kind if len(rows) + 1 == at else None
            x, y = exercise.x(row), exercise.labels[row]
            used_w, used_b = earlier if slip == "old_weights" else (w, b)
            net = sum(a * v for a, v in zip(used_w, x, strict=True)) + (0 if slip == "net_without_bias" else used_b)
            y_hat = 1 if net > 0 or (net == 0 and (tie == "negative") == (slip == "tie")) else low
            size = 1 - low if (update == "error") != (slip == "other_rule") else 1
            wrong = y_hat != y or (net == 0 and tie == "mistake") or slip == "needless_update"
            error = (1 if y == 1 else -1) * size * (wrong and slip != "missed_update") * (-1 if slip == "sign" else 1)
            push = error * (1 if slip == "eta" else exercise.settings.eta)
            new = (
                tuple(a + push * v for a, v in zip(w, x, strict=True)),
                b + push * (bias == "learned" and slip != "bias_not_updated"),
            )
            earlier = (w, b) if new != (w, b) else earlier
            w, b = new
            rows.append(
                {"net": net, "y_hat": y_hat, "error": error, **{f"w{i + 1}": v for i, v in enumerate(w)}, "b": b}
            )
            clean &= not error
            if error and exercise.settings.order == "restart":
                break
        if clean:
            break
    return rows


def as_csv(rows, columns=None):
    columns = columns or list(rows[0])
    return "\n".join([",".join(columns), *(",".join(exact_text(Fraction(row[c])) for c in columns) for row in rows)])


@given(exercises(arithmetic=["exact"], most_epochs=4), st.integers())
def test_an_injected_slip_is_found_at_its_cell_once(exercise, seed):
    right = student(exercise)
    chances = list(product(KINDS, range(1, len(right) + 1)))
    random.Random(seed).shuffle(chances)
    kind, at = next((kind, at) for kind, at in chances if student(exercise, kind, at)[at - 1] != right[at - 1])
    rows = student(exercise, kind, at)
    column = next(c for c in right[0] if rows[at - 1][c] != right[at - 1][c])
    assume(not parse_entry(exact_text(Fraction(rows[at - 1][column]))).matches(right[at - 1][column]))
    found = marks(exercise, as_csv(rows))
    assert [(slip.step, slip.column) for slip in found.slips] == [(at, column)]
    assert found.complete
    # Two slips can give the very same row, and then either may be named.
    named = found.slips[0].kind
    assert named != "unknown"
    if named not in (kind, "old_weights", "other_rule", "tie"):
        assert student(exercise, named, at)[at - 1] == rows[at - 1]


@pytest.mark.parametrize(
    ("kind", "at", "rule"),
    [
        ("tie", 1, "01"), ("net_without_bias", 2, "01"), ("bias_not_updated", 4, "01"), ("sign", 4, "01"),
        ("eta", 4, "01"), ("old_weights", 7, "01"), ("needless_update", 2, "01"), ("missed_update", 4, "01"),
        ("other_rule", 4, "pm1"),
    ],
)  # fmt: skip
def test_each_slip_is_named(kind, at, rule):
    exercise = bundled("and", eta="0.5", epochs="9", rule=rule)
    assert [(slip.step, slip.kind) for slip in marks(exercise, as_csv(student(exercise, kind, at))).slips] == [
        (at, kind)
    ]


@pytest.mark.parametrize("columns", [["w1", "w2", "b"], ["net", "y_hat"], ["net", "error", "b"]])
@pytest.mark.parametrize(("kind", "at"), [("tie", 5), ("bias_not_updated", 4), ("eta", 4), ("net_without_bias", 2)])
def test_one_slip_counts_once_in_a_subset_of_columns(columns, kind, at):
    exercise = bundled("and", eta="0.5", epochs="9")
    assert len(marks(exercise, as_csv(student(exercise, kind, at), columns)).slips) == 1


@given(exercises(most_epochs=4), st.sampled_from(["csv", "md"]))
def test_the_programs_own_trace_is_right(exercise, kind):
    found = marks(exercise, exported(exercise, kind))
    assert (found.slips, found.complete, found.steps_right) == ([], True, len(list(plain_run(exercise))))


@pytest.mark.parametrize("delimiter", ["\t", ";", ","])
def test_the_practicals_layout(delimiter):
    text = OR_SWEEP.replace("\t", delimiter)
    assert marks(bundled("or", epochs="1"), text)[:2] == ([], True)
    assert marks(bundled("or"), text)[:3] == ([], False, 16)


def test_a_trace_in_another_convention_is_recognised():
    assert marks(bundled("or"), exported(bundled("or", rule="pm1"))).convention == {"rule": "pm1"}
    assert marks(bundled("and"), exported(bundled("and", tie="negative"))).convention == {"tie": "negative"}


def test_a_skipped_row_is_one_slip():
    lines = OR_SWEEP.splitlines()
    assert [(slip.step, slip.column) for slip in marks(bundled("or"), "\n".join(lines[:3] + lines[4:])).slips] == [
        (3, "x2")
    ]


def test_blanks_are_dittos_only_where_nothing_changes():
    exercise = bundled("or", epochs="1")
    assert marks(exercise, OR_SWEEP.replace("0\t—\t(0, 1)\t0", "\t\t\t")).steps_right == 4
    assert marks(exercise, OR_SWEEP.replace("corrige\t(0, 1)", "corrige\t"))[1:5] == (False, 4, 3, 3)


@pytest.mark.parametrize(
    ("text", "value", "accepted"),
    [
        ("0.33", "1/3", True),
        ("0,667", "2/3", True),
        ("0.3", "1/3", False),
        ("0.66", "2/3", False),
        ("0.13", "1/8", False),
        ("0.00", "1/3000", False),
    ],
)
def test_rounding(text, value, accepted):
    assert parse_entry(text).matches(Fraction(value)) == accepted


@pytest.mark.parametrize(("eta", "rounded"), [("1/3", "0.33"), ("1/3", "0.333"), ("1/16", "0.063")])
def test_a_rounded_eta_may_be_carried_all_the_way(eta, rounded):
    assert marks(bundled("and", eta=eta), exported(bundled("and", eta=rounded)))[:2] == ([], True)


@pytest.mark.parametrize(
    ("old", "new", "slips"),
    [
        ("(0,1)\t1\t−1", "(0,0)\t1\t−1", [(2, "x2")]),
        ("−1\tcorrige", "−1\t—", [(1, "updated")]),
        ("1\t−1\t0", "1\t0·0 + 0·1 − 1 = −1\t0", []),
        ("(0,0)\t0", "Barrido 1\n\t\t\t\t\tinicio\t(0, 0)\t0\n(0,0)\t0", []),
        ("1\t1\t1\t0\t—\t(0, 1)\t0\n", "1\t1\t1\t0\t—\t(0, 1)\t0\nResultado: w = (0, 1), b = 0\n", []),
    ],
)
def test_what_students_really_write(old, new, slips):
    assert old in OR_SWEEP
    found = marks(bundled("or", epochs="1"), OR_SWEEP.replace(old, new))
    assert ([(slip.step, slip.column) for slip in found.slips], found.complete) == (slips, True)


def test_never_updating_is_no_other_convention():
    assert marks(bundled("and"), "w1,w2,b\n" + "0,0,0\n" * 4).convention is None


@given(exercises(most_epochs=3))
def test_practice_can_be_completed_in_every_convention(exercise):
    practice = Practice(Trace(exercise))
    steps = list(plain_run(exercise))
    for number, (_, _, net, y_hat, error, w, b) in enumerate(steps, 1):
        bias = -b if exercise.settings.threshold else b
        for text in (exact_text(net), str(y_hat), str(error), " ".join(map(exact_text, w)), exact_text(bias)):
            assert practice.answer(text) is None
        if practice.progress.cell == "over":
            assert practice.answer_over(number == len(steps))
    assert practice.finished
    assert practice.progress.first_try == practice.progress.asked


def test_a_miss_or_the_last_hint_costs_the_first_try():
    practice = Practice(Trace(bundled("and")))
    assert practice.answer("7") == "unknown"
    practice.answer("0")
    practice.hint()
    practice.answer("1")
    for _ in range(3):
        practice.hint()
    practice.answer("-1")
    assert (practice.progress.asked, practice.progress.first_try) == (3, 1)


@pytest.mark.parametrize("step", ["0", "start"])
def test_a_line_of_starting_weights_is_no_step(step):
    header, *rows = as_csv(student(bundled("and", epochs="9")), ["w1", "w2", "b"]).splitlines()
    text = "\n".join([f"step,{header}", f"{step},0,0,0", *(f"{n},{row}" for n, row in enumerate(rows, 1))])
    assert marks(bundled("and"), text)[:2] == ([], True)


def test_steps_may_be_numbered_afresh_in_each_sweep():
    exercise = bundled("and", order="restart")
    text = exported(exercise).replace("step,epoch,row", "n,epoch,step")
    assert marks(exercise, text)[:2] == ([], True)
