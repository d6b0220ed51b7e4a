"""Which column is the label, and which are features."""

import pytest

from core.basics.problems import InputError
from core.reading.selection import Selection
from core.stored.loading import load
from tests.core.reading.tables import refusal, remarks, rows_of
from tests.examples import written

X1, X2, AND, OR, XOR = "0 0 1 1", "0 1 0 1", "0 0 0 1", "0 1 1 1", "0 1 1 0"
COUNT, ONES, SIZES, MASSES = "1 2 3 4", "1 1 1 1", "3 1.5 4 7", "0.5 2 1.5 6"


def table(header, *columns):
    rows = zip(*map(str.split, columns), strict=True)
    return written("".join(f"{line}\n" for line in filter(None, [header, *map(",".join, rows)])))


def used(name, texts=None, **selection):
    reading = load(name, Selection(**selection), texts).reading
    return f"{','.join(reading.features)} -> {reading.label}"


@pytest.mark.parametrize(
    ("header", "columns", "expected"),
    [
        # A 0/1 feature with the label last is ordinary.
        ("", (X1, X2, XOR, AND), "1,2,3 -> 4"),
        ("x1,x2,x3,y", (X1, X2, XOR, AND), "x1,x2,x3 -> y"),
        ("a,b,c,d", (X1, X2, XOR, AND), "a,b,c -> d"),
        ("a,b,flag,out", (X1, X2, XOR, AND), "a,b,flag -> out"),
        ("fever,cough,smoker,sick", (X1, X2, XOR, AND), "fever,cough,smoker -> sick"),
        ("smoker,age,sick", (X1, SIZES, AND), "smoker,age -> sick"),
        ("x,y,AND", (X1, X2, AND), "x,y -> AND"),
        ("x,y,class", (X1, X2, AND), "x,y -> class"),
        ("x1,x2,x1*x2,XOR", (X1, X2, AND, XOR), "x1,x2,x1*x2 -> XOR"),
        ("x1,x2,AND,y", (X1, X2, AND, XOR), "x1,x2,AND -> y"),
        ("sex,age,survived", ("f m m f", SIZES, AND), "age -> survived"),
        ("group,age,y", ("a b b a", SIZES, AND), "age -> y"),
        ("name,age,sick", ("Ana Luis Eva Sol", SIZES, AND), "age -> sick"),
        ("primera clase,mujer,niño,vive", (X1, X2, XOR, AND), "primera clase,mujer,niño -> vive"),
        ("x1,y1,x2,y2,clase", (SIZES, X1, MASSES, X2, AND), "x1,y1,x2,y2 -> clase"),
        ("Turno,Horas,Aprobado", ("m t t m", SIZES, AND), "Horas -> Aprobado"),
        # The label can only be elsewhere.
        ("", (AND, SIZES, MASSES), "2,3 -> 1"),
        ("", ("-1 1 1 -1", X1, MASSES), "2,3 -> 1"),
        ("", ("M B B M", X1, MASSES), "2,3 -> 1"),
        ("", (AND, SIZES, "7 2 9 5"), "2,3 -> 1"),
        ("id,tumour,a,b", ("842 17 903 55", "M B B M", SIZES, MASSES), "a,b -> tumour"),
        ("Soll,x1,x2", (AND, X1, X2), "x1,x2 -> Soll"),
        ("a,Etiqueta,b", (SIZES, AND, MASSES), "a,b -> Etiqueta"),
        ("a,b,sold,Remarks", (SIZES, MASSES, AND, "checked checked checked checked"), "a,b -> sold"),
        ("a,flag,name", (SIZES, AND, "cat dog cat dog"), "a,flag -> name"),
        ("Survived,Age,Sex", (AND, SIZES, X1), "Age,Sex -> Survived"),
        ("x1,x2,t,bias", (X1, X2, AND, ONES), "x1,x2 -> t"),
        ("x1,x2,1,t", (X1, X2, ONES, AND), "x1,x2 -> t"),
        ("x1,x2,d,y", (X1, X2, AND, "? ? ? ?"), "x1,x2 -> d"),
        # Row numbers.
        ("Nº de ejemplo,a,b,y", ("1 2 4 7", X1, X2, XOR), "a,b -> y"),
        ("Número de horas,nota,gana", (COUNT, SIZES, XOR), "Número de horas,nota -> gana"),
        ("Puntos,Faltas,Gana", (COUNT, SIZES, XOR), "Puntos,Faltas -> Gana"),
        ("Example,x1,x2,Target", (COUNT, X1, X2, XOR), "x1,x2 -> Target"),
        ("Näyte,x1,x2,y", (COUNT, X1, X2, XOR), "x1,x2 -> y"),
        ("Patrón,ancho,peso,clase", ("0 1 2 3", SIZES, MASSES, XOR), "ancho,peso -> clase"),
        ("No,A,B,out", ("1. 2. 3. 4.", X1, X2, XOR), "A,B -> out"),
        ("n,a,b,y", ("1) 2) 3) 4)", X1, X2, XOR), "a,b -> y"),
        ("a,b,student_id,y", (X1, X2, "104 87 93 120", XOR), "a,b -> y"),
        ("x1,x2,y", (COUNT, X2, XOR), "x1,x2 -> y"),
        ("x,y,class", (COUNT, X2, XOR), "x,y -> class"),
        ("hours,sleep,pass", (COUNT, SIZES, XOR), "hours,sleep -> pass"),
        ("", (COUNT, SIZES, XOR), "1,2 -> 3"),
        # The bias's input.
        ("x0,x1,x2,y", (ONES, X1, X2, AND), "x1,x2 -> y"),
        ("", (ONES, X1, X2, AND), "2,3 -> 4"),
        ("x1,x2,x3,d", (X1, X2, "-1 -1 -1 -1", AND), "x1,x2 -> d"),
        ("a,Konstante,b,y", (SIZES, "1.0 1.0 1.0 1.0", MASSES, AND), "a,b -> y"),
        ("sesgo,a,y", ("1 1", "2 3", "0 1"), "a -> y"),
        ("x1,x2,x3,y", ("1 1", "-1 1", "-1 -1", "0 1"), "x1,x2,x3 -> y"),
        ("x1,x2,y", ("1 1 1", "2 3 5", "0 1 1"), "x1,x2 -> y"),
        ("a,b,y", ("2 2 2 2", SIZES, AND), "a,b -> y"),
    ],
)
def test_the_columns_used(header, columns, expected):
    assert used(table(header, *columns)) == expected


