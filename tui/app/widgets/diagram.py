"""The neuron in box-drawing characters."""

from tui.app.widgets.lines import joined, width_of
from tui.pictures.neuron import Neuron
from tui.wording.spans import Ink, Line, Span, shown

_WIDEST = 74


def diagram(neuron: Neuron, width: int, height: int) -> list[Line]:
    """The output is beside the wires or below them, by a rule that holds from step to step. Empty if neither fits."""
    wires, output = _wires(neuron), _output(neuron)
    fits_beside = width_of(wires[0]) + 4 + width_of(output) <= width and (neuron.is_brief or width >= _WIDEST)
    gap: list[Line] = [[(" " * (width_of(wires[0]) + 2) + "│", "faint")]]
    gap *= 2 * len(wires) + 2 * (not fits_beside) <= height
    last, middle = len(wires) - 1, len(wires) // 2
    joints = ["╮", *"┤" * (last - 1), "╯" if fits_beside else "┤"]
    if fits_beside:
        joints[middle] = "┴▸" if middle == last else "┼▸"
    lines: list[Line] = []
    for i, wire in enumerate(wires):
        lines += [
            *(gap if i else ()),
            [*wire, (" ─" + joints[i], "faint"), *(output if fits_beside and i == middle else ())],
        ]
    if not fits_beside:
        lines.append([("╭" + "─" * (width_of(wires[0]) + 1) + "╯", "faint")])
        if 2 + width_of(output) <= width:
            lines.append([("╰▸", "faint"), *output])
        else:
            lines += [("╰▸", "faint"), output[0]], [("   ", "plain"), *output[1:]]
    return list(map(joined, lines)) if max(map(width_of, lines)) <= width else []


def _wires(neuron: Neuron) -> list[Line]:
    wires = [(shown(f"{name} {value}".strip()), shown(weight)) for name, value, weight in neuron.wires]
    left, right = (max(map(len, column)) for column in zip(*wires, strict=True))
    return [[(f"{source:<{left}} ── ", "plain"), (weight.rjust(right), "weight")] for source, weight in wires]


def _output(neuron: Neuron) -> Line:
    ink: Ink = "plain" if neuron.fires is None else "positive" if neuron.fires else "negative"
    spans: list[Span] = [(f" {neuron.net} ▸ {neuron.test} ▸ ", "plain"), (neuron.y_hat, ink)]
    if neuron.y:
        spans.append((f"  ✓ {neuron.y}", "good") if neuron.is_right else (f"  ✗ {neuron.y}", "bad"))
    return [(shown(text), ink) for text, ink in spans]
