import os
from pathlib import Path

import openpyxl
import pytest

from core.classroom import uploads
from tests.commands.classes import files, filled, gradebook, handed_in, key, outcomes, traces, zip_of, zipped
from tests.examples import saved_book, written

CLASS = (
    "Name,ID,Email\nAna Muñoz,1001,amunoz@example.edu\nLuis Paz,1002,lpaz@example.edu\nEva Gil,1003,eg@example.edu\n"
)
ANA, LUIS, EVA = "Ana Muñoz", "Luis Paz", "Eva Gil"
SCAN = b"\x89PNG\0\0"


@pytest.fixture
def grade(perceptron):
    """Grades uploads against three students' own sheets."""
    perceptron("worksheet --seed 1 --out w --students", written(CLASS, "class.csv"))
    return lambda answers, *options: perceptron("grade w", handed_in(answers), *options)


@pytest.fixture
def right(perceptron):
    return perceptron("trace and --format csv").out


def first_lines(text, steps):
    return "".join(text.splitlines(keepends=True)[: steps + 1])


@pytest.mark.parametrize("exercise", ["--seed 7", "and --eta 1/3"])
def test_a_class_goes_from_its_list_to_its_feedback(perceptron, exercise):
    names = [(last, first) for last in ("Muñoz", "Paz", "Nguyễn", "O'Neil", "de la Cruz") for first in FIRST_NAMES]
    names[1] = names[0]
    lines = [f'"{last}, {first}",{1000 + i},u{i:03}@example.edu,A,' for i, (last, first) in enumerate(names)]
    export = [
        "Student,ID,SIS Login ID,Section,Week 1 (90)",
        "    Points Possible,,,,10",
        *lines,
        '"Student, Test",9,,A,',
    ]
    assert perceptron(f"worksheet {exercise} --out w --lang es --students", written("\n".join(export))).status == 0

    blanks, keys, answers = sorted(Path("w/students").glob("*.xlsx")), traces("w"), {}
    assert len(blanks) == (25 if "seed" in exercise else 1)
    for i, (last, first) in enumerate(names[:24]):
        trace = keys[i % len(keys)]
        steps = trace.finish().steps // 2 if i == 3 else None
        name = f"{last}{first}".lower().replace(" ", "") + f"_{1000 + i}_{5000 + i}_tarea1.xlsx"
        answers[name] = SCAN if i == 4 else filled(blanks[i % len(blanks)], trace, steps, slip=i == 2)

    result = perceptron("grade w", zipped(answers), "--points", 10, "--feedback", "back", "--xlsx", "grades.xlsx")
    rows = gradebook(result)
    assert [(row["ID"], row["SIS Login ID"]) for row in rows] == [
        (f"{1000 + i}", f"u{i:03}@example.edu") for i in range(25)
    ]
    assert [row["status"] for row in rows] == [
        *["correct"] * 2, "slips", "unfinished", "unreadable", *["correct"] * 19, "missing",
    ]  # fmt: skip
    assert [rows[i]["grade"] for i in (0, 3, 4, 24)] == ["10", "5", "", "0"]
    assert 7.5 <= float(rows[2]["grade"]) < 10

    heading, *saved = openpyxl.load_workbook("grades.xlsx").active.iter_rows(values_only=True)
    assert list(heading) == list(rows[0])
    assert [line[3] for line in saved] == [float(row["grade"]) if row["grade"] else None for row in rows]

    feedback = [path.read_text() for path in sorted(Path("back").iterdir())]
    assert [text.splitlines()[0] for text in feedback] == [row["student"] for row in rows]
    Path("slip.xlsx").write_bytes(list(answers.values())[2])
    told = perceptron("check", sorted(Path("w/keys").glob("*.toml"))[2 % len(keys)], "slip.xlsx").out
    assert all(line.strip() in feedback[2] for line in told.removeprefix("slip.xlsx: ").splitlines())
    assert f"Grade: {rows[2]['grade']} of 10." in feedback[2]


FIRST_NAMES = ("Ana", "Ana María", "Ștefan", "Luis", "Eva")


