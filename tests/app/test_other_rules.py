"""The other rules and features in the app."""

import random
from fractions import Fraction

import pytest

from tests.app.driving import opened
from tests.app.test_random_use import KEYS
from tests.examples import written
from tui.wording.language import set_language


async def test_xors_proof_offers_the_term_that_bends_the_line():
    async with opened("xor") as user:
        await user.burst("v", "enter", "G")
        await user.sees("Converged in 12 epochs", "2·x1 + 2·x2 − 5·x1·x2 − 1 = 0")
        await user.press("k", "enter")
        assert (len(user.run.exercise.data), user.run.exercise.size) == (5, 3)
        await user.press("escape", "2", "v")
        assert ("Add terms" in user.footer, user.run.exercise.size) == (False, 2)


async def test_a_run_that_must_converge_goes_on_at_one_key():
    async with opened("belt", epochs="200") as user:
        await user.press("enter")
        assert user.run.cursor == 0
        await user.press("G")
        await user.sees("proven separable", "20,000 epochs")
        await user.press("enter")
        await user.sees("Converged in 11,975 epochs")


async def test_adaline_goes_on_in_floats_once_its_digits_run_out():
    async with opened("and", rule="pm1", update="delta", eta="0.1") as user:
        await user.press("G", "9")
        await user.sees("The bowl and the staircase", "Σ(y − net)² = 1.6592", "stopped")
        await user.press("enter")
        assert (user.run.trace.end.epochs, user.run.exercise.exact) == (100, True)
        await user.press("enter")
        await user.sees("settled", "float")


@pytest.mark.parametrize(
    ("texts", "keys", "phrases"),
    [
        ({"batch": "true"}, "ss", ["So far Σ η·error·x = (0, −1), Σ η·error = −2"]),
        ({"batch": "true"}, "e", ["w = (0, 0) + (−1, −1) = (−1, −1)", "b = 0 + (−3) = −3"]),
        ({"margin": "1"}, "ss", ["within the margin of 1"]),
        ({"rule": "pm1", "tie": "zero", "margin": "0.2"}, "s", ["within 0.2 of 0, so ŷ = 0"]),
        ({"update": "delta", "eta": "0.1"}, "e", ["error = y − net = 1 − 0"]),
        ({"update": "delta"}, "G", ["diverges"]),
        ({"keep": "best"}, "ss", ["In the pocket, from step 1"]),
        ({"counts": "true"}, "e", ["Mistakes on each row: 1, 0, 0, 1", "×1"]),
        ({"test": "t.csv"}, "G", ["Held out: 1 of 1 right", "○", "◇"]),
        ({"bias": "fixed"}, "G", ["out of reach"]),
    ],
)
async def test_the_step_is_told_under_its_rule(texts, keys, phrases):
    written("2,2,1\n0.5,0.5,?\n", "t.csv")
    async with opened("and", size=(120, 30), **texts) as user:
        await user.press(*keys)
        await user.sees(*phrases)


async def test_the_form_shows_the_lessons_settings_first_and_hides_what_does_not_apply():
    async with opened("and") as user:
        await user.press("comma")
        assert [label for label in ("Rate η", "Language", "Seed", "Margin") if label in user.text] == [
            "Rate η",
            "Language",
        ]
        await user.click("Start w")
        await user.press(*"random")
        await user.sees("Seed")
        await user.click("Adaline", "other courses")
        await user.press("down")
        assert ("Batch" in user.text, "Margin" in user.text) == (True, False)
        await user.press(*["down"] * 5, *"no.csv", "enter")
        await user.sees("Test file no.csv", "there is no such file")


async def test_the_form_gives_the_reason_for_a_senseless_pair():
    async with opened("and") as user:
        await user.press("comma")
        await user.press("down", "down", "left", "enter")
        await user.sees("At net = 0: ŷ = 0 has to be neither class")


async def test_a_dead_zone_keeps_its_labels_on_other_data():
    async with opened("xor", tie="zero", margin="0.2") as user:
        await user.press("2")
        await user.sees("AND", "labels ±1")


async def test_edited_rows_keep_the_terms_and_the_held_out_rows():
    async with opened("xor", terms="x1x2", test=written("2,2,1\n", "t.csv")) as user:
        await user.press("i", *"3,3,1", "ctrl+s")
        exercise = user.run.exercise
        assert (exercise.x(4), exercise.on_test.x(0)) == ((3, 3, 9), (2, 2, 4))


async def test_practice_says_when_an_answer_only_lacks_digits():
    async with opened("and", practice=True, update="delta", eta="0.1", w0="0.123,0", b0="0.081") as user:
        await user.enter("0.08")
        await user.sees("It is close")
        await user.enter("0.081", "1", "-0.081")
        assert user.app.screen.practice.step.error == Fraction(-81, 1000)
        await user.sees("the new w?")


@pytest.mark.parametrize(
    ("seed", "texts"),
    list(enumerate([
        {"update": "delta", "keep": "best"},
        {"update": "delta", "eta": "1e9", "batch": "true", "arithmetic": "float", "epochs": "99"},
        {"rule": "pm1", "tie": "zero", "margin": "0.5", "terms": "x1x2,x2^2", "scale": "sd", "counts": "true"},
        {"batch": "true", "bias": "fixed", "max_updates": "7", "order": "2,4", "test": "t.csv"},
    ])),
)  # fmt: skip
async def test_random_keys_raise_nothing(seed, texts):
    draw = random.Random(seed)
    set_language(draw.choice(["en", "es"]))
    written("2,2,1\n0.5,0.5,?\n", "t.csv")
    async with opened("or", size=(120, 40), **texts) as user:
        for _ in range(70):
            if draw.random() < 0.2 and user.screen_name == "MainScreen":
                await user.drag(*((draw.randrange(120), draw.randrange(2, 38)) for _ in range(3)))
            await user.press(draw.choice([key for key in KEYS if key not in "1234"]))
        assert user.app.is_running


async def test_the_comparison_keeps_its_columns_in_spanish():
    set_language("es")
    async with opened("belt") as user:
        await user.press("v", "2")
        rows = [line.split("│")[1].rstrip(" ▐") for line in user.lines if "convergió" in line or "en bruto" in line]
        assert (len(rows), len(set(map(len, rows)))) == (2, 1)
