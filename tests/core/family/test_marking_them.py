"""Marking and practice under the other rules."""

from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from core.basics.numbers import exact_text
from core.marking.check import check
from core.marking.entries import rounded
from core.marking.practice import Practice
from core.marking.sheet import find_sheets
from core.reading.source import parse_grid
from core.trace import Trace
from tests.examples import bundled
from tests.family import Plain, relatives
from tui.wording.exports import export
from tui.wording.language import set_language

FAUSETT = {"rule": "pm1", "tie": "zero", "margin": "0.2"}
ADALINE = {"rule": "pm1", "update": "delta", "eta": "0.15", "w0": "0.1,0.2", "epochs": "3"}


def marks(exercise, text):
    return check(Trace(exercise), find_sheets([parse_grid(text)], exercise.size))


def exported(exercise, kind="csv"):
    return "".join(export(kind, Trace(exercise)))


@given(relatives(most_epochs=5), st.sampled_from(["csv", "md", "table"]), st.sampled_from(["en", "es"]))
def test_a_runs_own_trace_gets_full_marks(exercise, kind, language):
    assume(Trace(exercise).finish().outcome != "diverged")
    assume(exercise.exact or kind == "csv")
    set_language(language)
    found = marks(exercise, exported(exercise, kind))
    assert (found.slips, found.complete, found.grade.value) == ([], True, 1)


def by_hand(exercise, places=None, slip_at=0, at_once=False):
    """A student who rounds each number as it is written, goes on from that, and may get one net wrong by 3."""
    plain, (w, b), eta = Plain(exercise), exercise.start, exercise.settings.eta
    lines, number = ["net,y_hat,error,w1,w2,b"], 0

    def keep(value):
        return rounded(value, places) if places else value

    for _ in range(exercise.last_epoch or 40):
        pushes, clean = [], True
        for row, y in enumerate(plain.ys):
            number += 1
            net = keep(plain.net(w, b, row)) + 3 * (number == slip_at)
            error = plain.error(y, net)
            pushes.append([eta * error * x for x in (*plain.xs[row], 1)])
            clean &= not error
            if at_once or not exercise.settings.batch or row == len(plain.ys) - 1:
                *w, b = (keep(sum(parts)) for parts in zip((*w, b), *pushes, strict=True))
                pushes = []
            lines.append(",".join(exact_text(Fraction(v)) for v in (net, plain.y_hat(net), error, *w, b)))
        if clean:
            break
    return "\n".join(lines)


@pytest.mark.parametrize("places", [2, 3, 4])
@pytest.mark.parametrize("batch", ["false", "true"])
def test_adaline_may_be_rounded_at_every_step(places, batch):
    exercise = bundled("and", batch=batch, **ADALINE)
    found = marks(exercise, by_hand(exercise, places))
    assert (found.slips, found.grade.value) == ([], 1)


@pytest.mark.parametrize("step", [2, 4, 7])
@pytest.mark.parametrize(
    ("texts", "places"),
    [
        (FAUSETT, None),
        ({"margin": "1"}, None),
        ({"batch": "true", "rule": "pm1"}, None),
        (ADALINE, 3),
        (ADALINE | {"batch": "true"}, 3),
    ],
)
def test_one_slip_counts_once(texts, places, step):
    exercise = bundled("and", **texts)
    found = marks(exercise, by_hand(exercise, places, step))
    assert ([(slip.step, slip.column) for slip in found.slips], found.complete) == ([(step, "net")], True)
    assert Fraction(3, 4) <= found.grade.value < 1


def test_a_batch_worked_row_by_row_is_named_as_the_other_rule():
    exercise = bundled("and", batch="true")
    found = marks(exercise, by_hand(exercise, at_once=True))
    assert (found.convention, found.slips[0].kind) == ({"batch": "false"}, "other_rule")


