"""Every screen, as its text and then a letter for each cell's style. `pytest --snapshot-update` writes them anew."""

import re
from string import ascii_letters

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from tests.app.driving import opened
from tests.examples import written
from tui.wording.charset import set_ascii_only
from tui.wording.language import set_language

# The data, the keys, and the state that they must lead to: the screen, the cursor and a phrase.
SCREENS = {
    "start": ("or", "", "MainScreen", 0, "Press s"),
    "and": ("and", "e e", "MainScreen", 8, "2·x1 + x2 − 1 = 0"),
    "belt": ("belt", "G", "MainScreen", 95_800, "Press d to go there"),
    "chart": ("and", "e e e s m", "MainScreen", 13, "so far"),
    "neuron": ("and", "e e 6", "MainScreen", 8, "x2 = 1 ── × 0"),
    "weights": ("xor", "G 7", "MainScreen", 4, "walk a loop"),
    "history": ("belt", "G 7 7", "MainScreen", 95_800, "b = 3772"),
    "novikoff": ("belt", "G 8", "MainScreen", 95_800, "ends at 29,870"),
    "staircase": ("belt", "G 9", "MainScreen", 95_800, "none wrong"),
    "cursor": ("and", "e e k up", "MainScreen", 8, "Enter adds a point at"),
    "margin": ("and", "v", "WhyScreen", 0, "band ±0.35355"),
    "figure": ("or", "x left left left", "ExportForm", 0, "or-plane.png"),
    "maximised": ("and", "G M M", "MainScreen", 24, "2·x1 + x2 − 3 = 0"),
    "details": ("and", "e a", "Page", 4, "w ← w + η·error·x"),
    "help": ("or", "?", "Page", 0, "One step back"),
    "palette": ("or", ": r o w s", "Palette", 0, "Type, paste or edit rows"),
    "verdict": ("xor", "v", "WhyScreen", 0, "Not separable"),
    "centring": ("belt", "v 2", "WhyScreen", 0, "12.817"),
    "progress": ("belt", "v e", "WhyScreen", 8, "epoch 1: 2"),
    "floats": ("belt", "v 4", "WhyScreen", 0, "11,976"),
    "own_line": ("and", "G t up", "OwnLineScreen", 24, "3 of 4 right"),
    "practice": ("and", "p 0 enter 0 enter h 1", "PracticeScreen", 0, "net = 0 read the other way"),
    "resume": ("and", "p 0 enter escape p", "Resume", 0, "from step 1"),
    "settings": ("or", ", down", "SettingsForm", 0, "e = y − ŷ"),
    "export": ("or", "x right", "ExportForm", 0, "or-trace.md"),
    "confirm": ("or", "x enter", "Confirm", 0, "already exists"),
    "rows": ("or", "i 2", "RowsEditor", 0, "One row a line"),
    "picker": ("or", "o down", "Picker", 0, "or-trace.csv"),
    "preview": ("or", "o a . c s v enter", "Preview", 0, "Rows: 2"),
    "go_to": ("or", "g x enter", "Prompt", 0, "not a whole number"),
}
SIZES = pytest.mark.parametrize("size", [(80, 24), (120, 36)], ids=["small", "large"])
# The picker's folder, and its files' sizes and times.
OF_THIS_MACHINE = re.compile(r"(?<=│ )\S*/\S*test_screen\S* *|[ \d]{10} \d{4}-\d\d-\d\d \d\d:\d\d:\d\d")


class TextFile(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


@pytest.fixture
def snapshot(snapshot):
    return snapshot.use_extension(TextFile)


def picture(user):
    letters, rows = {}, []
    lines = [OF_THIS_MACHINE.sub(lambda found: "·" * len(found[0]), line) for line in user.lines]
    for line, strip in zip(lines, user.strips, strict=True):
        styles = (style for text, style, _ in strip for _letter in text)
        masked = "·" * 30 in line
        pairs = zip(line, styles, strict=True)
        rows.append("".join(" " if masked and text == "·" else _letter(text, style, letters) for text, style in pairs))
    legend = [f"{letter} {style}" for style, letter in letters.items()]
    return "".join(line.rstrip() + "\n" for line in (*lines, "", *rows, "", *legend))


def _letter(text, style, letters):
    name = str(style).replace("on default", "").replace("default", "").strip() if style else ""
    shows = name not in ("", "none") and (text != " " or "reverse" in name or "on " in name)
    return letters.setdefault(name, ascii_letters[len(letters)]) if shows else " "


@SIZES
@pytest.mark.parametrize("name", SCREENS)
async def test_screen(name, size, snapshot):
    data, keys, screen, cursor, phrase = SCREENS[name]
    written("mass,kind\n1,cat\n9,dog\n", "a.csv")
    written("mine", "or-trace.csv")
    async with opened(data, size) as user:
        await user.press(*keys.split())
        assert (user.screen_name, user.run.cursor) == (screen, cursor)
        await user.sees(phrase)
        assert picture(user) == snapshot


@SIZES
async def test_busy(size, snapshot):
    async with opened("xor", size, order="shuffle", epochs="1000000000") as user:
        user.send("G")
        await user.sees("Training…", " 0%")
        await user.until(lambda: "q Quit" not in user.text)
        assert (user.screen_name, user.run.cursor) == ("Busy", 0)
        assert picture(user) == snapshot


@pytest.mark.parametrize("look", ["dark", "light", "ascii", "spanish", "no_color"])
async def test_look(look, snapshot, monkeypatch):
    set_ascii_only(look == "ascii")
    set_language("es" if look == "spanish" else "en")
    if look == "no_color":
        monkeypatch.setenv("NO_COLOR", "1")
    async with opened("and", theme=look if look in ("dark", "light") else "terminal") as user:
        await user.press("e", "e")
        assert (user.run.cursor, user.text.isascii()) == (8, look == "ascii")
        assert picture(user) == snapshot
