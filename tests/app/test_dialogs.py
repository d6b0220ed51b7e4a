from fractions import Fraction
from pathlib import Path

import pytest
from textual import events

from core.stored.loading import load
from core.trace import Trace
from tests.app.driving import opened
from tests.examples import written

FLOWERS = "kind,[b]size,mass,note\nrose,1,2,a\nlily,3,1,b\niris,4,5,c\nrose,0,NA,d\n"


async def test_settings_explain_a_bad_value_beside_its_field():
    async with opened("and") as user:
        await user.press("comma", "down", "down", "down")
        await user.enter("x")
        assert any("Rate η" in line and "“x” is not a number" in line for line in user.lines)
        await user.press("backspace", *"1/2", "down", *"1 2", "up", "up", "up", "up", "left", "up", "right", "enter")
        assert user.run.exercise.settings[:5] == ("pm1", None, None, Fraction(1, 2), (1, 2))
        await user.sees("etiquetas ±1", "w nuevo", "q Salir")


async def test_changing_only_the_language_keeps_the_place():
    async with opened("and") as user:
        await user.press("e", "comma", "up", "right", "enter")
        await user.sees("paso 4")


async def test_a_table_is_opened_through_its_preview():
    written(FLOWERS, "flowers.csv")
    async with opened() as user:
        await user.press("o")
        await user.enter("flowers.csv")
        await user.sees("[b]size", "4 classes")
        await user.press("right", "down", "left")
        await user.sees("Rows: 3. Features: 2.", "missing value")
        await user.press("enter")
        await user.sees("flowers", "positive class is “rose”")
        await user.press("x")
        await user.sees("flowers.csv --label kind --positive rose")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [("a.csv", "1,2\n3\n4,5\n", "line 2"), ("a.toml", "x", "TOML"), ("a.xlsx", "PK\x03\x04", "not a workbook")],
)
async def test_a_failed_load_leaves_the_run(name, text, cause):
    written(text, name)
    async with opened() as user:
        await user.press("s", "o")
        await user.enter(name)
        await user.sees(cause)
        assert (user.run.exercise.data.name, user.run.cursor) == ("OR", 1)


async def test_rows_are_edited_and_pasted():
    async with opened("and") as user:
        await user.press("i", *"2,x,1", "ctrl+s")
        await user.sees("line 6, column x2")
        await user.press("ctrl+l")
        user.app.post_message(events.Paste("a\tb\ty\r1,5\t2\tsí\r−1\t0\tno"))
        await user.sees("sí")
        await user.press("ctrl+s")
        assert (user.run.exercise.data.x(0), user.run.exercise.data.positive) == ((Fraction(3, 2), 2), (True, False))


async def test_python_is_pasted_as_rows():
    async with opened("and") as user:
        await user.press("i", "ctrl+l")
        user.app.post_message(events.Paste("X = np.array([[1, 1], [0, 3], [2, 1]])\ry = np.array([0, 1, 1])"))
        await user.sees("np.array")
        await user.press("ctrl+s")
        await user.sees("Label column: y. Feature columns: x1, x2.")
        assert user.run.exercise.data.numerators == ((1, 1), (0, 3), (2, 1))


@pytest.mark.parametrize(
    ("bias", "said", "last_x"), [("learned", "never changes", (1, 1)), ("fixed", "My rows", (1, 7))]
)
async def test_a_pasted_column_of_ones_is_never_learnt_beside_b(bias, said, last_x):
    async with opened("and", bias=bias) as user:
        await user.press("i", "ctrl+l")
        user.app.post_message(events.Paste("X = [[1, 2], [1, 3], [1, 5], [1, 7]]\ry = [0, 0, 1, 1]"))
        await user.sees("y = [0, 0, 1, 1]")
        await user.press("ctrl+s")
        await user.sees(said)
        assert user.run.exercise.data.x(3) == last_x


async def test_the_picker_starts_from_the_likeliest_label():
    written("kind,size,year\n" + "rose,1,2007\nlily,3,2008\niris,4,2009\n" * 2, "flowers.csv")
    async with opened() as user:
        await user.press("o")
        await user.enter("flowers.csv")
        await user.sees("3 classes (iris, lily, rose)")


async def test_every_export():
    async with opened("and", eta="1/3") as user:
        for moves in range(6):
            await user.press("x", *["right"] * moves, "enter")
            await user.sees("Saved as")
        assert Path("and-trace.csv").read_text().count("\n") == 25
        assert "| (2/3, 1/3) | −1 |" in Path("and-trace.md").read_text()
        assert Path("and-trace.tex").read_text().endswith("\\end{document}\n")
        assert "Trace" in Path("and-trace.svg").read_text()
        assert Path("and-plane.png").read_bytes().startswith(b"\x89PNG")
        assert list(Trace(load("and-trace.toml").exercise).steps()) == list(user.run.trace.steps())
        await user.press("x", "left", "enter")
        assert user.app.clipboard == "perceptron and --eta 1/3"