@pytest.mark.parametrize(
    ("header", "columns", "problem"),
    [
        ("x1,x2,AND,OR,XOR", (X1, X2, AND, OR, XOR), "which_label"),
        ("A,B,A AND B,A OR B", (X1, X2, AND, OR), "which_label"),
        ("x1,x2,Y,O", (X1, X2, AND, OR), "which_label"),
        ("p,q,conjunción,disyunción", (X1, X2, AND, OR), "which_label"),
        ("x1,x2,d,y", (X1, X2, AND, OR), "which_label"),
        ("A,B,A·B,A+B", (X1, X2, AND, OR), "which_label"),
        ("", ("+1 -1 +1 -1", SIZES, X1), "which_label"),
        ("fuma,edad,enfermo", ("1 0 1 0 1 0", "5 6 7 8 9 3", "1 0 11 0 1 1"), "many_classes"),
        ("a,b,y", (X1, X2, "? ? ? ?"), "no_labels"),
        ("a,b,y1,y2", (SIZES, MASSES, AND, OR), "which_label"),
        ("a,b,t1,t2", (SIZES, MASSES, AND, OR), "which_label"),
        ("a,b,cat,dog,eel", (SIZES, MASSES, "1 0 0 0", "0 1 1 0", AND), "which_label"),
        ("a,target,target_name", (SIZES, AND, "no no no yes"), "which_label"),
        ("", ("keep drop keep drop", SIZES, X1), "which_label"),
        ("", ("yes no yes no", SIZES, X1), "which_label"),
        ("fruta,peso,madura", ("pera uva pera uva", SIZES, X1), "which_label"),
        ("a,label,flag", (SIZES, AND, X1), "which_label"),
        ("", (AND, SIZES, "0 1 2 1"), "which_label"),
        ("", (SIZES, AND, MASSES), "label_not_last"),
        ("a,b", (SIZES, MASSES), "no_label_column"),
        ("", (COUNT, X1, X2, XOR), "maybe_row_numbers"),
        ("Näyte,leveys,paino,luokka", (COUNT, SIZES, MASSES, XOR), "maybe_row_numbers"),
        ("", ("1 1 1", "3 4 1", "3 3 1", "1 1 -1"), "maybe_bias_input"),
        ("x1,x2,y", (ONES, SIZES, AND), "maybe_bias_input"),
        ("a,b,y", ("yes no yse no", SIZES, AND), "not_yes_or_no"),
        ("a,b,y", (SIZES, MASSES, "1 1- 1 1-"), "not_a_number"),
        ("a,b,y", ("2 no 3 4", SIZES, AND), "not_a_number"),
        ("x1,x2,y", ("low high low high", SIZES, AND), "not_a_number"),
    ],
)
def test_a_doubt_is_refused(header, columns, problem):
    assert refusal(table(header, *columns))[0] == problem


