"""The other views, each against a plain count."""

import random
from fractions import Fraction
from math import cos, hypot, log10, radians, sin

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from core.basics.progress import unwatched
from core.exercise import Exercise, Weights
from core.fast.record import Record
from core.fast.scores import score
from core.proof.verdict import Separable
from core.stored.loading import Loaded
from tests.examples import datasets, exercises, numbers, written
from tests.family import relatives
from tests.pictures.looking import PAGE, at_step, run_of
from tui.figures.saving import MOST_FRAMES, frames_of
from tui.pictures import tally
from tui.pictures.cloud import Cloud
from tui.pictures.frame import Page, Range, Scale, fit
from tui.pictures.neuron import Neuron
from tui.pictures.picture import Tint
from tui.pictures.proof import proof_of
from tui.pictures.run import Run
from tui.pictures.staircase import Staircase
from tui.pictures.views import truly, view_of

ties = st.sampled_from(
    [
        {"tie": "positive"},
        {"tie": "negative"},
        *({"rule": "pm1", "tie": "zero", "margin": m} for m in (None, Fraction(3, 2))),
    ]
)
small = st.integers(-3, 3).map(Fraction)


def wrong(exercise, *line):
    return len(score(exercise, Weights.of(list(map(Fraction, line)))).wrong)


def tint_under(picture, spot):
    u, v = picture.frame.cell(spot)
    return picture.ground[v][u]


@given(datasets(small, features=2), small, ties)
def test_terraces_count_the_wrong_rows_at_each_cells_centre(data, b, tie):
    """The centres are whole numbers and halves, so there are many ties."""
    exercise, scale = Exercise(data).with_settings(**tie), Scale("", Range(-3, 3), whole=True)
    frame = fit(Page(20, 10), scale, scale, True)
    counts = tally.over_the_weights(Cloud(exercise), float(b), frame)
    for v in range(frame.y.cells):
        spots = ([round(value, 6) for value in frame.spot((u, v))] for u in range(frame.x.cells))
        assert list(counts[v]) == [wrong(exercise, *spot, b) for spot in spots]


def test_and_walks_into_the_solution_region_and_xor_has_none():
    assert [tint_under(picture := at_step("and", step, "weights"), picture.marks[-1].spot) for step in (8, 24)] == [
        Tint.FEW,
        Tint.SOLVED,
    ]
    loop = at_step("xor", 4, "weights")
    assert (loop.title, Tint.SOLVED in b"".join(loop.ground)) == ("Stuck: the weights walk a loop", False)
    assert [mark.spot for mark in loop.marks] == [(0, 0), (0, 0), (0, 1), (1, 1), (0, 0)]


@given(relatives(["exact"]), st.data())
def test_the_staircase_counts_the_wrong_rows_as_one_number_changes(exercise, draw):
    line = draw.draw(st.tuples(*[numbers] * (exercise.size + 1)))
    which, cloud = draw.draw(st.integers(0, exercise.size)), Cloud(exercise)
    nets = list(cloud.scores(Weights.of(line)).nets)
    stairs = tally.as_one_changes(cloud, nets, float(line[which]), which if which < exercise.size else None)
    places = [k * 0.737 + 0.0013 for k in range(-40, 40)]
    assert stairs.at(places) == [wrong(exercise, *line[:which], place, *line[which + 1 :]) for place in places]


@given(datasets(features=2), st.tuples(small, small), ties, st.sampled_from([-360, -180, -90]))
def test_the_staircase_counts_the_wrong_rows_as_the_line_turns(data, pivot, tie, start):
    exercise = Exercise(data).with_settings(**tie)
    angles = [start + 1.234 + 7 * k for k in range(51)]
    ws = [(Fraction(cos(radians(angle))), Fraction(sin(radians(angle)))) for angle in angles]
    expected = [wrong(exercise, *w, -w[0] * pivot[0] - w[1] * pivot[1]) for w in ws]
    assert tally.as_it_turns(Cloud(exercise), tuple(map(float, pivot)), start, 1).at(angles) == expected


