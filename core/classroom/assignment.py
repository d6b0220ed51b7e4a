"""Who was set which exercise, as a worksheet folder stores it. docs/formats.md describes the folder."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from core.basics.files import about, decode, read_bytes
from core.basics.problems import InputError
from core.classroom.roster import Student
from core.exercise import Exercise
from core.stored.loading import is_exercise_file, load

FORMAT = 1
HANDED_OUT, KEPT, CLASS_FILE = "students", "keys", "class.json"
ALL_SHEETS, ALL_KEYS = "all-sheets.tex", f"{KEPT}/all-keys.md"


class Seat(NamedTuple):
    """One line of the gradebook to be."""

    student: Student
    code: str
    """The stem of the exercise's files."""
    exercise: Exercise
    named: bool = True
    """False for a sheet that was made for nobody in particular."""


class Assignment(NamedTuple):
    seats: list[Seat]
    common: Seat | None = None
    """The exercise, if everyone has the same. With no seats, the class is whoever hands it in."""

    @classmethod
    def for_everyone(cls, exercise: Exercise, code: str, students: Sequence[Student] = ()) -> Assignment:
        return cls([Seat(each, code, exercise) for each in students], Seat(Student(""), code, exercise, named=False))


def class_text(assignment: Assignment) -> str:
    seats, common = assignment
    students = [{"code": seat.code, "name": seat.student.name, "ids": dict(seat.student.ids)} for seat in seats]
    return (
        json.dumps(
            {"format": FORMAT, "common": common and common.code, "students": students}, ensure_ascii=False, indent=1
        )
        + "\n"
    )


def exercise_paths(folder: Path) -> list[Path]:
    """Answers that are kept in the folder may hold exercise files too, so those of the set itself come first."""
    with about(folder):
        next(folder.iterdir(), None)  # unlike glob, this tells why a folder cannot be listed
        own = [path for name in (KEPT, HANDED_OUT) for path in _exercises((folder / name).glob("*"))]
        found = {path.stem: path for path in reversed(own or _exercises(folder.rglob("*")))}
    return sorted(found.values(), key=lambda path: (_number(path.stem), path.stem))


def _exercises(paths: Iterable[Path]) -> list[Path]:
    return [path for path in paths if is_exercise_file(path) and not path.name.startswith(".")]


def _number(code: str) -> int:
    return int(match[1]) if (match := re.match(r"(\d{2,9})-", code)) else 0


def next_number(seats: Sequence[Seat]) -> int:
    return max((_number(seat.code) for seat in seats), default=0) + 1


def read_assignment(folder: Path) -> Assignment:
    exercises = {path.stem: load(str(path)).exercise for path in exercise_paths(folder)}
    if not exercises:
        raise InputError("no_exercises").at(file=str(folder))
    first, *others = exercises
    if (folder / CLASS_FILE).exists():
        common, listed = _read_class(folder / CLASS_FILE)
    else:
        common, listed = None if others or _number(first) else first, []
    if absent := {common or first, *dict(listed)} - exercises.keys():
        raise InputError("no_such_file").at(file=str(folder / KEPT / f"{min(absent)}.toml"))
    if common:
        return Assignment.for_everyone(exercises[common], common, [student for _, student in listed])
    students = dict(listed)
    return Assignment([_seat(code, exercise, students.get(code)) for code, exercise in exercises.items()])


def _seat(code: str, exercise: Exercise, student: Student | None) -> Seat:
    title = exercise.data.name or code
    anonymous = code.endswith("-exercise") and title.endswith(f" {_number(code)}")
    return Seat(student or Student(title), code, exercise, named=bool(student) or not anonymous)


def _read_class(path: Path) -> tuple[str | None, list[tuple[str, Student]]]:
    """The code of the exercise that everyone has, if there is one, and each student after their own."""
    with about(path):
        try:
            document = json.loads(decode(read_bytes(path)))
            if document["format"] > FORMAT:
                raise InputError("newer_format", found=document["format"], known=FORMAT)
            return str(document["common"]) if document["common"] else None, [
                (str(each["code"]), Student(str(each["name"]), {k: str(v) for k, v in each["ids"].items()}))
                for each in document["students"]
            ]
        except ValueError, LookupError, TypeError, AttributeError, RecursionError:
            raise InputError("bad_class_file") from None


def own_files(folder: Path, answers: Path) -> list[Path]:
    """What the teacher made, which is nobody's answer though it lie among them. The keys can be graded by name."""
    folder, answers = folder.resolve(), answers.resolve()
    parts = [folder / name for name in (HANDED_OUT, KEPT) if not answers.is_relative_to(folder / name)]
    sheets = [*folder.glob("*.tex"), *folder.glob(f"{HANDED_OUT}/*.tex")]
    return [*parts, *sheets, *exercise_paths(folder), folder / CLASS_FILE, folder / ALL_KEYS]
