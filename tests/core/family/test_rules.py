import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.linear_model import SGDRegressor

from core.basics.problems import InputError
from core.dataset import Dataset
from core.exercise import Exercise
from core.family import pocket
from core.family.combinations import has_two_sizes_of_update
from core.family.counts import Counts
from core.fast import costs, dual, training
from core.fast.scores import Scorer, score
from core.proof.divergence import find_divergence, safe_eta
from core.settings import Settings
from core.trace import Trace
from tests.examples import bundled
from tests.family import Plain, as_plain, relatives


def noisy(rows, features, largest=99, seed=1, **changes):
    draw = random.Random(seed)
    xs = [[Fraction(draw.randint(-largest, largest), 10) for _ in range(features)] for _ in range(rows)]
    positive = [x[0] + x[-1] > draw.gauss(1, 0.5) for x in xs]
    return Exercise(Dataset.of("", xs, positive), Settings(**changes))


@settings(max_examples=400)
@given(relatives(most_epochs=30))
def test_every_rule_equals_a_plain_loop_digit_for_digit(exercise):
    trace = Trace(exercise)
    steps, expected = as_plain(trace.steps()), list(Plain(exercise).steps())
    assert steps == (expected[: len(steps)] if trace.end.outcome == "diverged" else expected)
    assert trace.end[1:] == (steps[-1].epoch, len(steps), sum(step.updated for step in steps))
    assert trace.end.outcome != "converged" or len({step.row for step in steps}) == len(exercise.data)


@given(relatives(most_epochs=200), st.randoms())
def test_random_access_equals_stepping(exercise, draw):
    steps, fresh = list(Trace(exercise).steps()), Trace(exercise)
    for step in draw.sample(steps, min(8, len(steps))):
        assert fresh.step(step.number) == step
        assert not step.updated or fresh.after_update(step.updates) == (step.number, step.new)


@pytest.mark.parametrize("few_products", [0, 10**9])
@given(relatives(most_epochs=30))
def test_the_pocket_holds_the_earliest_of_the_best(few_products, exercise):
    plain = Plain(exercise)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pocket, "_FEW_PRODUCTS", few_products)
        trace = Trace(exercise.with_settings(keep="best"))
        steps = list(plain.steps())[: trace.finish().steps]
    best = min([exercise.start, *((s.w, s.b) for s in steps if s.updated)], key=lambda line: plain.wrong(*line))
    assert (trace.result(), trace.pocket.at(trace.known).wrong) == (best, plain.wrong(*best))


@given(relatives(["exact"], most_epochs=60, adaline=False), st.randoms())
def test_the_counts_add_up_to_the_weights(exercise, draw):
    assume(not has_two_sizes_of_update(exercise.settings, exercise.convention))
    plain, trace = Plain(exercise), Trace(exercise)
    steps, counts = list(plain.steps()), Counts(trace)
    for number in (trace.finish().steps, *draw.choices(range(1, len(steps) + 1), k=4)):
        last_update = max((n for n, step in enumerate(steps[:number], 1) if step.updated), default=0)
        made = [step for step in steps[:last_update] if step.error]
        assert counts.at(number) == Counter(step.row - 1 for step in made)
        pushes = [[exercise.settings.eta * step.error * x for x in plain.xs[step.row - 1]] for step in made]
        assert tuple(map(sum, zip(exercise.w0, *pushes, strict=True))) == steps[number - 1].w


@pytest.fixture(params=["whole", "rounded"])
def skipping(request, monkeypatch):
    """Every run skips ahead as soon as it can, in small blocks. Gives the forms of the sweeps that were made so."""
    sweeps = []
    for form in (dual.WholeDual, dual.RoundedDual):
        monkeypatch.setattr(form, "sweep", lambda *given, own=form.sweep: sweeps.append(type(given[0])) or own(*given))
    if request.param == "rounded":
        monkeypatch.setattr(dual, "_LARGEST", 0)
    for name, value in (("_BEFORE_SKIPPING", 0), ("_LOADING_NUMPY", -(10**18)), ("_ONE_BLOCK", 30), ("_BLOCK", 16)):
        monkeypatch.setattr(costs, name, value)
    monkeypatch.setattr(training, "_STRIDE", 4)
    monkeypatch.setattr(dual, "STRIDE", 5)
    return sweeps


