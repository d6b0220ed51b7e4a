"""Results to standard output; notices and progress to standard error."""

import io
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
lazy import json

from core.basics.progress import Tick, unwatched
from tui.wording.charset import cell_for_cell, spell
from tui.wording.escaping import for_terminal, prints_in_latex
from tui.wording.language import Paragraph, _

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.2
_LINES_A_WRITE = 256


def printable(text: str) -> str:
    return cell_for_cell(spell(for_terminal(text)))


def stream(chunks: Iterable[str]) -> None:
    """Results are UTF-8 whatever the locale, so that a redirected file is the same everywhere."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    remaining = iter(chunks)
    while batch := list(islice(remaining, _LINES_A_WRITE)):
        sys.stdout.write("".join(batch))


def say(lines: Iterable[str]) -> None:
    stream(printable(line) + "\n" for line in lines)


def say_paragraphs(paragraphs: Iterable[Paragraph]) -> None:
    say(f"  {text}" if tone == "table" else text for text, tone, _parts in paragraphs)


def say_json(value: object) -> None:
    stream([json.dumps(value, separators=(",", ":")), "\n"])


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def warn_of_nearest_letters(texts: Iterable[str]) -> None:
    if changed := [text for text in dict.fromkeys(texts) if not prints_in_latex(text)]:
        warn(_("LaTeX lacks some letters of these, and prints the nearest: {names}.", names="; ".join(changed)))


@contextmanager
def progress() -> Iterator[Tick]:
    """A line that shows how long work is going, if it takes long and someone is watching."""
    if not sys.stderr.isatty():
        yield unwatched
        return
    started = time.monotonic()
    due, shown = started + _QUIET_SECONDS, False

    def tick(share: float | None) -> None:
        nonlocal due, shown
        if (now := time.monotonic()) >= due:
            due, shown = now + _REDRAW_SECONDS, True
            done = f"{now - started:.0f} s" if share is None else f"{share:.0%}"
            sys.stderr.write("\r" + printable(_("Working… {done} (Ctrl+C cancels)", done=done)) + "\x1b[K")
            sys.stderr.flush()

    try:
        yield tick
    finally:
        if shown:
            sys.stderr.write("\r\x1b[K")
            sys.stderr.flush()
