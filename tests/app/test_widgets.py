from fractions import Fraction
from math import hypot

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from core.exercise import Exercise, Weights
from core.stored.loading import load
from core.trace import Trace
from tests.examples import datasets, exercises, numbers
from tui.app.widgets.lines import width_of
from tui.app.widgets.plane import Plane
from tui.app.widgets.prose import wrap
from tui.app.widgets.sketch import Sketch
from tui.pictures.cloud import Cloud
from tui.pictures.geometry import CELL_ASPECT, Boundary
from tui.pictures.scene import Camera, Scene
from tui.wording.trace_rows import TraceRows

coefficients = st.floats(-1e9, 1e9).filter(lambda value: value == 0 or abs(value) > 1e-9)


def picture(exercise, line):
    plane = Plane(Camera(Cloud(exercise)).aim(Scene(line)), 58, 22)
    return plane, Sketch(plane, Scene(line)).lines(())


def text_of(line):
    return "".join(text for text, _ in line)


def spots(lines, wanted):
    rows = ([(letter, ink) for text, ink in line for letter in text] for line in lines)
    return [
        (x, y) for y, row in enumerate(rows) for x, (letter, ink) in enumerate(row) if ink == wanted and letter != " "
    ]


@given(st.text("ab (1,)=中", max_size=80), st.integers(3, 30))
def test_wrapping_loses_nothing(text, width):
    lines = wrap(text, "plain", width)
    assert max(map(width_of, lines)) <= width
    assert "".join(map(text_of, lines)).replace(" ", "") == text.replace(" ", "")


@given(coefficients, coefficients, coefficients)
def test_the_clipped_line_stays_in_view_and_on_the_line(a, b, c):
    boundary = Boundary(a, b, c)
    segment = boundary.clip(60, 20)
    for u, v in segment or ():
        assert (0 <= u <= 60, 0 <= v <= 20) == (True, True)
        assert abs(boundary.net(u, v)) <= 1e-9 * hypot(a, b)
    inner = [boundary.net(u, v) for u in (1, 59) for v in (1, 19)]
    assert segment or not min(inner) < 0 < max(inner)


@given(coefficients, coefficients)
def test_the_arrow_is_square_to_the_line_on_screen(a, b):
    assume(a or b)
    across, up = Boundary(a, b, 0).normal()
    assert a * across + b * up > 0
    assert across * -b + up * a * CELL_ASPECT**2 == pytest.approx(0, abs=1e-9 * hypot(a, b))


@given(datasets(), st.data())
def test_no_point_is_drawn_on_the_wrong_side(data, draw):
    line = Weights(draw.draw(st.tuples(*[numbers] * len(data.features))), draw.draw(numbers))
    plane, lines = picture(Exercise(data), line)
    cloud, drawn = plane.window.cloud, spots(lines, "line")
    for (u, v), net in zip(map(plane.cell_of, range(len(data))), cloud.scores(line).nets, strict=True):
        x, y = len(plane.y_axis[0]) + u, plane.y.cells - 1 - v
        assert text_of(lines[y])[x] in "●▲◆"
        rows = [row for column, row in drawn if column == x]
        upwards = line.w[1] if cloud.flat else 1
        if rows and net and upwards and not min(rows) - 1 <= y <= max(rows) + 1:
            assert (y < rows[0]) == (net * upwards > 0)


def test_points_on_the_line_stay_visible():
    _, lines = picture(load("or").exercise, Weights((1, 1), -1))
    assert "".join(map(text_of, lines)).count("●") == 3


@pytest.mark.parametrize(("w", "axis"), [((1, 0), 0), ((0, 1), 1)])
def test_upright_and_level_lines(w, axis):
    drawn = spots(picture(load("or").exercise, Weights(w, Fraction(-1, 3)))[1], "line")
    assert (len({spot[axis] for spot in drawn}), len(drawn) > 15) == (1, True)


def test_the_axes_hold_still():
    trace = Trace(load("belt").exercise)
    planes = [picture(trace.exercise, trace.weights(step))[0] for step in (1, 5, 90_000)]
    assert len({(*plane.y_axis, *plane.x_axis) for plane in planes}) == 1


@given(exercises(), st.sampled_from([67, 77, 117]))
def test_the_table_never_cuts_a_cell(exercise, width):
    rows = TraceRows(trace := Trace(exercise))
    last = trace.finish().steps
    rows.widen_for(page := range(max(0, last - 8), last + 1))
    lines = rows.page(page, width, last)
    assert text_of(lines[0]).endswith(("new b", "new θ"))
    assert (len(lines), max(map(width_of, lines))) == (len(page) + 1, width)
