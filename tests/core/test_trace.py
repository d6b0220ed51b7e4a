import random
from fractions import Fraction
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Perceptron

from core.dataset import Dataset
from core.exercise import Exercise, Weights
from core.fast.scores import Scorer, score
from core.settings import Settings
from core.trace import Trace
from tests.examples import bundled, datasets, exercises, numbers, plain_run


def as_plain(steps):
    return [(s.epoch, s.row, s.net, s.y_hat, s.error, *s.new) for s in steps]


@given(exercises(most_epochs=40))
def test_equals_a_plain_loop_digit_for_digit(exercise):
    assert as_plain(Trace(exercise).steps()) == list(plain_run(exercise))


@pytest.mark.parametrize("magnitude", [10**5, 10**6, 10**7, 10**8, 10**12, 10**25])
def test_stays_exact_on_both_sides_of_what_floats_can_hold(magnitude):
    draw = random.Random(magnitude)
    xs = [[Fraction(draw.randint(-magnitude, magnitude)) for _ in range(3)] for _ in range(12)]
    exercise = Exercise(Dataset.of("", xs, [draw.random() < 0.5 for _ in xs]), Settings(epochs=60))
    assert as_plain(Trace(exercise).steps()) == list(plain_run(exercise))


@given(exercises(most_epochs=300), st.randoms())
def test_random_access_equals_stepping(exercise, draw):
    steps, fresh = list(Trace(exercise).steps()), Trace(exercise)
    for step in draw.sample(steps, min(8, len(steps))):
        assert fresh.step(step.number) == step
        if step.error:
            fresh.finish()
            assert fresh.step_of_update(step.updates) == step.number
    assert fresh.finish()[1:] == (steps[-1].epoch, len(steps), steps[-1].updates)


@pytest.mark.parametrize("order", ["cyclic", "restart", "shuffle"])
def test_random_access_inside_long_epochs(order):
    draw = random.Random(1)
    xs = [[Fraction(draw.randint(-99, 99)), Fraction(draw.randint(-99, 99))] for _ in range(700)]
    exercise = Exercise(
        Dataset.of("", xs, [a + b > 7 for a, b in xs]), Settings(order=order, epochs=4 if order != "restart" else 400)
    )
    expected, trace = list(plain_run(exercise)), Trace(exercise)
    wanted = range(len(expected), 0, -37)
    assert as_plain(map(trace.step, wanted)) == [expected[number - 1] for number in wanted]


@given(datasets(), numbers.filter(lambda eta: eta > 0), st.sampled_from(["01", "pm1"]))
def test_from_zero_eta_only_rescales(data, eta, rule):
    one, other = (
        Trace(Exercise(data, Settings(rule=rule, eta=rate, epochs=10))).steps() for rate in (Fraction(1), eta)
    )
    for a, b in zip(one, other, strict=True):
        assert (b.error, b.new) == (a.error, (tuple(eta * w for w in a.new.w), eta * a.new.b))


@given(datasets(features=2, most_rows=10), st.integers(1, 30))
def test_pm1_agrees_with_scikit_learn(data, epochs):
    trace = Trace(Exercise(data, Settings(rule="pm1", arithmetic="float", epochs=epochs)))
    xs = [[float(value) for value in data.x(row)] for row in range(len(data))]
    model = Perceptron(shuffle=False, tol=None, max_iter=epochs).fit(xs, [1 if p else -1 for p in data.positive])
    w, b = trace.weights(trace.finish().steps)
    assert [*w, b] == pytest.approx([*model.coef_[0], *model.intercept_], abs=1e-9)


def test_a_cycle_is_computed_once_however_many_epochs():
    trace = Trace(bundled("xor", epochs="1000000000"))
    trace.grow()
    assert trace.end == ("cycle", 10**9, 4 * 10**9, 4 * 10**9)
    assert trace.step(4 * 10**9 - 1).epoch == 10**9
    assert trace.step(4 * 10**9 - 1).new == trace.step(3).new


def test_only_what_is_read_is_computed():
    trace = Trace(bundled("belt"))
    assert len(list(islice(trace.steps(), 5))) == 5
    assert trace.known < 1000


def test_shuffle_reports_no_cycle():
    assert Trace(bundled("xor", order="shuffle", epochs="50")).finish().outcome == "limit"


def test_a_seed_always_gives_the_same_shuffle():
    assert bundled("belt", order="shuffle", seed="7").rows_of(2) == [4, 6, 2, 7, 0, 3, 5, 1]


def test_no_step_lies_past_the_end_of_a_converged_run():
    with pytest.raises(IndexError):
        Trace(bundled("or")).step(17)


@pytest.mark.parametrize("tie", ["positive", "negative"])
def test_large_data_are_scored_exactly_even_on_the_line(tie):
    xs = [[Fraction(i, 10), Fraction(3 * i + i % 3 - 1, 10**19) + Fraction(3 * i, 10)] for i in range(5000)]
    exercise = Exercise(Dataset.of("", xs, [i % 2 == 0 for i in range(5000)]), Settings(tie=tie))
    for line in (Weights((3 + Fraction(3, 10**18), Fraction(-1)), Fraction(0)), exercise.start, Weights((1, 1), -700)):
        assert list(Scorer(exercise)(line).wrong) == score(exercise, line).wrong