@pytest.mark.parametrize(("threshold", "gap"), [("false", (21, 23)), ("true", (-23, -21))])
def test_belts_fence_is_right_between_21_and_23(threshold, gap):
    picture = Staircase(run_of("belt", threshold=threshold).cloud, Weights((-1, 0), 20)).picture(PAGE)
    solved = [picture.frame.x.value(u + 0.5) for u, tint in enumerate(picture.ground[-1]) if tint == Tint.SOLVED]
    assert (solved[0], solved[-1]) == pytest.approx(gap, abs=picture.frame.letter[0])
    assert picture.marks[0].spot[1] == 2


@given(exercises(arithmetic=["exact"], most_epochs=60))
def test_the_curves_stay_within_novikoffs_bounds(exercise):
    run = Run(Loaded(exercise.with_settings(w0=None, b0=Fraction(0), bias="learned")))
    assume(isinstance(proof := run.prove(unwatched), Separable))
    run.go(run.find_end(unwatched))
    assume(run.updates)
    first = run.trace.step(run.trace.step_of_update(1))
    size = float(exercise.settings.eta) * abs(first.error)
    picture = view_of("progress", run, run.camera(), run.cursor, run.seen).picture(PAGE)
    lengths, alongs = (
        {k: y for s in picture.strokes if s.ink == ink for k, y in s.spots} for ink in ("weight", "push")
    )
    for k, length in lengths.items():
        lowest, highest = log10(size * proof.margin.gamma) + k, log10(size * proof.margin.radius) + k / 2
        assert lowest - 1e-9 <= alongs[k] <= length + 1e-9 <= highest + 2e-9
        assert picture.frame.has((k, length))
    assert picture.marks[0].spot == pytest.approx((log10(run.updates), log10(hypot(*run.weights.numbers))))


def test_progress_names_belts_bound_and_its_end_only_once_it_is_there():
    before, after = ({label.text for label in at_step("belt", step, "progress").labels} for step in (90_000, 95_800))
    assert ("must end by 1,355,102" in before, after - before) == (True, {"ends at 29,870"})


@pytest.mark.parametrize(("data", "texts"), [("xor", {}), ("and", {"bias": "fixed"}), ("and", {"w0": "1,1"})])
def test_where_the_bound_does_not_apply_progress_is_mistakes_per_epoch(data, texts):
    run = run_of(data, **texts)
    run.prove(unwatched)
    assert truly("progress", run) == "mistakes"
    assert at_step(data, 4, "progress", **texts).title.startswith("Mistakes per epoch")


def test_history_shows_belts_bias_creeping_up():
    picture = at_step("belt", 95_800, "history")
    bias = [b for stroke in picture.strokes if stroke.ink == "strong" for _, b in stroke.spots]
    assert (bias == sorted(bias), bias[-1]) == (True, 3772)
    assert [key.text for key in picture.legend] == ["w1 = −225.5", "w2 = 20", "b = 3772"]


@pytest.mark.parametrize("view", ["weights", "history", "progress", "mistakes"])
@pytest.mark.parametrize(("data", "step"), [("belt", 90_000), ("xor", 10**12)])
def test_a_views_cost_follows_its_cells(data, step, view, monkeypatch):
    replays, replay = [], Record.state_after
    monkeypatch.setattr(Record, "state_after", lambda record, step: replays.append(step) or replay(record, step))
    picture = at_step(data, step, view)
    assert len(replays) < 3 * PAGE.columns
    assert sum(len(stroke.spots) for stroke in picture.strokes) < 5 * PAGE.columns


@given(relatives(), st.integers(0, 60), st.integers(2, 120))
def test_the_timeline_marks_each_update_seen_in_its_cell(exercise, seen, cells):
    run = Run(Loaded(exercise))
    run.go(seen)
    timeline, expected = run.timeline, [0] * cells
    for number in range(1, run.seen + 1):
        expected[timeline.cell(number, cells)] += run.trace.step(number).updated
    made = timeline.updates(cells)
    assert made + [0] * (cells - len(made)) == expected
    assert (timeline.step_at(0, cells), timeline.step_at(cells - 1, cells)) == (0, timeline.length)


