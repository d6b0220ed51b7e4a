"""Right work is never accused, however it is laid out, and a slip in it is found once."""

import datetime
import random
from fractions import Fraction
from pathlib import Path

import pytest

from core.basics.problems import InputError
from core.marking.check import check, check_file
from core.marking.sheet import find_sheets
from core.reading.source import parse_grid
from core.stored.loading import load
from core.trace import Trace
from tests.examples import bundled, saved_book, written
from tests.students import SLIPS, Layout, Style, random_exercise, random_layout, random_style, work
from tui.wording.charset import set_ascii_only
from tui.wording.exports import FORMATS, export
from tui.wording.language import set_language

EXACT = Style()
AND = bundled("and", epochs="9")


def marks(exercise, text):
    return check(Trace(exercise), find_sheets([parse_grid(text)], exercise.size))


def verdict(found):
    return [slip.step for slip in found.slips], found.complete


def remarks(found):
    return {notice.remark: notice.details for notice in found.notices}


def decisions(steps):
    return [(step["y_hat"], step["error"]) for step in steps]


def random_case(draw):
    """A slip that shows on paper, in work whose floats, if any, keep to the exact path."""
    while True:
        exercise, style = random_exercise(draw), random_style(draw)
        layout, right = random_layout(draw, exercise.size), work(exercise, style)
        slip = draw.choice(SLIPS), draw.randint(1, len(right))
        wrong = work(exercise, style, *slip)
        on_paper = [decisions(work(exercise, EXACT, *each)) for each in ((), slip)]
        before, after = layout.lines(right, style), layout.lines(wrong, style)
        changed = [number for number in {*before, *after} if before.get(number) != after.get(number)]
        if style.floats and [decisions(right), decisions(wrong)] != on_paper:
            continue
        # A line that is left out leaves nothing to find at its own step.
        if changed and min(changed) in after and sum(bool(step["error"]) for step in right) > 1:
            return exercise, layout.text(right, style), layout.text(wrong, style), {slip[1], min(changed)}


@pytest.mark.parametrize("seed", range(8))
def test_right_work_passes_and_one_slip_is_found_once(seed):
    draw = random.Random(seed)
    for _ in range(20):
        exercise, right, wrong, steps = random_case(draw)
        assert verdict(marks(exercise, right)) == ([], True), right
        # A slip in weights that are not shown is named at the first cell that it changes.
        assert verdict(marks(exercise, wrong)) in [([step], True) for step in steps], wrong


FIELDS = {
    **{name: (name, None) for name in ("step", "epoch", "row", "x", "y", "dot", "net", "y_hat", "error")},
    **{f"{name[0]}{i + 1}": (name, i) for name in ("x", "old") for i in (0, 1)},
    "w1": ("new", 0), "w2": ("new", 1), "d1": ("change", 0), "d2": ("change", 1),
    "b": ("new", 2), "ob": ("old", 2), "db": ("change", 2), "w": ("new", None),
    "one": (lambda step: 1, None),
    "minus_one": (lambda step: -1, None),
    "theta": (lambda step: -step["new"][2], None),
    "minus_error": (lambda step: -step["error"], None),
    "flag": (lambda step: abs(step["error"]), None),
    "y_net": (lambda step: step["y"] * step["net"], None),
    "difference": (lambda step: step["y"] - step["y_hat"], None),
}  # fmt: skip


def layout(headings, fields, **options):
    columns = [(heading, *FIELDS[field]) for heading, field in zip(headings.split(";"), fields.split(), strict=True)]
    return Layout(columns, "\t", **options)


