"""A picture's strokes as braille."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import hypot

from tui.app.widgets import plotting
from tui.pictures.frame import CELL_ASPECT, Cell, Frame, Spot
from tui.pictures.geometry import ARROWS, along, compass, minus
from tui.pictures.picture import Stroke

_DOT = 0.5
"""Between braille's dots, in columns. They are as far apart upwards."""

_DOTTED_GAP, _HEAD_ROOM = 1.5, 6


@lru_cache(maxsize=64)
def cells_of(frame: Frame, stroke: Stroke) -> dict[Cell, str]:
    # Measured in columns both ways, so that lengths and angles are as seen.
    spots = [(frame.x.place(x), frame.y.place(y) * CELL_ASPECT) for x, y in stroke.spots]
    paths = tuple(tuple((u, v / CELL_ASPECT) for u, v in path) for path in _paths(stroke, spots) if path)
    return plotting.braille(frame.x.cells, frame.y.cells, paths) if paths else {}


def _paths(stroke: Stroke, spots: list[Spot]) -> Iterator[list[Spot]]:
    if stroke.pen == "dotted":
        due = 0.0
        for start, end in pairwise(spots):
            length = hypot(*(step := minus(end, start)))
            while due < length:
                yield [along(start, step, due / length)]
                due += _DOTTED_GAP
            due -= length
    elif stroke.pen == "bold" and len(spots) == 2:
        across, up = minus(spots[-1], spots[0])
        aside = (_DOT / 2, 0.0) if abs(up) > abs(across) else (0.0, _DOT / 2)
        yield from ([along(spot, aside, side) for spot in spots] for side in (-1, 1))
    else:
        yield spots


def head_of(frame: Frame, arrow: Stroke) -> tuple[str, list[Cell]]:
    """Its letter, and the cells that it may stand in, from the tip backwards."""
    tip, back = arrow.spots[-1], minus(arrow.spots[-2], arrow.spots[-1])
    across, up = frame.as_seen(back)
    length = hypot(across, up)
    cells = (frame.cell(along(tip, back, step / length)) for step in range(min(_HEAD_ROOM, int(length))))
    return ARROWS[compass(-across, -up)], list(dict.fromkeys(cells))
