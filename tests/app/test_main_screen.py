import random

import pytest
from textual import events

from tests.app.driving import opened
from tests.examples import written
from tui.app.bindings import described
from tui.wording.language import _, set_language


async def test_four_steps_give_the_practicals_first_sweep():
    async with opened() as user:
        await user.press("s", "s", "right", "s")
        assert user.run.cursor == 4
        await user.sees(
            "x y net ŷ error action new w new b",
            "(0, 0) 0 0 1 −1 update (0, 0) −1",
            "(0, 1) 1 −1 0 +1 update (0, 1) 0",
            "(1, 0) 1 0 1 0 — (0, 1) 0",
            "(1, 1) 1 1 1 0 — (0, 1) 0",
            "epoch 1 · step 4 · 2 updates · 3 of 4 right · paused",
            "x2 = 0",
        )


async def test_and_is_set_without_its_answer_and_runs_to_its_end():
    async with opened() as user:
        await user.press("2")
        await user.sees("The exercise", "w = 0: no line")
        assert "(2, 1)" not in user.text
        await user.press("+", "+", "+", "space")
        await user.sees("Converged in 6 epochs, with 11 updates: w = (2, 1), b = −3", "converged · separable")
        await user.sees("x1 + x2 = 1.5, and (1, 1), −2", "which is x1 + x2 = 2")
        assert not user.app.main.playing


async def test_xor_reports_its_cycle_which_can_be_stepped_again():
    async with opened("xor") as user:
        await user.press("G")
        await user.sees("A cycle", "not separable")
        await user.press("s", "s")
        assert (user.run.cursor, user.run.weights) == (6, user.run.trace.weights(2))


async def test_belt_converges_raw_and_centred():
    async with opened("belt") as user:
        await user.press("s")
        await user.sees("tie: update", "y·net ≤ 0 as a mistake", "out of view", "z or c")
        await user.press("z")
        assert "out of view" not in user.text
        await user.press("end")
        await user.sees("Converged in 11,975 epochs", "11,976")
        await user.press("d")
        await user.sees("step 76,725")
        await user.press("c", "G")
        await user.sees("Converged in 2 epochs", "(−4.15, −10.25)")


@pytest.mark.parametrize(
    ("keys", "cursor"),
    [
        ("s s b", 1), ("left", 0), ("n n", 4), ("e e", 8), ("G s", 24), ("G n", 24), ("G r", 0), ("G up up down", 23),
        ("G pageup", 14), ("g 7 enter", 7), ("g e 3 enter", 12), ("g 9 9 enter", 24), ("s g x enter escape", 1),
    ],
)  # fmt: skip
async def test_keys_move_the_cursor(keys, cursor):
    async with opened("and") as user:
        await user.press(*keys.split())
        assert (user.run.cursor, user.app.screen) == (cursor, user.app.main)


@pytest.mark.parametrize("language", ["en", "es"])
async def test_belt_is_whole_at_80_by_24_and_resizing_keeps_the_place(language):
    set_language(language)
    async with opened("belt") as user:
        await user.press("g")
        await user.enter("60005")
        for size in ((80, 24), (120, 36), (30, 8), (80, 24)):
            await user.resize(*size)
            if size[0] < 80:
                await user.sees("70×20")
                continue
            await user.sees("(24, 61) −1 151.4 +1 −1", "(−382.4, 43) 2408", "[▲]")
            table = user.app.main.table.region
            assert "…" not in user.text
            assert not any("≈" in line for line in user.lines[: table.bottom])


async def test_a_long_number_is_marked_in_the_table_and_whole_in_the_arithmetic():
    async with opened(written("0.123456789012345,0.987654321098765,0\n1,1,1\n"), eta="0.1234567") as user:
        await user.press("s")
        await user.sees("≈(")
        await user.press("a")
        await user.sees(f"−0.0{123456789012345 * 1234567}")


@pytest.mark.parametrize("features", [1, 4, 60])
async def test_other_than_two_features_plot_net(features):
    draw = random.Random(features)
    rows = "".join(",".join(f"{draw.random():.3f}" for _ in range(features)) + f",{i % 2}\n" for i in range(30))
    async with opened(written(rows)) as user:
        await user.press("n", "n", "f")
        await user.sees("x y net ŷ error action new w new b", "net rises" if user.run.step.error > 0 else "net falls")
        assert user.app.main.camera.across == min(1, features - 1)
        assert any("│  net " in line for line in user.lines)