@pytest.mark.parametrize(
    "name",
    [
        "01-ana-munoz.csv",
        "Ana_4711_submission_01-Ana-Munoz (1).CSV",
        "Ana Muñoz/tarea1.csv",
        "Ana Mun\u0303oz/tarea1.csv",
        "grupo A/MUÑOZ, ANA/docs/tarea1.csv",
        "Ana Muñoz_31_assignsubmission_file_/tarea1.csv",
        "munozana_LATE_1001_5001_tarea1.csv",
        "Week 1_amunoz_attempt_2027-01-04-10-00-00_tarea1.csv",
        "AnaMunozTarea1.csv",
        "1001.csv",
        "munoz.csv",
    ],
)
def test_a_path_tells_whose_work_it_is(perceptron, right, name):
    result = perceptron("grade and", handed_in({name: right}), "--students", written(CLASS, "class.csv"))
    assert outcomes(result) == [(ANA, "correct", "1"), (LUIS, "missing", "0"), (EVA, "missing", "0")]


def without_rows(text):
    return "\n".join(line.split(",", 6)[6] for line in text.splitlines())


@pytest.mark.parametrize("form", [str, without_rows])
def test_the_work_itself_tells_whose_it_is(grade, form):
    rows = gradebook(grade({"tarea1.csv": form(key(2))}))
    assert [row["grade"] for row in rows] == ["0", "1", "0"]
    assert "known by its rows" in rows[1]["note"]


@pytest.mark.parametrize("form", [str, without_rows])
@pytest.mark.parametrize("name", ["01-ana-munoz (1).csv", "Luis Paz/01-ana-munoz.csv", "Luis Paz - 01-ana-munoz.csv"])
def test_a_misnamed_upload_harms_neither_student(grade, name, form):
    result = grade({"01-ana-munoz.csv": (key(1), 5), name: form(key(2))})
    assert [row["grade"] for row in gradebook(result)] == ["1", "1", "0"]


@pytest.mark.parametrize("name", ["Luis Paz/01-ana-munoz.csv", "02-luis-paz.csv"])
def test_work_on_a_classmates_rows_is_held_and_displaces_nothing(grade, name):
    result = grade({"01-ana-munoz.csv": (key(1), 5), name: key(1, 6)}, "--feedback", "back")
    assert outcomes(result)[:2] == [(ANA, "correct", "1"), (LUIS, "review", "")]
    assert name.rpartition("/")[2] in gradebook(result)[1]["note"] + gradebook(result)[1]["file"]
    assert b"munoz" not in files("back")["02-luis-paz.txt"]


def test_a_stranger_with_someones_sheet_gets_a_line_of_their_own(grade):
    result = grade({"Ana Muñoz/a.csv": (key(1), 5), "Pedro Sol/01-ana-munoz.csv": key(1, 6)})
    assert outcomes(result)[::3] == [(ANA, "correct", "1"), ("Pedro Sol", "review", "")]


def moodle(name, number):
    return f"{name}_{number}_assignsubmission_file/a.csv"


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ({moodle(ANA, 1): (24, 5), moodle("Ana Muñoz Soto", 2): (6, 0)}, ["1", "0", "0", ""]),
        ({moodle(ANA, 1): (24, 5), moodle(ANA, 2): (6, 0)}, ["", "0", "0", ""]),
        ({moodle("Ana Muñoz Soto", 2): (6, 0), moodle(LUIS, 3): (24, 0), moodle(EVA, 4): (24, 0)}, ["", "1", "1"]),
        ({"munozana_1001_501_a.csv": (24, 5), "munozana_2002_502_a.csv": (6, 0)}, ["1", "0", "0", ""]),
        ({"munozana_1001_501_a.csv": (24, 0), "pazluis_1002_502_a.csv": (24, 0), moodle(EVA, 4): (24, 0)}, ["1"] * 3),
        ({"Ana Muñoz.csv": (24, 5), "ana.csv": (6, 0)}, ["1", "0", "0"]),
        ({"Grupo de Eva/Ana Muñoz.csv": (24, 0), "Eva/Luis Paz.csv": (6, 0)}, ["1", "0.25", "0"]),
        (
            {"Ana Muñoz/primera prueba.csv": (6, 5), "Ana Muñoz/segunda prueba.csv": (24, 0), "Eva Gil/a.csv": (6, 0)},
            ["1", "0", "0.25"],
        ),
        (
            {"Ana Muñoz/Luis Paz.csv": (6, 0), "Ana Muñoz/Eva Gil.csv": (24, 0), "Ana Muñoz.csv": (12, 0)},
            ["0.5", "0.25", "1"],
        ),
        ({"Ana Muñoz y Eva Gil.csv": (24, 0)}, ["", "0", "", ""]),
    ],
)
def test_a_like_name_takes_nobodys_place(perceptron, right, answers, expected):
    files = {name: (first_lines(right, steps), hours) for name, (steps, hours) in answers.items()}
    result = perceptron("grade and --students", written(CLASS, "class.csv"), handed_in(files))
    assert [row["grade"] for row in gradebook(result)] == expected


