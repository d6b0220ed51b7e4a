"""A class list, as a teacher types it or a course platform exports it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from core.classroom.names import own_words, slug
from core.files import about
from core.limits import MAX_STUDENTS
from core.problems import InputError, Notice
from core.reading.grid import HEAD_ROWS, Grid
from core.reading.source import read_grids

_NAME = re.compile(
    r"((first|middle|last|full|given|family|student|sortable)-?)*names?(-first-name)?|surname|students?|participants?"
    r"|(alumn|estudiant|participant)[aeo]s?(-a)?"
    r"|((nombres?|apellidos?|completo|primer|segundo|del|alumn[ao]|estudiante|y|s|\d)-?)*(nombres?|apellidos?)[a-z0-9-]*"
)
_NOT_A_NAME = re.compile(r".*(usuario|grupo|curso|tarea|seccion|asignatura|tutor|profesor|docente|archivo).*")
_ID = re.compile(
    r"(.*-)?(id|identifier|identificador|identificacion|dni|nie|nia|niu|rut|cedula|matricula|legajo|usuario|login"
    r"|user-?name|e-?mail|mail|correo)(-.*)?|(student|user|login|net|org-?defined)id|idnumber|user|codigo"
    r"|student-(number|no)|(codigo|numero)-del?-(alumno|estudiante)"
)
_NOT_AN_ID = re.compile(r".*(group|grupo|section|seccion|course|curso|last-login|total-pts|\d).*")
_EMAIL = re.compile(r"[^\s@<>(),;]+@[^\s@<>(),;]+\.\w+")
_LONE_ID = re.compile(r"[A-Za-z]{0,3}-?\d{4,}-?[A-Za-z]?")
_NO_STUDENT = re.compile(
    r"points(-possible)?|date|(class|overall)-average|student-test|test-student|(.*-)?previewuser(-.*)?"
    r"|puntos(-posibles)?|fecha|(media|promedio)-(de-la-clase|general)"
    r"|(estudiante|alumno)-(de-)?prueba|(de-)?prueba-(estudiante|alumno)(-de)?"
)


class Student(NamedTuple):
    name: str
    ids: Mapping[str, str] = {}
    """IDs, user names and e-mail addresses, under the list's own headings."""


class Roster(NamedTuple):
    students: list[Student]
    notices: tuple[Notice, ...] = ()


def read_roster(path: Path) -> Roster:
    with about(path):
        grids = list(read_grids(path))
        grid = next((grid for grid in grids if _header(grid) is not None), max(grids, key=lambda g: bool(g.rows)))
        students, skipped = [], []
        for line, student in _entries(grid):
            if not student.name or any(_NO_STUDENT.fullmatch(slug(t)) for t in (student.name, *student.ids.values())):
                skipped.append(line)
            # Someone in two groups may be listed twice.
            elif not (student.ids and student in students):
                students.append(student)
            if len(students) > MAX_STUDENTS:
                raise InputError("too_many_students", most=MAX_STUDENTS)
        if not students:
            raise InputError("no_students")
        return Roster(students, (Notice("not_students", {"lines": skipped}),) if skipped else ())


def _columns(row: Sequence[str]) -> tuple[list[int], list[int]]:
    """Those that a row of headings gives to names, and those that it gives to IDs."""
    headings = list(map(slug, row))
    names = [i for i, each in enumerate(headings) if _NAME.fullmatch(each) and not _NOT_A_NAME.fullmatch(each)]
    ids = [i for i, each in enumerate(headings) if _ID.fullmatch(each) and not _NOT_AN_ID.fullmatch(each)]
    whole = [i for i in names if re.search(r"full|completo", headings[i])]
    return whole[:1] or names, [i for i in ids if i not in names and "@" not in row[i]]


def _header(grid: Grid) -> int | None:
    head = [_columns(row) for row in grid.rows[:HEAD_ROWS]]
    named = next((index for index, (names, _) in enumerate(head) if names), None)
    return 0 if named is None and head and head[0][1] and len(head[0][1]) == len(grid.rows[0]) else named


def _entries(grid: Grid) -> Iterator[tuple[int, Student]]:
    header = _header(grid)
    start = 0 if header is None else header + 1
    for line, row in zip(grid.lines[start:], grid.rows[start:], strict=True):
        cells = list(map(_tidy, row))
        if header is None or len(grid.rows[header]) == 1 or grid.delimiter == " ":
            yield line, _unheaded(cells, ", " if grid.delimiter == "," else " ")
        else:
            yield line, _headed(cells, list(map(_tidy, grid.rows[header])))


def _headed(cells: list[str], headings: list[str]) -> Student:
    names, columns = _columns(headings)
    ids = {headings[i]: cell for i, cell in enumerate(cells) if i in columns and cell}
    name = " ".join(cell for i, cell in enumerate(cells) if i in names and cell)
    return Student(name or next(iter(ids.values()), ""), ids)


def _unheaded(cells: list[str], joiner: str) -> Student:
    text = joiner.join(cell for cell in cells if cell and not _LONE_ID.fullmatch(cell) and not cell.isdecimal())
    found = {"id": next(filter(_LONE_ID.fullmatch, cells), ""), "email": next(iter(_EMAIL.findall(text)), "")}
    ids = {heading: value for heading, value in found.items() if value}
    if "email" in ids:
        text = _tidy(re.sub(rf"[,;]? ?[<(]?{_EMAIL.pattern}[>)]?", "", text)).strip(",; ")
    return Student(text or next(iter(ids.values()), joiner.join(cells)), ids)


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).split())


def identities(students: Sequence[Student]) -> list[str]:
    """For each, a text that is theirs alone and does not depend on their place in the list."""
    seen: dict[str, int] = {}
    found = []
    for student in students:
        key = next(iter(student.ids.values()), student.name).casefold()
        seen[key] = seen.get(key, 0) + 1
        found.append(f"{key}:{seen[key]}")
    return found


def newcomers(students: Sequence[Student], enrolled: Sequence[Student]) -> list[int]:
    """The places in `students` of those not yet enrolled. An ID settles it, and else a name, in any order of words."""
    by_id = {(heading, value.casefold()): i for i, each in enumerate(enrolled) for heading, value in each.ids.items()}
    by_name: dict[tuple[str, ...], list[int]] = {}
    for index, each in enumerate(enrolled):
        by_name.setdefault(_sorted_words(each), []).append(index)
    known = [
        next((by_id[key] for h, value in each.ids.items() if (key := (h, value.casefold())) in by_id), None)
        for each in students
    ]
    taken, new = set(known), []
    for place, student in enumerate(students):
        if known[place] is None:
            namesakes = (i for i in by_name.get(_sorted_words(student), ()) if i not in taken)
            same = next((i for i in namesakes if not student.ids.keys() & enrolled[i].ids.keys()), None)
            taken.add(same)
            new += [place] if same is None else []
    return new


def _sorted_words(student: Student) -> tuple[str, ...]:
    return tuple(sorted(own_words(student.name)))
