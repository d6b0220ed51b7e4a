"""The app against the same screen made of stock widgets, both through a pseudo-terminal."""

import subprocess
import sys
import time
from importlib.metadata import version
from statistics import mean, median

from benchmarks.tools import heading, row
from tests.terminal import APP, ROOT, Terminal

SIZE = (120, 36)
STEPS = 60
STARTS = 9


def stock_command(scratch):
    """textual-plotext needs plotext 5, so the yardstick gets an environment of its own."""
    python = scratch / "stock/bin/python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", scratch / "stock"], check=True)
        packages = [f"textual=={version('textual')}", "textual-plotext"]
        subprocess.run([python, "-m", "pip", "install", "-q", *packages], check=True, stderr=subprocess.DEVNULL)
    return [python, ROOT / "benchmarks/stock_app.py"]


def opened(command):
    terminal = Terminal(command, SIZE)
    terminal.wait_for("net")
    terminal.settle(0.7)
    return terminal


def steps(terminals):
    """For each, the median milliseconds from a key to the last byte of its repaint, and the mean bytes.

    They take turns, so that a slow spell of the machine falls on all alike.
    """
    results = [[step(terminal) for terminal in terminals] for _ in range(STEPS)]
    return [(median(ms for ms, _ in own), mean(size for _, size in own)) for own in zip(*results, strict=True)]


def step(terminal):
    sent = time.perf_counter()
    terminal.type("s")
    last, size = terminal.settle(first=5)
    return 1000 * (last - sent), size


def to_the_end(command, last_words):
    with opened(command) as terminal:
        sent = time.perf_counter()
        terminal.type("G")
        milliseconds = 1000 * (terminal.wait_for(last_words, seconds=300) - sent)
        terminal.settle(1)
        return milliseconds, terminal.peak_mb()


def start(command, text):
    """Milliseconds until `text` has arrived. The bytes are searched, since drawing them takes time too."""
    with Terminal(command, SIZE) as terminal:
        data = b""
        while text.encode() not in data:
            data += terminal.read(1)
        return 1000 * (time.perf_counter() - terminal.started)


def report(scratch):
    stock, belt = stock_command(scratch), [*APP, "belt"]
    with opened(stock) as theirs, opened(belt) as first, opened(belt) as late:
        late.press("g90000\r", "step 90,000")
        late.settle(0.7)
        (stock_ms, stock_bytes), (first_ms, first_bytes), (late_ms, late_bytes) = steps([theirs, first, late])
    with opened([*stock, "--xor"]) as theirs, opened([*APP, "xor"]) as ours:
        (stock_xor_ms, stock_xor_bytes), (xor_ms, xor_bytes) = steps([theirs, ours])
    stock_end, stock_mb = to_the_end(stock, "b = 3")
    end, mb = to_the_end(belt, "Converged")

    heading("At 120×36", "Stock", "Ours", "Ratio")
    for name, theirs, ours, unit in [
        ("Key to repaint, BELT from step 1", stock_ms, first_ms, "ms"),
        ("Key to repaint, BELT from step 90,000", stock_ms, late_ms, "ms"),
        ("Key to repaint, XOR", stock_xor_ms, xor_ms, "ms"),
        ("Bytes a step, BELT from step 1", stock_bytes, first_bytes, "B"),
        ("Bytes a step, BELT from step 90,000", stock_bytes, late_bytes, "B"),
        ("Bytes a step, XOR", stock_xor_bytes, xor_bytes, "B"),
        ("`G` to the end of BELT", stock_end, end, "ms"),
        ("Peak memory after that", stock_mb, mb, "MB"),
    ]:
        row(name, *(f"{value:,.{int(value < 30)}f} {unit}" for value in (theirs, ours)), f"{theirs / ours:.1f}×")

    goals = (([*stock, "--empty"], "net"), (belt, "net"), (belt, "width"))
    empty, table, whole = map(median, zip(*([start(*goal) for goal in goals] for _ in range(STARTS)), strict=True))
    print()
    heading("Start", "Empty app", "Ours", "Times as long")
    row("To the table", f"{empty:.0f} ms", f"{table:.0f} ms", f"{table / empty:.2f}")
    row("To the whole screen", f"{empty:.0f} ms", f"{whole:.0f} ms", f"{whole / empty:.2f}")
