"""Every file that was handed in, out of a folder or a zip. Nothing is unpacked to disk."""

import io
import re
import time
import zipfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

from core.basics.files import about, read_bytes, read_within_limit
from core.basics.limits import MAX_UPLOAD_BYTES, MAX_UPLOADS
from core.basics.problems import InputError

# The platform's zip, and a student's inside it.
_MOST_ZIPS = 2
_DEEPEST_FOLDER = 30
_HIDDEN = re.compile(r"(\._|~\$|\.(?!.*\.(csv|xlsx?|ods)$)).*|__MACOSX|Thumbs\.db|desktop\.ini", re.DOTALL)


class Upload(NamedTuple):
    parts: tuple[str, ...]
    """Its folders and its name."""
    modified: float
    read: Callable[[], bytes]

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def suffix(self) -> str:
        return self.name.rpartition(".")[2].lower() if "." in self.name else ""

    @property
    def path(self) -> str:
        return "/".join(self.parts)


class Uploads:
    def __init__(self, source: Path, own: Collection[Path] = ()) -> None:
        """`own` are the teacher's files and folders, with their paths resolved."""
        self.files: list[Upload] = []
        self.set_aside: list[str] = []
        """Hidden files, such as a system leaves behind, and the teacher's own."""
        self._own, self._unpacked = set(own), 0
        with about(source):
            if source.is_dir():
                self._add_folder(source.resolve(), ())
            elif source.exists() and source.suffix.lower() != ".zip":
                raise InputError("not_folder_or_zip")
            else:
                self._add_zip(_open_zip(source), (), 1)

    def _add_folder(self, folder: Path, parts: tuple[str, ...]) -> None:
        for entry in sorted(folder.iterdir()):
            here = (*parts, entry.name)
            if _is_hidden(here) or entry in self._own:
                self._set_aside(here)
                continue
            try:
                with about(entry):
                    if entry.is_dir() and not entry.is_symlink() and len(here) < _DEEPEST_FOLDER:
                        self._add_folder(entry, here)
                    else:
                        self._add(Upload(here, self._modified(entry), partial(read_bytes, entry)), 0)
            except InputError as error:
                self._add_unreadable(here, error)

    def _modified(self, file: Path) -> float:
        # Where students hand in to a shared folder, a link could lead to the key.
        if file.is_symlink() or not file.is_file():
            raise InputError("not_a_plain_file")
        return file.stat().st_mtime

    def _add_zip(self, archive: zipfile.ZipFile, parts: tuple[str, ...], depth: int) -> None:
        self._unpacked += _size(archive)
        if self._unpacked > MAX_UPLOAD_BYTES:
            self._refuse()
        for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
            here = (*parts, *(part for part in re.split(r"[/\\]", entry.filename) if part not in ("", ".", "..")))
            if entry.filename.endswith(("/", "\\")) or here == parts:
                continue
            if _is_hidden(here):
                self._set_aside(here)
            else:
                modified = time.mktime((*entry.date_time, 0, 0, -1))
                self._add(Upload(here, modified, partial(_read_entry, archive, entry)), depth)

    def _add(self, upload: Upload, depth: int) -> None:
        if upload.suffix != "zip" or depth >= _MOST_ZIPS:
            self.files.append(upload)
            return self._count()
        try:
            inner = _open_zip(io.BytesIO(upload.read()))
            # One student's zip must not use up the class's allowance.
            if len(inner.infolist()) > MAX_UPLOADS // 2 or _size(inner) > MAX_UPLOAD_BYTES // 2:
                raise InputError("bad_zip")
            self._add_zip(inner, (*upload.parts[:-1], upload.name[: -len(".zip")]), depth + 1)
        except InputError as error:
            self._add_unreadable(upload.parts, error)

    def _add_unreadable(self, parts: tuple[str, ...], error: InputError) -> None:
        if error.problem == "too_many_uploads":
            raise InputError(error.problem, **error.details)

        def read() -> bytes:
            raise InputError(error.problem, **error.details)

        self._add(Upload(parts, 0, read), _MOST_ZIPS)

    def _set_aside(self, parts: tuple[str, ...]) -> None:
        self.set_aside.append("/".join(parts))
        self._count()

    def _count(self) -> None:
        if len(self.files) + len(self.set_aside) > MAX_UPLOADS:
            self._refuse()

    def _refuse(self) -> NoReturn:
        raise InputError("too_many_uploads", files=MAX_UPLOADS, megabytes=MAX_UPLOAD_BYTES // 10**6)


def _is_hidden(parts: tuple[str, ...]) -> bool:
    return any(_HIDDEN.fullmatch(part) for part in parts)


def _size(archive: zipfile.ZipFile) -> int:
    return sum(entry.file_size for entry in archive.infolist())


@contextmanager
def _zip_errors() -> Iterator[None]:
    """On a damaged or locked file, zipfile raises errors of many kinds."""
    try:
        yield
    except InputError, FileNotFoundError, PermissionError:
        raise
    except Exception:
        raise InputError("bad_zip") from None


def _open_zip(file: Path | io.BytesIO) -> zipfile.ZipFile:
    with _zip_errors():
        try:
            # macOS writes names in UTF-8 without saying so, and Muñoz has to match the class list.
            return zipfile.ZipFile(file, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            return zipfile.ZipFile(file)


def _read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    with _zip_errors(), archive.open(entry) as file:
        return read_within_limit(file)
