"""A picture on a matplotlib figure."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from tui.figures.colours import TINTS, colour
from tui.pictures.frame import CELL_ASPECT, Page, Spot
from tui.pictures.picture import Key, Label, Pen, Picture, Stroke, Tint

PAGE = Page(84, 25, grain=(10, 20))

_PENS: dict[Pen, dict[str, Any]] = {
    "thin": {"linewidth": 1.6},
    "bold": {"linewidth": 2.6},
    "dotted": {"linewidth": 1.3, "linestyle": (0, (3, 3))},
    "dots": {"linestyle": "", "marker": ".", "markersize": 3},
}
_SHAPES: dict[str, dict[str, Any]] = {
    "positive": {"marker": "o", "markersize": 8},
    "negative": {"marker": "^", "markersize": 9},
    "now": {"marker": "o", "markersize": 8, "markerfacecolor": "white", "markeredgewidth": 2.2},
    "dot": {"marker": "o", "markersize": 4},
    "new": {"marker": "*", "markersize": 14},
    "ring": {"marker": "s", "markersize": 20, "markerfacecolor": "none", "markeredgewidth": 1.3},
    "wrong": {"marker": "o", "markersize": 15, "markerfacecolor": "none", "markeredgewidth": 1.8},
}
_ACROSS, _UP = {1: "left", 0: "center", -1: "right"}, {1: "bottom", 0: "center", -1: "top"}
_LABEL_GAP = 11
_BEHIND_A_LABEL = {"boxstyle": "round,pad=0.15", "facecolor": "white", "edgecolor": "none", "alpha": 0.75}
_ROWS_AT_FULL_SIZE = 60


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
    for label in picture.labels:
        _label(axes, label, picture)
    keys = [key for key in picture.legend if key.ink != "line"]
    if keys:
        figure.legend(
            list(map(_sample, keys)), [key.text for key in keys], loc="lower center", ncols=min(len(keys), 7),
            frameon=False, columnspacing=1.3, handletextpad=0.5, handlelength=1.6, fontsize=10, borderaxespad=0.9,
            labelcolor=[colour(key.ink if key.sample is None else "plain") for key in keys],
        )  # fmt: skip


def _marks(axes: Axes, spots: list[Spot], shape: str, ink: str, size: float = 1) -> None:
    style: dict[str, Any] = {
        name: value * size if isinstance(value, int | float) else value for name, value in _SHAPES[shape].items()
    }
    axes.plot(*zip(*spots, strict=True), linestyle="", color=ink, zorder=4 if size == 1 else 1, **style)


def _points(axes: Axes, picture: Picture) -> None:
    if crowd := picture.crowd:
        size = min(1, max(0.2, (_ROWS_AT_FULL_SIZE / len(crowd.is_positive)) ** 0.3))
        _marks(axes, list(map(crowd.spot, crowd.positive.values())), "positive", colour("positive"), size)
        _marks(axes, list(map(crowd.spot, crowd.negative.values())), "negative", colour("negative"), size)
        _marks(axes, list(map(crowd.spot, crowd.by_cell(picture.wrong).values())), "wrong", colour("wrong"), size)


def _stroke(axes: Axes, stroke: Stroke) -> None:
    if stroke.pen == "arrow":
        style = {"arrowstyle": "-|>", "color": colour(stroke.ink), "linewidth": 2, "shrinkA": 0, "shrinkB": 0}
        axes.annotate("", stroke.spots[-1], stroke.spots[0], arrowprops=style | {"mutation_scale": 18}, zorder=5)
    else:
        axes.plot(*zip(*stroke.spots, strict=True), color=colour(stroke.ink), **_PENS[stroke.pen])


def _label(axes: Axes, label: Label, picture: Picture) -> None:
    """It turns inwards at an edge."""
    frame, (across, up) = picture.frame, label.towards
    (x, y), width, height = label.spot, (len(label.text) + 2) * frame.letter[0], 1.5 * frame.letter[1]
    across = -1 if x + width * (across + 1) / 2 > frame.x.edges.high else across
    across = 1 if x + width * (across - 1) / 2 < frame.x.edges.low else across
    up = -1 if y + height * (up + 1) / 2 > frame.y.edges.high else up
    up = 1 if y + height * (up - 1) / 2 < frame.y.edges.low else up
    gap = _LABEL_GAP * (0.6 if across and up else 1)
    axes.annotate(
        label.text, label.spot, (across * gap, up * gap), textcoords="offset points", color=colour(label.ink),
        ha=_ACROSS[across], va=_UP[up], weight="bold" if label.ink in ("strong", "update") else "normal",
        annotation_clip=False, zorder=6, bbox=None if label.on else _BEHIND_A_LABEL,
    )  # fmt: skip


def _sample(key: Key) -> Artist:
    if isinstance(key.sample, Tint):
        return Patch(facecolor=TINTS[key.sample], edgecolor="#999999", linewidth=0.5)
    if key.sample in _PENS:
        return Line2D([], [], color=colour(key.ink), **_PENS[key.sample])
    shape = _SHAPES.get(key.sample or key.ink, {}) if key.sample or key.ink == "wrong" else {}
    style: dict[str, Any] = shape | {"markersize": min(shape.get("markersize", 0), 12)}
    return Line2D([], [], linestyle="", color=colour(key.ink), **style)
