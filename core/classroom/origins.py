"""What the path of an upload says: who sent it, what they called it, and which attempt it is."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.classroom.names import names_nobody, slug, telling_words
from core.classroom.uploads import Upload

TABLES = frozenset({"csv", "tsv", "xlsx", "xlsm", "xls", "ods"})

_STAMP = r"20\d\d[-_.]?[01]\d[-_.]?[0-3]\d(?:[-_ T.]?[0-2]\d(?:[-_.:]?[0-5]\d){1,2})?"
# Platforms put the sender before the file's own name, with a number or with the time of the attempt.
_PREFIXES = (
    re.compile(r"(?P<name>.+?)_+(?P<id>\d+)_(assign)?submission(_file|_onlinetext)?_?(?P<rest>.*)"),
    re.compile(r"[^_]+_(?P<name>.+?)_(attempt|intento)_20\d\d(-\d\d){5}_?(?P<rest>.*)"),
    re.compile(r"(?P<name>[^_\s]+?)(_(?i:late))?_(?P<id>\d{2,})_(?P<serial>\d{3,18})_(?P<rest>.*)"),
)
_VERSION = re.compile(
    r"(?i)(?:\((\d{1,3})\)|(?<![a-z])(?:v|version|versi[oó]n|attempt|intento|try|rev)[-_ .]?(\d{1,3})(?!\d))"
)
_AGAIN = re.compile(r"(?i)(?<![a-z])(final|corrected|fixed|revised|new|corregid[oa]|nuev[oa]|definitiv[oa])(?![a-z])")
_PERSON = re.compile(r"[a-z]+(-[a-z]+){1,3}")
_MOST_NAMES_IN_A_FOLDER = 3


class Sender(NamedTuple):
    name: str = ""
    id: str = ""
    platform: int = 0
    """Which form of prefix gives them, from 1; or 0 for a plain folder."""


class Origin(NamedTuple):
    sender: Sender
    """By the platform's prefix or the folder, which a classmate's mistake cannot change. Empty if neither says."""
    title: str
    """The file's own name, without its suffix."""
    stamp: str
    """The date and time in the path, as digits."""
    version: tuple[int, ...]

    @property
    def plain_title(self) -> str:
        """What the attempts of one student have in common."""
        return _plain(self.title)


def origins(uploads: Sequence[Upload], names_a_student: Callable[[str], bool]) -> list[Origin]:
    shared = _shared_folders(uploads, names_a_student)
    return [_origin((*upload.parts[:-1], _stem(upload)), shared) for upload in uploads]


def _stem(upload: Upload) -> str:
    return upload.name.rpartition(".")[0] or upload.name


def _plain(title: str) -> str:
    return _AGAIN.sub("", _VERSION.sub("", re.sub(rf"(?<!\d){_STAMP}$", "", title) or title)).strip(" -_.") or title


def _shared_folders(uploads: Sequence[Upload], names_a_student: Callable[[str], bool]) -> set[tuple[str, ...]]:
    """Those that hold the work of several students: a group's, or the one that holds everything."""
    names: dict[tuple[str, ...], set[str]] = {}
    for upload in uploads:
        inner = (*upload.parts[1:-1], *([_stem(upload)] if upload.suffix in TABLES else []))
        for depth, name in enumerate(inner[: len(upload.parts) - 1], 1):
            if not names_nobody(plain := _plain(name)):
                names.setdefault(upload.parts[:depth], set()).add(slug(plain))
    shared = {folder for folder, inside in names.items() if _are_several_people(inside, folder[-1])}
    # The class list knows better than the look of the names.
    shared = {each for each in shared if not names_a_student(each[-1]) or any(map(names_a_student, names[each]))}
    for depth in range(1, min((len(upload.parts) for upload in uploads), default=0)):
        tops = {upload.parts[:depth] for upload in uploads}
        below = {upload.parts[depth] for upload in uploads}
        if len(tops) == 1 and (len(names.get(min(tops), ())) > 1 or len(below) > _MOST_NAMES_IN_A_FOLDER):
            shared |= tops
    return shared


def _are_several_people(names: set[str], folder: str) -> bool:
    full_names = [name for name in names if len(telling_words(name) - telling_words(folder)) > 1]
    return len(names) > _MOST_NAMES_IN_A_FOLDER or (len(full_names) > 1 and all(map(_PERSON.fullmatch, full_names)))


def _origin(parts: tuple[str, ...], shared: set[tuple[str, ...]]) -> Origin:
    path, title, serial = "/".join(parts), parts[-1], 0
    own = (name for depth, name in enumerate(parts[:-1], 1) if parts[:depth] not in shared)
    sender = Sender(next((plain for name in own if not names_nobody(plain := _plain(name))), ""))
    for depth, part in enumerate(parts, 1):
        matches = ((number, each.fullmatch(part)) for number, each in enumerate(_PREFIXES, 1))
        platform, found = next(((number, match.groupdict()) for number, match in matches if match), (0, {}))
        if found and not ("serial" in found and names_nobody(found["name"])):
            sender, serial = Sender(found["name"], found.get("id", ""), platform), int(found.get("serial", 0))
            title = found["rest"] if depth == len(parts) else title
            break
    stamp = re.search(rf"(?<!\d){_STAMP}(?!\d)", path.replace(sender.id, "") if sender.id else path)
    numbers = [int(one or other) for one, other in _VERSION.findall(path)]
    version = (serial, bool(_AGAIN.search(path)), *numbers)
    return Origin(sender, title, re.sub(r"\D", "", stamp[0]).ljust(14, "0") if stamp else "", version)
