"""Reading and writing files, with the system's errors turned into ours."""

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
lazy import shutil

lazy from charset_normalizer import from_bytes

from core.basics.limits import MAX_FILE_BYTES
from core.basics.problems import InputError, Problem
from core.basics.progress import Tick

_PROBLEMS: dict[int | None, Problem] = {
    errno.ENOENT: "no_such_file",
    errno.ENOTDIR: "no_such_file",
    errno.EISDIR: "is_folder",
    errno.EACCES: "no_permission",
    errno.EPERM: "no_permission",
    errno.EROFS: "no_permission",
    errno.ENOSPC: "disk_full",
    errno.EDQUOT: "disk_full",
    errno.EEXIST: "file_exists",
}


@contextmanager
def about(path: Path | str) -> Iterator[None]:
    """Name `path` in whatever goes wrong inside."""
    try:
        yield
    except OSError as error:
        raise InputError(_PROBLEMS.get(error.errno, "file_system"), reason=error.strerror).at(file=str(path)) from None
    except InputError as error:
        raise error.at(file=str(path)) from None


def read_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return read_within_limit(file)


def read_within_limit(file: IO[bytes]) -> bytes:
    content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise InputError("file_too_big", megabytes=MAX_FILE_BYTES // 10**6)
    return content


def decode(content: bytes) -> str:
    # Not `best()`: of 1,500 short tables in valid UTF-8 it read 42 as Windows letters, and this order reads none so.
    readings = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10)
    best = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if best is None or "\0" in (text := str(best)):
        raise InputError("not_text")
    return text


def _encoded(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def _scratch_beside(path: Path) -> Path:
    """An unused name from which a rename to `path` is atomic."""
    return path.with_name(f".perceptron-{os.urandom(6).hex()}.part")


def write_atomically(path: Path, chunks: Iterable[str | bytes], *, overwrite: bool = False) -> None:
    """Leave either the whole content at `path` or what was there before."""
    with about(path):
        target = Path(os.path.realpath(path))
        if target.is_dir():
            raise InputError("is_folder")
        if target.exists() and not overwrite:
            raise InputError("file_exists")
        scratch = _scratch_beside(target)
        try:
            with scratch.open("xb") as file:
                if target.exists():
                    scratch.chmod(target.stat().st_mode)
                file.writelines(map(_encoded, chunks))
                file.flush()
                os.fsync(file.fileno())
            # A long export leaves time for a file to appear.
            if target.exists() and not overwrite:
                raise InputError("file_exists")
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)


def refuse_if_present(path: Path) -> None:
    with about(path):
        if path.exists():
            raise InputError("file_exists")


def refuse_unless_empty(folder: Path) -> None:
    with about(folder):
        if folder.exists() and not folder.is_dir():
            raise InputError("file_exists")
        if folder.exists() and any(folder.iterdir()):
            raise InputError("folder_not_empty")


def write_folder(folder: Path, files: Iterable[tuple[str, str | bytes]], tick: Tick) -> None:
    """Fill a new or empty folder with all of the files, or with none."""
    refuse_unless_empty(folder)
    with about(folder):
        scratch = _scratch_beside(folder / "files")
        try:
            for name, content in files:
                tick(None)
                (scratch / name).parent.mkdir(parents=True, exist_ok=True)
                (scratch / name).write_bytes(_encoded(content))
            for entry in list(scratch.iterdir()):
                entry.rename(folder / entry.name)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