async def test_export_asks_before_replacing_and_survives_a_bad_folder():
    written("mine", "or-trace.csv")
    async with opened() as user:
        await user.press("s", "x", "enter")
        await user.sees("already exists")
        await user.press("enter")
        assert Path("or-trace.csv").read_text() == "mine"
        await user.press("enter", "y")
        await user.sees("Saved as")
        assert Path("or-trace.csv").read_text().startswith("step,")
        await user.press("x", "up")
        await user.enter("no/such.csv")
        await user.sees("no such file or folder")
        assert user.run.cursor == 1


async def test_own_rows_can_be_had_back_and_their_start_stays_with_them():
    async with opened(written("1,2,1\n3,4,0\n"), w0="5,6", eta="2") as user:
        await user.press("2")
        assert (user.run.exercise.start.w, user.run.exercise.settings.eta) == ((0, 0), 2)
        await user.press("5")
        assert (user.run.exercise.data.x(1), user.run.exercise.start.w) == ((3, 4), (5, 6))
        await user.press("i", *"5,6,1", "ctrl+s", "1", "5")
        assert len(user.run.exercise.data) == 3


async def test_exporting_typed_rows_leaves_the_settings_to_carry_over():
    async with opened("and", eta="2") as user:
        await user.press("i", *"2,2,1", "ctrl+s", "x", "left", "left", "enter")
        await user.sees("Saved as")
        await user.press("1")
        assert (user.run.exercise.data.name, user.run.exercise.settings.eta) == ("OR", 2)


async def test_unfinished_rows_come_back_where_they_cannot_be_saved():
    written("in the way", "state")
    async with opened("and") as user:
        await user.press("i", *"7,8,")
        await user.sees("could not be saved")
        await user.press("escape", "i", "escape", "i", "1", "ctrl+s")
        assert user.run.exercise.data.x(4) == (7, 8)


async def test_closing_the_editor_loses_no_rows():
    async with opened("and") as user:
        await user.press("i", *"7,8,", "escape")
        await user.sees("What you typed is kept")
        await user.press("i", "1", "ctrl+r", "ctrl+r")
        assert "7,8" not in user.text
        await user.press("ctrl+r", "ctrl+r", "ctrl+s")
        assert user.run.exercise.data.x(4) == (7, 8)


@pytest.mark.parametrize("last_keys", [["ctrl+s"], [], ["ctrl+l"]])
async def test_typed_rows_are_there_the_next_time(last_keys):
    async with opened("and") as user:
        await user.press("i", *"7,8,1", *last_keys)
        assert user.app.typed_rows.read_text().endswith("1, 1, 1\n7,8,1")
    async with opened() as user:
        await user.press("5")
        await user.sees("Rows that you typed earlier")
        await user.press("ctrl+s")
        assert user.run.exercise.data.x(4) == (7, 8)


async def test_start_weights_are_checked_against_the_columns_that_the_bias_leaves():
    async with opened(written("x0,x1,x2,y\n1,0,0,0\n1,0,1,1\n1,1,0,1\n")) as user:
        await user.press(",", *["down"] * 4, *"1 2 3", "down", "down", "right", "enter")
        assert user.run.exercise.start.w == (1, 2, 3)


async def test_keys_that_arrive_together_keep_their_order():
    async with opened() as user:
        await user.burst(",", *["tab"] * 3, *"0.55", "backspace", "tab", *"1 2", "enter", "s", "g", "3", "enter", "b")
        settings = user.run.exercise.settings
        assert (settings.eta, settings.w0, user.run.cursor) == (Fraction(1, 2), (1, 2), 2)


async def test_the_picker_shows_names_as_text(monkeypatch):
    Path("[b]\x1b[2J folder").mkdir()
    monkeypatch.chdir("[b]\x1b[2J folder")
    written("1,2,1\n3,4,0\n", "[i]\x1b[31ma\udcf1o.csv")
    async with opened() as user:
        await user.press("o")
        await user.sees("[b]\\x1b[2J", "[i]\\x1b[31ma")
        await user.press("down", "enter")
        await user.sees("Rows: 2")
        assert "\x1b" not in user.text
        await user.press("enter", "p")
        await user.enter("0")
        await user.sees("What is ŷ?")


@pytest.mark.parametrize("size", [(80, 24), (20, 3)])
@pytest.mark.parametrize("keys", [":", "o", "p 0 enter escape p"])
async def test_a_list_can_be_paged_at_once_and_with_no_room(keys, size):
    async with opened() as user:
        *first, last = keys.split()
        await user.press(*first)
        await user.resize(*size)
        await user.burst(last, "pagedown", "pageup")
        assert (user.app.is_running, len(user.app.screen.query("OptionList"))) == (True, 1)
