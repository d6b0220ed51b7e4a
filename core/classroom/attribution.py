"""Whose each paper is, and its marks."""

from enum import IntEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from core.classroom.assignment import Assignment, Seat
from core.classroom.directory import Claim, Directory
from core.classroom.fingerprints import Fingerprints, fingerprint
from core.classroom.names import names_nobody, own_words, slug
from core.classroom.origins import Origin, Sender
from core.classroom.papers import Paper
from core.classroom.roster import Student
from core.classroom.uploads import Upload
from core.marking.check import Marks, check
from core.marking.sheet import Sheet, find_sheets
from core.problems import InputError, Notice
from core.trace import Trace

Sheets = list[Sheet | InputError]


class Standing(IntEnum):
    """Why a paper is taken for a student's. One that stands lower never displaces one that stands higher."""

    MISNAMED = 0
    """It has their rows, under a classmate's name."""
    NAMED = 1
    SENT = 2


class Work(NamedTuple):
    upload: Upload
    origin: Origin
    may_be_work: bool
    seat: int | None = None
    standing: Standing = Standing.NAMED
    marks: Marks | None = None
    error: InputError | None = None
    doubt: Notice | None = None
    """Why it cannot be graded as this student's."""
    by_rows: bool = False
    named_seat: int | None = None
    """The classmate whose name it bears."""

    @property
    def worked(self) -> bool:
        return bool(self.marks and self.marks.attempted)

    @property
    def grade(self) -> Fraction | None:
        return self.marks.grade.value if self.marks and self.marks.grade else None


class Attribution:
    def __init__(self, assignment: Assignment) -> None:
        self.seats = list(assignment.seats)
        """With no class list, each sender gets one."""
        self._common, self._unlisted = assignment.common, not assignment.seats
        self._senders: dict[object, int] = {}
        self._directory = Directory(self.seats, with_codes=not self._common)
        self._fingerprints = Fingerprints([seat.exercise for seat in self.seats])
        self._samples = {seat.exercise.size: seat.exercise for seat in self.seats}
        self._trace = lru_cache(maxsize=1)(Trace)

    def work(self, paper: Paper) -> Work:
        claim = self._claim_by_sender(paper) if self._unlisted else self._directory.claim(paper)
        seat = min(claim.seats) if len(claim.seats) == 1 else None
        standing = Standing.SENT if claim.firm else Standing.NAMED
        work = Work(paper.upload, paper.origin, paper.may_be_work, seat, standing, error=paper.error)
        if paper.error or (seat is None and not paper.may_be_work):
            return work
        if self._common:
            return self._marked(work, self._common, list(find_sheets(paper.grids, self._common.exercise.size)))
        return self._by_rows(work, paper, claim) if seat is None else self._as_named(work, paper, self.seats[seat])

    def _claim_by_sender(self, paper: Paper) -> Claim:
        assert self._common
        origin, sender = paper.origin, paper.origin.sender
        if not sender.name:
            if not paper.may_be_work:
                return Claim()
            # Files that all kept the blank's name are told apart by a browser's (1), (2)…, and are not attempts.
            unsigned = names_nobody(slug(origin.plain_title).replace(slug(self._common.code), ""))
            sender = Sender(
                (paper.typed_name or paper.upload.path.rpartition(".")[0]) if unsigned else origin.plain_title
            )
        seat = self._senders.setdefault((own_words(sender.name) or sender.name, sender.id), len(self.seats))
        if seat == len(self.seats):
            self.seats.append(
                self._common._replace(student=Student(sender.name, {"id": sender.id} if sender.id else {}))
            )
        return Claim(frozenset({seat}), bool(origin.sender.name))

    def _as_named(self, work: Work, paper: Paper, seat: Seat) -> Work:
        sheets = list(find_sheets(paper.grids, seat.exercise.size))
        marked = self._marked(work, seat, sheets)
        if marked.marks and not marked.marks.slips:
            return marked
        shown = fingerprint(sheets, seat.exercise)
        owner = None if shown.fits(seat.exercise) else self._fingerprints.owner(shown)
        if owner is None or owner == work.seat:
            return marked
        if work.standing == Standing.SENT:
            return work._replace(doubt=Notice("others_rows", {"code": self.seats[owner].code}))
        moved = work._replace(seat=owner, standing=Standing.MISNAMED, by_rows=True, named_seat=work.seat)
        return self._marked(moved, self.seats[owner], sheets)

    def _by_rows(self, work: Work, paper: Paper, claim: Claim) -> Work:
        """For a paper that names nobody, or several namesakes."""
        for size, sample in self._samples.items():
            sheets = list(find_sheets(paper.grids, size))
            shown = fingerprint(sheets, sample)
            owner = self._fingerprints.owner(shown)
            if owner is not None and (owner in claim.seats or not claim.firm):
                standing = (
                    work.standing if owner in claim.seats else Standing.MISNAMED if claim.seats else Standing.NAMED
                )
                found = work._replace(seat=owner, standing=standing, by_rows=True)
                return self._marked(found, self.seats[owner], sheets)
        return work

    def _marked(self, work: Work, seat: Seat, sheets: Sheets) -> Work:
        try:
            marks = check(self._trace(seat.exercise), sheets)
        except InputError as error:
            return work._replace(error=error.at(file=work.upload.name))
        # The fingerprint takes each heading at its usual meaning, which work that is mostly right overrules.
        lost = len(marks.slips) > 1 and 4 * marks.steps_right < 3 * marks.steps_answered
        if lost and fingerprint(sheets, seat.exercise).is_foreign_to(seat.exercise):
            return work._replace(doubt=Notice("foreign_rows", {}))
        return work._replace(marks=marks)
