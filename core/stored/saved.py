"""Practice in progress, kept in the user's state folder. docs/formats.md describes the files."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, get_args

from core.basics.files import about, write_atomically
from core.basics.problems import InputError
from core.basics.progress import Tick, unwatched
from core.exercise import Exercise
from core.marking.practice import CELLS, LAST_HINT, Progress
from core.marking.slips import Kind
from core.stored import exercise_file
from core.stored.state import make_private, practice_folder

FORMAT = 1


class Slot:
    """Where one sitting keeps its practice. No other writes there, so two terminals lose nothing."""

    def __init__(self, exercise: Exercise, tick: Tick = unwatched, resumes: Saved | None = None) -> None:
        self._text = exercise_file.dumps(exercise, tick)
        self._digest = hashlib.sha256(self._text.encode()).hexdigest()[:16]
        self._resumes = resumes
        self.path = practice_folder() / f"{self._digest}-{os.urandom(4).hex()}.json"

    def has_the_exercise_of(self, path: Path) -> bool:
        return path.name.startswith(self._digest)

    def save(self, progress: Progress) -> None:
        make_private(practice_folder())
        if not self.path.with_suffix(".toml").exists():
            write_atomically(self.path.with_suffix(".toml"), [self._text], overwrite=True)
        write_atomically(self.path, [json.dumps({"format": FORMAT, **progress._asdict()})], overwrite=True)
        self._drop_what_was_resumed()

    def clear(self) -> None:
        discard(self.path)
        self._drop_what_was_resumed()

    def _drop_what_was_resumed(self) -> None:
        """Unless the terminal that saved it has gone on with it since."""
        earlier, self._resumes = self._resumes, None
        with suppress(InputError):
            if earlier and _read_progress(earlier.path) == earlier.progress:
                discard(earlier.path)


def discard(path: Path) -> None:
    with about(path):
        path.unlink(missing_ok=True)
        path.with_suffix(".toml").unlink(missing_ok=True)


class Saved(NamedTuple):
    path: Path
    exercise: Exercise
    progress: Progress


def read(path: Path) -> Saved:
    progress = _read_progress(path)
    with about(path):
        try:
            text = path.with_suffix(".toml").read_text(encoding="utf-8")
        except UnicodeDecodeError:
            raise InputError("bad_practice") from None
        return Saved(path, exercise_file.loads(text), progress)


def _read_progress(path: Path) -> Progress:
    with about(path):
        try:
            fields = json.loads(path.read_bytes())
            if (version := fields.pop("format")) > FORMAT:
                raise InputError("newer_format", found=version, known=FORMAT)
            progress = Progress(**fields | {"slips": tuple(fields["slips"])})
            counts = (progress.step - 1, progress.hints, LAST_HINT - progress.hints, progress.asked, progress.first_try)
            if not all(isinstance(count, int) and count >= 0 for count in counts):
                raise ValueError
            if progress.cell not in CELLS or not set(progress.slips) <= set(get_args(Kind)):
                raise ValueError
        except ValueError, TypeError, KeyError, AttributeError:
            raise InputError("bad_practice") from None
        return progress