@pytest.mark.parametrize(
    ("headings", "fields", "rule"),
    [
        ("x1;x2;t;net;y;w1;w2;b", "x1 x2 y net y_hat w1 w2 b", "01"),
        ("t;x1;x2;y;net;ŷ;w1;w2;b", "step x1 x2 y net y_hat w1 w2 b", "01"),
        ("x1;x2;y;s;Y;d;w1;w2;b", "x1 x2 y net y_hat error w1 w2 b", "01"),
        ("x1;x2;1;t;Yin;Y;Δw1;Δw2;Δb;W1;W2;B", "x1 x2 one y net y_hat d1 d2 db w1 w2 b", "pm1"),
        ("x1;x2;b;t;y_in;y;w1;w2;b;w1;w2;b", "x1 x2 one y net y_hat d1 d2 db w1 w2 b", "pm1"),
        ("x0;x1;x2;d;w·x;o;w0;w1;w2", "minus_one x1 x2 y net y_hat theta w1 w2", "01"),
        ("x1;x2;x3;d;w^T x;f(net);w1;w2;w3", "x1 x2 one y net y_hat w1 w2 b", "01"),
        ("x[0];x[1];y;score;w[0];w[1];b", "x1 x2 y net w1 w2 b", "pm1"),
        ("x;y;y(w·x + b);mistake?;w;b", "x y y_net flag w b", "pm1"),
        ("x;y;net;ŷ;y − ŷ;w;b", "x y net y_hat difference w b", "pm1"),
        ("x;y;w·x;w·x + b;ŷ;ŷ − y;w;θ", "x y dot net y_hat minus_error w theta", "01"),
        ("x1;x2;y;net;ŷ;error;w1;w2;b", "x1 x2 y net y_hat flag w1 w2 b", "01"),
        ("x1;x2;y;net;ŷ;error;w1;w2;b", "x1 x2 y net y_hat error o1 o2 ob", "01"),
        ("w1(t);w2(t);b(t);net;w1(t+1);w2(t+1);b(t+1)", "o1 o2 ob net w1 w2 b", "01"),
        ("A;B;y;net;ŷ;wA;wB;bias", "x1 x2 y net y_hat w1 w2 b", "01"),
        ("x;y;clase;suma;salida;wx;wy;b", "x1 x2 y net y_hat w1 w2 b", "01"),
        ("net;w1 anterior;w2 anterior;b anterior;w1 actual;w2 actual;b actual", "net o1 o2 ob w1 w2 b", "01"),
        ("x1;x2;y;net;ŷ;w11;w12;threshold", "x1 x2 y dot y_hat w1 w2 theta", "01"),
        ("x;y;θ·x + θ0;θ;θ0", "x y net w b", "pm1"),
        ("n;x(n);d(n);v(n);y(n);(w1, w2);b", "step x y net y_hat w b", "pm1"),
        ("e1;e2;s;suma;salida;p1;p2;u", "x1 x2 y net y_hat w1 w2 theta", "01"),
        ("x;y;z;ŷ;w;b", "x y net y_hat w b", "01"),
        ("w1;w2;b", "o1 o2 ob", "01"),
        ("Entradas;;Salida esperada;Suma;Salida;Pesos;;Sesgo", "x1 x2 y net y_hat w1 w2 b", "01"),
        ("E1;E2;Tavoite;Summa;Tulos;Virhe;w1;w2;b", "x1 x2 y net y_hat error w1 w2 b", "01"),
        ("$x_{1}$;$x_{2}$;$y$;net $= w x + b$;$\\hat{y}$;$w_1$;$w_2$;$b$", "x1 x2 y net y_hat w1 w2 b", "01"),
    ],
)
@pytest.mark.parametrize("updates_only", [False, True])
def test_layouts_from_books(headings, fields, rule, updates_only):
    exercise, paper = AND.with_settings(rule=rule), layout(headings, fields, updates_only=updates_only)
    steps = work(exercise, EXACT)
    if fields == "o1 o2 ob" and updates_only:
        # Nothing else would show what the last update gave.
        steps.append(steps[-1] | {"error": 1})
    assert verdict(marks(exercise, paper.text(steps, EXACT))) == ([], True)
    assert verdict(marks(exercise, paper.text(work(exercise, EXACT, "weight", 8), EXACT)))[0] == [8]


def test_the_reading_is_said():
    paper = layout("w0;w1;w2;x1;x2;t;w·x;y;notes", "ob o1 o2 x1 x2 y net y_hat minus_one", updates_only=True)
    assert remarks(marks(AND, paper.text(work(AND, EXACT), EXACT))) == {
        "columns_read_as": {"pairs": [("w0", "b"), ("t", "y"), ("w·x", "net"), ("y", "y_hat")]},
        "unknown_columns": {"columns": ["notes"]},
        "weights_before": {},
        "updates_only": {},
    }


@pytest.mark.parametrize("headings", ["Summa;Tulos", "u;o", "v(n);y(n)"])
def test_a_slip_under_a_vague_or_unknown_heading_is_found(headings):
    paper = layout(f"{headings};w1;w2;b", "net y_hat w1 w2 b")
    assert verdict(marks(AND, paper.text(work(AND, EXACT, "net_without_bias", 4), EXACT)))[0] == [4]


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize(("language", "ascii_only"), [("en", False), ("es", False), ("es", True)])
@pytest.mark.parametrize(
    ("data", "texts"),
    [("and", {}), ("xor", {"threshold": "true", "eta": "1/3"}), ("belt", {"epochs": "40", "arithmetic": "float"})],
)
def test_every_format_of_our_own(kind, language, ascii_only, data, texts):
    set_language(language)
    set_ascii_only(ascii_only)
    exercise = bundled(data, **texts)
    found = marks(exercise, "".join(export(kind, Trace(exercise))))
    assert (verdict(found), found.unmarked, found.notices) == (([], True), [], ())


