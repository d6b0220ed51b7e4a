"""A class list, as a teacher types it or a course platform exports it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import NamedTuple

from core.basics.files import about
from core.basics.limits import MAX_STUDENTS
from core.basics.problems import InputError, Notice
from core.classroom.names import SHORTEST_ID, own_words, slug, turns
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
_ROLE = re.compile(r"rol(es?)?")
_STAFF = re.compile(r"(non-editing-)?teacher|instructor|ta|teaching-assistant|(profesor|docente|ayudante).*")
_NUMBERING = re.compile(r"^(\d{1,4}[.)]?|[-*•]) +")
_EMAIL = re.compile(r"[^\s@<>(),;]+@[^\s@<>(),;]+\.\w+")
_LONE_ID = re.compile(r"[A-Za-z]{0,3}-?\d{4,}-?[A-Za-z]?")
_NO_STUDENT = re.compile(
    r"(sub)?totals?|average|mean|points(-possible)?|date|(class|overall)-average|student-test|test-student|(.*-)?previewuser(-.*)?"
    r"|totales|puntos(-posibles)?|fecha|(media|promedio)(-de-la-clase|-general)?"
    r"|(group|grupo|section|seccion|turno)-\w{1,3}|(estudiante|alumno)-(de-)?prueba|(de-)?prueba-(estudiante|alumno)(-de)?"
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
            if not own_words(student.name) or any(
                _NO_STUDENT.fullmatch(slug(t)) for t in (student.name, *student.ids.values())
            ):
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
    if header is None or len(grid.rows[header]) == 1 or grid.delimiter == " ":
        read: Callable[[list[str]], Student] = partial(_unheaded, joiner=", " if grid.delimiter == "," else " ")
    else:
        read = _reader_under(list(map(_tidy, grid.rows[header])))
    for line, row in zip(grid.lines[start:], grid.rows[start:], strict=True):
        yield line, read(list(map(_tidy, row)))


def _reader_under(headings: list[str]) -> Callable[[list[str]], Student]:
    names, id_columns = _columns(headings)
    roles = [i for i, heading in enumerate(headings) if _ROLE.fullmatch(slug(heading))]

    def read(cells: list[str]) -> Student:
        def filled(columns: list[int]) -> dict[int, str]:
            return {i: cells[i] for i in columns if i < len(cells) and cells[i]}

        if any(_STAFF.fullmatch(slug(role)) for role in filled(roles).values()):
            return Student("")
        # pandas writes a column of IDs with a gap in it as 1007.0.
        ids = {headings[i]: re.sub(r"^(\d+)\.0$", r"\1", id) for i, id in filled(id_columns).items() if own_words(id)}
        return Student(" ".join(filled(names).values()) or next(iter(ids.values()), ""), ids)

    return read


def _unheaded(cells: list[str], joiner: str) -> Student:
    text = joiner.join(cell for cell in cells if cell and not _LONE_ID.fullmatch(cell) and not cell.isdecimal())
    text = _NUMBERING.sub("", text)
    found = {"id": next(filter(_LONE_ID.fullmatch, cells), ""), "email": next(iter(_EMAIL.findall(text)), "")}
    ids = {heading: value for heading, value in found.items() if value}
    if "email" in ids:
        text = _tidy(re.sub(rf"[,;]? ?[<(]?{_EMAIL.pattern}[>)]?", "", text)).strip(",; ")
    return Student(text or next(iter(ids.values()), joiner.join(cells)), ids)


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).split())


def _lasting_ids(student: Student) -> dict[str, str]:
    """A short number is as likely the student's place in the list, which changes."""
    return {heading: value.casefold() for heading, value in student.ids.items() if len(value) >= SHORTEST_ID}


def identities(students: Sequence[Student]) -> list[str]:
    """For each, a text that is theirs alone and does not depend on their place in the list."""
    seen: Counter[str] = Counter()
    found = []
    for student in students:
        key = next(iter(_lasting_ids(student).values()), student.name.casefold())
        seen[key] += 1
        found.append(f"{key}:{seen[key]}")
    return found


def places_in(enrolled: Sequence[Student], students: Sequence[Student]) -> list[int | None]:
    """Where each student is among the enrolled, if anywhere: by an ID and a word of their name, or else by name."""
    keys: tuple[Callable[[Student], Iterable[object]], ...] = (
        lambda each: product(_lasting_ids(each).items(), own_words(each.name)),
        lambda each: [each.name],
        lambda each: turns(own_words(each.name)),
    )
    places: list[int | None] = [None] * len(students)
    for keys_of in keys:
        index: dict[object, list[int]] = {}
        taken = set(places)
        for place, each in enumerate(enrolled):
            for key in keys_of(each):
                index.setdefault(key, []).append(place)
        for number, student in enumerate(students):
            free = (place for key in keys_of(student) for place in index.get(key, ()) if place not in taken)
            if places[number] is None:
                places[number] = next((place for place in free if not _differ(student, enrolled[place])), None)
                taken.add(places[number])
    return places


def _differ(one: Student, other: Student) -> bool:
    """They have IDs of one kind, and none is the same."""
    ours, theirs = _lasting_ids(one), _lasting_ids(other)
    return bool(ours.keys() & theirs.keys()) and not ours.items() & theirs.items()
