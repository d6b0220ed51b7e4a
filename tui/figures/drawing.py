"""A picture on a matplotlib figure."""

from itertools import groupby, product
from math import ceil
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.transforms import Bbox

from tui.figures.colours import TINTS, colour
from tui.pictures.frame import CELL_ASPECT, Frame, Page, Spot
from tui.pictures.picture import Key, Label, Pen, Picture, Stroke, Tint

PAGE = Page(84, 25, grain=(10, 20))

_PENS: dict[Pen, dict[str, Any]] = {
    "thin": {"linewidth": 1.6},
    "bold": {"linewidth": 2.6},
    "dotted": {"linewidth": 1.3, "linestyle": (0, (3, 3))},
}
_SHAPES: dict[str, dict[str, Any]] = {
    "positive": {"marker": "o", "markersize": 8},
    "negative": {"marker": "^", "markersize": 9},
    "open_positive": {"marker": "o", "markersize": 8, "markerfacecolor": "white", "markeredgewidth": 1.4},
    "open_negative": {"marker": "^", "markersize": 9, "markerfacecolor": "white", "markeredgewidth": 1.4},
    "open": {"marker": "D", "markersize": 7, "markerfacecolor": "white", "markeredgewidth": 1.4},
    "now": {"marker": "o", "markersize": 8, "markerfacecolor": "white", "markeredgewidth": 2.2},
    "dot": {"marker": "o", "markersize": 4},
    "new": {"marker": "*", "markersize": 14},
    "ring": {"marker": "s", "markersize": 20, "markerfacecolor": "none", "markeredgewidth": 1.3},
    "wrong": {"marker": "o", "markersize": 15, "markerfacecolor": "none", "markeredgewidth": 1.8},
}
_ACROSS = {1: "left", 0: "center", -1: "right"}
_LETTER, _LINE = 1.15, 1.3
"""The size of a label's letters, in the page's."""
_RISE = 0.6
_LEGEND_LETTERS = 100
_BEHIND_A_LABEL = {"boxstyle": "round,pad=0.15", "facecolor": "white", "edgecolor": "none", "alpha": 0.75}
_ROWS_AT_FULL_SIZE = 60
_MOST_SHAPES = 2_000
"""More would make an SVG or a PDF slow to open, and go in as an image."""


def draw(figure: Figure, picture: Picture) -> None:
    frame = picture.frame
    axes = figure.add_axes((0.1, 0.18, 0.87, 0.69))
    axes.set_box_aspect(CELL_ASPECT * (PAGE.rows - 1) / frame.columns)
    palette = (np.array([to_rgb(TINTS[tint]) for tint in Tint]) * 255).round().astype(np.uint8)
    ground = np.frombuffer(b"".join(picture.ground), np.uint8).reshape(frame.y.cells, -1)
    axes.imshow(
        palette[ground], origin="lower", extent=(*frame.x.edges, *frame.y.edges), aspect="auto", interpolation="none"
    )
    for axis, ticks, name in ((axes.xaxis, frame.x_ticks, frame.x_name), (axes.yaxis, frame.y_ticks, frame.y_name)):
        axis.set_ticks([value for value, _ in ticks], [label for _, label in ticks])
        axis.set_label_text(name)
    axes.set(xlim=frame.x.edges, ylim=frame.y.edges, autoscale_on=False)
    axes.spines[:].set_color("#999999")
    _points(axes, picture)
    for stroke in picture.strokes:
        _stroke(axes, stroke)
    for spot, shape, ink in picture.marks:
        _marks(axes, [spot], shape, colour(ink))
    taken = [_room_of(frame, spot, 2, 0, 0) for spot, _shape, _ink in picture.marks]
    for label in picture.labels:
        _label(axes, label, frame, taken)
    if keys := [key for key in picture.legend if key.ink != "line"]:
        rows = 1 + (sum(len(key.text) + 7 for key in keys) > _LEGEND_LETTERS)
        figure.legend(
            list(map(_sample, keys)), [key.text for key in keys], loc="center", bbox_to_anchor=(0.5, 0.05),
            ncols=ceil(len(keys) / rows), frameon=False, columnspacing=1.3, handletextpad=0.5, handlelength=1.6,
            fontsize=10, labelcolor=[colour(key.ink if key.sample is None else "plain") for key in keys],
        )  # fmt: skip


