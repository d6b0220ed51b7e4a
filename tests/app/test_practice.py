import pytest

from core.basics.numbers import exact_text
from core.marking.practice import Progress
from core.stored.state import unfinished_practice
from tests.app.driving import opened
from tests.examples import written

# At each of these steps and cells of AND with η = 1/2: a wrong answer, and the slip that it shows.
SLIPS = {
    (1, 1): ("0", "net = 0 read the other way"),
    (2, 0): ("0", "the bias left out of net"),
    (2, 1): ("-1", "another convention's rule"),
    (3, 2): ("-1", "an update on a right answer"),
    (4, 2): ("-1", "the error's sign reversed"),
    (4, 3): ("1 1", "η left out"),
    (4, 4): ("", "the bias not updated"),
    (5, 2): ("0", "no update on a mistake"),
    (7, 0): ("0", "old weights used"),
}


async def test_and_is_completed_at_80_by_24_with_every_slip_named():
    async with opened("and", practice=True, eta="0.5") as user:
        await user.sees("What is net")
        screen = user.app.screen
        for step in screen.practice.trace.steps():
            w, b = (" ".join(map(exact_text, step.new.w)), exact_text(step.new.b)) if step.error else ("", "")
            for cell, text in enumerate((exact_text(step.net), str(step.y_hat), str(step.error), w, b)):
                if slip := SLIPS.get((step.number, cell)):
                    await user.enter(slip[0])
                    await user.sees(f"Likely cause: {slip[1]}")
                await user.enter(text)
            if step.closes_epoch:
                await user.press("y" if step.epoch == 6 else "n")
        await user.sees("117 of 126", "Slips:", "Many other lines", "(1, 1) 1 0 1 ✓")
        assert unfinished_practice() == []


async def test_nothing_gives_the_answer_away_until_the_last_hint():
    async with opened(written("3,7,0\n1,1,1\n"), practice=True, w0="5,11") as user:
        await user.sees("What is net")
        assert not any(word in user.text for word in ("92", "update", "wrong", "right", "+ ŷ"))
        await user.press("h")
        await user.sees("net = w·x + b")
        await user.press("h")
        await user.sees("net = 5·3 + 11·7 + 0")
        assert "92" not in user.text
        await user.press("h")
        await user.sees("net = 92")


async def test_work_is_offered_again():
    async with opened("and", practice=True) as user:
        await user.sees("What is net")
        await user.enter("0", "+1", "-1", "", "-1")
    async with opened("or") as user:
        await user.sees("You have unfinished practice")
        await user.press("p")
        await user.sees("Carry on with AND, from step 2", "Start OR from the beginning")
        await user.press("enter")
        await user.sees("What is net for x = (0, 1)?", "5 of 5 at the first try")
        await user.press("a")
        await user.sees("New exercise", "step 1")
        await user.enter("0")
        await user.press("escape", "p")
        await user.sees("Carry on with New exercise", "Carry on with AND")
        await user.press("up", "enter")
        await user.sees("OR", "0 of 0 at the first try")


async def test_practice_goes_on_where_it_cannot_be_saved():
    written("in the way", "state")
    async with opened("and", practice=True) as user:
        await user.sees("What is net")
        await user.enter("0")
        await user.sees("What is ŷ?", "could not be saved")
        await user.press("a")
        assert ("New exercise" in user.text, "is saved" in user.text) == (True, False)


async def test_a_slip_is_seen_even_from_a_maximised_table():
    async with opened("and", practice=True) as user:
        await user.press("M")
        await user.enter("5")
        await user.sees("5 is not right")


@pytest.mark.parametrize("text", ["-1*1", "0x", "1s", "2^0"])
async def test_nothing_that_is_typed_is_dropped(text):
    async with opened("and", practice=True) as user:
        await user.enter(text)
        await user.sees(f"“{text}” is not a number", f"net = {text}")
        assert user.app.screen.practice.progress == Progress()


async def test_a_whole_sweep_typed_at_once_is_taken_in_order():
    async with opened("and", practice=True) as user:
        answers = ["0", "1", "-1", "", "-1", "-1", "0", "0", "", "", "-1", "0", "0", "", "", "-1", "0", "1", "1;1", "0"]
        await user.burst(*(key for text in answers for key in (*text, "enter")), "n", "0", "enter")
        await user.sees("22 of 22 at the first try")


async def test_starting_again_keeps_the_earlier_work_until_it_is_discarded():
    async with opened("and", practice=True) as first:
        await first.enter("0", "1", "-1")
        async with opened("and", practice=True) as second:
            await second.press("down", "enter")
            await second.enter("0")
    async with opened("and", practice=True) as user:
        await user.sees("(answers: 3)", "(answers: 1)")
        await user.press("delete", "y")
        assert (user.text.count("Carry on"), len(unfinished_practice())) == (1, 1)


async def test_answers_are_taken_after_the_terminal_was_too_small():
    async with opened("and", practice=True) as user:
        await user.resize(60, 15)
        await user.resize(80, 24)
        await user.enter("0")
        await user.sees("What is ŷ?")


async def test_a_damaged_save_can_be_discarded():
    async with opened("and", practice=True) as user:
        await user.enter("0")
        unfinished_practice()[0].write_text("[")
        await user.press("escape", "p", "enter")
        await user.sees("the saved practice is damaged")
        await user.press("delete", "y", "enter")
        assert (user.screen_name, unfinished_practice()) == ("PracticeScreen", [])


async def test_an_answer_too_long_for_its_cell_is_marked_as_cut_and_can_be_erased():
    async with opened("and", practice=True) as user:
        await user.press(*"-0.12345")
        await user.sees("(0, 0) 0…345", "net = -0.12345")
        await user.press("left", "ctrl+u")
        assert user.app.screen.answer.value == ""
