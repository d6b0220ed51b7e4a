from pathlib import Path

import pytest

from core.basics.problems import InputError
from core.classroom.roster import Student, places_in, read_roster
from tests.examples import saved_book, written

EXPORTS = {
    "Moodle": (
        '"First name","Last name","ID number",Institution,Department,"Email address","Course total (Real)"\n'
        "Ana,Ruiz,007,,,ana@example.edu,-\nLuis,Paz,008,,,luis@example.edu,-\n",
        "Ana Ruiz",
        {"ID number": "007", "Email address": "ana@example.edu"},
    ),
    "Moodle in Spanish": (
        "\ufeffNombre;Apellido(s);Nombre de usuario;Número de ID;Dirección de correo;Nombre del grupo\n"
        "Ana;Ruiz;aruiz;7;ana@example.edu;A\nLuis;Paz;lpaz;8;luis@example.edu;B\n",
        "Ana Ruiz",
        {"Nombre de usuario": "aruiz", "Número de ID": "7", "Dirección de correo": "ana@example.edu"},
    ),
    "Moodle's grading sheet": (
        'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade"\n'
        '"Participant 301","Ana Ruiz",ana@example.edu,"No submission",,"100,00"\n'
        '"Participant 302","Luis Paz",luis@example.edu,"No submission",,"100,00"\n',
        "Ana Ruiz",
        {"Identifier": "Participant 301", "Email address": "ana@example.edu"},
    ),
    "Canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Student ID quiz (902),Current Score\n,,,,,Manual Posting,\n"
        '    Points Possible,,,,,10.00,(read only)\n"Ruiz, Ana",1001,0023,aruiz,A,9.00,90\n'
        '"Paz, Luis",1002,0024,lpaz,A,,\n"Student, Test",9999,,f00d,A,,\n',
        "Ruiz, Ana",
        {"ID": "1001", "SIS User ID": "0023", "SIS Login ID": "aruiz"},
    ),
    "Blackboard": (
        '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\t"Quiz [Total Pts: 10 Score] |664"\n'
        '"Ruiz"\t"Ana"\t"aruiz"\t"7"\t"2026-10-01 10:00:00"\t"9.00"\n"Paz"\t"Luis"\t"lpaz"\t"8"\t""\t""\n'
        '"Gil_PreviewUser"\t"Eva"\t"egil_previewuser"\t""\t""\t""\n',
        "Ruiz Ana",
        {"Username": "aruiz", "Student ID": "7"},
    ),
    "Classroom": (
        "Last Name,First Name,Email Address,Homework 1\nDate,,,4-Jan-2027\nPoints,,,100\n"
        "Ruiz,Ana,ana@example.edu,88\nPaz,Luis,luis@example.edu,\n",
        "Ruiz Ana",
        {"Email Address": "ana@example.edu"},
    ),
    "Classroom, with its notes under the addresses": (
        "Apellidos,Nombre,Dirección de correo electrónico,Tarea 1\n,,Fecha,4 ene\n,,Puntos,100\n"
        "Ruiz,Ana,ana@example.edu,88\nPaz,Luis,luis@example.edu,\n",
        "Ruiz Ana",
        {"Dirección de correo electrónico": "ana@example.edu"},
    ),
    "out of a script, with its totals": (
        "Name,ID,Mark\n-,-,%\nAna Ruiz,1007.0,80\nLuis Paz,,70\nTotal,,150\n",
        "Ana Ruiz",
        {"ID": "1007"},
    ),
    "typed": ("Ruiz Ana\nPaz Luis\n", "Ruiz Ana", {}),
    "typed with commas": ("Ruiz, Ana\nPaz, Luis\n", "Ruiz, Ana", {}),
    "typed under a heading": ("Nombre\nRuiz Ana\n\nPaz Luis\n", "Ruiz Ana", {}),
    "under a title": (
        "Curso 1\nid;Apellidos;Nombre;email\n7;Ruiz;Ana;a\n8;Paz;Luis;b\n",
        "Ruiz Ana",
        {"id": "7", "email": "a"},
    ),
    "with no headings": (
        "20231,Ana Ruiz,ana@example.edu\n20232,Luis Paz,luis@example.edu\n",
        "Ana Ruiz",
        {"id": "20231", "email": "ana@example.edu"},
    ),
    "out of an address book": (
        "Ana Ruiz <ana@example.edu>\nLuis Paz <luis@example.edu>\n",
        "Ana Ruiz",
        {"email": "ana@example.edu"},
    ),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("source", EXPORTS)
def test_only_the_students_are_read_each_with_their_ids(source, encoding):
    text, name, ids = EXPORTS[source]
    first, _ = read_roster(Path(written(text, encoding=encoding))).students
    assert first == Student(name, ids)


def test_what_is_left_out_is_told():
    (notice,) = read_roster(Path(written(EXPORTS["Canvas"][0]))).notices
    assert notice == ("not_students", {"lines": [2, 3, 6]})


def test_the_list_is_found_on_any_sheet():
    book = saved_book({"Marks": [[1, 2], [3, 4]], "Class": [["Name", "ID"], ["Ana Ruiz", 1001]]})
    assert read_roster(Path(book)).students == [Student("Ana Ruiz", {"ID": "1001"})]


def test_namesakes_stay_apart_but_one_id_is_one_student():
    text = "Name,ID,Group\nAna Ruiz,1,A\nAna Ruiz,2,A\nAna Ruiz,1,B\n"
    assert [student.ids["ID"] for student in read_roster(Path(written(text))).students] == ["1", "2"]


def test_a_list_of_nobody_is_refused():
    with pytest.raises(InputError, match="no_students"):
        read_roster(Path(written("Student,ID\nPoints Possible,\n")))


@pytest.mark.parametrize(
    ("before", "after", "places"),
    [
        ("Name,ID\nAna Ruiz,101\n", "Name,ID\nAna Ruiz,109\nAna Ruiz Gil,101\n", [None, 0]),
        ("Luis Paz\n", 'Name,ID\n"Paz, Luis",102\nLuis Paz Gil,103\n', [0, None]),
        ("Luis Paz\n", "Luis Paz\nLuis Paz\n", [0, None]),
        ("ID,Name\n1,Ana Ruiz\n2,Luis Gil\n", "ID,Name\n1,Ana Abad\n2,Ana Ruiz\n3,Luis Gil\n", [None, 0, 1]),
        ("Name,ID\nAna Ruiz,---\nLuis Gil,---\n", "Name,ID\nAna Abad,---\nAna Ruiz,---\n", [None, 0]),
        ("1. Ana Ruiz\n2. Luis Gil\n", "Grupo A\n1. Ana Abad\n2. Ana Ruiz\n3. Luis Gil\n", [None, 0, 1]),
        ("Ana García López\n", "Ana López García\nAna García López\n", [None, 0]),
        ("Martín Alonso\n", "Alonso Martín\nMartín Alonso\n", [None, 0]),
        ("Name,Role\nAna Ruiz,Student\n", "Name,Role\nEva Gil,Teacher\nAna Ruiz,Student\n", [0]),
    ],
)
def test_who_is_new_in_a_later_list(before, after, places):
    assert places_in(*(read_roster(Path(written(text))).students for text in (before, after))) == places
