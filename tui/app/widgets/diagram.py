"""The neuron in box-drawing characters."""

from collections.abc import Sequence

from tui.app.widgets.lines import width_of
from tui.pictures.neuron import Neuron
from tui.wording.spans import Line, Span, shown


def diagram(neuron: Neuron, width: int, spaced: bool) -> list[Line]:
    """With the output beside the wires if there is room, or else below them. Empty if it cannot fit."""
    layouts = ((products, beside) for beside in (True, False) for products in (True, False))
    drawings = (_drawing(neuron, products, beside, spaced) for products, beside in layouts)
    return next((lines for lines in drawings if max(map(width_of, lines)) <= width), [])


def _drawing(neuron: Neuron, products: bool, beside: bool, spaced: bool) -> list[Line]:
    wires = [
        [shown(f"{name} {value}".strip()), shown(weight), shown(product)]
        for name, value, weight, product in neuron.wires
    ]
    widths = [max(map(len, column)) for column in zip(*wires, strict=True)]
    lines: list[list[Span]] = []
    for source, weight, product in wires:
        line: list[Span] = [(source.ljust(widths[0]), "plain"), (" ─ ", "faint"), (weight.rjust(widths[1]), "weight")]
        lines.append([*line, (f" ─ {product:>{widths[2]}}", "faint")] if products and widths[2] else line)
    last, output = len(lines) - 1, _output(neuron)
    if not beside:
        turn: Line = [("╭" + "─" * (width_of(lines[0]) + 1) + "╯", "faint")]
        joined: list[Line] = [[*line, (" ─┤" if i else " ─╮", "faint")] for i, line in enumerate(lines)]
        return [*joined, turn, [("╰▸", "faint"), *output]]
    middle = (last + 1) // 2
    joints = ["╮", *"┤" * (last - 1), "╯"]
    joints[middle] = "┴▸" if middle == last else "┼▸"
    joined = [[*line, (" ─" + joints[i], "faint"), *(output if i == middle else ())] for i, line in enumerate(lines)]
    between: Line = [(" " * (width_of(lines[0]) + 2) + "│", "faint")]
    return [each for line in joined for each in (between, line)][1:] if spaced else joined


def _output(neuron: Neuron) -> Sequence[Span]:
    ink = "strong" if neuron.fires is None else "positive" if neuron.fires else "negative"
    spans: list[Span] = [(f" {neuron.net}", "strong"), (f" ▸ {neuron.test} ▸ ", "faint"), (neuron.y_hat, ink)]  # type: ignore[list-item]
    if neuron.y:
        spans.append((f"  ✓ {neuron.y}", "good") if neuron.is_right else (f"  ✗ {neuron.y}", "bad"))
    return [(shown(text), ink) for text, ink in spans]