@pytest.mark.parametrize(
    "texts",
    [{"batch": "true"}, {"rule": "pm1", "tie": "zero"}, {"update": "delta"}],
    ids=lambda texts: str(list(texts)),
)
def test_a_trace_under_another_rule_is_recognised(texts):
    given = {"eta": "0.5", "epochs": "3"}
    assert marks(bundled("and", **given), exported(bundled("and", **given, **texts))).convention == texts


def test_a_trace_is_complete_at_the_limit_on_updates():
    exercise = bundled("and", max_updates="5")
    whole = exported(exercise).splitlines()
    assert [marks(exercise, "\n".join(lines)).complete for lines in (whole, whole[:-1])] == [True, False]


@given(relatives(["exact"], most_epochs=3))
def test_practice_takes_the_runs_own_numbers(exercise):
    assume(not exercise.is_adaline or len(exercise.data) < 4)
    practice = Practice(Trace(exercise))
    sign = -1 if exercise.settings.threshold else 1
    while not practice.finished:
        step, cell = practice.step, practice.progress.cell
        if cell == "over":
            assert practice.answer_over(practice.is_over)
            continue
        values = {
            "net": [step.net],
            "y_hat": [step.y_hat],
            "error": [step.error],
            "w": step.new.w,
            "b": [sign * step.new.b],
        }
        assert practice.answer(" ".join(exact_text(Fraction(value)) for value in values[cell])) is None
    assert practice.progress.first_try == practice.progress.asked


def test_batch_practice_asks_for_the_weights_only_when_the_sweep_closes():
    practice, asked = Practice(Trace(bundled("or", batch="true"))), []
    for answer in ("0", "1", "-1", "0", "1", "0", "0", "1", "0", "0", "1", "0", "0 0"):
        asked.append(practice.progress.cell)
        assert practice.answer(answer) is None
    assert asked == ["net", "y_hat", "error"] * 4 + ["w"]
    assert (practice.answer("0"), practice.answer("-1")) == ("bias_not_updated", None)


@pytest.mark.parametrize(
    ("texts", "sheet"),
    [
        (
            {"rule": "pm1", "update": "delta", "eta": "0.1", "max_updates": "3"},
            "x1,x2,t,y,t-y,Error,w1,w2,b 0,0,-1,0,-1,1,0,0,-0.1 0,1,-1,-0.1,-0.9,0.81,0,-0.09,-0.19 "
            "1,0,-1,-0.19,-0.81,0.6561,-0.081,-0.09,-0.271",
        ),
        (
            {"keep": "best", "epochs": "1"},
            "net,w1,w2,b,misclassified,w1*,w2*,b* 0,0,0,-1,1,0,0,-1 -1,0,0,-1,1,0,0,-1 -1,0,0,-1,1,0,0,-1 "
            "-1,1,1,0,3,0,0,-1",
        ),
        (
            {"batch": "true", "epochs": "1"},
            "x1,x2,net,e,w1,w2,b 0,0,0,-1,,, 0,1,0,-1,,, 1,0,0,-1,,, 1,1,0,0,,, Sum,,,,-1,-1,-3",
        ),
    ],
    ids=["a linear output and a squared error", "the pocket's columns", "a line for the sum"],
)
def test_books_layouts_are_marked_and_a_wrong_weight_in_them_is_seen(texts, sheet):
    exercise, text = bundled("and", **texts), sheet.replace(" ", "\n")
    assert marks(exercise, text).grade.value == 1
    wrong = text.replace("-0.271", "-0.9").replace("-1,1,1,0,3", "-1,1,9,0,3").replace("-1,-1,-3", "-1,-1,-9")
    assert len(marks(exercise, wrong).slips) == 1


def test_a_misread_y_hat_beside_a_dead_zone_is_one_slip():
    found = marks(bundled("and", **FAUSETT), "net,y_hat,w1,w2,b\n0,0,0,0,-1\n-1,-1,0,0,-1\n-1,-1,0,0,-1\n-1,1,0,0,-1")
    assert [(slip.step, slip.column) for slip in found.slips] == [(4, "y_hat")]