def test_names_that_differ_only_in_order_or_accents_stay_apart(perceptron, right):
    names = ["Ana García López", "Ana López García", "Martín Alonso", "Alonso Martín", "José Peña", "José Pena"]
    answers = {moodle(name, i): first_lines(right, 4 * i) for i, name in enumerate(names, 1)}
    result = perceptron("grade and --students", written("\n".join(names)), zipped(answers))
    assert [int(row["steps_right"]) for row in gradebook(result)] == [4, 8, 12, 16, 20, 24]


@pytest.mark.parametrize(
    ("file", "name", "evas"), [("01-ana-munoz (1).xlsx", EVA, ""), ("Paco.xlsx", None, "0"), ("eva.xlsx", None, "")]
)
def test_a_later_copy_of_someones_blank_does_not_displace_their_work(grade, file, name, evas):
    copy = filled("w/students/01-ana-munoz.xlsx", traces("w")[0], 3, name)
    rows = gradebook(grade({"01-ana-munoz.csv": (key(1), 5), file: copy}))
    assert [row["grade"] for row in rows] == ["1", "0", evas]


@pytest.mark.parametrize("name", [moodle("Pedro Sol", 9), "02-luis-paz.csv"])
def test_rows_alone_earn_nothing_where_the_file_is_plainly_anothers(grade, name):
    assert outcomes(grade({name: key(1)}))[0] == (ANA, "review", "")


def test_a_table_that_may_go_on_in_a_photo_is_held(grade):
    assert outcomes(grade({"Ana Muñoz/a.csv": key(1, 4), "Ana Muñoz/rest.jpg": SCAN}))[0] == (ANA, "review", "")


@pytest.mark.parametrize("source", ["and", "--count 1 --seed 1"])
def test_the_names_on_the_sheets_keep_their_authors_apart(perceptron, source):
    perceptron(f"worksheet {source} --out w")
    (blank,), (trace,) = Path("w/students").glob("*.xlsx"), traces("w")
    answers = {"Ana.xlsx": filled(blank, trace, name="Ana Ruiz"), "Ana (1).xlsx": filled(blank, trace, 4, "Ana Gil")}
    assert sorted(row[:2] for row in outcomes(perceptron("grade w", zipped(answers)))) == [
        ("Ana Gil", "unfinished"), ("Ana Ruiz", "correct"),
    ]  # fmt: skip


def test_last_weeks_rows_are_held(grade, right):
    assert outcomes(grade({"01-ana-munoz.csv": right}))[0] == (ANA, "review", "")


def test_nobody_gets_0_while_a_file_has_no_owner(grade):
    result = grade({"01-ana-munoz.csv": key(1), "IMG_1.png": SCAN})
    assert outcomes(result) == [(ANA, "correct", "1"), (LUIS, "missing", ""), (EVA, "missing", ""), ("", "review", "")]


def test_namesakes_are_told_apart_by_their_rows_or_held(perceptron, right):
    twins = written("Ana Ruiz\nAna Ruiz\n", "class.txt")
    perceptron("worksheet --seed 1 --out w --students", twins)
    folders = [f"Ana Ruiz_{number}_assignsubmission_file_/a.csv" for number in (31, 32)]
    own = perceptron("grade w", zipped(dict(zip(folders, [key(2), key(1, 6)], strict=True))))
    assert [row["status"] for row in gradebook(own)] == ["unfinished", "correct"]
    common = perceptron("grade and", zipped(dict.fromkeys(folders, right)), "--students", twins)
    assert [row["grade"] for row in gradebook(common)] == [""] * 4
    assert "a.csv would get 1." in common.out


@pytest.mark.parametrize(
    ("earlier", "hours", "later"),
    [
        ("01-ana-munoz (1).csv", 3, "01-ana-munoz.csv"),
        ("01-ana-munoz.csv", 3, "ana.csv"),
        ("01-ana-munoz.csv", 3, "tarea1.csv"),
        ("01-ana-munoz.csv", 0, "01-ana-munoz (1).csv"),
        ("Ana Muñoz/attempt 9/a.csv", 0, "Ana Muñoz/attempt 10/a.csv"),
        ("Ana Muñoz/tarea_v2.csv", 0, "Ana Muñoz/tarea_final.csv"),
        ("munozana_1001_999_b.csv", 0, "munozana_1001_1000_a.csv"),
        ("W1_amunoz_attempt_2027-01-03-23-00-00_b.csv", -3, "W1_amunoz_attempt_2027-01-04-08-00-00_a.csv"),
    ],
)
def test_the_latest_attempt_counts_even_if_it_is_worse(grade, earlier, hours, later):
    row = gradebook(grade({earlier: (key(1), hours), later: key(1, 6)}))[0]
    assert (row["status"], row["file"]) == ("unfinished", later.rpartition("/")[2])
    assert f"The latest attempt counts, and not {earlier}." in row["note"]


