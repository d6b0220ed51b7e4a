"""Whose each paper is, and its marks."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from core.basics.problems import InputError, Notice
from core.classroom.assignment import Assignment, Seat
from core.classroom.claims import Claim, Standing, claim, signed_by_another
from core.classroom.directory import Directory, Fit
from core.classroom.fingerprints import Fingerprints, fingerprint
from core.classroom.names import names_nobody, telling_words
from core.classroom.origins import Origin
from core.classroom.papers import Paper
from core.classroom.people import People, Person
from core.classroom.roster import Student
from core.classroom.uploads import Upload
from core.marking.check import Marks, check
from core.marking.sheet import Sheet, find_sheets
from core.trace import Trace

type Sheets = list[Sheet | InputError]


class Work(NamedTuple):
    upload: Upload
    origin: Origin
    may_be_work: bool
    seat: int | None
    standing: Standing
    others: frozenset[int]
    """Who else it may belong to."""
    person: Person = Person()
    marks: Marks | None = None
    error: InputError | None = None
    doubt: Notice | None = None
    """Why it cannot be graded as this student's."""
    by_rows: bool = False

    @property
    def worked(self) -> bool:
        return bool(self.marks and self.marks.attempted)

    @property
    def grade(self) -> Fraction | None:
        return self.marks.grade.value if self.marks and self.marks.grade else None


class Attribution:
    def __init__(self, assignment: Assignment) -> None:
        self.seats = list(assignment.seats)
        """With no class list, each person gets one."""
        self._common, self._unlisted = assignment.common, not assignment.seats
        self._people = People()
        self._seat_of: dict[Person, int] = {}
        self._directory = Directory(assignment.seats, with_codes=not self._common)
        self._fingerprints = Fingerprints([seat.exercise for seat in self.seats])
        self._samples = {seat.exercise.size: seat.exercise for seat in self.seats}
        self._trace = lru_cache(maxsize=1)(Trace)

    def names_a_student(self, label: str) -> bool:
        return self._directory.named(label).fit >= Fit.EXACT

    def work(self, paper: Paper) -> Work:
        claimed = self._seat_for_anyone(paper) if self._unlisted else claim(paper, self._directory)
        seat = min(claimed.seats) if len(claimed.seats) == 1 else None
        others = (claimed.others | claimed.seats) - {seat}
        work = Work(paper.upload, paper.origin, paper.may_be_work, seat, claimed.standing, others, error=paper.error)
        worth_marking = not paper.error and (seat is not None or paper.may_be_work)
        if worth_marking and self._common:
            work = self._marked(work, self._common, list(find_sheets(paper.grids, self._common.exercise.size)))
        elif worth_marking:
            work = self._by_rows(work, paper) if seat is None else self._as_named(work, paper, self.seats[seat])
        return work if self._unlisted else self._with_person(work, paper)

    def _seat_for_anyone(self, paper: Paper) -> Claim:
        assert self._common
        if not paper.origin.sender.name and not paper.may_be_work:
            return Claim()
        person = self._people.author(paper, self._common.code)
        # Files that all kept the blank's name are told apart by a browser's (1), (2)…, and are not attempts.
        person = person if person.name else Person(paper.upload.path.rpartition(".")[0] or paper.upload.path)
        if person not in self._seat_of:
            self._seat_of[person] = len(self.seats)
            student = Student(person.name, {"id": person.id} if person.id else {})
            self.seats.append(self._common._replace(student=student))
        return Claim(frozenset({self._seat_of[person]}), Standing.NAMED)

    def _with_person(self, work: Work, paper: Paper) -> Work:
        index = work.seat
        if index is None or not self.seats[index].named:
            return work._replace(person=self._people.author(paper, "" if index is None else self.seats[index].code))
        person = self._people.sender(paper)
        work = work._replace(person=person)
        if work.doubt or not work.worked:
            return work
        if signer := signed_by_another(paper, index, self._directory):
            doubt = Notice("other_name", {"name": paper.typed_name})
            return work._replace(doubt=doubt, others=work.others | signer.seats)
        stranger = len(telling_words(person.name)) > 1 and not self._directory.shares_a_word(person.name, index)
        if stranger and paper.origin.sender.platform and work.standing < Standing.SENT:
            return work._replace(doubt=Notice("other_sender", {"name": person.name}))
        return work

    def _as_named(self, work: Work, paper: Paper, seat: Seat) -> Work:
        sheets = list(find_sheets(paper.grids, seat.exercise.size))
        marked = self._marked(work, seat, sheets)
        if marked.marks and not marked.marks.slips:
            return marked
        shown = fingerprint(sheets, seat.exercise)
        owner = None if shown.fits(seat.exercise) else self._fingerprints.owner(shown)
        if owner is None or owner == work.seat:
            return marked
        if work.standing >= Standing.SENT:
            return work._replace(doubt=Notice("others_rows", {"code": self.seats[owner].code}))
        assert work.seat is not None
        named = {work.seat} if work.standing == Standing.NAMED else set()
        moved = work._replace(seat=owner, standing=Standing.GUESSED, by_rows=True, others=frozenset(named))
        return self._marked(moved, self.seats[owner], sheets)

    def _by_rows(self, work: Work, paper: Paper) -> Work:
        """For a paper that names nobody, or several namesakes."""
        for size, sample in self._samples.items():
            sheets = list(find_sheets(paper.grids, size))
            owner = self._fingerprints.owner(fingerprint(sheets, sample))
            if owner in work.others:
                work = work._replace(others=frozenset())
            elif owner is None or work.standing >= Standing.SENT:
                continue
            else:
                nameless = names_nobody(paper.origin.plain_title) or not self.seats[owner].named
                work = work._replace(standing=Standing.NAMED if nameless else Standing.GUESSED)
            assert owner is not None
            return self._marked(work._replace(seat=owner, by_rows=True), self.seats[owner], sheets)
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