def test_the_neuron_has_the_weights_that_the_row_meets():
    run = run_of("and", threshold="true")
    neuron = Neuron.of(run.exercise, run.trace.step(8), 6)
    assert neuron.wires == (("x1", "= 1", "× 1"), ("x2", "= 1", "× 0"), ("−θ", "", "−2"))
    assert (neuron.net, neuron.y_hat, neuron.y, neuron.is_right) == ("net = −1", "ŷ = 0", "y = 1", False)


def test_a_film_has_every_step_of_a_short_run_and_a_sample_of_a_long_one():
    short, long = run_of("and"), run_of("belt")
    assert frames_of(short, short.find_end(unwatched)) == list(range(25))
    frames = frames_of(long, long.find_end(unwatched))
    assert (frames[:2], frames[-1], MOST_FRAMES - 2 <= len(frames) <= MOST_FRAMES) == ([0, 1], 95_800, True)


def test_a_long_cycle_is_shown_as_its_last_laps_and_not_as_samples():
    bias = [
        spot for stroke in at_step("xor", 10**6, "history").strokes if stroke.ink == "strong" for spot in stroke.spots
    ]
    assert dict(bias) == {k: (0, -1, 0, 1)[k % 4] for k in range(10**6 - 20, 10**6 + 1)}


def test_a_bar_of_many_epochs_ends_at_its_own_epoch():
    assert at_step("belt", 800, "mistakes").marks[0].spot[0] == 100


def test_a_tie_that_updates_is_no_success_for_the_neuron():
    run = run_of("xor")
    neuron = Neuron.of(run.exercise, run.trace.step(3), 6)
    assert (neuron.y_hat, neuron.y, neuron.is_right) == ("ŷ = +1", "tie", False)


def test_with_no_line_the_staircase_is_that_of_a_trial_one():
    picture = at_step("xor", 4, "turning")
    assert (picture.marks, picture.legend[0].text) == ((), "w = 0 has no line, so this is x1 − 0.5 = 0")


@pytest.mark.parametrize("page", [Page(45, 11), Page(58, 13), Page(52, 14)])
def test_belt_ends_on_green_though_its_solution_region_is_thinner_than_a_cell(page):
    picture = at_step("belt", 95_800, "weights", page)
    assert tint_under(picture, picture.marks[-1].spot) == Tint.SOLVED


def test_w_dot_u_is_true_where_it_is_a_tiny_share_of_w():
    data = written("1000000000000,1\n1000000000001,0\n")
    picture, proof = at_step(data, 1, "progress", rule="pm1", epochs="1"), run_of(data).prove(unwatched)
    (along,) = {y for stroke in picture.strokes if stroke.ink == "push" for _, y in stroke.spots}
    assert along == pytest.approx(log10(proof.margin.gamma))


def test_a_witness_too_large_for_floats_is_still_drawn():
    draw = random.Random(1)
    rows = "".join(",".join(f"0.{draw.getrandbits(130)}" for _ in range(8)) + f",{i % 2}\n" for i in range(9))
    run = run_of(written(rows))
    proof = run.prove(unwatched)
    assert max(proof.witness.numbers) > 10**310
    assert proof_of(run.findings, run.camera()).picture(PAGE).title == "The hyperplane and its margin"
    assert view_of("progress", run, run.camera(), 9, 9).picture(PAGE).marks


@pytest.mark.parametrize(
    ("data", "step", "view", "solved"), [("belt", 95_800, "turning", True), ("or", 7, "staircase", False)]
)
def test_the_line_stands_on_green_only_if_no_row_is_wrong(data, step, view, solved):
    picture = at_step(data, step, view, Page(45, 11))
    assert (tint_under(picture, picture.marks[0].spot) == Tint.SOLVED) == solved
