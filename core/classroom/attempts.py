"""Of one student's files, the one that counts."""

from collections.abc import Sequence
from typing import NamedTuple

from core.basics.problems import Notice
from core.classroom.attribution import Work
from core.classroom.claims import Standing
from core.classroom.origins import TABLES

# Files that were zipped or unpacked together are dated within moments, in no telling order.
_SAME_MOMENT = 5


class Choice(NamedTuple):
    work: Work
    doubt: Notice | None
    notices: tuple[Notice, ...]
    """They name every other file."""


def is_attempt(work: Work) -> bool:
    """Work that is read, or a table that should have been. A blank or a scan often comes back beside it."""
    spoilt = work.error and work.error.problem != "no_answer_columns" and work.upload.suffix in TABLES
    return not work.doubt and (work.worked or bool(spoilt))


def choose(works: Sequence[Work]) -> Choice:
    attempts = list(filter(is_attempt, works))
    standing = max((work.standing for work in attempts), default=None)
    attempts = [work for work in attempts if work.standing == standing]
    chosen, *as_late = _latest(attempts) if attempts else [min(works, key=_need_of_a_look)]

    doubt, notices = chosen.doubt, [Notice("found_by_rows", {})] if chosen.by_rows else []
    if not doubt and chosen.standing <= Standing.SENT and chosen.origin.sender.platform and chosen.person.name:
        notices.append(Notice("sent_by", {"name": chosen.person.name}))
    elif not doubt and not chosen.by_rows and chosen.standing == Standing.GUESSED:
        notices.append(Notice("guessed_owner", {}))
    if any(work.grade != chosen.grade for work in as_late):
        attempts = [chosen, *as_late]
        doubt = Notice("which_attempt", _files(attempts))
    elif earlier := [work for work in attempts if work is not chosen]:
        notices.append(Notice("level_attempts" if len(as_late) == len(earlier) else "latest_attempt", _files(earlier)))
    if chosen.marks and chosen.grade is None:
        doubt = doubt or Notice("too_few_columns", {})
    unread = [work for work in works if work.error and work.may_be_work and not is_attempt(work)]
    if chosen.worked and chosen.marks and not chosen.marks.complete and unread:
        doubt = doubt or Notice("may_go_on", {})
    told = set(map(id, [chosen, *attempts]))
    if rest := [work for work in works if id(work) not in told]:
        notices.append(Notice("not_marked", _files(rest)))
    return Choice(chosen, doubt, tuple(notices))


def _files(works: Sequence[Work]) -> dict[str, object]:
    return {"files": [work.upload.path for work in works]}


def _need_of_a_look(work: Work) -> tuple[int, bool]:
    """With no attempt to mark, what may be one comes before a blank, and that before a receipt or a note."""
    need = 0 if work.doubt else 1 if work.error and work.may_be_work else 2 if work.marks else 3
    return need, work.upload.suffix not in TABLES


def _latest(attempts: Sequence[Work]) -> list[Work]:
    """By the time in their names, then their files' dates, then their versions. Several, where none of that tells."""
    if all(work.origin.stamp for work in attempts):
        last = max(work.origin.stamp for work in attempts)
        attempts = [work for work in attempts if work.origin.stamp == last]
    newest = max(work.upload.modified for work in attempts)
    attempts = [work for work in attempts if newest - work.upload.modified <= _SAME_MOMENT]
    version = max(work.origin.version for work in attempts)
    return [work for work in attempts if work.origin.version == version]
