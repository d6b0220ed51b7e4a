"""The plane's geometry, checked on the cells that a user sees."""

from fractions import Fraction
from math import hypot

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from core.dataset import Dataset
from core.exercise import Exercise, Weights
from core.proof.findings import Findings
from core.proof.verdict import Separable, decide
from core.stored.loading import Loaded
from tests.examples import bundled, datasets, exercises, numbers, written
from tests.family import relatives
from tests.pictures.looking import PAGE, at_step, cells_of, pages, run_of
from tui.app.widgets.lines import width_of
from tui.app.widgets.painting import Painting
from tui.pictures.camera import Camera
from tui.pictures.cloud import Cloud
from tui.pictures.frame import Page, Range, Scale, fit
from tui.pictures.geometry import Boundary, minus
from tui.pictures.picture import Tint
from tui.pictures.plane import Plane
from tui.pictures.proof import proof_of
from tui.pictures.run import Run
from tui.pictures.views import view_of
from tui.wording.views import VIEWS

coefficients = st.floats(-1e9, 1e9).filter(lambda value: value == 0 or abs(value) > 1e-9)
lines = st.builds(Weights, st.tuples(numbers, numbers), numbers)
flat = datasets(features=2)
ties = st.sampled_from(["positive", "negative", "mistake"])


def drawn(exercise, line, page=PAGE, equal=None):
    camera = Camera(Cloud(exercise), [line])
    if equal is not None and camera.aim(line).equal != equal:
        camera.toggle_scales()
    return Plane(camera.aim(line), line).picture(page)


def arrows(picture):
    return {stroke.ink: stroke.spots for stroke in picture.strokes if stroke.pen == "arrow"}


@given(flat, lines, ties, pages, st.booleans())
def test_each_cells_tint_agrees_with_the_rule_at_its_centre(data, line, tie, page, equal):
    exercise = Exercise(data).with_settings(tie=tie)
    picture = drawn(exercise, line, page, equal)
    for cell, (_letter, _ink, tint) in cells_of(picture).items():
        net = exercise.rule.net(*line, tuple(map(Fraction, picture.frame.spot(cell))))
        if tint is not None and (abs(net) > 1e-6 or not any(line.w)):
            assert tint == (Tint.POSITIVE if exercise.rule.predict(net) == 1 else Tint.NEGATIVE)


@pytest.mark.parametrize(("tie", "tint"), [("positive", Tint.POSITIVE), ("negative", Tint.NEGATIVE)])
@pytest.mark.parametrize("line", [((1, 1), -1), ((-1, -1), 1), ((0, 1), 0), ((-1, 0), 1)])
def test_a_point_on_the_line_has_the_tint_of_the_tie(line, tie, tint):
    picture = drawn(bundled("or", tie=tie), Weights(*line))
    u, v = picture.frame.cell((1, 0))
    assert (picture.ground[v][u], cells_of(picture)[u, v][0]) == (tint, "●")


@given(flat, lines, pages)
def test_w_is_normal_to_the_line_under_equal_scales(data, line, page):
    assume(any(line.w))
    picture = drawn(Exercise(data), line, page, equal=True)
    frame, (foot, tip) = picture.frame, arrows(picture)["weight"]
    seen = frame.as_seen(minus(tip, foot))
    assert frame.has(foot)
    assert frame.has(tip)
    assert [part / hypot(*seen) for part in seen] == pytest.approx([part / hypot(*line.w) for part in line.w], abs=1e-6)
    for edge in (frame.as_seen(minus(*stroke.spots)) for stroke in picture.strokes if stroke.pen == "bold"):
        assert edge[0] * seen[0] + edge[1] * seen[1] == pytest.approx(0, abs=1e-6 * hypot(*edge) * hypot(*seen))


@given(flat, lines, pages)
def test_an_arrow_is_w_itself_or_says_by_what_it_is_scaled(data, line, page):
    assume(any(line.w))
    picture = drawn(Exercise(data), line, page, equal=True)
    (name,) = (label.text.split() for label in picture.labels if label.ink == "update")
    times = 1 if name == ["w"] else float(name[2]) ** (1 if name[1] == "×" else -1)
    assert minus(*reversed(arrows(picture)["weight"])) == pytest.approx([times * part for part in line.w], abs=1e-6)