async def test_names_stay_text():
    async with opened(written("[/]\x1b[31m,[b]中文,y\n0,0,0\n1,1,1\n", "[i].csv"), size=(120, 36)) as user:
        await user.sees("[i]", "[/]\\x1b[31m", "[b]中文")
        assert "\x1b" not in user.text


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("way_in", ["", "v", "t", "p"])
async def test_help_lists_every_key_on_one_line_each(language, way_in):
    set_language(language)
    async with opened(size=(80, 90)) as user:
        await user.press(*way_in)
        screen = user.app.screen
        await user.press("?")
        for binding in described(screen.BINDINGS):
            assert any(line.startswith("│   ") and _(binding.tooltip) in line for line in user.lines), binding
        await user.press("escape")
        assert user.app.screen is screen


async def test_the_footer_shows_the_keys_that_are_valid_now():
    async with opened("belt", size=(98, 24)) as user:
        assert " ".join(user.footer) == "Step Back Run Reset Data Views Practice Why More Help Quit"
        assert [label for label, enabled in user.footer.items() if not enabled] == ["Back", "Reset"]
        await user.press("space")
        assert (user.footer["Pause"], "Run" in user.footer) == (True, False)
        await user.press("space", "s")
        assert all(user.footer[label] for label in ("Run", "Back", "Reset"))


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("way_in", ["", "v", "t", "p"])
async def test_the_footer_always_has_room_for_help_and_the_way_out(language, way_in):
    set_language(language)
    async with opened(size=(70, 20)) as user:
        await user.press(*way_in)
        assert (
            user.lines[-1].rstrip().endswith(f"{_('Help')}  " + (f"Esc {_('Close')}" if way_in else f"q {_('Quit')}"))
        )


@pytest.mark.parametrize(
    ("language", "words", "opens"),
    [
        ("en", "open", "Picker"), ("en", "edit rows", "RowsEditor"), ("en", "export", "ExportForm"),
        ("en", "language", "SettingsForm"), ("es", "PRACTICA", "PracticeScreen"), ("es", "settings", "SettingsForm"),
        ("en", "[/zz", "MainScreen"), ("en", "learning rate", "SettingsForm"), ("en", "exporting", "ExportForm"),
    ],
)  # fmt: skip
async def test_the_palette_finds_an_action_by_name(language, words, opens):
    set_language(language)
    async with opened() as user:
        await user.burst("ctrl+p", *words, "enter")
        assert (user.screen_name, user.run.cursor) == (opens, 0)


async def test_every_pane_can_be_maximised_in_turn():
    async with opened("and") as user:
        main = user.app.main
        for pane in (main.table, main.plot, main.prose):
            await user.press("M", "s")
            assert (main.maximized, pane.outer_size) == (pane, (80, 20))
        await user.sees("Step 3: row 3", "step 3 ·")
        await user.press("M")
        assert main.maximized is None
        await user.press("M", "M", "m")
        assert main.maximized is main.plot
        await user.click("Restore")
        await user.sees("Trace", "Mistakes per epoch", "Step 3")


async def test_long_text_scrolls():
    async with opened("and") as user:
        await user.press("G")
        await user.sees("a: read it all")
        assert "Press v" not in user.text
        await user.press(*["shift+down"] * 9)
        await user.sees("Press v to see why")
        await user.press("b")
        assert user.app.main.prose.scroll_y == 0


async def test_the_table_reaches_any_step_of_a_cycle():
    async with opened("xor") as user:
        await user.press("g")
        await user.enter("999999999999999")
        assert any(line.startswith("│▸") and "(1, 0)" in line for line in user.lines)


async def test_an_unfinished_epoch_is_not_drawn_as_finished():
    async with opened() as user:
        await user.press(*"2esm")
        await user.sees("epoch 2: 1 so far")
        await user.press("e")
        await user.sees("epoch 2: 3")
        assert "so far" not in user.text


