"""Exercises dealt to a class."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from core.basics.limits import MAX_SHEET_FEATURES, MAX_SHEET_ROWS, MAX_SHEET_STEPS, MAX_STUDENTS
from core.basics.problems import InputError
from core.basics.progress import Tick
from core.classroom.assignment import Assignment, Seat, next_number
from core.classroom.names import numbered_stem
from core.classroom.roster import Student, identities, places_in
from core.classroom.variants import Brief, rows_of, suits, variants
from core.exercise import Exercise
from core.trace import Trace

_SPARE_SWEEPS = 2


def deal_anonymous(brief: Brief, titles: Sequence[str], tick: Tick) -> list[Seat]:
    found = islice(variants(brief, brief.settings.seed, tick), len(titles))
    return [
        Seat(Student(title), numbered_stem(number, len(titles)), _titled(exercise, title), named=False)
        for number, (title, exercise) in enumerate(zip(titles, found, strict=True), 1)
    ]


def deal(brief: Brief, students: Sequence[Student], tick: Tick, dealt: Sequence[Seat] = ()) -> list[Seat]:
    """A seat for each student who has none. The rows follow from the seed and who they are, not their place."""
    known, who = places_in([seat.student for seat in dealt], students), identities(students)
    places = [place for place, found in enumerate(known) if found is None]
    if len(dealt) + len(places) > MAX_STUDENTS:
        raise InputError("too_many_students", most=MAX_STUDENTS)
    seen, seats = {rows_of(seat.exercise.data) for seat in dealt}, []
    for number, place in enumerate(places, next_number(dealt)):
        name = students[place].name
        exercise = next(variants(brief, f"{brief.settings.seed}:{who[place]}", tick, seen))
        seats.append(Seat(students[place], numbered_stem(number, len(dealt or places), name), _titled(exercise, name)))
    return seats


def deal_late(brief: Brief, students: Sequence[Student], earlier: Assignment, tick: Tick) -> list[Seat]:
    """Only to a set that was made for a class list, with the same seed and options."""
    settings = next(variants(brief, brief.settings.seed, tick)).as_settings_spell_it()
    if earlier.common or not all(
        seat.named
        and seat.exercise.as_settings_spell_it() == settings
        and len(seat.exercise.data) == brief.rows
        and suits(seat.exercise, brief)
        for seat in earlier.seats
    ):
        raise InputError("other_set")
    if not (seats := deal(brief, students, tick, earlier.seats)):
        raise InputError("nobody_new")
    return seats


def no_longer_listed(students: Sequence[Student], dealt: Sequence[Seat]) -> list[Seat]:
    listed = set(places_in([seat.student for seat in dealt], students))
    return [seat for place, seat in enumerate(dealt) if place not in listed]


def _titled(exercise: Exercise, title: str) -> Exercise:
    return replace(exercise, data=replace(exercise.data, name=title))


def sweeps_to_print(exercise: Exercise) -> int:
    """For the teacher's own exercise: more than it takes, so that the table does not tell when to stop."""
    rows = max(len(exercise.data), len(exercise.held_out.rows) if exercise.held_out else 0)
    if rows > MAX_SHEET_ROWS or exercise.size > MAX_SHEET_FEATURES:
        raise InputError("too_big_for_paper", rows=MAX_SHEET_ROWS, features=MAX_SHEET_FEATURES)
    trace = Trace(exercise)
    if trace.reach(MAX_SHEET_STEPS + 1):
        raise InputError("too_long_for_paper", most=MAX_SHEET_STEPS)
    return trace.finish().epochs + _SPARE_SWEEPS