@pytest.mark.parametrize("page", [Page(26, 11), Page(88, 22)])
def test_an_update_is_old_w_and_the_push_from_the_origin(page):
    picture = at_step("and", 8, page=page)
    assert arrows(picture) == {"old": ((0, 0), (1, 0)), "push": ((1, 0), (2, 1)), "weight": ((0, 0), (2, 1))}
    assert arrows(at_step("and", 7, page=page)).keys() == {"weight"}


def test_fitted_scales_draw_no_arrow():
    assert (arrows(at_step("belt", 95_800)), bool(arrows(at_step("belt", 1, centre="true")))) == ({}, True)


@pytest.mark.parametrize(
    ("step", "legend"),
    [(0, "1, 0, wrong"), (8, "1, 0, wrong, before"), (24, "1, 0")],
)
def test_the_legend_lists_only_what_is_there(step, legend):
    assert ", ".join(key.text for key in at_step("and", step).legend) == legend


@given(coefficients, coefficients, coefficients)
def test_the_clipped_line_stays_in_view_and_on_the_line(a, b, c):
    frame, boundary = fit(PAGE, Scale("", Range(0, 60)), Scale("", Range(0, 20))), Boundary(a, b, c)
    for spot in (segment := boundary.clip(frame)) or ():
        assert -1e-9 <= frame.x.place(spot[0]) <= frame.x.cells + 1e-9
        assert -1e-9 <= frame.y.place(spot[1]) <= frame.y.cells + 1e-9
        assert abs(boundary.net(spot)) <= 1e-9 * hypot(a, b)
    inner = [boundary.net((x, y)) for x in (0, 60) for y in (0, 20)]
    assert segment or not min(inner) < 0 < max(inner)


@given(datasets(), st.data(), pages)
def test_every_row_has_its_mark_and_the_wrong_ones_stand_out(data, draw, page):
    line = Weights(draw.draw(st.tuples(*[numbers] * len(data.features))), draw.draw(numbers))
    picture = drawn(exercise := Exercise(data), line, page)
    cells, places = cells_of(picture), [picture.frame.cell(picture.crowd.spot(row)) for row in range(len(data))]
    is_wrong = [
        exercise.rule.predict(exercise.rule.net(*line, data.x(row))) != y for row, y in enumerate(exercise.labels)
    ]
    for row, place in enumerate(places):
        assert picture.frame.has(picture.crowd.spot(row))
        assert cells[place][0] in ("●◆" if data.positive[row] else "▲◆")
        assert (cells[place][1] == "wrong") == any(
            wrong and other == place for wrong, other in zip(is_wrong, places, strict=True)
        )


def test_the_axes_hold_still():
    assert len({at_step("belt", step).frame for step in (1, 5, 90_000)}) == 1
    assert len({at_step("and", step).frame for step in range(25)}) == 1


def test_without_colour_marks_tell_the_sides_and_the_wrong_rows():
    picture = at_step("and", 8)
    cells = cells_of(picture, stippled=True)
    pluses = [cell for cell, (letter, ink, _) in cells.items() if (letter, ink) == ("+", "side")]
    assert len(pluses) > 20
    assert {picture.ground[v][u] for u, v in pluses} == {Tint.POSITIVE}
    assert {tint for _, _, tint in cells.values()} == {None}


def test_a_slice_holds_the_other_features_at_their_means():
    data = Dataset.of("", [(0, 0, 0), (4, 2, 6), (2, 4, 3)], [False, True, True])
    camera, line = Camera(Cloud(Exercise(data))), Weights((1, 2, 3), -12)
    camera.choose(2, 0)
    picture = Plane(camera.aim(line), line).picture(PAGE)
    (stroke,) = picture.strokes
    assert set(b"".join(picture.ground)) == {Tint.PAPER}
    assert [x1 + 2 * 2 + 3 * x3 - 12 for x3, x1 in stroke.spots] == pytest.approx([0, 0])
    assert (picture.title, picture.frame.x_name) == ("A slice of the hyperplane", "x3")


