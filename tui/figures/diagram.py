"""The neuron on a matplotlib figure."""

from matplotlib.figure import Figure
from matplotlib.text import Text

from tui.figures.colours import TINTS, colour
from tui.pictures.neuron import Neuron
from tui.pictures.picture import Tint
from tui.wording.spans import Ink

MOST_WIRES = 9


def draw(figure: Figure, neuron: Neuron) -> None:
    axes = figure.add_axes((0, 0.03, 1, 0.82))
    axes.set_axis_off()

    def box(x: float, y: float, text: str, tint: Tint = Tint.PAPER, ink: Ink = "plain") -> Text:
        edge = {"boxstyle": "round,pad=0.55", "facecolor": TINTS[tint], "edgecolor": "#999999"}
        return axes.text(x, y, text, ha="center", va="center", color=colour(ink), bbox=edge, size=12)

    def join(start: Text, end: Text) -> None:
        style = {
            "arrowstyle": "-|>",
            "color": colour("faint"),
            "patchA": start.get_bbox_patch(),
            "patchB": end.get_bbox_patch(),
        }
        axes.annotate("", end.get_position(), start.get_position(), arrowprops=style)

    output = Tint.PAPER if neuron.fires is None else Tint.POSITIVE if neuron.fires else Tint.NEGATIVE
    net, test, y_hat = (
        box(0.55, 0.5, neuron.net, Tint.FILL),
        box(0.75, 0.5, neuron.test),
        box(0.91, 0.5, neuron.y_hat, output),
    )
    join(net, test)
    join(test, y_hat)
    gap = min(0.24, 1 / len(neuron.wires))
    for i, wire in enumerate(neuron.wires):
        y = 0.5 + gap * ((len(neuron.wires) - 1) / 2 - i)
        source, weight = box(0.1, y, f"{wire.name} {wire.value}".strip()), box(0.3, y, wire.weight, ink="weight")
        join(source, weight)
        join(weight, net)
    if neuron.y:
        verdict, ink = ("✓", colour("good")) if neuron.is_right else ("✗", colour("bad"))
        axes.text(0.91, 0.38, f"{verdict} {neuron.y}", ha="center", va="center", color=ink, size=12)
