"""A line for each student, and an account of every file that was handed in."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from statistics import median_high
from typing import Literal, NamedTuple

from core.basics.limits import MAX_STUDENTS
from core.basics.problems import InputError, Notice
from core.basics.progress import Tick, unwatched
from core.classroom.assignment import Assignment, Seat
from core.classroom.attempts import choose, is_attempt
from core.classroom.attribution import Attribution, Work
from core.classroom.claims import Standing
from core.classroom.origins import origins
from core.classroom.papers import open_paper
from core.classroom.people import Person
from core.classroom.roster import Student
from core.classroom.uploads import Upload

type Status = Literal["correct", "slips", "unfinished", "missing", "unreadable", "review"]


class Line(NamedTuple):
    student: Student
    seat: Seat | None
    """None for work whose exercise is not known."""
    work: Work | None = None
    doubt: Notice | None = None
    """Why the teacher has to decide."""
    notices: tuple[Notice, ...] = ()
    listed: bool = True
    """False for a line after the class's own, which is a file's or an unknown sender's."""

    @property
    def status(self) -> Status:
        marks = self.work and self.work.marks
        if self.doubt and (self.work or self.doubt.remark == "may_be_theirs"):
            return "review"
        if self.work is None:
            return "missing"
        if not marks:
            return "unreadable"
        return "unfinished" if not marks.complete else "slips" if marks.slips else "correct"

    @property
    def grade(self) -> Fraction | None:
        """None where it is held for review."""
        if self.doubt:
            return None
        if self.work is None:
            return Fraction(0)
        return self.work.grade


class Gradebook(NamedTuple):
    lines: list[Line]
    strays: list[Upload]
    """Files that are nobody's, and hold no work."""


def gradebook(assignment: Assignment, uploads: Sequence[Upload], tick: Tick = unwatched) -> Gradebook:
    attribution, works = Attribution(assignment), []
    for done, (upload, origin) in enumerate(zip(uploads, origins(uploads, attribution.names_a_student), strict=True)):
        tick(done / len(uploads))
        works.append(attribution.work(open_paper(upload, origin)))
        if not assignment.seats and len(attribution.seats) > MAX_STUDENTS:
            raise InputError("too_many_students", most=MAX_STUDENTS)
    seats, works = attribution.seats, _with_senders_other_files(works)
    own: dict[int | None, list[Work]] = defaultdict(list)
    for work in _with_odd_senders_doubted(works, seats, bool(assignment.common)):
        own[work.seat].append(work)

    found = [list(_lines(seat, own[index])) for index, seat in enumerate(seats)]
    unclaimed = [work for work in own[None] if work.may_be_work]
    lines = _with_doubts_about_owners([first for first, *_ in found], works, unclaimed)
    lines += (line for _, *others in found for line in others)
    lines += (_unclaimed(work, seats, assignment.common) for work in unclaimed)
    return Gradebook(lines, [work.upload for work in own[None] if not work.may_be_work])


def _with_senders_other_files(works: list[Work]) -> list[Work]:
    """A photo or a receipt goes where the work from the same sender went."""
    seat_of = {work.origin.sender: work.seat for work in works if work.origin.sender.name and work.worked}
    return [
        work._replace(seat=seat_of.get(work.origin.sender), others=frozenset())
        if work.seat is None and not work.worked and seat_of.get(work.origin.sender) is not None
        else work
        for work in works
    ]


def _with_odd_senders_doubted(works: list[Work], seats: list[Seat], common: bool) -> Iterator[Work]:
    """Where a platform gives most senders just as the list does, one that it gives otherwise may be someone else."""
    standings: dict[int, list[Standing]] = defaultdict(list)
    for work in works:
        if work.origin.sender.platform and work.worked:
            standings[work.origin.sender.platform].append(work.standing)
    usual = {platform: median_high(each) for platform, each in standings.items()}
    for work in works:
        expected = usual.get(work.origin.sender.platform, Standing.GUESSED)
        if expected > Standing.SENT and work.worked and work.seat is not None and seats[work.seat].named:
            # A name and the student's own rows are proof enough, and so is the exact name of one who has no ID.
            enough = (
                Standing.SENT if not common else expected if seats[work.seat].student.ids else Standing.SENT_EXACTLY
            )
            if work.standing < enough:
                work = work._replace(doubt=work.doubt or Notice("other_sender", {"name": work.person.name}))
        yield work


def _lines(seat: Seat, works: list[Work]) -> Iterator[Line]:
    """The seat's own, and then one for each other person who handed in work for it."""
    standings: dict[Person, Standing] = {}
    for work in works:
        if is_attempt(work) or (work.worked and work.person.name):
            standings[work.person] = max(work.standing, standings.get(work.person, work.standing))
    # A folder that has the student's exact name or ID is theirs, however many there are.
    surely = {w.person for w in works if w.standing > Standing.SENT and not w.origin.sender.platform and seat.named}
    ranked = sorted(standings, key=lambda person: (-standings[person], bool(person.name) == seat.named))
    others = [person for person in ranked[1:] if person.name and person not in surely]

    line = _line(seat, [work for work in works if work.person not in others])
    rivals = Notice("rival_senders", {"senders": [person.name for person in others]})
    if seat.named and any(standings[person] == standings[ranked[0]] for person in others):
        yield line._replace(doubt=rivals)
    else:
        yield line._replace(notices=(*line.notices, rivals)) if others else line
    for person in others:
        line = _line(seat._replace(student=Student(person.name)), [work for work in works if work.person == person])
        doubt = Notice("not_theirs", {"name": seat.student.name}) if seat.named else line.doubt
        yield line._replace(doubt=doubt, listed=False)


def _line(seat: Seat, works: list[Work]) -> Line:
    if not works:
        return Line(seat.student, seat)
    work, doubt, notices = choose(works)
    if seat.named:
        return Line(seat.student, seat, work, doubt, notices)
    by_person = work.person.name and work.standing < Standing.SENT
    notices = tuple(notice for notice in notices if notice.remark not in ("sent_by", "guessed_owner"))
    return Line(Student(work.person.name) if by_person else seat.student, seat, work, doubt, notices)


def _with_doubts_about_owners(lines: list[Line], works: list[Work], unclaimed: list[Work]) -> list[Line]:
    """Nobody gets 0 while some work may be theirs, nor credit for a file that names someone who has no other."""
    idle = {index for index, line in enumerate(lines) if not (line.work and line.work.worked) and line.grade == 0}
    named_in = {seat: work for work in works if work.may_be_work for seat in work.others}
    anyones = any(not work.others for work in unclaimed)

    def doubt(index: int, line: Line) -> Notice | None:
        if index in idle and index in named_in:
            return Notice("may_be_theirs", {"files": [named_in[index].upload.path]})
        if index in idle and anyones:
            return Notice("may_be_unclaimed", {})
        if line.work and line.work.by_rows and line.seat and line.seat.named and (named := line.work.others & idle):
            return Notice("other_name", {"name": lines[min(named)].student.name})
        return None

    return [line._replace(doubt=line.doubt or doubt(index, line)) for index, line in enumerate(lines)]


def _unclaimed(work: Work, seats: list[Seat], common: Seat | None) -> Line:
    candidates = [seats[index].student.name for index in sorted(work.others)]
    doubt = Notice("namesakes", {"names": candidates}) if candidates else Notice("unclaimed", {})
    return Line(Student(work.person.name), common, work, doubt, listed=False)
