import errno
import os
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given

from core.basics.files import write_atomically
from core.basics.problems import InputError
from core.classroom.assignment import read_assignment
from core.marking.practice import Progress
from core.stored import exercise_file, saved
from core.stored.state import practice_folder, unfinished_practice
from core.trace import Trace
from tests.commands.classes import handed_in, outcomes
from tests.examples import bundled, exercises, written

# Released formats. These texts must open in every later version, so they are never edited.
EXERCISE_FORMAT_1 = """format = 1
title = "Ana"

[settings]
rule = "pm1"
update = "error"
tie = "negative"
eta = "1/3"
w0 = "1,-0.5"
b0 = "2"
bias = "learned"
order = "shuffle"
seed = "7"
centre = true
arithmetic = "exact"
epochs = "2"
threshold = true

[data]
features = ["a", "b"]
classes = ["no", "yes"]
rows = '''
0, 1/3, 0
1.5, 1, 1
2, -1, 0
'''
"""
PRACTICE_FORMAT_1 = (
    '{"format": 1, "step": 2, "cell": "y_hat", "hints": 1, "missed": true, "asked": 6, "first_try": 5, '
    '"slips": ["tie"]}'
)
WORKSHEET_OF_0_1_0 = """format = 1
title = "Ana Muñoz"

[settings]
rule = "01"
update = "error"
tie = "positive"
eta = "1"
w0 = "0,0"
b0 = "0"
bias = "learned"
order = "cyclic"
seed = "7"
centre = false
arithmetic = "exact"
threshold = false

[data]
features = [
    "x1",
    "x2",
]
rows = '''
-3, -1, 0
2, -3, 0
-2, 1, 1
3, 1, 0
'''
"""
BLANK_OF_0_1_0 = "step,epoch,row,x1,x2,y,net,y_hat,error,updated,w1,w2,b\n" + "".join(
    f"{step},,,,,,,,,,,,\n" for step in range(1, 21)
)
CLASS_FORMAT_1 = (
    '{"format": 1, "common": null, "students": [{"code": "01-ana-munoz", "name": "Ana Muñoz", "ids": {"ID": "007"}}]}'
)


@given(exercises())
def test_an_exported_exercise_reopens_to_the_same_trace(exercise):
    reopened = exercise_file.loads(exercise_file.dumps(exercise))
    assert reopened.as_settings_spell_it() == exercise.as_settings_spell_it()
    assert list(Trace(reopened).steps()) == list(Trace(exercise).steps())


def test_format_1_opens_whole():
    practice_folder().mkdir(parents=True)
    (practice_folder() / "a.toml").write_text(EXERCISE_FORMAT_1)
    (practice_folder() / "a.json").write_text(PRACTICE_FORMAT_1)
    _, exercise, progress = saved.read(unfinished_practice()[0])
    assert progress == Progress(2, "y_hat", 1, True, 6, 5, ("tie",))
    assert (exercise.data.name, exercise.data.classes) == ("Ana", ("no", "yes"))
    assert exercise.data.x(0) == (0, Fraction(1, 3))
    assert exercise.convention == ("pm1", "error", "negative", "learned")
    assert [(step.row, step.error) for step in Trace(exercise).steps()] == [
        (3, -2),
        (2, 0),
        (1, -2),
        (3, -2),
        (1, 0),
        (2, 0),
    ]


def test_a_worksheet_folder_of_0_1_0_grades_its_blanks_and_takes_a_late_student(perceptron):
    handed_in({"01-ana-munoz.toml": WORKSHEET_OF_0_1_0, "01-ana-munoz.csv": BLANK_OF_0_1_0}, "w/students")
    right = perceptron("trace w/students/01-ana-munoz.toml --format csv").out.splitlines()
    handed_in({"01-ana-munoz.csv": "\n".join(right)}, "w/keys")
    answers = handed_in({"01-ana-munoz.csv": "\n".join(right + BLANK_OF_0_1_0.splitlines()[len(right) :])})
    assert outcomes(perceptron("grade w w/students")) == [("Ana Muñoz", "unfinished", "0")]
    assert outcomes(perceptron("grade w", answers)) == [("Ana Muñoz", "correct", "1")]
    perceptron("worksheet --seed 7 --out w --students", written("Luis\nAna Muñoz\n"))
    assert outcomes(perceptron("grade w", answers)) == [("Ana Muñoz", "correct", "1"), ("Luis", "missing", "0")]


