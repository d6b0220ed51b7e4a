from pathlib import Path

import pytest
from PIL import Image

from tests.app.driving import opened
from tests.examples import written
from tui.wording.language import set_language

FOUR = "5.1,3.5,1.4,0.2,1\n7,3.2,4.7,1.4,0\n4.9,3,1.4,0.2,1\n"


async def test_one_key_goes_through_the_views_and_back_to_the_table():
    async with opened("and") as user:
        await user.press("e")
        for title in ("x1 = 1 ── × 0", "The path of w", "update by update", "Novikoff", "line slides", "line turns"):
            await user.press("w")
            await user.sees(title, "x1 + x2 = 0")
        await user.press("w")
        await user.sees("new w new b")


@pytest.mark.parametrize("keys", ["6", "7", "77", "8", "9", "99", "m"])
async def test_a_view_follows_the_cursor_both_ways(keys):
    async with opened("and", (150, 42)) as user:
        await user.press("8", "G", "7", "7", "7", *keys, "g", "8", "enter")
        main = user.app.main
        pane = {"6": main.prose, "m": main.plot}.get(keys, main.view)

        def seen():
            region = pane.region
            return [line[region.x : region.right] for line in user.lines[region.y : region.bottom]]

        before = seen()
        await user.press("n")
        assert seen() != before
        await user.press("b", "b")
        assert (user.run.cursor, seen()) == (8, before)


async def test_a_large_terminal_shows_more_at_once():
    async with opened("and", (150, 42)) as user:
        await user.press("e", "e")
        await user.sees("new w new b", "2·x1 + x2 − 1 = 0", "The path of w", "net = −1 ▸ ≥ 0? ▸ ŷ = 0", "+ η·e·x")
        await user.resize(80, 24)
        await user.sees("new w new b", "2·x1 + x2 − 1 = 0", "The line is x2 = −2·x1 + 1: slope −2, intercept 1.")
        assert "The path of w" not in user.text


@pytest.mark.parametrize("language", ["en", "es"])
async def test_belt_always_has_five_rows_beside_its_plot(language):
    set_language(language)
    async with opened("belt") as user:
        await user.press("e")
        for _ in range(6):
            await user.press("s")
            assert all(line.count("(") == 2 for line in user.lines[3:8])
            await user.sees("●", "▲")


async def test_the_timeline_goes_where_it_is_clicked_or_dragged():
    async with opened("belt") as user:
        await user.click_at(39, 21)
        assert 45_000 < user.run.cursor < 51_000
        await user.drag((39, 21), (10, 3), (79, 5))
        assert user.run.cursor == 95_800


async def test_in_practice_the_timeline_gives_nothing_away():
    bars = set()
    for data in ("or", "and", "xor"):
        async with opened(data, practice=True) as user:
            await user.click_at(60, 21)
            bars.add(user.lines[21])
    assert len(bars) == 1
    assert set(bars.pop()) == set(" ─◉╌")


async def test_any_two_features_and_every_weight_can_be_read():
    async with opened(written(FOUR)) as user:
        await user.press("s", "s")
        await user.sees("hyperplane", "(−7, −3.2, −4.7, −1.4)")
        await user.press("F")
        await user.enter("4 3")
        frame = user.app.main.plot.picture.frame
        assert (frame.x_name, frame.y_name) == ("x4", "x3")
        await user.sees("A slice of the hyperplane")
        await user.press("F")
        await user.enter("2")
        assert user.app.main.plot.picture.frame.y_name == "net"


async def test_centring_shows_decimals_and_a_has_the_fractions():
    text = "".join(f"{i * i % 17}.1,{i % 5},{i % 2}\n" for i in range(103))
    async with opened(written(text), centre="true") as user:
        await user.press("s")
        await user.sees("w ≈ (0, 0) + 1·(−1)·(−7.9223, −1.9709)")
        assert "/103" not in user.text
        await user.press("a")
        await user.sees("−816/103")


async def test_scales_switch_between_equal_and_fitted():
    async with opened("belt", (120, 36)) as user:
        await user.press("G", "Z")
        frame = user.app.main.plot.picture.frame
        assert frame.letter[1] == pytest.approx(2 * frame.letter[0])
        await user.sees("angles are true", "w / ")
        await user.press("Z")
        assert "w / " not in user.text


async def test_x_saves_the_view_on_screen_or_a_film():
    async with opened("and") as user:
        await user.press("s", "s", "9", "x", "left", "left", "left", "down", "down", "right", "enter")
        assert "Rows wrong as the line slides" in Path("and-staircase.svg").read_text()
        await user.press("x", "left", "left", "left", "down", "right", "down", "left", "enter")
        assert Image.open("and-plane.gif").n_frames == 3
        await user.press("v", "x", "enter")
        await user.sees("Saved as")
        assert Image.open("and-proof.png").size == (1600, 1120)


async def test_xor_is_never_told_that_it_must_end():
    async with opened("xor") as user:
        await user.burst("8")
        await user.sees("Mistakes per epoch", "Training is over once an epoch has no mistake.")
        assert "must end" not in user.text


async def test_the_views_are_offered_under_the_text():
    async with opened("and") as user:
        await user.click("7 weights")
        await user.sees("The path of w")
        await user.click("9 staircase", "9 staircase", "9 staircase")
        await user.sees("new w new b")


async def test_a_hand_worked_exercise_keeps_its_fractions():
    async with opened(written("0.07,1,0\n1,1,1\n"), (120, 36), eta="1/3") as user:
        await user.press("s")
        assert "(−7/300, −1/3)" in user.lines[4]


@pytest.mark.parametrize("keys", ["", "7", "9"])
@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
async def test_a_step_never_lays_the_screen_out(size, keys):
    async with opened("belt", size) as user:
        await user.press(*keys, "e", "e", "e")
        layouts = []
        user.app.main.screen_layout_refresh_signal.subscribe(user.app, layouts.append)
        await user.press(*"s" * 24)
        assert (user.run.cursor, layouts) == (48, [])
