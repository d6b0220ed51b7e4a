"""A class list, its students' file names, and the marking of their folder of answers."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from core.files import about
from core.limits import MAX_STUDENTS
from core.loading import load
from core.marking.check import Marks, check_file
from core.problems import InputError
from core.progress import Tick, unwatched
from core.reading.grid import HEAD_ROWS
from core.reading.source import read_grid
from core.trace import Trace

_NAME_HEADING = re.compile(
    r"((first|last|full|given|family|student)-?)?names?|surname|students?|(alumn|estudiant)[aeo]s?(-a)?"
    r"|((nombres?|apellidos?|completo|primer|segundo|del|alumn[ao]|estudiante|y|s|\d)-?)*(nombres?|apellidos?)[a-z0-9-]*"
)
_STROKED = str.maketrans("łđø\u0131", "ldoi")
_LONGEST_SLUG = 40


def read_students(path: Path) -> list[str]:
    """One name a line, or the name columns of a table with headings."""
    with about(path):
        grid = read_grid(path)
        names = [(", " if grid.delimiter == "," else " ").join(filter(str.strip, row)) for row in grid.rows]
        for index, row in enumerate(grid.rows[:HEAD_ROWS]):
            if columns := [i for i, cell in enumerate(row) if _NAME_HEADING.fullmatch(_slug(cell))]:
                below = grid.rows[index + 1 :]
                named = [" ".join(cell for i, cell in enumerate(each) if i in columns) for each in below]
                names = names[index + 1 :] if len(row) == 1 else named
                break
        names = [" ".join(unicodedata.normalize("NFC", name).split()) for name in names if name.strip()]
        if not names:
            raise InputError("no_students")
        if len(names) > MAX_STUDENTS:
            raise InputError("too_many_students", most=MAX_STUDENTS)
        return names


def _slug(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_STROKED)).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", letters))


def file_stem(number: int, count: int, name: str = "") -> str:
    """Safe on any system, and different for namesakes."""
    return f"{number:0{max(2, len(str(count)))}}-{_slug(name)[:_LONGEST_SLUG].strip('-') or 'exercise'}"


class Grade(NamedTuple):
    student: str
    stem: str
    steps_expected: int = 0
    file: Path | None = None
    marks: Marks | None = None
    error: InputError | None = None
    """Why there are no marks, or else a cell that could not be read."""


class Gradebook(NamedTuple):
    grades: list[Grade]
    strays: list[Path]
    """Answer files that belong to nobody."""


def grade(exercises_folder: Path, answers_folder: Path, tick: Tick = unwatched) -> Gradebook:
    exercises = {_slug(path.stem): path for path in _files(exercises_folder) if path.suffix.lower() == ".toml"}
    if not exercises:
        raise InputError("no_exercises").at(file=str(exercises_folder))
    handed_in: dict[str | None, list[Path]] = {}
    for path in _files(answers_folder):
        if not _was_handed_out(path):
            handed_in.setdefault(_owner(path.relative_to(answers_folder), exercises), []).append(path)
    grades = []
    for done, (stem, path) in enumerate(exercises.items()):
        tick(done / len(exercises))
        grades.append(_grade_one(path, handed_in.get(stem, [])))
    return Gradebook(grades, handed_in.get(None, []))


def _files(folder: Path) -> Iterator[Path]:
    with about(folder):
        entries = sorted(folder.iterdir())
    for entry in entries:
        if entry.name.startswith((".", "~$", "__MACOSX")):
            continue
        if not entry.is_dir():
            yield entry
        elif not entry.is_symlink():
            yield from _files(entry)


def _was_handed_out(path: Path) -> bool:
    return path.suffix in (".md", ".tex", ".toml") and path.with_suffix(".toml").exists()


def _owner(path: Path, exercises: dict[str, Path]) -> str | None:
    """Course platforms add to a file's name, so the longest stem inside it counts, or else inside its folder's."""
    for name in (path.stem, path.parent.name):
        words = _slug(name).split("-")
        runs = ("-".join(words[i : i + n]) for n in range(len(words), 0, -1) for i in range(len(words) - n + 1))
        if owner := next((run for run in runs if run in exercises), None):
            return owner
    return None


def _grade_one(exercise_path: Path, files: list[Path]) -> Grade:
    row = Grade(exercise_path.stem, exercise_path.stem, file=files[0] if files else None)
    try:
        exercise = load(str(exercise_path)).exercise
        trace = Trace(exercise)
        row = row._replace(student=exercise.data.name or row.student, steps_expected=trace.finish().steps)
        if not files:
            return row
        path, marks = _the_answer(files, trace)
        return row._replace(file=path, marks=marks, error=next(iter(marks.answers.unreadable), None))
    except InputError as error:
        return row._replace(error=error)


def _the_answer(files: list[Path], trace: Trace) -> tuple[Path, Marks]:
    """The blank, or a scan of the sheet, often comes back beside the answers."""
    sheets, errors = [], []
    for path in files:
        try:
            if not path.is_file():
                raise InputError("no_such_file").at(file=str(path))
            sheets.append((path, check_file(trace, path, in_full=True)))
        except InputError as error:
            errors.append(error)
    worked = [sheet for sheet in sheets if sheet[1].attempted]
    if errors and not worked:
        raise errors[0]
    if any(marks.answers.rows != worked[0][1].answers.rows for _, marks in worked):
        raise InputError("several_answers", choices=[path.name for path, _ in worked])
    return (worked or sheets)[0]
