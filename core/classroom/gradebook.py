"""A line for each student, and an account of every file that was handed in."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from core.classroom.assignment import Assignment, Seat
from core.classroom.attempts import choose, is_attempt
from core.classroom.attribution import Attribution, Standing, Work
from core.classroom.origins import Sender, origins
from core.classroom.papers import open_paper
from core.classroom.roster import Student
from core.classroom.uploads import Upload
from core.limits import MAX_STUDENTS
from core.problems import InputError, Notice
from core.progress import Tick, unwatched

Status = Literal["correct", "slips", "unfinished", "missing", "unreadable", "review"]


class Line(NamedTuple):
    student: Student
    seat: Seat | None
    """None for work whose exercise is not known."""
    work: Work | None = None
    doubt: Notice | None = None
    """Why the teacher has to decide."""
    notices: tuple[Notice, ...] = ()

    @property
    def status(self) -> Status:
        marks = self.work and self.work.marks
        if self.work is None:
            return "missing"
        if self.doubt:
            return "review"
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
    attribution = Attribution(assignment)
    own: dict[int | None, list[Work]] = defaultdict(list)
    misnamed: dict[int | None, Work] = {}
    for done, (upload, origin) in enumerate(zip(uploads, origins(uploads), strict=True)):
        tick(done / len(uploads))
        work = attribution.work(open_paper(upload, origin))
        own[work.seat].append(work)
        misnamed[work.named_seat] = work
        if not assignment.seats and len(attribution.seats) > MAX_STUDENTS:
            raise InputError("too_many_students", most=MAX_STUDENTS)

    unclaimed = [work for work in own[None] if work.may_be_work]
    lines, extra = [], []
    for index, seat in enumerate(attribution.seats):
        line, *others = _lines(seat, own[index])
        if line.grade is not None and not (line.work and line.work.worked):
            if (theirs := misnamed.get(index)) and theirs.seat is not None:
                doubt = Notice("others_rows", {"code": attribution.seats[theirs.seat].code})
                line = line._replace(work=theirs._replace(marks=None, error=None), doubt=doubt)
            elif unclaimed:
                line = line._replace(doubt=Notice("may_be_unclaimed", {}))
        lines.append(line)
        extra += others
    extra += (
        Line(Student(work.origin.sender.name), assignment.common, work, Notice("unclaimed", {})) for work in unclaimed
    )
    return Gradebook([*lines, *extra], [work.upload for work in own[None] if not work.may_be_work])


def _lines(seat: Seat, works: list[Work]) -> Iterator[Line]:
    """The seat's own, and then one for each other sender of its exercise."""
    by_sender: dict[Sender, list[Work]] = defaultdict(list)
    for work in filter(is_attempt, works):
        by_sender[work.origin.sender].append(work)
    standings = {sender: max(work.standing for work in sent) for sender, sent in by_sender.items()}
    ranked = sorted(standings, key=lambda sender: (-standings[sender], bool(sender.name)))
    others = [sender for sender in ranked[1:] if sender.name and standings[sender] != Standing.SENT]

    line = _line(seat, [work for work in works if work.origin.sender not in others])
    rivals = [sender.name for sender in others if standings[sender] == standings[ranked[0]]]
    yield line._replace(doubt=Notice("rival_senders", {"senders": rivals})) if rivals and seat.named else line
    for sender in others:
        line = _line(
            seat._replace(student=Student(sender.name)), [work for work in works if work.origin.sender == sender]
        )
        yield line._replace(doubt=Notice("others_rows", {"code": seat.code})) if seat.named else line


def _line(seat: Seat, works: list[Work]) -> Line:
    if not works:
        return Line(seat.student, seat)
    work, doubt, notices = choose(works)
    sender = work.origin.sender.name
    by_sender = sender and not seat.named and work.standing != Standing.SENT
    return Line(Student(sender) if by_sender else seat.student, seat, work, doubt, notices)
