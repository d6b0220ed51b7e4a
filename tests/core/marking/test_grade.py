import random
from fractions import Fraction
from itertools import islice

import pytest

from core.classroom.variants import Brief, variants
from core.marking.check import check
from core.marking.sheet import find_sheets
from core.proof.verdict import decide
from core.reading.source import parse_grid
from core.settings import Settings
from core.trace import Trace
from tests.examples import bundled

HEADER = "step,x1,x2,y,net,y_hat,error,w1,w2,b"
SHEETS = list(islice(variants(Brief.of(Settings()), 7), 30))
OTHER_RULE = list(islice(variants(Brief.of(Settings(rule="pm1", eta=Fraction(1, 2))), 7), 10))


def worked(exercise, change=lambda step, cell, value, old: value, lines=None, tie=None):
    """A student's lines, up to their own end or for so many `lines`. `change` is what they make of each cell."""
    tie, low = tie or exercise.convention.tie, exercise.rule.negative
    weights, table = exercise.start.numbers, []
    starts = {weights}
    while True:
        clean = True
        for row, y in enumerate(exercise.labels):
            step, x = len(table) + 1, (*exercise.x(row), 1)
            net = change(step, "net", sum(w * each for w, each in zip(weights, x, strict=True)), weights)
            y_hat = change(step, "y_hat", 1 if net > 0 or (net == 0 and tie != "negative") else low, weights)
            wrong = y_hat != y or (net == 0 and tie == "mistake")
            error = change(step, "error", wrong * (1 if y == 1 else -1), weights)
            moved = tuple(w + exercise.settings.eta * error * each for w, each in zip(weights, x, strict=True))
            new = change(step, "w", moved, weights)
            clean, weights = clean and not error and new == weights, new
            table.append([step, *x[:-1], y, net, y_hat, error, *weights])
            if step == lines:
                return table
        if not lines and (clean or weights in starts):
            return table
        starts.add(weights)


def marks(exercise, table, columns=HEADER):
    kept = [HEADER.split(",").index(name) for name in columns.split(",")]
    text = "\n".join([columns, *(",".join(str(line[i]) for i in kept) for line in table)])
    return check(Trace(exercise), find_sheets([parse_grid(text)], 2))


def grade(exercise, table):
    return marks(exercise, table).grade.value


def once(at, cell, alter):
    return lambda step, name, value, old: alter(value) if (step, name) == (at, cell) else value


