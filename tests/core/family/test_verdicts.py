import random
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from core.dataset import Dataset
from core.exercise import Exercise
from core.proof.analysis import analyse, carried_over
from core.proof.bound import most_updates
from core.proof.diagnosis import remedy
from core.proof.findings import Findings
from core.proof.fork import find_fork
from core.proof.reach import Reachable, Unreachable
from core.proof.verdict import Separable, decide
from core.settings import Settings
from core.trace import Trace
from tests.examples import bundled, datasets
from tests.family import Plain, relatives

small = st.integers(-2, 2).map(Fraction)


def proven_reachable(exercise):
    """The verdict, after checking its proof with nothing but fractions."""
    reach, plain, b = Findings.of(exercise).reach, Plain(exercise), exercise.settings.b0
    if isinstance(reach, Reachable):
        assert reach.witness.b == b
        assert not any(plain.error(y, plain.net(*reach.witness, row)) for row, y in enumerate(plain.ys))
        return True
    assert isinstance(reach, Unreachable)
    signed = {row: share * (1 if plain.ys[row] == 1 else -1) for row, share in reach.certificate.items()}
    assert min(reach.certificate.values()) > 0
    assert not any(sum(k * plain.xs[row][i] for row, k in signed.items()) for i in range(exercise.size))
    spare = sum(signed.values()) * b - sum(reach.certificate.values()) * (plain.margin or 0)
    assert spare < 0 or (spare == 0 and any(plain.error(plain.ys[row], 0) for row in signed))
    return False


@settings(max_examples=400)
@given(
    datasets(small, most_rows=5) | datasets(small, features=9, most_rows=16),
    small,
    st.sampled_from([("positive", None), ("negative", None), ("mistake", None), ("zero", None), ("zero", Fraction(1))]),
)
def test_what_a_fixed_bias_can_reach_is_proven_either_way(data, b, tie):
    exercise = Exercise(data, Settings("pm1", tie=tie[0], margin=tie[1], bias="fixed", b0=b))
    assert not proven_reachable(exercise) or isinstance(decide(data), Separable)


@pytest.mark.parametrize(
    ("data", "b0", "tie", "reachable"),
    [
        ("and", "0", "positive", False),
        ("and", "-1", "positive", True),
        ("or", "0", "positive", False),
        ("or", "0", "negative", True),
        ("or", "0", "mistake", False),
        ("xor", "-1", "negative", False),
        ("belt", "1", "mistake", True),
        ("belt", "-1", "mistake", False),
    ],
)
def test_reach_of_the_bundled_data(data, b0, tie, reachable):
    assert proven_reachable(bundled(data, bias="fixed", b0=b0, tie=tie)) == reachable


@pytest.mark.parametrize("b", [-1, 0, 1])
def test_reach_on_thirty_features_agrees_with_a_linear_programme(b):
    draw = random.Random(3)
    xs = [[Fraction(draw.randint(-99, 99), 100) for _ in range(30)] for _ in range(200)]
    positive = [sum(x) > 2 for x in xs]
    sides = [1 if each else -1 for each in positive]
    demands = [[-side * float(value) for value in x] for x, side in zip(xs, sides, strict=True)]
    solved = linprog([0] * 30, demands, [side * b - 1e-4 for side in sides], bounds=(None, None)).success
    assert (
        proven_reachable(Exercise(Dataset.of("", xs, positive), Settings("pm1", bias="fixed", b0=Fraction(b))))
        == solved
    )


@settings(max_examples=200)
@given(relatives(["exact"], adaline=False, features=False))
def test_no_rule_passes_its_own_form_of_the_bound(exercise):
    exercise = exercise.with_settings(w0=None, b0=Fraction(0), bias="learned", epochs=400)
    assume(isinstance(verdict := decide(exercise.points), Separable))
    trace = Trace(exercise)
    assert trace.mistakes_at(trace.finish().steps) <= most_updates(exercise, verdict.margin)


@given(relatives(adaline=False))
def test_the_fork_is_the_first_step_whose_error_differs(exercise):
    twin = exercise.with_settings(arithmetic="float" if exercise.exact else "exact")
    pairs = enumerate(zip(Plain(exercise).steps(), Plain(twin).steps(), strict=False), 1)
    fork = find_fork(Trace(exercise))
    assert (fork and fork.exact.number) == next((n for n, (a, b) in pairs if a.error != b.error), None)


def test_a_fork_may_be_an_error_of_another_size():
    exercise = bundled("or", rule="pm1", update="error", tie="zero", eta="0.1", w0="0.1,0.2", b0="0.3")
    fork = find_fork(Trace(exercise))
    assert fork.exact.number == 7
    assert 0 != fork.exact.error != fork.floating.error != 0


def test_a_fork_tells_the_whole_length_of_both_long_runs():
    fork = find_fork(Trace(bundled("xor", eta="0.1", w0="0.3,0.1", b0="-0.3", epochs="300000")))
    assert (fork.exact_end.epochs, fork.floating_end.epochs) == (300_000, 300_000)


@given(relatives(["exact"], adaline=False))
def test_a_line_in_the_original_units_gives_the_same_nets(exercise):
    raw, line = exercise.with_settings(centre=False, scale="none"), Trace(exercise).result()
    original, rows = carried_over(line, exercise, raw), range(len(exercise.data))
    assert [Plain(raw).net(*original, row) for row in rows] == [Plain(exercise).net(*line, row) for row in rows]
    assert carried_over(original, raw, exercise) == line


def helps(exercise):
    analysis = analyse(Trace(exercise), decide(exercise.points))
    return next((name for name in ("centred", "scaled") if getattr(analysis, name) is remedy(analysis)), None)


def test_the_remedy_is_the_change_that_the_runs_bear_out():
    draw = random.Random(2)
    xs = [(Fraction(draw.randint(-900, 900)), Fraction(draw.choice([-3, -2, 2, 3]), 10)) for _ in range(20)]
    unlike = Exercise(Dataset.of("", xs, [x[1] > 0 for x in xs]), Settings(epochs=500))
    assert (helps(bundled("belt")), helps(unlike), helps(bundled("or"))) == ("centred", "scaled", None)
    assert helps(bundled("belt", update="delta", eta="0.05")) == "scaled"


def test_terms_are_offered_only_where_they_are_proven_to_separate():
    ring = Dataset.of("", [(0, 0), (2, 0), (-2, 0), (0, 2), (0, -2)], [True, False, False, False, False])
    twins = Dataset.of("", [(1, 1), (1, 1)], [True, False])
    found = [Findings.of(each).terms for each in (bundled("xor"), Exercise(ring), Exercise(twins), bundled("and"))]
    assert found == [((0, 1),), ((0, 0), (1, 1)), (), ()]
