import asyncio
import inspect
import json
import os
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from tui.commands import cli
from tui.wording.charset import set_ascii_only
from tui.wording.language import set_language

# Textual reads these on import. The first is what the command line sets, and the second spares waiting for frames.
os.environ |= {"TEXTUAL_DISABLE_KITTY_KEY": "1", "TEXTUAL_FPS": "1000"}

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=80, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None
    names = inspect.signature(pyfuncitem.obj).parameters
    asyncio.run(pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in names}))
    return True


@pytest.fixture(autouse=True)
def own_folder_and_english(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(cli, "terminal_has_unicode", lambda: True)
    set_language("en")
    set_ascii_only(False)


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def perceptron(capsys):
    """Runs a command line, given as words with spaces between and then any arguments to be kept whole."""

    def run(words, *arguments):
        status = cli.run([*words.split(), *map(str, arguments)])
        return Result(status, *capsys.readouterr())

    return run