def test_right_work_has_1_and_half_of_it_a_half():
    for exercise in SHEETS + OTHER_RULE:
        table = worked(exercise)
        assert (grade(exercise, table), grade(exercise, table[: len(table) // 2])) == (1, Fraction(1, 2))


@pytest.mark.parametrize("cell", ["net", "y_hat", "error", "w"])
def test_one_wrong_number_costs_at_most_a_quarter(cell):
    draw = random.Random(cell)
    for exercise in SHEETS + OTHER_RULE:
        right, by, which = worked(exercise), draw.choice([-3, -1, 1, 2, 5]), draw.randrange(3)
        updates = [line[0] for line in right if line[6]]
        alter = {
            "net": lambda net, by=by: net + by,
            "y_hat": lambda y_hat, low=exercise.rule.negative: 1 + low - y_hat,
            "error": lambda error: -error or 1,
            "w": lambda w, by=by, which=which: tuple(each + by * (i == which) for i, each in enumerate(w)),
        }[cell]
        for at in (updates[0], draw.choice(updates), draw.randint(updates[0], len(right))):
            assert 0.75 <= grade(exercise, worked(exercise, once(at, cell, alter))) < 1, (exercise, at)


def test_the_other_reading_of_a_tie_is_charged_once():
    for exercise in SHEETS + OTHER_RULE:
        assert 0.75 <= grade(exercise, worked(exercise, tie="negative")) < 1


@pytest.mark.parametrize("source", ["key", "widest"])
def test_a_separating_line_out_of_nowhere_earns_little(source):
    for exercise in SHEETS:
        right = worked(exercise)
        line = tuple(right[-1][-3:]) if source == "key" else decide(exercise.data).witness.numbers

        def copied(step, cell, value, old, line=line):
            return line if cell == "w" else 0 if cell == "error" and step > 1 else value

        assert grade(exercise, worked(exercise, copied, lines=len(right))) <= 0.25
        # With only one number off, stopping at the clean sweep is just what a lucky slip looks like.
        if sum(ours != theirs for ours, theirs in zip(right[0][-3:], line, strict=True)) > 1:
            assert grade(exercise, worked(exercise, copied)) <= 0.25


@pytest.mark.parametrize("lines", [4, 12])
@pytest.mark.parametrize("dragged", [{"w"}, {"error"}])
def test_zero_weights_all_the_way_down_earn_nothing(dragged, lines):
    def lazy(step, cell, value, old):
        return value if cell not in dragged else old if cell == "w" else 0

    for exercise in SHEETS:
        assert grade(exercise, worked(exercise, lazy, lines)) == 0


def test_a_jump_after_real_work_keeps_what_that_work_earned():
    exercise = bundled("and")
    found = marks(exercise, worked(exercise, once(8, "w", lambda w: (4, 4, -7)))).grade
    assert (found.jumps, found.updates, found.updates_expected, found.value) == ([8], 4, 11, Fraction(36, 100))


@pytest.mark.parametrize("alter", [lambda w: (w[1], w[0], w[2]), lambda w: (-w[0], -w[1], w[2])])
def test_w_swapped_or_moved_the_wrong_way_is_a_slip_and_no_jump(alter):
    for exercise in SHEETS:
        first = next(line[0] for line in worked(exercise) if line[6])
        assert grade(exercise, worked(exercise, once(first, "w", alter))) >= 0.75


def test_a_misunderstanding_costs_half_when_it_repeats():
    exercise = bundled("xor", epochs="2", b0="5")
    table = worked(exercise, lambda step, cell, value, old: (*value[:2], old[2]) if cell == "w" else value, 8)
    found = marks(exercise, table)
    assert [slip.kind for slip in found.slips] == ["bias_not_updated"] * 4
    assert (found.grade.points, found.grade.points_possible) == (12 - 2 - 3, 12)


def test_a_blank_cell_costs_no_more_than_a_hundredth_where_the_weights_show_the_work():
    exercise = bundled("and")
    table = [[*line[:4], line[4] if line[0] < 5 else "", *line[5:]] for line in worked(exercise)]
    assert grade(exercise, table) == Fraction(99, 100)


def test_lines_with_only_their_rows_copied_earn_nothing():
    exercise = bundled("and")
    table = [line if line[0] <= 12 else line[:4] + [""] * 6 for line in worked(exercise)]
    assert grade(exercise, table) == Fraction(1, 2)


def test_weights_that_are_not_shown_are_not_guessed_from_wrong_nets():
    assert marks(SHEETS[0], [[0, 0, 0, 0, 0, 1]] * 12, "net,y_hat").grade is None


def test_points_are_one_a_step_and_two_an_update():
    exercise = bundled("or")
    table = worked(exercise)
    table[15][4] += 1
    assert marks(exercise, table).grade[:3] == (Fraction(95, 100), 20, 21)


def test_a_long_trace_with_a_slip_is_not_rounded_up_to_1():
    exercise = bundled("xor", epochs="100")
    table = worked(exercise, lines=400)
    table[5][4] += 9
    assert grade(exercise, table) == Fraction(99, 100)


@pytest.mark.parametrize(
    ("columns", "graded"),
    [("w1,w2,b", True), ("x1,x2,y,y_hat,w1,w2,b", True), ("net,y_hat", True), ("net", False), ("y_hat,error", False)],
)
def test_a_grade_needs_columns_that_cannot_be_guessed(columns, graded):
    exercise = bundled("and")
    found = marks(exercise, worked(exercise), columns)
    assert (found.slips, found.grade and found.grade.value) == ([], 1 if graded else None)