def test_attempts_in_no_known_order_are_held_unless_they_agree(grade):
    answers = {
        "Ana Muñoz/a.csv": key(1),
        "Ana Muñoz/b.csv": key(1, 6),
        "Luis Paz/a.csv": key(2),
        "Luis Paz/b.csv": key(2),
    }
    assert outcomes(grade(answers))[:2] == [(ANA, "review", ""), (LUIS, "correct", "1")]


def test_a_spoilt_last_attempt_is_held_but_a_scan_or_a_blank_is_no_attempt(grade):
    blank = Path("w/students/02-luis-paz.xlsx").read_bytes()
    answers = {"Ana Muñoz/a.csv": (key(1), 2), "Ana Muñoz/b.xlsx": blank[:900]}
    answers |= {"Luis Paz/a.csv": (key(2), 2), "Luis Paz/scan.png": SCAN, "Luis Paz/02-luis-paz.xlsx": blank}
    assert outcomes(grade(answers))[:2] == [(ANA, "unreadable", ""), (LUIS, "correct", "1")]


def test_no_file_is_passed_over_in_silence(grade):
    answers = {
        "Ana Muñoz/old.csv": (key(1, 3), 2), "Ana Muñoz/last.csv": key(1), "Ana Muñoz/photo.png": SCAN,
        "Luis Paz/receipt.txt": "Submitted on Monday", "notes.txt": "hello", ".DS_Store": SCAN, "who.png": SCAN,
    }  # fmt: skip
    result = grade(answers)
    assert [name for name in answers if name.rpartition("/")[2] not in result.out + result.err] == []


@pytest.mark.parametrize(
    "names",
    [
        ["ana.csv", "luis.csv", "eva.csv"],
        ["student-1.csv", "student-2.csv", "student-3.csv"],
        ["and.csv", "and (1).csv", "and (2).csv"],
        ["tarea_1_ana.csv", "tarea_1_luis.csv", "tarea_1_eva.csv"],
        ["Ana/tarea.csv", "Luis/tarea.csv", "Eva/tarea.csv"],
        ["s1/tarea.csv", "s2/tarea.csv", "s3/tarea.csv"],
        ["Maths 101/ana.csv", "Maths 101/luis.csv", "Maths 101/eva.csv"],
        ["grupo A/ana.csv", "grupo A/luis.csv", "grupo B/eva.csv"],
        ["Maths/Ana Ruiz.csv", "Maths/Luis Gil.csv", "Physics/Eva Paz.csv"],
        ["李明.csv", "黎明.csv", "Иван.csv"],
        [f"Ana Ruiz_{number}_assignsubmission_file_tarea.csv" for number in (1, 2, 3)],
    ],
)
def test_one_exercise_for_everyone_gives_each_a_line_without_a_list(perceptron, right, names):
    answers = {name: first_lines(right, 6 * (i + 1)) for i, name in enumerate(names)}
    assert sorted(row["grade"] for row in gradebook(perceptron("grade and", zipped(answers)))) == [
        "0.25",
        "0.5",
        "0.75",
    ]


def test_without_a_list_a_students_files_still_make_one_line(perceptron, right):
    perceptron("worksheet and --out w")
    answers = {"ana.csv": first_lines(right, 6), "ana (1).csv": right, "ana.png": SCAN, "README.txt": "hello"}
    answers["and.xlsx"] = filled("w/students/and.xlsx", *traces("w"), name=LUIS)
    assert outcomes(perceptron("grade w", zipped(answers))) == [("ana", "correct", "1"), (LUIS, "correct", "1")]


def test_sheets_made_for_nobody_go_by_their_senders(perceptron):
    perceptron("worksheet --count 2 --seed 1 --out w")
    answers = {"Ana/01-exercise.csv": key(1), "Eva/01-exercise.csv": key(1), "Luis/01-exercise.csv": key(2)}
    answers["Luis/photo.png"] = SCAN
    rows = gradebook(perceptron("grade w", zipped(answers)))
    assert [(row["student"], row["exercise"][:2], row["grade"]) for row in rows] == [
        ("Ana", "01", "1"), ("Luis", "02", "1"), ("Eva", "01", "1"),
    ]  # fmt: skip


