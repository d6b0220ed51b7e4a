from pathlib import Path

import pytest
from textual import events

from tests.app.driving import opened
from tests.examples import written


async def test_the_footer_is_clickable():
    async with opened(size=(100, 24)) as user:
        await user.click("Step", "s Step", "s Step", "Back")
        assert user.run.cursor == 2
        await user.click("Data", "Load XOR")
        assert user.run.exercise.data.name == "XOR"
        await user.click("Help")
        await user.sees("Keys")
        await user.click("Close", "Practice")
        assert user.screen_name == "PracticeScreen"


async def test_each_arrow_of_a_pair_is_clickable():
    async with opened("and") as user:
        await user.press("G", "t")
        start = user.app.screen.line
        await user.click("↑")
        assert user.app.screen.line.b < start.b
        await user.click("↓")
        assert user.app.screen.line == start


async def test_a_row_is_chosen_after_the_wheel_has_brought_it_in():
    async with opened("and") as user:
        await user.press("G")
        for _ in range(15):
            await user.mouse(events.MouseScrollUp, 10, 5)
        assert user.run.cursor == 24
        await user.click("2┌")
        assert user.run.cursor == 5
        await user.click("error")
        assert user.run.cursor == 5


async def test_the_wheel_scrolls_text():
    async with opened() as user:
        await user.press("?")
        for _ in range(30):
            await user.mouse(events.MouseScrollDown, 10, 5)
        await user.sees("The radius of the data")


@pytest.mark.parametrize(("title", "pane"), [("Trace", "table"), ("w = 0: no line", "plot"), ("Start", "prose")])
async def test_a_title_maximises_its_pane_and_restores_it(title, pane):
    async with opened() as user:
        await user.click(title)
        assert user.app.main.maximized is getattr(user.app.main, pane)
        await user.click_at(20, 1)
        assert user.app.main.maximized is None


async def test_the_offers_on_a_panes_edge():
    async with opened("belt") as user:
        await user.press("s")
        await user.click("line: z")
        assert "out of view" not in user.text
        await user.press("G")
        await user.click("a: read it all")
        assert user.screen_name == "Page"


async def test_tabs():
    async with opened("belt") as user:
        await user.press("v")
        await user.click("3 Progress")
        await user.sees("Mistakes per epoch")
        await user.click("4 Paper")
        await user.sees("epochs 11,975 11,976")


async def test_the_rule_opens_a_form_that_the_mouse_can_fill_in():
    async with opened() as user:
        await user.click("η = 1", "Epoch limit")
        await user.press("7")
        await user.click("mistake", "Español", "Enter accept")
        assert user.run.exercise.settings.tie == "mistake"
        assert user.run.exercise.settings.epochs == 7
        await user.click_at(1, 0)
        await user.sees("Cargar BELT")


async def test_a_question_is_answered_on_its_edge():
    written("mine", "or-trace.csv")
    async with opened() as user:
        await user.press("x", "enter")
        await user.click("y yes")
        await user.sees("Saved as")
        assert Path("or-trace.csv").read_text().startswith("step,")


@pytest.mark.parametrize(
    ("keys", "words", "ends_on"),
    [
        (",", "Esc cancel", "MainScreen"), ("o", "a.csv", "Preview"), ("0", "Load XOR", "MainScreen"),
        ("p 0 enter escape p", "Carry on", "PracticeScreen"), ("2 G", "a: read it all", "Page"),
    ],
)  # fmt: skip
async def test_a_double_click_that_arrives_at_once_acts_once(keys, words, ends_on):
    written("1,2,1\n3,4,0\n", "a.csv")
    async with opened() as user:
        await user.press(*keys.split())
        await user.double_click(words)
        assert (user.screen_name, len(user.app.screen_stack)) == (ends_on, 1 + (ends_on != "MainScreen"))


async def test_a_point_says_which_row_it_is():
    async with opened("and") as user:
        await user.press("e", "e")
        x, y = user.find("[●]")
        await user.click_at(x + 1, y)
        await user.sees("Row 4, x = (1, 1), y = 1: net = 2·1 + 1·1 − 1 = 2")
