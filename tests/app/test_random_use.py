import random

import pytest

from tests.app.driving import opened
from tests.examples import written
from tui.wording.charset import set_ascii_only
from tui.wording.language import set_language

KEYS = [
    *"ssssbnneGgdamczf1234vvttppxihwry0-+,5MMT:6789wWkkkuZF",
    *["space", "left", "right", "up", "down", "pageup", "pagedown", "tab", "backspace", "delete", "f1", "ctrl+s"],
    *["enter"] * 5,
    *["escape"] * 6,
]
SIZES = [(80, 24), (120, 36), (70, 20), (200, 60), (20, 5), (1, 1)]
FILES = {
    "one": "1,0\n2,1\n2,0\n",
    "flat": "5,5,1\n5,5,0\n",
    "huge": "1e29,1e-50,1\n-1e29,2e-50,0\n3,0,1\n",
    "four": "中,b,c,d,y\n1,2,3,4,1\n4,3,2,1/3,0\n0,0,0,0,1\n",
}


@pytest.mark.parametrize(("seed", "data"), list(enumerate(["or", "xor", "belt", *FILES])))
async def test_random_keys_and_resizes_raise_nothing(seed, data):
    draw = random.Random(seed)
    set_language(draw.choice(["en", "es"]))
    set_ascii_only(seed % 3 == 2)
    keys = [key for key in KEYS if data not in FILES or key not in "1234"]
    async with opened(written(FILES[data]) if data in FILES else data, epochs="300") as user:
        for _ in range(70):
            if draw.random() < 0.08:
                await user.resize(*draw.choice(SIZES))
            width, height = user.app.size
            if draw.random() < 0.15 and user.screen_name != "Palette":
                await user.click_at(draw.randrange(width), draw.randrange(max(1, height - 1)))  # not on Quit
            if draw.random() < 0.15 and user.screen_name != "Palette":
                await user.drag(*((draw.randrange(width), draw.randrange(max(1, height - 1))) for _ in range(3)))
            await user.press(draw.choice(keys))
        assert user.app.is_running
        while user.app.screen is not user.app.main or user.app.main.maximized or user.app.main.hand:
            await user.press("escape")
        await user.resize(80, 24)
        await user.press("r", "s")
        assert user.run.cursor == 1
