"""The gradebook's cells, each student's feedback, and the summary for the teacher."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from core.basics.numbers import exact_text
from core.classroom.gradebook import Gradebook, Line
from core.classroom.names import numbered_stem
from core.exercise import Exercise
from core.marking.check import Marks
from core.marking.entries import rounded
from core.marking.grade import Grade
from core.trace import Trace
from tui.wording import problems, slips
from tui.wording.escaping import for_terminal
from tui.wording.language import _, _n

type Cell = str | int | Fraction | None

_HEADINGS = (
    "student", "exercise", "status", "grade", "steps_right", "steps_expected", "slips", "kinds", "file", "note",
    "updates_made", "updates_expected", "folder",
)  # fmt: skip


def table(lines: Sequence[Line], points: Fraction) -> tuple[list[str], list[list[Cell]]]:
    """The headings and the rows. The class list's IDs come last, under its own headings."""
    ids = list(dict.fromkeys(heading for line in lines for heading in line.student.ids))
    return [*_HEADINGS, *ids], [[*_cells(line, points), *map(line.student.ids.get, ids)] for line in lines]


def _cells(line: Line, points: Fraction) -> list[Cell]:
    marks, (*folders, file) = line.work and line.work.marks, line.work.upload.parts if line.work else ("",)
    grade = marks.grade if marks else None
    return [
        line.student.name,
        line.seat.code if line.seat else None,
        line.status,
        None if line.grade is None else _scaled(line.grade, points),
        marks.steps_right if marks else None if line.grade is None else 0,
        marks.steps_expected if marks else line.seat and _steps_of(line.seat.exercise),
        len(marks.slips) if marks else None,
        " ".join(slip.kind for slip in marks.slips) if marks else None,
        file,
        " ".join(_notes(line, points)),
        grade.updates if grade else None,
        grade.updates_expected if grade else None,
        "/".join(folders),
    ]


def _scaled(grade: Fraction, points: Fraction) -> Fraction:
    """To hundredths, unless that would make a fault cost nothing."""
    short = rounded(grade * points, 2)
    return short if short < points and grade < 1 else grade * points


@lru_cache(maxsize=1)
def _steps_of(exercise: Exercise) -> int:
    return Trace(exercise).finish().steps


def _why_held(line: Line) -> Iterator[str]:
    if line.doubt:
        yield problems.remark(line.doubt)
    if line.work and line.work.error:
        yield f"{problems.problem(line.work.error)}."


def _notes(line: Line, points: Fraction) -> Iterator[str]:
    yield from _why_held(line)
    work = line.work
    if line.doubt and work and work.worked and work.grade is not None:
        yield _("{file} would get {grade}.", file=work.upload.name, grade=exact_text(_scaled(work.grade, points)))
    yield from map(problems.remark, line.notices)
    if work and (marks := work.marks):
        yield from [slips.other_convention(marks)] if marks.convention else []
        yield from [slips.jumps(marks.grade.jumps)] if marks.grade and marks.grade.jumps else []
        yield from [_cap(marks.grade)] if marks.grade and marks.grade.decided_by == "updates" else _early_end(marks)
        yield from [slips.unmarked(marks) if marks.attempted else _("Nothing is filled in.")] if marks.unmarked else []
        yield from map(problems.remark, marks.notices)


def _cap(grade: Grade) -> str:
    return _(
        "The updates limit the grade: {made} made, of the {expected} that the exercise takes.",
        made=grade.updates, expected=grade.updates_expected,
    )  # fmt: skip


def _early_end(marks: Marks) -> Iterator[str]:
    """A lucky slip and a copied answer can look the same, which a teacher may want to see."""
    grade = None if marks.convention else marks.grade
    if grade and grade.decided_by != "updates" and marks.complete and 2 * grade.updates < grade.updates_expected:
        yield _(
            "After a slip, the run ends with {made} of the {expected} updates that the exercise takes.",
            made=grade.updates, expected=grade.updates_expected,
        )  # fmt: skip