def rows(exercise=AND):
    return [line.split(",") for line in "".join(export("csv", Trace(exercise))).splitlines()]


def as_text(table):
    return "\n".join(map(",".join, table))


@pytest.mark.parametrize(("line", "typed"), [(1, "11"), (7, "77"), (7, "6"), (7, "8"), (7, "x"), (7, ""), (24, "42")])
def test_a_mistyped_step_number_is_no_slip(line, typed):
    table = rows()
    table[line][0] = typed
    found = marks(AND, as_text(table))
    assert (verdict(found), found.steps_right) == (([], True), 24)
    assert remarks(found) == ({"step_numbers": {"lines": [line + 1]}} if typed.isdecimal() else {})


@pytest.mark.parametrize(
    ("column", "number", "remark"),
    [
        (0, lambda n: n + (n > 9), "step_numbers"),
        (2, lambda n: n, "row_column"),
        (2, lambda n: (n - 1) % 4, "row_column"),
    ],
)
def test_other_numberings_get_a_remark(column, number, remark):
    table = rows()
    for n, row in enumerate(table[1:], 1):
        row[column] = str(number(n))
    found = marks(AND, as_text(table))
    assert (verdict(found), list(remarks(found))) == (([], True), [remark])


def test_missing_lines():
    table = rows()
    unnumbered = [row[3:] for row in table]
    assert marks(AND, as_text(table[:7] + table[9:])).gaps == [7, 8]
    assert verdict(marks(AND, as_text(table[:7] + table[9:]))) == ([], False)
    assert verdict(marks(AND, as_text(table[:19]))) == ([], False)
    for changed in (unnumbered[:8] + unnumbered[9:], unnumbered[:7] + unnumbered[8:], unnumbered[:8] + unnumbered[7:]):
        found = marks(AND, as_text(changed))
        assert ([slip.kind for slip in found.slips], found.complete) == (["lost_place"], True)


def test_an_update_left_out_of_a_list_of_updates_is_named():
    paper = layout("x1;x2;y;net;w1;w2;b", "x1 x2 y net w1 w2 b", updates_only=True)
    found = marks(AND, paper.text(work(AND, EXACT, "missed_update", 6), EXACT))
    assert ([(slip.step, slip.kind) for slip in found.slips], found.complete) == ([(6, "missed_update")], True)


def test_a_missed_update_left_blank_is_named():
    paper = layout("step;net;ŷ;error;w1;w2;b", "step net y_hat error w1 w2 b", dittos=True)
    found = marks(AND, paper.text(work(AND, EXACT, "missed_update", 4), EXACT))
    assert ([(slip.step, slip.kind) for slip in found.slips], found.complete) == ([(4, "missed_update")], True)


@pytest.mark.parametrize("cell", ["#DIV/0!", "about 0", "(1)"])
def test_a_bad_cell_is_named(cell):
    table = [row[3:] for row in rows()]
    table[5][0] = cell
    with pytest.raises(InputError) as caught:
        marks(AND, as_text(table))
    assert caught.value.place == {"line": 6, "column": "x1"}


def test_a_y_beside_an_empty_x_is_the_label():
    found = marks(AND, "x,y,net,ŷ,error\n,0,0,1,-1\n,0,-1,0,0\n")
    assert (found.slips, found.steps_right, found.notices) == ([], 2, ())


def test_a_weight_miscopied_beside_an_error_of_0_leaves_the_sweep_clean():
    found = marks(
        bundled("or", w0="0,1", b0="-1"), "net,ŷ,error,w1,w2,b\n-1,0,0,0,1,-1\n0,1,0,1,1,-1\n0,1,0,1,1,-1\n1,1,0,1,1,-1"
    )
    assert verdict(found) == ([2], True)


def test_weights_a_line_late_under_new_w_are_read_as_those_before():
    lines = [f"{s.net},{s.y_hat},{s.old.w[0]},{s.old.w[1]},{s.old.b}" for s in Trace(AND).steps()]
    found = marks(AND, "\n".join(["net,ŷ,new w1,new w2,new b", *lines]))
    assert (verdict(found), [notice.remark for notice in found.notices]) == (([], True), ["weights_before"])


def test_signs_dashes_and_comparisons():
    exercise = bundled("or", rule="pm1", epochs="1")
    text = "x;y;net;ŷ;error;w;b\n-;;-;;-;(0, 0);0\n(0, 0)^T;−;0 ≥ 0;+;-1;[0 0]ᵀ;-1\n(0, 1);+;-1 < 0;−;1;(0, 1);0\n"
    found = marks(exercise, text)
    assert (found.slips, found.steps_right, found.gaps) == ([], 2, [])


