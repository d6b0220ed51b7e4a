"""Changing the run in its plane, by mouse and by keys."""

from fractions import Fraction

import pytest
from textual import events

from core.stored import typed_rows
from core.trace import Trace
from tests.app.driving import opened
from tests.examples import bundled, written

LARGE = (120, 36)
HALF = Fraction(1, 2)


def rows(user):
    data = user.run.exercise.data
    return [(*data.x(row), data.positive[row]) for row in range(len(data))]


async def test_a_click_adds_a_point_another_flips_it_and_the_right_button_removes_it():
    async with opened("and", LARGE) as user:
        await user.press("G")
        frame, spot = user.app.main.plot.picture.frame, user.at(2, 0)
        await user.click_at(*spot)
        assert (rows(user)[4:], user.run.ended) == ([(2, 0, True)], True)
        await user.sees("AND*", "Added row 5: x = (2, 0), y = 1.", "5 of 5 right")
        await user.click_at(*spot)
        assert rows(user)[4:] == [(2, 0, False)]
        assert user.run.weights == (trace := Trace(user.run.exercise)).weights(trace.finish().steps)
        assert user.app.main.plot.picture.frame.x_ticks == frame.x_ticks
        assert user.at(2, 0) == spot
        await user.click_at(*spot, button=3)
        assert len(rows(user)) == 4


async def test_undo_goes_back_to_the_exercise_as_it_was():
    async with opened("and", LARGE) as user:
        await user.press("e")
        before = user.lines[:20]
        await user.click_at(*user.at(2, 0))
        await user.drag(user.at(1, 1), user.at(1, 2))
        await user.press("u", "u")
        assert (user.run.loaded.bundled, user.run.cursor, user.lines[:20]) == ("and", 4, before)
        await user.press("u")
        await user.sees("nothing to undo")


async def test_the_run_is_redone_while_a_point_is_dragged():
    async with opened("xor", LARGE) as user:
        await user.press("G")
        await user.mouse(events.MouseDown, *user.at(1, 1))
        await user.mouse(events.MouseMove, *(there := user.at(-0.4, -0.4)))
        await user.sees("Converged")
        await user.mouse(events.MouseUp, *there)
        assert [float(value) for value in rows(user)[3]] == pytest.approx([-0.4, -0.4, 0], abs=0.06)
        assert max(value.denominator for value in rows(user)[3][:2]) <= 20
        await user.sees("converged · separable")


async def test_a_drag_that_arrives_in_one_burst_ends_where_it_was_let_go():
    async with opened("and", LARGE) as user:
        spots = [user.at(*spot) for spot in ((1, 1), (2, 1), (2, 2), (0, 0), (1, 2), (0, 2))]
        for kind, spot in zip((events.MouseDown, events.MouseMove, events.MouseUp) * 2, spots, strict=True):
            user.send_mouse(kind, *spot)
        await user.rest()
        assert (rows(user)[0], rows(user)[3]) == ((0, 2, False), (2, 2, True))


async def test_the_line_slides_by_its_middle_and_turns_by_its_end():
    async with opened("or", LARGE, w0="1,0", b0="-1/2") as user:
        middle = user.app.main.plot.picture.frame.middle[1]
        await user.drag(user.at(0.5, middle), user.at(1, middle), user.at(-0.5, middle))
        assert (user.run.exercise.start, user.run.cursor) == (((1, 0), HALF), 0)
        await user.sees("The run now starts from your line", "from w = (1, 0), b = 0.5")
        frame = user.app.main.plot.picture.frame
        await user.drag(user.at(-0.5, frame.y.centres.high), user.at(0.5, frame.middle[1]))
        (w1, w2), b = user.run.exercise.start
        assert (w1, w2, b) == pytest.approx((0, -1, frame.middle[1]), abs=0.1)


async def test_where_there_is_no_line_a_drag_draws_one_that_faces_the_right_way():
    async with opened("belt", LARGE) as user:
        await user.drag(user.at(22, 48), user.at(22, 66))
        assert (user.run.exercise.start, user.run.loaded.bundled) == (((-1, 0), pytest.approx(22, abs=0.15)), "belt")
        await user.sees("8 of 8 right")


async def test_the_cursor_does_all_of_it():
    async with opened("and", w0="1,1", b0="-3/2") as user:
        await user.burst("k", "tab", "space")
        assert rows(user)[0] == (0, 0, True)
        await user.burst("enter", "up", "right", "enter")
        assert min(rows(user)[0][:2]) > 0
        await user.burst("delete")
        assert len(rows(user)) == 3
        await user.burst(*["tab"] * 4, "enter", "shift+right", "enter")
        assert (user.run.exercise.start.w, user.run.exercise.start.b < Fraction(-3, 2)) == ((1, 1), True)
        await user.burst(*["shift+left"] * 4, "enter")
        assert len(rows(user)) == 4
        await user.burst(*"uuuuu", "escape", "right")
        assert (user.run.exercise, user.run.cursor) == (bundled("and", w0="1,1", b0="-3/2"), 1)


