"""A step with each view showing, and each drag, against a step of the stock widgets."""

import time
from contextlib import ExitStack
from statistics import median

from benchmarks.screen import opened, stock_command
from benchmarks.tools import heading, noisy_rows, row
from tests.terminal import APP

MOVES = 60
VIEWS = {
    "the plane and the neuron": "",
    "weights": "7",
    "history": "77",
    "progress": "8",
    "staircase": "9",
    "turning": "99",
    "mistakes": "m",
}
PRESS, DRAG, RELEASE = "\x1b[<0;{};{}M", "\x1b[<32;{};{}M", "\x1b[<0;{};{}m"


def timed(terminal, keys, quiet):
    sent = time.perf_counter()
    terminal.type(keys)
    return 1000 * (terminal.settle(quiet, first=5)[0] - sent)


def where(terminal, letters):
    """A spot in the upper right pane, counted from 1 as the mouse does."""
    lines = terminal.screen.display
    left = lines[1].rindex("╭")
    spots = [(x + 1, y + 1) for y in range(3, 18) for x in range(left + 12, 108) if lines[y][x] in letters]
    return spots[len(spots) // 2]


def wiggle(x, y, stride=1):
    """To and fro, and never twice running to the same cell."""
    return [DRAG.format(x + stride * (1 + abs(i % 8 - 4)), y) for i in range(MOVES)]


def drags(terminal):
    """Each takes hold, and gives the reports of its moves."""
    braille = "".join(map(chr, range(0x2801, 0x2900)))
    for name, find, stride in (
        ("drag a point", lambda: where(terminal, "●"), 1),
        ("drag the line", lambda: where(terminal, braille), 1),
        ("drag the timeline", lambda: (60, 34), 5),
    ):
        terminal.type(PRESS.format(*(spot := find())))
        terminal.settle(0.3)
        yield name, wiggle(*spot, stride)
        terminal.type(DRAG.format(*spot) + RELEASE.format(*spot))
        terminal.settle(0.7)


def shares(stock, command, start):
    """For each view and drag, its time as a share of the stock widgets' step, with the two taking turns."""

    def against_stock(terminal, moves):
        with opened(stock) as theirs:
            pairs = [(timed(theirs, "s", 0.15), timed(terminal, keys, 0.05)) for keys in moves]
        return tuple(map(median, zip(*pairs, strict=True)))

    def ready(stack, keys):
        terminal = stack.enter_context(opened(command))
        terminal.press(f"g{start}\r", f"step {start:,}")
        terminal.type(keys)
        terminal.settle(1)
        return terminal

    results = {}
    for name, keys in VIEWS.items():
        with ExitStack() as stack:
            results[f"step: {name}"] = against_stock(ready(stack, keys), "s" * MOVES)
    with ExitStack() as stack:
        terminal = ready(stack, "")
        results |= {name: against_stock(terminal, moves) for name, moves in drags(terminal)}
    return results


def report(scratch):
    stock = stock_command(scratch)
    belt = shares(stock, [*APP, "belt"], 90_002)
    large = shares(stock, [*APP, noisy_rows(scratch / "large.csv", 10_000, 2)], 20_000)
    heading("At 120×36: ours, and its share of a stock step", "BELT from step 90,000", "10,000 rows")
    for name in belt:
        row(name, *(f"{ours:.1f} ms, {ours / theirs:.2f}" for theirs, ours in (belt[name], large[name])))