def feedback_files(lines: Sequence[Line], points: Fraction) -> Iterator[tuple[str, str]]:
    """Numbered as the gradebook's lines are. No student's file names a classmate."""
    for number, line in enumerate(lines, 1):
        if line.student.name:
            text = "".join(f"{for_terminal(each)}\n" for each in _feedback(line, points))
            yield f"{numbered_stem(number, len(lines), line.student.name)}.txt", text


def _feedback(line: Line, points: Fraction) -> Iterator[str]:
    work = line.work
    yield line.student.name
    if line.grade is None:
        yield _("No grade yet: your teacher will look at this.")
    else:
        yield _("Grade: {grade} of {points}.", grade=exact_text(_scaled(line.grade, points)), points=exact_text(points))
    yield ""
    if work is None or (line.doubt and line.doubt.remark in ("may_be_theirs", "may_be_unclaimed")):
        yield _("No answer of yours was found.")
    elif line.doubt and line.doubt.remark in ("others_rows", "foreign_rows"):
        yield _(problems.REMARKS["foreign_rows"])
    elif work.error:
        yield _("Your file cannot be read: {reason}.", reason=problems.problem(work.error, with_file=False))
    elif work.marks and line.seat and (line.grade is not None or work.grade is None):
        yield from slips.report(line.seat.exercise, work.marks)
        yield from map(problems.remark, work.marks.notices)
    if line.doubt and line.doubt.remark == "too_few_columns":
        yield problems.remark(line.doubt)
    if any(notice.remark == "latest_attempt" for notice in line.notices):
        yield _("Your latest attempt is the one that counts.")
    if line.grade not in (None, 1) and work and work.worked and work.marks and (grade := work.marks.grade):
        yield ""
        yield _(
            "Points: {points} of {possible}. Steps done: {done} of {needed}. "
            "The grade is the product of the two shares.",
            points=exact_text(grade.points), possible=grade.points_possible,
            done=grade.steps_done, needed=grade.steps_needed,
        )  # fmt: skip
        yield _(
            "A step is worth a point, or two where an update was due. A misunderstanding costs half when it repeats, "
            "and net = 0 read the other way costs only once."
        )
        if grade.decided_by == "updates":
            yield _cap(grade)
        elif grade.decided_by == "one_wrong_number":
            yield _("The grade is raised, since one wrong number costs at most a quarter.")


def summary(book: Gradebook, set_aside: Sequence[str]) -> Iterator[str]:
    graded = [line.work.marks for line in book.lines if line.grade is not None and line.work and line.work.marks]
    students = sum(line.listed or line.grade is not None for line in book.lines)
    yield _("Marked {marked} of {students} students.", marked=len(graded), students=students)
    kinds = Counter(kind for marks in graded for kind in dict.fromkeys(slip.kind for slip in marks.slips))
    yield from [_("The commonest slips:")] if kinds else []
    for kind, students in kinds.most_common():
        yield "  " + _n("{n} student: {slip}", "{n} students: {slip}", students, slip=_(slips.NAMES[kind]))
    held = [line for line in book.lines if line.grade is None]
    yield from [_("Held for review, with no grade:")] if held else []
    for line in held:
        yield f"  {line.student.name or (line.work.upload.path if line.work else '')}: {' '.join(_why_held(line))}"
    short = [
        (line, text)
        for line in book.lines
        if line.grade and line.work and line.work.marks
        for text in _early_end(line.work.marks)
    ]
    yield from [_("Graded, but worth a look:")] if short else []
    yield from (f"  {line.student.name}: {text}" for line, text in short)
    if several := sum(any("files" in notice.details for notice in line.notices) for line in book.lines):
        yield _n(
            "{n} student has several files; the note says which one counts.",
            "{n} students have several files; the notes say which ones count.",
            several,
        )
    for upload in book.strays:
        yield _("{file} matches no exercise, and was not marked.", file=upload.path)
    if set_aside:
        yield _("Set aside as hidden files or the teacher's own: {files}.", files=problems.listed(set_aside))
