from fractions import Fraction
from math import hypot

import pyte
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from core.exercise import Exercise, Weights
from core.stored.loading import Loaded, load
from tests.examples import datasets, exercises, numbers
from tui.app.drawing import inks
from tui.app.drawing.lines import block, join, span, wrap
from tui.app.drawing.patch import patch
from tui.app.panes import plotting
from tui.app.panes.geometry import CELL_ASPECT, Boundary
from tui.app.panes.plot import Plot
from tui.app.panes.table import TraceTable
from tui.app.panes.viewport import Scene
from tui.app.run import Run
from tui.wording.language import Paragraph

CODES = {inks.PLAIN: "\x1b[0m", inks.GOOD: "\x1b[0;32m", inks.CURSOR: "\x1b[0;7m"}
spans = st.builds(span, st.text("ab ŷ中", max_size=4), st.sampled_from(list(CODES)))
frames = st.lists(st.lists(spans, max_size=5).map(join), max_size=3).map(lambda lines: block(lines, 12, 3))
coefficients = st.floats(-1e9, 1e9).filter(lambda value: value == 0 or abs(value) > 1e-9)


@pytest.fixture(autouse=True)
def plots():
    plotting.load()


def picture(run, line, size=(60, 24)):
    return Plot(run).panel(Scene(line), *size)


def spots(lines, ink):
    return [(x, y) for y, line in enumerate(lines[:-1]) for x, each in enumerate(line.inks) if each == ink]


@given(frames, frames)
def test_a_patch_leaves_the_terminal_as_a_full_repaint_would(old, new):
    def shown(*steps):
        screen = pyte.Screen(13, 3)
        for before, after in zip((block([], 12, 3), *steps), steps, strict=False):
            pyte.Stream(screen).feed(patch(before, after, CODES))
        cells = (screen.buffer[y][x] for y in range(3) for x in range(12))
        return [(cell.data, cell.reverse, cell.data != " " and cell.fg) for cell in cells]

    assert shown(old, new) == shown(new)


@given(st.text("ab (1,)=", max_size=80), st.integers(3, 30))
def test_wrapping_loses_nothing(text, width):
    lines = wrap([Paragraph(text)], width)
    assert max(line.width for line in lines) <= width
    assert "".join(line.text for line in lines).replace(" ", "") == text.replace(" ", "")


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
    run = Run(Loaded(Exercise(data)))
    plot = Plot(run)
    lines = plot.panel(Scene(line), 60, 24)
    view, drawn = plot.viewport.view_for(Scene(line), 58, 22), spots(lines, inks.LINE)
    for (u, v), net in zip(map(view.cell_of, range(len(data))), run.scores(line).nets, strict=True):
        x, y = 1 + view.left + u, view.y.cells - v
        assert lines[y].text[x] in "●▲◆"
        rows = [row for column, row in drawn if column == x]
        upwards = line.w[1] if plot.viewport.flat else 1
        if rows and net and upwards and not min(rows) - 1 <= y <= max(rows) + 1:
            assert (y < rows[0]) == (net * upwards > 0)


def test_points_on_the_line_stay_visible():
    lines = picture(Run(load("or")), Weights((1, 1), -1))
    assert "".join(line.text for line in lines[:-1]).count("●") == 3


@pytest.mark.parametrize(("w", "axis"), [((1, 0), 0), ((0, 1), 1)])
def test_upright_and_level_lines(w, axis):
    drawn = spots(picture(Run(load("or")), Weights(w, Fraction(-1, 3))), inks.LINE)
    assert (len({spot[axis] for spot in drawn}), len(drawn) > 15) == (1, True)


def test_the_axes_hold_still():
    run = Run(load("belt"))
    plot = Plot(run)
    ticks = {
        tuple(line.text[:4] for line in plot.panel(Scene(run.trace.weights(n)), 50, 20)[1:-1]) for n in (1, 5, 90_000)
    }
    assert len(ticks) == 1


@given(exercises(), st.sampled_from([70, 80, 120]))
def test_the_table_never_cuts_a_cell(exercise, width):
    trace = Run(Loaded(exercise)).trace
    last = trace.finish().steps
    lines = TraceTable(trace).panel(last, last, width, 12)
    assert lines[1].text.rstrip("│ ").endswith(("new b", "new θ"))
    assert not any(line.text.endswith("…│") for line in lines)
