"""Imports point one way. Lazy ones count too."""

import ast
from graphlib import TopologicalSorter

import pytest

from tests.terminal import ROOT

# Each may import from its own room and from those before it.
ROOMS = [
    "core.basics", "core", "core.reading", "core.proof", "core.marking", "core.stored", "core.classroom",
    "tui.wording", "tui.pictures", "tui.figures", "tui.app.widgets", "tui.app.dialogs", "tui.app.screens",
    "tui.app.app", "tui.commands", "tui.__main__",
]  # fmt: skip
SHARED_BY_SCREENS = {f"tui.app.screens.{name}" for name in ("base", "player", "plotted", "touch", "cursor", "viewing")}
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for package in ("core", "tui")
    for path in (ROOT / package).rglob("*.py")
    if path.stem != "__init__"
}


def imported_by(path):
    names = set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    return names


IMPORTS = {module: imported_by(path) for module, path in FILES.items()}
OURS = {module: names & set(FILES) for module, names in IMPORTS.items()}


def room(module):
    """The app's loose helpers are in none, and are held by the test for circles."""
    return max((name for name in ROOMS if f"{module}.".startswith(f"{name}.")), key=len, default=None)


def test_there_is_no_circle():
    assert len(list(TopologicalSorter(OURS).static_order())) == len(FILES) > 100


def test_imports_point_one_way():
    pairs = [(module, used) for module, names in OURS.items() for used in names if room(module) and room(used)]
    assert len(pairs) > 500
    assert [pair for pair in pairs if ROOMS.index(room(pair[0])) < ROOMS.index(room(pair[1]))] == []


def test_a_screen_does_not_import_its_sibling():
    screens = {module for module in FILES if room(module) == "tui.app.screens"}
    assert {used for module in screens for used in OURS[module] & screens} == SHARED_BY_SCREENS


@pytest.mark.parametrize(
    ("library", "user"),
    [
        ("textual", "tui.app."),
        ("rich", "tui.app."),
        ("plotext", "tui.app.widgets.plotting"),
        ("matplotlib", "tui.figures."),
    ],
)
def test_each_library_has_its_one_place(library, user):
    users = [module for module, names in IMPORTS.items() if library in {name.split(".")[0] for name in names}]
    assert users
    assert all(module.startswith(user) for module in users)


def test_the_top_of_core_is_the_idea():
    assert {path.stem for path in (ROOT / "core").glob("[!_]*.py")} == {
        "rule",
        "settings",
        "dataset",
        "exercise",
        "trace",
    }