def test_other_targets_are_no_features():
    name = table("x1,x2,AND,OR,XOR", X1, X2, AND, OR, XOR)
    assert (used(name, label="or"), remarks(name, label="or")) == (
        "x1,x2 -> OR",
        {"other_targets": {"columns": ["AND", "XOR"]}},
    )
    assert used(name, label="XOR", features="x1,x2,AND") == "x1,x2,AND -> XOR"
    assert refusal(table("A,B,sum,carry", X1, X2, XOR, AND), label="carry")[0] == "maybe_targets"


def test_a_named_class_shows_which_column_is_the_label():
    name = table("", "rose lily iris rose lily iris", "1 4 2 8 5 7", "0 1 1 0 0 1")
    assert (refusal(name)[0], used(name, positive="rose"), used(name, positive="1")) == (
        "which_label",
        "2,3 -> 1",
        "2 -> 3",
    )
    assert used(table("y,a,b", AND, SIZES, "1 5 7 9"), positive="1") == "a,b -> y"


@pytest.mark.parametrize(
    ("no", "yes"),
    [("no", "yes"), ("No", "Sí"), ("NO", "si"), ("nein", "ja"), ("N", "Y"), ("n", "y"), ("F", "T"), ("F", "V")],
)
@pytest.mark.parametrize("header", ["", "p,q,y", "sunny,windy,go"])
@pytest.mark.parametrize("delimiter", ",; ")
def test_yes_and_no(no, yes, header, delimiter):
    rows = [delimiter.join((no, yes)[int(digit)] for digit in row) for row in ("000", "010", "100", "111")]
    assert rows_of(written("\n".join([header.replace(",", delimiter), *rows]))) == rows_of("and")


@pytest.mark.parametrize("one", ["1", "1.0", "+1", "\uff11"])
def test_yes_and_no_beside_their_numbers(one):
    assert [x for x, _ in rows_of(table("a,y", f"{one} true no 0", AND))] == [(1,), (1,), (0,), (0,)]


def test_the_bias_input_is_a_feature_only_while_the_bias_is_fixed():
    name = table("x0,x1,x2,y", ONES, X1, X2, AND)
    assert used(name, {"bias": "fixed"}) == used(name, features="x0,x1,x2") == "x0,x1,x2 -> y"
    loaded = load(name)
    fixed = loaded.with_settings(loaded.exercise.settings._replace(bias="fixed"))
    assert (fixed.exercise.size, fixed.notices) == (3, ())
    assert fixed.with_settings(loaded.exercise.settings) == loaded
    with pytest.raises(InputError, match="w0_has_bias"):
        load(name, texts={"w0": "1,2,3"})
