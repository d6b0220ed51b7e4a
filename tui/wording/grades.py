"""The gradebook's cells, each student's feedback, and the summary for the teacher."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from core.classroom.gradebook import Gradebook, Line
from core.classroom.names import numbered_stem
from core.exercise import Exercise
from core.marking.check import Marks
from core.marking.grade import Grade
from core.numbers import exact_text
from core.trace import Trace
from tui.wording import problems, slips
from tui.wording.escaping import for_terminal
from tui.wording.language import _, _n

Cell = str | int | Fraction | None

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
        None if line.grade is None else line.grade * points,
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
    if line.doubt and work and work.grade is not None:
        yield _("{file} would get {grade}.", file=work.upload.name, grade=exact_text(work.grade * points))
    yield from map(problems.remark, line.notices)
    if work and (marks := work.marks):
        yield from [slips.other_convention(marks)] if marks.convention else []
        yield from [slips.jumps(marks.grade.jumps)] if marks.grade and marks.grade.jumps else []
        yield from [_cap(marks.grade)] if marks.grade and marks.grade.capped else _early_end(marks)
        yield from [slips.unmarked(marks) if marks.attempted else _("Nothing is filled in.")] if marks.unmarked else []
        yield from map(problems.remark, marks.notices)


def _cap(grade: Grade) -> str:
    return _(
        "The updates limit the grade: {made} made, of the {expected} that the exercise takes.",
        made=grade.updates, expected=grade.updates_expected,
    )  # fmt: skip


def _early_end(marks: Marks) -> Iterator[str]:
    """A lucky slip and a copied answer can look the same, which a teacher may want to see."""
    if marks.grade and marks.slips and 2 * marks.grade.updates < marks.grade.updates_expected and marks.complete:
        yield _(
            "After a slip, the run ends with {made} of the {expected} updates that the exercise takes.",
            made=marks.grade.updates, expected=marks.grade.updates_expected,
        )  # fmt: skip


def feedback_files(lines: Sequence[Line], points: Fraction) -> Iterator[tuple[str, str]]:
    """Numbered as the gradebook's lines are. No student's file names a classmate."""
    for number, line in enumerate(lines, 1):
        text = "".join(f"{for_terminal(each)}\n" for each in _feedback(line, points))
        yield f"{numbered_stem(number, len(lines), line.student.name)}.txt", text


def _feedback(line: Line, points: Fraction) -> Iterator[str]:
    work = line.work
    yield line.student.name
    if line.grade is None:
        yield _("No grade yet: your teacher will look at this.")
    else:
        yield _("Grade: {grade} of {points}.", grade=exact_text(line.grade * points), points=exact_text(points))
    yield ""
    if work is None:
        yield _("No answer of yours was found.")
    elif line.doubt and line.doubt.remark == "others_rows":
        yield _("The work is on other rows than the exercise's.")
    elif work.error:
        yield f"{problems.problem(work.error, with_file=False)}."
    elif work.marks and line.seat and (line.grade is not None or work.grade is None):
        yield from slips.report(line.seat.exercise, work.marks)
        yield from map(problems.remark, work.marks.notices)
    if line.doubt and line.doubt.remark in ("foreign_rows", "too_few_columns"):
        yield problems.remark(line.doubt)
    if any(notice.remark == "latest_attempt" for notice in line.notices):
        yield _("Your latest attempt is the one marked.")
    if line.grade not in (None, 1) and work and work.worked and work.marks and (grade := work.marks.grade):
        yield ""
        yield _(
            "Points: {points} of {possible}, at one a step and two where an update was due. "
            "Steps filled in: {filled} of {needed}.",
            points=grade.points, possible=grade.points_possible, filled=grade.steps_filled, needed=grade.steps_needed,
        )  # fmt: skip
        yield from [_cap(grade)] if grade.capped else []


def summary(book: Gradebook, set_aside: Sequence[str]) -> Iterator[str]:
    graded = [line.work.marks for line in book.lines if line.grade is not None and line.work and line.work.marks]
    yield _("Marked {marked} of {students} students.", marked=len(graded), students=len(book.lines))
    kinds = Counter(kind for marks in graded for kind in dict.fromkeys(slip.kind for slip in marks.slips))
    yield from [_("The commonest slips:")] if kinds else []
    for kind, students in kinds.most_common():
        yield "  " + _n("{n} student: {slip}", "{n} students: {slip}", students, slip=_(slips.NAMES[kind]))
    held = [line for line in book.lines if line.grade is None]
    yield from [_("Held for review, with no grade:")] if held else []
    for line in held:
        yield f"  {line.student.name or (line.work.upload.path if line.work else '')}: {' '.join(_why_held(line))}"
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