def test_skipping_ahead_equals_the_plain_loop(skipping):
    @settings(max_examples=250)
    @given(relatives(["exact"], most_epochs=80, adaline=False))
    def holds(exercise):
        order = exercise.settings.order
        exercise = exercise.with_settings(batch=False, order=order if isinstance(order, tuple) else "cyclic")
        assert as_plain(Trace(exercise).steps()) == list(Plain(exercise).steps())

    holds()
    assert len(skipping) > 500


@pytest.mark.parametrize("rows", [25, 32, 70])
@pytest.mark.parametrize(
    "changes", [{}, {"rule": "pm1", "margin": Fraction(3, 7)}, {"bias": "fixed", "max_updates": 77}]
)
def test_skipping_ahead_in_blocks(skipping, rows, changes):
    exercise = noisy(rows, 4, epochs=40, **changes)
    assert as_plain(Trace(exercise).steps()) == list(Plain(exercise).steps())
    assert skipping


@pytest.mark.parametrize("seed", range(6))
def test_skipping_ahead_finds_the_first_repeat(skipping, seed):
    exercise = noisy(9, 2, largest=9, seed=seed, epochs=3000)
    ends = [exercise.start, *((step.w, step.b) for step in list(Plain(exercise).steps())[8::9])]
    trace = Trace(exercise)
    repeat = next(epoch for epoch in range(len(ends)) if ends[epoch] in ends[:epoch])
    assert trace.finish().outcome == "converged" or trace.cycle[:2] == (
        (first := ends.index(ends[repeat])),
        repeat - first,
    )


def test_whole_numbers_give_way_to_rounded_ones_before_they_overflow(skipping, monkeypatch):
    exercise, rooms = noisy(25, 4, epochs=60), iter([True])
    monkeypatch.setattr(dual, "_has_room", lambda *arguments: next(rooms, False))
    assert as_plain(Trace(exercise).steps()) == list(Plain(exercise).steps())
    assert (skipping[0], skipping[-1]) == (dual.WholeDual, dual.RoundedDual)


def test_skipping_ahead_decides_what_no_float_could(skipping):
    draw = random.Random(1)
    xs = [[draw.randint(-2, 2) + Fraction(draw.randint(-1, 1), 10**40) for _ in range(3)] for _ in range(28)]
    exercise = Exercise(Dataset.of("", xs, [draw.random() < 0.5 for _ in xs]), Settings(epochs=60))
    assert as_plain(Trace(exercise).steps()) == list(Plain(exercise).steps())
    assert dual.RoundedDual in skipping


@pytest.mark.parametrize("largest", [10**6, 10**7, 3 * 10**7, 10**8, 10**9, 10**20])
def test_stays_exact_on_both_sides_of_what_64_bits_hold(skipping, largest):
    exercise = noisy(20, 3, largest, epochs=40, margin=Fraction(largest**2, 200))
    assert as_plain(Trace(exercise).steps()) == list(Plain(exercise).steps())


def test_adaline_agrees_with_scikit_learn():
    exercise = noisy(30, 3, rule="pm1", update="delta", eta=Fraction(1, 1000), epochs=5)
    model = SGDRegressor(penalty=None, learning_rate="constant", eta0=0.001, shuffle=False, tol=None, max_iter=5)
    model.fit(exercise.float_rows, exercise.labels)
    assert list(Trace(exercise).result().numbers) == pytest.approx([*model.coef_, *model.intercept_])


