"""The only code that calls plotext. It is given cells, not data, so it never rescales or clips anything."""

import re
import sys
from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate, groupby
from types import ModuleType, SimpleNamespace
from typing import Any, cast

lazy import plotext

from tui.pictures.frame import Cell, Spot

type Paths = tuple[tuple[Spot, ...], ...]
"""In cells from the bottom left. A path of one spot is a dot."""

_INK = re.compile(r"\S")


@cache
def load() -> Any:
    # plotext builds an interactive manual on import, with no switch: 73 ms with it, and 26 ms without.
    sys.modules.setdefault("plotext._doc.doc", cast(ModuleType, SimpleNamespace(docs=None)))
    plotext.terminal.limit(False, False)
    return plotext


def is_loaded() -> bool:
    return load.cache_info().currsize > 0


@cache
def _marker(symbol: str) -> Any:
    return load().marker(symbol, load().pixel(0))


@cache
def _figure() -> Any:
    """plotext has only the one."""
    figure = load().figure
    figure.axes(False)
    for axis in "xy":
        figure.ruler(axis).alignment(lim="edge").ticks([], [])
    return figure


def _plot(width: int, height: int, layers: Mapping[str, Sequence[Sequence[Spot]]]) -> dict[Cell, str]:
    figure = _figure()
    figure.clear.data()
    figure.plot_size(width, height)
    figure.ruler("x").lim(0, width)
    figure.ruler("y").lim(0, height)
    for symbol, paths in layers.items():
        if paths:
            across, up = zip(*(spot for path in paths for spot in path), strict=True)
            signal = figure.signal(list(across), list(up), marker=_marker(symbol)).lines()
            for start in accumulate(map(len, paths)):
                signal.line(start, False)
            figure.draw(signal)
    rows = figure.build().string(colorless=True).splitlines()
    return {(ink.start(), height - 1 - down): ink[0] for down, row in enumerate(rows) for ink in _INK.finditer(row)}


def scatter(width: int, height: int, marks: Mapping[str, Collection[Cell]]) -> dict[Cell, str]:
    """Each symbol in its cells. plotext's cost follows its points, so a run of cells goes as its two ends."""

    def runs(cells: Collection[Cell]) -> list[list[Spot]]:
        in_order = enumerate(sorted((v, u) for u, v in cells))
        groups = (list(run) for _, run in groupby(in_order, lambda each: (each[1][0], each[1][1] - each[0])))
        return [[(u + 0.5, v + 0.5) for _, (v, u) in (run[0], *run[1:][-1:])] for run in groups]

    return _plot(width, height, {symbol: runs(cells) for symbol, cells in marks.items()})


@lru_cache(maxsize=64)
def braille(width: int, height: int, paths: Paths) -> dict[Cell, str]:
    """The character of each cell that the paths touch."""
    inside = [[(min(max(u, 0.01), width - 0.01), min(max(v, 0.01), height - 0.01)) for u, v in path] for path in paths]
    return _plot(width, height, {"braille": inside})