async def test_escape_puts_back_what_is_held():
    async with opened("and") as user:
        await user.press("G", "k", "tab", "enter", "up", "s", "4", "escape")
        assert (user.run.exercise, user.run.cursor, bool(user.app.main.hand)) == (bundled("and"), 24, True)


async def test_a_long_run_waits_for_the_point_to_be_let_go_and_keeps_its_step():
    async with opened("belt", LARGE) as user:
        await user.press("g")
        await user.enter("5000")
        run = user.run
        await user.mouse(events.MouseDown, *user.at(26, 58))
        await user.mouse(events.MouseMove, *(there := user.at(25, 50)))
        assert (user.run, user.lines[there[1]][there[0] - 1 :][:3]) == (run, "[▲]")
        await user.mouse(events.MouseUp, *there)
        assert (rows(user)[7], user.run.cursor) == ((25, 50, False), 5000)


async def test_a_listed_order_follows_the_rows():
    async with opened("and", LARGE, order="4,2,3,1,2") as user:
        await user.click_at(*user.at(0, 1), button=3)
        await user.click_at(*user.at(1, 1))
        await user.click_at(*user.at(0.5, 0.5))
        assert user.run.exercise.settings.order == (3, 2, 1, 4)


async def test_under_centring_a_point_is_kept_in_the_datas_own_units():
    async with opened("belt", LARGE, centre="true") as user:
        await user.click_at(*user.at(5, -8))
        assert rows(user)[8][:2] == pytest.approx((27, 49), abs=1)


async def test_what_was_made_by_hand_is_not_lost():
    async with opened("or", LARGE) as user:
        await user.click_at(*user.at(0.5, 0.5), button=3)
        mine = rows(user)
        await user.press("3", "5")
        assert (rows(user), mine[4][2]) == (mine, False)
    assert typed_rows.read(typed_rows.earlier()[0]).count("\n") == 6


async def test_more_features_cannot_be_touched():
    async with opened(written("1,2,3,1\n3,2,0,0\n"), LARGE) as user:
        await user.click_at(*user.at(2.5, 0.5))
        await user.sees("can be moved only where")
        assert len(rows(user)) == 2


async def test_a_line_of_ones_own_is_dragged_and_a_click_classifies_a_point():
    async with opened("belt", LARGE) as user:
        await user.press("t")
        await user.drag(user.at(22, 48), user.at(22, 66))
        await user.sees("8 of 8 right", "Rows wrong as the line slides", "0 wrong")
        await user.click_at(*user.at(25, 50))
        await user.sees("New point (25, 50)", "ŷ = −1")
        await user.press("u")
        assert not any(user.app.screen.line.w)


async def test_a_click_after_a_step_does_not_flip():
    async with opened("and", LARGE) as user:
        await user.press("G")
        await user.click_at(*user.at(0, 0))
        await user.press("s")
        await user.click_at(*user.at(0, 0))
        assert user.run.exercise == bundled("and")


async def test_a_resize_puts_back_what_is_held_and_edits_do_not_zoom_out():
    async with opened("and", (150, 42)) as user:
        await user.press("k", "tab", "enter", "right")
        await user.resize(80, 24)
        assert (user.run.exercise, user.app.main.held) == (bundled("and"), None)
        await user.press("escape")
        for size in [(150, 42), (80, 24)] * 3:
            await user.resize(*size)
            await user.click_at(*user.at(0, 0))
            await user.click_at(*user.at(0, 0))
        assert user.app.main.plot.picture.frame.x.edges.span < 5


async def test_a_stray_click_does_not_displace_ones_own_rows():
    async with opened(written("1,2,1\n3,4,0\n"), LARGE) as user:
        await user.press("2")
        await user.click_at(*user.at(2, 0))
        await user.press("3", "5", "5")
        assert rows(user) == [(1, 2, True), (3, 4, False)]


async def test_an_edit_of_a_large_file_is_kept_too():
    text = "".join(f"{i % 97},{i % 89},{i % 2}\n" for i in range(3000))
    async with opened(written(text), LARGE) as user:
        await user.click_at(*user.at(40, 40), button=3)
        assert typed_rows.read(user.app.typed_rows).count("\n") == 3000


async def test_the_table_makes_room_for_the_numbers_of_a_dragged_point():
    async with opened("and") as user:
        await user.press("e", "e")
        await user.drag(user.at(1, 1), user.at(-0.4, -0.3))
        assert "(…)" not in user.text


async def test_x_exports_with_the_cursor_on_a_point_too():
    async with opened("and") as user:
        await user.press("k", "tab", "x")
        assert (user.screen_name, user.run.exercise) == ("ExportForm", bundled("and"))
        await user.press("escape", "backspace")
        assert len(rows(user)) == 3
