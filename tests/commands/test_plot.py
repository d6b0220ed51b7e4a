import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.examples import written
from tests.terminal import environment
from tui.wording.views import VIEWS

TEXT = "{http://www.w3.org/2000/svg}text"
FOUR = "a,b,c,d,y\n1,2,3,4,1\n4,3,2,1,0\n0,1,1,3,1\n"


def texts(name="f.svg"):
    return ["".join(each.itertext()) for each in ElementTree.parse(name).iter(TEXT)]


def test_by_default_it_is_the_plane_at_the_last_step(perceptron):
    assert perceptron("plot and --out f.svg") == (0, "", "")
    assert {"2·x1 + x2 − 3 = 0", "AND · epoch 6 · step 24 · 11 updates · 4 of 4 right", "x1", "x2", "w"} <= set(texts())


def test_a_step_in_spanish(perceptron):
    perceptron("plot and --step 8 --lang es --out f.svg")
    assert {"2·x1 + x2 − 1 = 0", "w anterior", "+ η·e·x", "antes", "esta fila"} <= set(texts())


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("data", ["xor", "belt", "four.csv"])
def test_every_view_is_saved_with_its_title(perceptron, data, view):
    written(FOUR, "four.csv")
    assert perceptron(f"plot {data} --view {view} --out f.svg").status == 0
    assert len(texts()) > 8
    assert any(text.startswith(data.removesuffix(".csv").upper()) for text in map(str.upper, texts()))


def test_a_png_is_white_whatever_the_users_own_settings(tmp_path):
    written("figure.facecolor: black\nsavefig.facecolor: black\ntext.usetex: True\n", "matplotlibrc")
    subprocess.run([sys.executable, "-m", "tui", "plot", "or", "--out", "f.PNG"], env=environment(), check=True)
    image = Image.open("f.PNG").convert("RGB")
    assert (image.size, image.getpixel((2, 2))) == ((1600, 1120), (255, 255, 255))


@pytest.mark.parametrize(("kind", "start"), [("pdf", b"%PDF"), ("svg", b"<?xml")])
def test_the_same_command_gives_the_same_file(perceptron, kind, start):
    for name in "ab":
        perceptron(f"plot or --out {name}.{kind}")
    assert Path(f"a.{kind}").read_bytes() == Path(f"b.{kind}").read_bytes()
    assert Path(f"a.{kind}").read_bytes().startswith(start)


def test_a_gif_has_a_frame_for_each_step(perceptron):
    perceptron("plot and --step 5 --out f.gif")
    assert Image.open("f.gif").n_frames == 6


@pytest.mark.filterwarnings("error")
def test_names_stay_text(perceptron):
    written("$\\frac{$ <b>&,_price in $ or $\x1b,y\n0,0,0\n1,1,1\n", "$a^$ 中.csv")
    for kind in ("svg", "png"):
        assert perceptron(f"plot --out f.{kind}", "$a^$ 中.csv") == (0, "", "")
    assert {"$\\frac{$ <b>&", "_price in $ or $\\x1b"} <= set(texts())
    assert any(text.startswith("$a^$ 中 ·") for text in texts())


def test_two_of_many_features(perceptron):
    perceptron("plot --axes d,2 --out f.svg", written(FOUR))
    assert {"d", "b", "A slice of the hyperplane"} <= set(texts())


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("and --out f.jpg", "must end in one of .png, .svg, .pdf, .gif"),
        ("and --out f.png --step 25", "from 0 to 24"),
        ("and --out f.png --view sideways", "sideways"),
        ("and --out f.png --axes 1,3", "no column “3”"),
        ("and --out f.png --axes 2,1", "more than two features"),
        ("and --out f.png --view proof --step 3", "takes no --step"),
        ("and --out no/f.png", "no such file or folder"),
        ("and", "--out is missing"),
    ],
)
def test_a_bad_request_leaves_no_file(perceptron, arguments, complaint):
    result = perceptron(f"plot {arguments}")
    assert (result.status, complaint in result.err, list(Path().iterdir())) == (2, True, []), result.err


def test_a_file_is_replaced_only_by_force(perceptron):
    written("mine", "f.svg")
    assert "--force replaces it" in perceptron("plot and --out f.svg").err
    assert Path("f.svg").read_text() == "mine"
    perceptron("plot and --out f.svg --force")
    assert "x1" in texts()


def test_the_app_starts_without_matplotlib_or_numpy():
    script = (
        "import asyncio, sys\n"
        "from tests.app.driving import opened\n"
        "async def main():\n"
        "    async with opened('belt') as user:\n"
        "        await user.press('s', 'x')\n"
        "asyncio.run(main())\n"
        "print(sorted({'matplotlib', 'numpy', 'plotext'} & sys.modules.keys()))"
    )
    done = subprocess.run([sys.executable, "-c", script], env=environment(), capture_output=True, text=True)
    assert done.stdout == "['plotext']\n", done.stderr


def test_labels_at_one_spot_are_all_there_on_lines_of_their_own(perceptron):
    perceptron("plot xor --view history --out f.svg")
    names = [each for each in ElementTree.parse("f.svg").iter(TEXT) if each.text in ("w1", "w2", "b")]
    assert len({each.get("y") for each in names}) == len(names) == 3