def test_check_and_grade_accept_the_same_files_and_agree(perceptron, right):
    header, *lines = right.splitlines()
    answers = {
        "typo.csv": right.replace("\n2,1,2,0,1,0,-1,", "\n2,1,2,0,1,0,-l,"),
        "slip.csv": right.replace("\n2,1,2,0,1,0,-1,", "\n2,1,2,0,1,0,-2,"),
        "weights.csv": "\n".join(line.split(",", 10)[10] for line in [header, *lines]),
        "guesses.csv": "\n".join(line.split(",")[9] for line in [header, *lines]),
        "empty.xlsx": Path(saved_book({"Sheet": []})).read_bytes(),
    }
    rows = gradebook(perceptron("grade and", handed_in(answers)))
    checked = perceptron("check and --json", *(f"in/{row['file']}" for row in rows)).records
    assert [row["grade"] for row in rows] == [record["grade"] or "" for record in checked] == ["", "", "0.97", "", "1"]
    assert [row["status"] == "unreadable" for row in rows] == ["error" in record for record in checked]
    assert "line 3, column net" in rows[3]["note"]


def test_users_text_is_no_formula_and_no_path(perceptron, right):
    listed = written("Name,ID\n=1+1,@x11\n../../etc/x,1002\n", "class.csv")
    result = perceptron("grade and --feedback back --xlsx g.xlsx --students", listed, zipped({"../../1002.csv": right}))
    assert [(row["student"], row["ID"], row["grade"]) for row in gradebook(result)] == [
        ("'=1+1", "'@x11", "0"), ("../../etc/x", "1002", "1"),
    ]  # fmt: skip
    assert sorted(files("back")) == ["01-1-1.txt", "02-etc-x.txt"]
    assert openpyxl.load_workbook("g.xlsx").active["A2"].data_type == "s"


def test_a_students_own_zip_is_opened_and_a_bad_one_is_held(grade, perceptron):
    answers = {"munozana_1001_5001_work.zip": zip_of({"a/tarea.csv": key(1)}), "pazluis_1002_5002_work.zip": b"PK\3\4"}
    assert outcomes(perceptron("grade w", zipped(answers)))[:2] == [(ANA, "correct", "1"), (LUIS, "unreadable", "")]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_zip_need_not_say_how_its_names_are_written(perceptron, right, encoding):
    name = ANA.encode(encoding)
    Path("in.zip").write_bytes(zip_of({"#" * len(name) + "/a.csv": right}).replace(b"#" * len(name), name))
    assert outcomes(perceptron("grade and in.zip")) == [(ANA, "correct", "1")]


@pytest.mark.parametrize(("limit", "value"), [("MAX_UPLOADS", 2), ("MAX_UPLOAD_BYTES", 1000)])
def test_answers_past_the_limits_are_refused_whole(perceptron, right, monkeypatch, limit, value):
    monkeypatch.setattr(uploads, limit, value)
    result = perceptron("grade and", zipped({f"{name}.csv": right for name in "abc"}))
    assert (result.status, result.out, "over the limit" in result.err) == (2, "", True)


def test_a_link_to_the_key_or_a_pipe_is_not_opened(grade):
    Path("in").mkdir()
    Path("in/01-ana-munoz.csv").symlink_to("../w/keys/01-ana-munoz.csv")
    os.mkfifo("in/02-luis-paz.csv")
    assert [row["status"] for row in gradebook(grade({}))] == ["unreadable", "unreadable", "missing"]


def test_the_keys_are_not_taken_for_answers_that_lie_around_them(grade, perceptron):
    handed_in({"01-ana-munoz.csv": key(1, 6)}, "w/in")
    assert [row["status"] for row in gradebook(perceptron("grade w w"))] == ["unfinished", "missing", "missing"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("w in --feedback w", "already holds files"),
        ("w in --xlsx class.csv", "already exists"),
        ("w in --points 0", "--points"),
        ("w in --eta 2", "--eta does not apply"),
        ("w in --students class.csv", "everyone shares"),
        ("w class.csv", "a folder or a zip"),
        ("w none", "no such file"),
        ("w none.zip", "no such file"),
        ("w bad.zip", "zip is damaged"),
        ("in in", "no exercise files"),
    ],
)
def test_a_bad_request_is_refused_and_nothing_is_written(grade, perceptron, arguments, cause):
    handed_in({"a.csv": key(1)})
    written("PK", "bad.zip")
    before = files(".")
    result = perceptron(f"grade {arguments}")
    assert (result.status, result.out, files(".")) == (2, "", before)
    assert cause in result.err
