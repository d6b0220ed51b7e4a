"""The only code that calls plotext. It is given cells, not data, so it never rescales or clips anything."""

import re
import sys
from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache
from types import ModuleType, SimpleNamespace
from typing import Any, cast

from tui.pictures.geometry import Segment, Spot

Cell = tuple[int, int]
"""A column, and a row from the bottom."""

Ticks = Sequence[tuple[float, str]]

_INK = re.compile(r"\S")


@cache
def load() -> Any:
    # plotext builds an interactive manual on import, with no switch: 73 ms with it, and 26 ms without.
    sys.modules.setdefault("plotext._doc.doc", cast(ModuleType, SimpleNamespace(docs=None)))
    import plotext

    plotext.terminal.limit(False, False)
    return plotext


def is_loaded() -> bool:
    return load.cache_info().currsize > 0


@cache
def _marker(symbol: str) -> Any:
    return load().marker(symbol, load().pixel(0))


@lru_cache(maxsize=1)
def _frame(width: int, height: int, x_ticks: Ticks | None, y_ticks: Ticks | None) -> Any:
    """plotext has one figure, which is set up anew only when these change."""
    figure = load().figure
    figure.clear()
    framed = x_ticks is not None
    labels = max((len(label) for _, label in y_ticks or ()), default=0)
    figure.plot_size(width + (labels + 1) * framed, height + (1 + bool(x_ticks)) * framed)
    figure.axes(False)
    figure.axes(framed, side=0)
    for axis, cells, ticks in (("x", width, x_ticks), ("y", height, y_ticks)):
        ruler = figure.ruler(axis)
        ruler.lim(0, cells).alignment(lim="edge")
        ruler.ticks([int(place) + 0.5 for place, _ in ticks or ()], [label for _, label in ticks or ()])
    return figure


def _draw(figure: Any, spots: Collection[Spot], marker: Any) -> Any:
    return figure.signal([u for u, _ in spots], [v for _, v in spots], marker=marker)


def scatter(
    width: int, height: int, x_ticks: Ticks, y_ticks: Ticks, marks: Mapping[str, Collection[Cell]]
) -> list[str]:
    """A plot area of that size with each symbol in its cells, the y axis on its left and the x axis below."""
    figure = _frame(width, height, tuple(x_ticks), tuple(y_ticks))
    figure.clear.data()
    for symbol, cells in marks.items():
        if cells:
            figure.draw(_draw(figure, [(u + 0.5, v + 0.5) for u, v in cells], _marker(symbol)))
    return list(figure.build().string(colorless=True).splitlines())


@lru_cache(maxsize=8)
def stroke(width: int, height: int, segment: Segment) -> dict[Cell, str]:
    """A segment in braille: the character of each cell that it touches."""
    figure = _frame(width, height, None, None)
    figure.clear.data()
    inside = [(min(max(u, 0.01), width - 0.01), min(max(v, 0.01), height - 0.01)) for u, v in segment]
    figure.draw(_draw(figure, inside, _marker("braille")).lines())
    rows = figure.build().string(colorless=True).splitlines()
    return {(dots.start(), height - 1 - down): dots[0] for down, row in enumerate(rows) for dots in _INK.finditer(row)}