@pytest.mark.parametrize(("presses", "background"), [(0, "default"), (1, "#1c1c1c"), (2, "#ffffff"), (3, "default")])
async def test_a_theme_paints_every_cell(presses, background):
    async with opened("and") as user:
        await user.press("s", *"T" * presses)
        papers = {segment.style.bgcolor for strip in user.strips for segment in strip if segment.style}
        negative = "#ffd7af" if presses == 2 else "#303030"
        assert {paper.name if paper else "default" for paper in papers} == {background, negative, "#005f5f", "#d70000"}


async def test_why_has_four_pages():
    async with opened("belt", size=(120, 36)) as user:
        await user.press("v")
        await user.sees("Separable", "1,355,102", "The chapter's γ = 0.045408", "its margin")
        await user.press("tab")
        await user.sees("R 73.689 12.817", "679.735")
        await user.press("3", "e", "e")
        await user.sees("Mistakes per epoch", "epoch 2: 2")
        await user.press("4")
        await user.sees("epochs 11,975 11,976")
        await user.press("d")
        assert (user.app.screen, user.run.cursor) == (user.app.main, 76_725)


async def test_why_marks_the_rows_that_clash():
    async with opened("xor") as user:
        await user.press("v")
        await user.sees("w1 + w2 + 2·b ≥ 0", "w1 + w2 + 2·b < 0", "[▲]1", "[●]2", "[●]3", "[▲]4")


async def test_a_line_of_ones_own():
    async with opened("belt", size=(120, 36)) as user:
        await user.press("t", "w")
        await user.enter("-1,0,22")
        await user.sees("8 of 8 right", "0.045408", "2,633,550", "(18, 47) +1 4 +1 ✓")
        await user.press("n")
        await user.enter("23 50")
        await user.sees("= −1 < 0, so ŷ = −1")
        await user.press("c")
        await user.sees("b = −0.15", "0.98894", "= −1 < 0, so ŷ = −1")
        await user.press(*["up"] * 6)
        await user.sees("7 of 8 right")
        await user.press("left", "enter")
        assert (user.run.exercise.settings.centre, user.run.exercise.start.w[1] < 0) == (True, True)


async def test_long_work_can_be_cancelled():
    async with opened("xor", order="shuffle", epochs="1000000000") as user:
        await user.press("s")
        user.send("G")
        await user.sees("Training…")
        await user.press("escape")
        assert (user.app.screen, user.run.cursor, len(user.app.workers)) == (user.app.main, 1, 0)


async def test_long_work_started_from_a_dialog_arrives():
    async with opened("xor", order="shuffle") as user:
        await user.press("g")
        await user.enter("200000")
        await user.sees("step 200,000")


async def test_keys_wait_for_long_work(monkeypatch):
    monkeypatch.setattr("tui.app.attempt.INSTANT_SECONDS", 0)
    async with opened() as user:
        await user.burst("4", "G", "b", "b")
        assert user.run.cursor == 95_798


async def test_cancelling_drops_the_keys_that_waited():
    async with opened("xor", order="shuffle", epochs="1000000000") as user:
        await user.burst("G", "s", "s", "escape", "s")
        assert (user.screen_name, user.run.cursor) == ("MainScreen", 1)


async def test_an_error_is_seen_over_a_maximised_pane():
    written("x", "a.toml")
    async with opened() as user:
        await user.press("M", "o")
        await user.enter("a.toml")
        await user.sees("not valid TOML")


@pytest.mark.parametrize("data", ["and", "belt"])
@pytest.mark.parametrize("keys", ["", "v", "v2", "t", "p"])
async def test_the_smallest_terminal_still_has_its_plot(data, keys):
    async with opened(data, size=(70, 20)) as user:
        await user.press(*keys)
        assert user.app.screen.plot.picture.frame.y.cells >= 5
        await user.sees("●", "▲")


async def test_turning_a_page_pauses_the_run():
    async with opened("belt") as user:
        await user.press("v", "space", "1")
        assert (user.app.screen.tabs.active, user.app.screen.playing) == ("verdict", False)


async def test_the_footer_catches_up_when_the_terminal_has_the_focus_again():
    async with opened() as user:
        user.app.post_message(events.AppBlur())
        await user.resize(130, 36)
        user.app.post_message(events.AppFocus())
        await user.rest()
        assert "Export" in user.footer
