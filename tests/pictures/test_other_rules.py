"""The pictures of the other rules and features, each against plain arithmetic."""

import random
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from core.exercise import Exercise, Weights
from core.settings import Settings
from core.stored.loading import Loaded
from tests.examples import datasets, numbers, written
from tests.family import Plain
from tests.pictures.looking import PAGE, at_step, cells_of, run_of
from tui.pictures.crowd import Crowd
from tui.pictures.picture import Tint
from tui.pictures.plane import Plane
from tui.pictures.run import Run
from tui.pictures.staircase import Staircase


def net_at(exercise, line, spot):
    space = exercise.space
    x = [Fraction(value) * by + shift for value, by, shift in zip(spot, space.divisors, space.shifts, strict=False)]
    return exercise.rule.net(*line, space.point(x))


@given(datasets(features=2), st.tuples(*[numbers] * 5), st.sampled_from(["none", "range", "sd"]), st.randoms())
def test_a_curved_boundary_tints_each_cell_by_the_rule(data, line, scale, draw):
    assume(any(line[:-1]))
    exercise, line = Exercise(data, Settings(terms=((0, 1), (1, 1)), scale=scale)), Weights.of(line)
    picture = Plane(Run(Loaded(exercise)).camera().aim(line), line).picture(PAGE)
    for _ in range(40):
        u, v = draw.randrange(picture.frame.x.cells), draw.randrange(picture.frame.y.cells)
        net = net_at(exercise, line, picture.frame.spot((u, v)))
        assert abs(net) < 1e-9 or picture.ground[v][u] == (Tint.POSITIVE if net > 0 else Tint.NEGATIVE)


def test_xors_boundary_is_two_branches_on_which_net_is_0():
    picture, exercise = at_step("xor", 48, terms="x1x2"), run_of("xor", terms="x1x2").exercise
    branches = [stroke.spots for stroke in picture.strokes if stroke.ink == "line"]
    assert len(branches) == 2
    assert max(abs(net_at(exercise, Weights((2, 2, -5), -1), spot)) for spots in branches for spot in spots) < 1e-6


def test_the_dead_zone_is_the_band_where_y_hat_is_0():
    picture = at_step("and", 14, rule="pm1", tie="zero", margin="0.7")
    line = run_of("and", rule="pm1", tie="zero", margin="0.7").trace.weights(14)
    for u, v in cells_of(picture):
        x, y = picture.frame.spot((u, v))
        net = float(line.w[0]) * x + float(line.w[1]) * y + float(line.b)
        assert picture.ground[v][u] == (Tint.BAND if abs(net) <= 0.7 else Tint.POSITIVE if net > 0 else Tint.NEGATIVE)


@pytest.mark.parametrize("threshold", ["false", "true"])
@pytest.mark.parametrize("turns", [None, 1])
def test_the_bowl_is_the_squared_error_and_has_its_lowest_point_in_view(turns, threshold):
    run = run_of("and", rule="pm1", update="delta", threshold=threshold)
    line, plain = Weights((Fraction(1), Fraction(1, 2)), Fraction(-1)), Plain(run.exercise)
    picture = Staircase(run.cloud, line, turns).picture(PAGE)
    (spots,) = (stroke.spots for stroke in picture.strokes if stroke.ink == "weight")
    for place, height in spots:
        w, b = (line.w, place * (-1 if threshold == "true" else 1)) if turns is None else ((1, place), line.b)
        assert height == pytest.approx(sum((y - plain.net(w, b, row)) ** 2 for row, y in enumerate(plain.ys)))
    assert spots[0][1] > min(height for _, height in spots) < spots[-1][1]


def test_adalines_progress_is_its_squared_error():
    picture = at_step("and", 40, "progress", rule="pm1", update="delta", eta="0.1")
    assert (picture.strokes[0].spots[0], picture.marks[0].spot) == ((0, 4), pytest.approx((10, 1.6592), abs=1e-4))


def test_a_batchs_bars_count_its_mistakes_and_not_its_one_update():
    assert at_step("and", 4, "mistakes", batch="true").legend[0].text == "epoch 1: 3"


def test_held_out_rows_are_hollow_in_view_and_marked_if_wrong():
    picture = at_step("and", 24, test=written("x1,x2,y\n3,3,1\n-2,1,0\n2,-0.5,0\n0,3,?\n", "t.csv"))
    cells = cells_of(picture)
    found = [cells[picture.frame.cell(spot)][:2] for spot in ((3, 3), (-2, 1), (2, -0.5), (0, 3))]
    assert found == [("○", "positive"), ("△", "negative"), ("△", "wrong"), ("◇", "strong")]


def test_large_data_fall_into_the_same_cells_as_small_data_would():
    draw = random.Random(1)
    run = run_of(written("".join(f"{draw.gauss(0, 1):.3f},{draw.gauss(5, 2):.3f},{i % 2}\n" for i in range(5000))))
    picture = Plane(run.camera().aim(None)).picture(PAGE)
    plain = Crowd(picture.frame, *map(run.exercise.points.column, (0, 1)), run.exercise.data.positive)
    assert isinstance(run.cloud.column(0), memoryview)
    assert (picture.crowd.positive, picture.crowd.negative) == (plain.positive, plain.negative)


def test_a_far_line_among_tiny_terms_has_a_direction():
    assert at_step(written("x1,y\n1e-40,1\n2e-40,1\n0,1\n"), 3, terms="x1^2", margin="1").heading == 4