def test_wrong_work_is_not_excused_by_another_reading():
    steps = work(AND, EXACT)
    copied = layout("x1;x2;d;net;salida;w1;w2;b", "x1 x2 y net y w1 w2 b")
    assert verdict(marks(AND, copied.text(steps, EXACT)))[0] == [step["step"] for step in steps if step["error"]]
    doubled = [step | {"net": 2 * step["net"]} for step in steps]
    assert len(marks(AND, layout("z;ŷ;w1;w2;b", "net y_hat w1 w2 b").text(doubled, EXACT)).slips) == 15


def test_a_line_for_each_epoch_is_named():
    with pytest.raises(InputError, match="line_an_epoch"):
        marks(AND, "época,w1,w2,b\n1,1,1,0\n2,2,1,-1\n3,2,1,-2\n")


def test_two_slips_are_two():
    table = rows()
    table[3][6], table[14][6] = "-7", "-9"
    assert verdict(marks(AND, as_text(table)))[0] == [3, 14]


def test_other_tables_and_two_rows_of_headings():
    _, *body = (row[3:8] + row[10:] for row in rows())
    top = [
        ["x1", "x2", "y"],
        *(row[:3] for row in body[:4]),
        ["Inputs", "", "Target", "Net input", "Output", "Weights", "", ""],
    ]
    proof = [["x1", "x2", "y", "net", "ŷ", "right?"], *([*row[:5], "✓"] for row in body[-4:][::-1])]
    table = [
        *top,
        ["x1", "x2", "", "", "", "w1", "w2", "b"],
        [""] * 5 + ["0"] * 3,
        *body,
        ["Final", *[""] * 4, "2", "1", "-3"],
        *proof,
    ]
    assert verdict(marks(AND, as_text(table))) == ([], True)


def test_steps_in_columns():
    assert verdict(marks(AND, as_text(zip(*rows(), strict=True)))) == ([], True)


def test_the_trace_is_found_on_any_sheet():
    data, blank = [["x1", "x2", "y"], [0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]], rows()[:1]
    name = saved_book({"Data": data, "Blank": blank, "OR": rows(bundled("or")), "AND": rows()})
    found = check_file(Trace(AND), Path(name))
    assert (verdict(found), remarks(found)["sheet_chosen"]["sheet"]) == (([], True), "AND")


@pytest.mark.parametrize(
    "as_date",
    [
        lambda top, bottom: datetime.date(2027, top, bottom),
        lambda top, bottom: datetime.datetime(2027, bottom, top),
        lambda top, bottom: f"{top:02}-mar",
        lambda top, bottom: f"{top:02}/{bottom:02}/2027",
    ],
)
def test_fractions_that_became_dates(as_date):
    def typed(cell):
        return as_date(*map(int, cell.split("/"))) if "/" in cell and cell[0] != "-" else cell

    exercise = bundled("and", eta="1/3")
    found = check_file(Trace(exercise), Path(saved_book({"Sheet": [list(map(typed, row)) for row in rows(exercise)]})))
    assert (verdict(found), list(remarks(found))) == (([], True), ["dates_read"])


def test_a_start_that_is_rounded_before_the_first_update():
    exercise, style = bundled("or", w0="1/3,2/3", b0="-1/7", epochs="5"), Style(2, carry=True)
    paper = layout("net;ŷ;w1;w2;b", "net y_hat w1 w2 b")
    assert verdict(marks(exercise, paper.text(work(exercise, style), style))) == ([], True)


def test_a_dropped_zero():
    exercise = load(written("x1,y\n-3,1\n4/9,0\n"), texts={"b0": "1"}).exercise
    text = "net,y_hat,w1,b\n1,1,0,1\n1,1,-0.44,0\n1.33,1,-0.44,0\n{},0,-0.44,0\n"
    assert [verdict(marks(exercise, text.format(net)))[0] for net in ("-0.2", "-0.3")] == [[], [4]]


def test_a_rounded_eta_may_end_the_run_sooner():
    exercise = bundled("and", rule="pm1", eta="1/3", b0="-1")
    shorter = rows(exercise.with_settings(eta=Fraction("0.33")))
    assert len(shorter) < len(rows(exercise))
    assert verdict(marks(exercise, as_text(shorter))) == ([], True)


def test_floats_that_leave_the_path_are_named_as_floats():
    found = marks(bundled("and", eta="0.1"), as_text(rows(bundled("and", eta="0.1", arithmetic="float"))))
    assert (len(found.slips), found.convention) == (1, {"arithmetic": "float"})