def _marks(axes: Axes, spots: list[Spot], shape: str, ink: str, size: float = 1) -> None:
    style: dict[str, Any] = {
        name: value * size if isinstance(value, int | float) else value for name, value in _SHAPES[shape].items()
    }
    axes.plot(
        *zip(*spots, strict=True),
        linestyle="",
        color=ink,
        zorder=4 if size == 1 else 1,
        rasterized=len(spots) > _MOST_SHAPES,
        **style,
    )


def _points(axes: Axes, picture: Picture) -> None:
    if crowd := picture.crowd:
        size = min(1, max(0.2, (_ROWS_AT_FULL_SIZE / len(crowd.is_positive)) ** 0.3))
        for (shape, ink), marks in groupby(picture.held_out, lambda mark: (mark.shape, mark.ink)):
            _marks(axes, [mark.spot for mark in marks], "wrong" if ink == "wrong" else shape, colour(ink), size)
        _marks(axes, list(map(crowd.spot, crowd.positive.values())), "positive", colour("positive"), size)
        _marks(axes, list(map(crowd.spot, crowd.negative.values())), "negative", colour("negative"), size)
        _marks(axes, list(map(crowd.spot, crowd.by_cell(picture.wrong).values())), "wrong", colour("wrong"), size)


def _stroke(axes: Axes, stroke: Stroke) -> None:
    if stroke.pen == "arrow":
        style = {"arrowstyle": "-|>", "color": colour(stroke.ink), "linewidth": 2, "shrinkA": 0, "shrinkB": 0}
        axes.annotate("", stroke.spots[-1], stroke.spots[0], arrowprops=style | {"mutation_scale": 18}, zorder=5)
    else:
        axes.plot(*zip(*stroke.spots, strict=True), color=colour(stroke.ink), **_PENS[stroke.pen])


def _room_of(frame: Frame, spot: Spot, letters: float, across: int, up: float) -> Bbox:
    """What a text takes, in the axes' units, when it stands that way from a spot."""
    width, height = letters * frame.letter[0], _LINE * frame.letter[1]
    left = spot[0] + width * (across - 1) / 2 + across * 1.5 * frame.letter[0]
    return Bbox.from_bounds(left, spot[1] + height * (up * _RISE - 0.5), width, height)


def _label(axes: Axes, label: Label, frame: Frame, taken: list[Bbox]) -> None:
    """As nearly the way that it asks as keeps it in the frame and off the others."""
    across, up = label.towards
    ways = sorted(product((1, 0, -1), range(-5, 6)), key=lambda way: 2.5 * abs(way[0] - across) + abs(way[1] - up))
    for side, rise in ways:
        room = _room_of(frame, label.spot, len(label.text) * _LETTER, side, rise)
        if (side or rise) and all(map(frame.has, map(tuple, room.get_points()))) and not room.count_overlaps(taken):
            taken.append(room)
            axes.text(
                room.x0 + room.width * (1 - side) / 2, room.y0 + room.height / 2, label.text, color=colour(label.ink),
                ha=_ACROSS[side], va="center", weight="bold" if label.ink in ("strong", "update") else "normal",
                zorder=6, bbox=None if label.on else _BEHIND_A_LABEL,
            )  # fmt: skip
            return


def _sample(key: Key) -> Artist:
    if isinstance(key.sample, Tint):
        return Patch(facecolor=TINTS[key.sample], edgecolor="#999999", linewidth=0.5)
    if key.sample in _PENS:
        return Line2D([], [], color=colour(key.ink), **_PENS[key.sample])
    shape = _SHAPES.get(key.sample or key.ink, {}) if key.sample or key.ink == "wrong" else {}
    style: dict[str, Any] = shape | {"markersize": min(shape.get("markersize", 0), 12)}
    return Line2D([], [], linestyle="", color=colour(key.ink), **style)
