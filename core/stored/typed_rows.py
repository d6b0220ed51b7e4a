"""Rows typed in the app, kept as typed in the user's state folder. docs/formats.md describes the files."""

import os
import time
from pathlib import Path

from core.basics.files import about, decode, read_bytes, write_atomically
from core.stored.state import latest_first, make_private, state_folder


def folder() -> Path:
    return state_folder("rows")


class Draft:
    """One stretch of editing. No other writes to its file."""

    def __init__(self) -> None:
        self.path = folder() / f"{time.strftime('%Y-%m-%d-%H%M')}-{os.urandom(3).hex()}.txt"

    def save(self, text: str) -> None:
        make_private(folder())
        write_atomically(self.path, [text], overwrite=True)


def earlier() -> list[Path]:
    return latest_first(folder(), "*.txt")


def read(path: Path) -> str:
    with about(path):
        return decode(read_bytes(path))