@given(relatives(["float"]), st.booleans())
def test_a_safe_eta_never_diverges(exercise, batch):
    changes = {"update": "delta", "margin": None, "tie": None, "order": "cyclic", "max_updates": None, "epochs": 150}
    exercise = exercise.with_settings(batch=batch, **changes)
    assume(safe := safe_eta(exercise))
    assert Trace(exercise.with_settings(eta=safe * Fraction(99, 100))).finish().outcome != "diverged"


@pytest.mark.parametrize(
    ("data", "eta", "diverges"),
    [("and", "0.1", False), ("and", "0.7", False), ("and", "1", True), ("belt", "0.001", True)],
)
def test_divergence_is_found_however_slow(data, eta, diverges):
    assert (find_divergence(Trace(bundled(data, update="delta", eta=eta))) is not None) == diverges


def test_adaline_runs_ten_epochs_or_as_many_as_exact_digits_allow():
    assert bundled("and", update="delta", eta="0.1").last_epoch == 10
    assert bundled("belt", update="delta", eta="1e-40").last_epoch == 5
    assert bundled("belt", update="delta", eta="1e-40", arithmetic="float").last_epoch == 10
    assert Trace(
        bundled(
            "belt", update="delta", eta="1e-60", scale="sd", terms="x1^6,x2^6,x1^5,x2^5", order=",".join("12345678" * 3)
        )
    ).finish()[:2] == ("limit", 1)
    with pytest.raises(InputError, match="too_many_digits"):
        bundled("belt", update="delta", eta="1e-40", epochs="6")


def test_a_limit_on_updates_goes_round_a_cycle_for_free():
    trace = Trace(bundled("xor", max_updates="999999999", counts="true"))
    assert trace.finish() == ("cycle", 250_000_000, 999_999_999, 999_999_999)
    assert Counts(trace).at(trace.known) == {0: 250_000_000, 1: 250_000_000, 2: 250_000_000, 3: 249_999_999}


def test_a_random_start_is_small_tenths_that_follow_from_the_seed():
    starts = [bundled("and", w0="random", seed=str(seed)).w0 for seed in range(40)]
    assert starts[0] == (Fraction(1, 2), Fraction(1, 10))
    assert {10 * value for start in starts for value in start} == {*range(-5, 6)} - {0}


def test_large_data_are_scored_exactly_at_the_dead_zones_edge():
    xs = [[Fraction(i - 2500, 10), Fraction(i % 3 - 1, 10**19)] for i in range(5000)]
    exercise = Exercise(
        Dataset.of("", xs, [i % 2 == 0 for i in range(5000)]), Settings("pm1", tie="zero", margin=Fraction(7, 10))
    )
    for text in ("1,1,0", "1,-1,0.1", "0,0,0.7", "0,0,1"):
        line = exercise.parse_line(text)
        assert len(Scorer(exercise)(line).wrong) == len(score(exercise, line).wrong) == Plain(exercise).wrong(*line)


@pytest.mark.parametrize("batch", [False, True])
def test_a_run_that_diverges_stops_even_on_one_row(batch):
    exercise = Exercise(Dataset.of("", [(10**6,)], [True]), Settings(update="delta", batch=batch, epochs=500))
    assert Trace(exercise).finish() == ("diverged", 4, 4, 4)


def test_divergence_is_sought_in_a_partial_order_too():
    assert find_divergence(Trace(bundled("or", update="delta", eta="1", order="4", max_updates="2")))


def test_a_far_start_is_not_divergence():
    trace = Trace(bundled("belt", update="delta", eta="0.0001", w0="9e29,9e29", arithmetic="float"))
    assert (trace.finish().outcome, find_divergence(trace)) == ("limit", None)


@pytest.mark.parametrize("b0", ["1e-60", "1e-14"])
def test_skipping_ahead_finds_the_first_cycle_however_the_numbers_are_scaled(b0, skipping):
    exercise = bundled("xor", b0=b0, w0="40,-25")
    skipped = Trace(exercise)
    skipped.finish()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(training, "block_to_skip_in", lambda *_: 0)
        plain = Trace(exercise)
        assert (plain.finish(), plain.cycle) == (skipped.end, skipped.cycle)
    assert skipping