def class_folder(text):
    return Path(handed_in({"keys/01-ana-munoz.toml": WORKSHEET_OF_0_1_0, "class.json": text}, "w"))


def test_class_format_1_opens_whole():
    (seat,), common = read_assignment(class_folder(CLASS_FORMAT_1))
    assert (seat.student, seat.code, common) == (("Ana Muñoz", {"ID": "007"}), "01-ana-munoz", None)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('"format": 1', '"format": 2', "newer_format"),
        ('"ids"', '"other"', "bad_class_file"),
        ("[", "", "bad_class_file"),
        ("01-ana", "02-ana", "no_such_file"),
    ],
)
def test_a_bad_class_file_is_refused(old, new, problem):
    with pytest.raises(InputError, match=problem):
        read_assignment(class_folder(CLASS_FORMAT_1.replace(old, new)))


def test_hand_written_values_are_exact():
    text = EXERCISE_FORMAT_1.replace('"1/3"', "0.1").replace('"1,-0.5"', "[1, -0.3]")
    settings = exercise_file.loads(text).settings
    assert (settings.eta, settings.w0) == (Fraction(1, 10), (1, Fraction(-3, 10)))


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("format = 1", "format = 3", "newer_format"),
        ("format = 1", "", "bad_entry"),
        ("eta =", "etta =", "bad_entry"),
        ('"1/3"', '"0"', "not_positive"),
        ('"1,-0.5"', '"1"', "wrong_length"),
        ("2, -1, 0", "2, -1, 5", "bad_labels"),
        ("2, -1, 0", "2, 0", "ragged_row"),
        ("2, -1, 0", "2, x, 0", "not_a_number"),
        ("[data]", "[data", "bad_toml"),
    ],
)
def test_a_bad_exercise_file_is_refused(old, new, problem):
    with pytest.raises(InputError) as caught:
        exercise_file.loads(EXERCISE_FORMAT_1.replace(old, new))
    assert caught.value.problem == problem


@pytest.mark.parametrize(
    "text", ["", "[]", PRACTICE_FORMAT_1.replace("y_hat", "z"), PRACTICE_FORMAT_1.replace("2", "0")]
)
def test_damaged_practice_is_refused(text):
    slot = saved.Slot(bundled("and"))
    slot.save(Progress())
    slot.path.write_text(text)
    with pytest.raises(InputError, match="bad_practice"):
        saved.read(slot.path)


def test_practice_whose_exercise_is_no_longer_text_is_refused():
    (slot := saved.Slot(bundled("and"))).save(Progress())
    exercise = slot.path.with_suffix(".toml")
    exercise.write_bytes(exercise.read_bytes().replace(b"AND", b"A\xffD"))
    with pytest.raises(InputError, match="bad_practice"):
        saved.read(slot.path)


def test_each_exercise_keeps_its_own_practice():
    saved.Slot(bundled("and")).save(Progress(step=3))
    (slot := saved.Slot(bundled("or"))).save(Progress(step=5))
    slot.clear()
    assert saved_steps() == [3]


def saved_steps():
    return sorted(saved.read(path).progress.step for path in unfinished_practice())


def test_two_terminals_on_one_exercise_keep_their_own_work():
    first, second = saved.Slot(bundled("and")), saved.Slot(bundled("and"))
    first.save(Progress(step=8))
    second.save(Progress(step=2))
    assert saved_steps() == [2, 8]
    second.clear()
    assert saved_steps() == [8]


@pytest.mark.parametrize(("went_on_to", "left"), [(3, [4]), (9, [4, 9])])
def test_resumed_work_replaces_its_save_unless_that_has_gone_on(went_on_to, left):
    first = saved.Slot(bundled("and"))
    first.save(Progress(step=3))
    second = saved.Slot(bundled("and"), resumes=saved.read(first.path))
    first.save(Progress(step=went_on_to))
    second.save(Progress(step=4))
    assert saved_steps() == left


def test_a_file_is_not_replaced_unasked():
    Path("a").write_text("mine")
    with pytest.raises(InputError, match="file_exists"):
        write_atomically(Path("a"), ["new"])
    assert Path("a").read_text() == "mine"


def test_a_full_disk_leaves_the_old_file_and_nothing_else(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("a").write_text("mine")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="disk_full"):
        write_atomically(Path("a"), ["new"], overwrite=True)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("a", "mine")]
