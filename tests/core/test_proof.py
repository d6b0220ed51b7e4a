import random
from fractions import Fraction
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.basics.limits import DEFAULT_STEPS
from core.dataset import Dataset
from core.exercise import Exercise
from core.fast.scores import score
from core.proof.analysis import carried_over
from core.proof.estimate import estimates
from core.proof.fork import find_fork
from core.proof.margin import Folded
from core.proof.verdict import Inseparable, Separable, decide
from core.settings import Settings
from core.trace import Trace
from tests.examples import bundled, datasets, exercises, plain_run

BILLIONTH = Fraction(1, 10**9)
awkward = st.builds(
    lambda far, near, tiny: far * 10**6 + near + tiny * BILLIONTH,
    st.integers(0, 1),
    st.integers(-2, 2),
    st.integers(-1, 1),
)


def proven_separable(data):
    """The verdict, after checking its proof with nothing but fractions."""
    verdict, rows = decide(data), range(len(data))
    if isinstance(verdict, Separable):
        for w, b in (verdict.witness, verdict.readable):
            nets = [sum(a * x for a, x in zip(w, data.x(row), strict=True)) + b for row in rows]
            assert all(net > 0 if data.positive[row] else net < 0 for row, net in enumerate(nets))
        return True
    assert isinstance(verdict, Inseparable)
    means = []
    for side in (False, True):
        shares = {row: share for row, share in verdict.certificate.items() if data.positive[row] == side}
        assert sum(shares.values()) == 1
        assert min(shares.values()) > 0
        means.append([sum(share * data.x(row)[i] for row, share in shares.items()) for i in range(len(data.features))])
    assert means[0] == means[1]
    assert len(verdict.certificate) <= len(data.features) + 2
    return False


@given(datasets(most_rows=9) | datasets(awkward, most_rows=9) | datasets(awkward, features=10, most_rows=24))
def test_every_verdict_is_proven_and_survives_centring(data):
    assert proven_separable(data) == proven_separable(Exercise(data, Settings(centre=True)).points)


@given(
    datasets(st.integers(-5, 5).map(Fraction)), st.sampled_from(["01", "pm1"]), st.sampled_from(["cyclic", "restart"])
)
def test_updates_never_exceed_the_bound_and_only_inseparable_data_cycle(data, rule, order):
    verdict, end = decide(data), Trace(Exercise(data, Settings(rule=rule, order=order))).finish()
    if isinstance(verdict, Separable):
        assert end.outcome == "converged"
        assert end.updates <= verdict.margin.bound
    else:
        assert end.outcome == "cycle"


@given(datasets(features=2), st.tuples(*[st.integers(-9, 9)] * 3))
def test_no_line_has_a_wider_margin_than_the_witness(data, line):
    verdict = decide(data)
    best = verdict.margin.squared if isinstance(verdict, Separable) else 0
    assert Folded(data).margin(Exercise(data).parse_line("{},{},{}".format(*line))).squared <= best


@pytest.mark.parametrize("padding", [0, 10])
@pytest.mark.parametrize(
    ("xs", "separable"),
    [
        ([(0, 0), (2, 2), (1, 1 + BILLIONTH)], True),
        ([(0, 0), (2, 2), (1, 1)], False),
        ([(5, 5), (7, 1), (5, 5)], False),
        ([(10**7, 10**7), (10**7 + 2, 10**7), (10**7 + 1, 10**7 + 1)], True),
    ],
)
def test_hard_cases(xs, separable, padding):
    rows = [[*map(Fraction, x), *[Fraction(3)] * padding] for x in xs]
    assert proven_separable(Dataset.of("", rows, [True, True, False])) == separable


@pytest.mark.parametrize(("noise", "separable"), [(0, True), (3, False)])
def test_sixty_features(noise, separable):
    draw = random.Random(3)
    xs = [[Fraction(draw.randint(0, 9999), 10**4) for _ in range(60)] for _ in range(400)]
    positive = [sum(x[:30]) - sum(x[30:]) + Fraction(draw.gauss(0, noise)) > 0 for x in xs]
    assert proven_separable(Dataset.of("", xs, positive)) == separable


def test_out_of_time_is_not_decided():
    assert decide(bundled("belt").data, patience=-1) is None


def test_the_float_solver_has_a_deadline():
    draw = random.Random(1)
    points = [(*(draw.randint(-999, 999) for _ in range(60)), draw.choice((-1, 1))) for _ in range(400)]
    assert len(list(estimates(points, 3600))) == 2
    assert list(estimates(points, 1e-12)) == []


def test_belt_forks_at_a_tie():
    fork = find_fork(Trace(bundled("belt")))
    assert (fork.exact.number, fork.exact.epoch, fork.exact.net) == (76_725, 9_591, 0)
    assert fork.floating.net == pytest.approx(-4.3e-10, rel=0.01)
    assert (fork.exact_end.epochs, fork.floating_end.epochs) == (11_975, 11_976)


@given(exercises())
def test_the_fork_is_the_first_step_decided_differently(exercise):
    twin = exercise.with_settings(arithmetic="float" if exercise.exact else "exact")
    pairs = enumerate(zip(plain_run(exercise), plain_run(twin), strict=False), 1)
    fork = find_fork(Trace(exercise))
    assert (fork and fork.exact.number) == next((n for n, (a, b) in pairs if a[4] != b[4]), None)


def test_a_long_cycle_is_not_walked_to_its_end():
    assert find_fork(Trace(bundled("xor", eta="0.5", epochs="1000000000"))) is None


def test_a_centred_line_in_original_units_classifies_alike():
    centred = bundled("belt", centre="true")
    line = carried_over(Trace(centred).weights(16), centred, bundled("belt"))
    assert line.b == Fraction("679.735")
    assert score(bundled("belt"), line).wrong == []


def test_a_twin_that_drifts_is_not_trained_for_ever():
    data = Dataset.of(
        "",
        [(Fraction(a, 10), Fraction(b, 10)) for a, b in [(1, 7), (3, 2), (9, 4), (6, 9), (7, 3)]],
        [True, False, True, False, False],
    )
    trace = Trace(Exercise(data, Settings(eta=Fraction(1, 10), epochs=10**9)))
    twin = Trace(trace.exercise.with_settings(arithmetic="float", epochs=20_000))
    assert (trace.finish().outcome, twin.finish().outcome) == ("cycle", "limit")
    ticks = count()

    def tick(share):
        assert next(ticks) < 2 * DEFAULT_STEPS / 256

    assert find_fork(trace, tick) is None
    assert next(ticks) > DEFAULT_STEPS / 2 / 256