@given(flat)
@example(bundled("and").data)
@example(bundled("belt").data)
def test_the_band_and_the_circle_agree_with_their_numbers(data):
    proof = decide(data)
    assume(isinstance(proof, Separable))
    picture = proof_of(Findings(proof), Camera(Cloud(Exercise(data)))).picture(PAGE)
    band, radius = (float(key.text.split()[-1].lstrip("±").replace(",", "")) for key in picture.legend[:2])
    line, rows = Boundary(*map(float, proof.witness.numbers)), [tuple(map(float, data.x(i))) for i in range(len(data))]

    def distance(spot):
        return abs(line.net(spot)) / hypot(line.a, line.b)

    assert min(map(distance, rows)) == pytest.approx(band, rel=1e-4)
    for cell, (_letter, _ink, tint) in cells_of(picture).items():
        if abs((away := distance(picture.frame.spot(cell))) - band) > band * 1e-3:
            assert (tint == Tint.BAND) == (away < band)
    on_circle = [
        spot for stroke in picture.strokes if (stroke.ink, stroke.pen) == ("tie", "thin") for spot in stroke.spots
    ]
    assert [hypot(*spot, 1) for spot in on_circle] == pytest.approx([radius] * len(on_circle), rel=1e-4)
    assert radius == pytest.approx(max(hypot(*row, 1) for row in rows), rel=1e-4)


@settings(max_examples=160)
@given(exercises() | relatives(), st.integers(0, 40), pages, st.booleans(), st.booleans())
def test_every_view_fills_its_page_exactly(exercise, step, page, zoomed, stippled):
    run = Run(Loaded(exercise))
    run.go(step)
    camera = run.camera()
    run.prove(lambda share: None)
    if zoomed:
        camera.toggle_zoom()
    names = VIEWS.keys() - {"neuron", "proof"}
    for view in (
        proof_of(run.findings, camera),
        *(view_of(name, run, camera, run.cursor, run.seen) for name in names),
    ):
        picture = view.picture(page)
        painted = Painting(picture, stippled).lines(picture.marks)
        assert [width_of(line) for line in painted] == [page.columns] * page.rows, view.name


def test_wide_letters_in_a_name_shift_nothing():
    run = run_of("or")
    camera = run.camera()
    window = camera.aim(None)
    window = window._replace(x=window.x._replace(name="宽度 e\u0301"), y=window.y._replace(name="重量重量"))
    picture = Plane(window, Weights((1, 1), -1)).picture(PAGE)
    assert {width_of(line) for line in Painting(picture).lines(())} == {PAGE.columns}


@given(datasets(features=3), st.tuples(numbers, numbers, numbers), numbers, ties, pages)
def test_against_net_every_row_lies_on_the_tint_of_its_own_prediction(data, w, b, tie, page):
    assume(page.rows > 4)
    exercise, line = Exercise(data).with_settings(tie=tie), Weights(w, b)
    picture = drawn(exercise, line, page)
    for row in range(len(data)):
        u, v = picture.frame.cell(picture.crowd.spot(row))
        y_hat = exercise.rule.predict(exercise.rule.net(w, b, data.x(row)))
        assert picture.ground[v][u] == (Tint.POSITIVE if y_hat == 1 else Tint.NEGATIVE)


def test_a_shared_cell_is_in_the_legend_and_so_are_the_classes_names():
    run = run_of(written("a,b,kind\n0,0,cat\n0,0,dog\n1,1,dog\n"))
    legend = view_of("plane", run, run.camera(), 0, 0).picture(PAGE).legend
    assert [key.text for key in legend] == ["1 dog", "0 cat", "wrong", "both"]


def test_a_small_eta_magnifies_w_by_a_round_factor_and_keeps_the_frame():
    small, usual = at_step("and", 8, eta="0.1"), at_step("and", 8)
    assert (small.frame, small.labels[2].text) == (usual.frame, "w × 10")
