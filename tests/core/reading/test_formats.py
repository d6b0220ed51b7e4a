"""The same three rows in other formats and shapes."""

import json

import pytest

from tests.core.reading.tables import BODY, CLEAN, ROWS, refusal, rows_of
from tests.examples import written

SPACED = BODY.replace(",", " ")
X, Y = "[[1.5, -2], [0.25, 3], [4, 0.1]]", "[1, 0, 1]"
RECORDS = [{"a": 1.5, "b": -2, "y": True}, {"b": 3, "a": 0.25, "y": False}, {"a": 4, "b": 0.1, "y": True}]

SAME = {
    "semicolons at the ends": SPACED.replace("\n", ";\n"),
    "the same after commas": CLEAN.replace("\n", ";;\n"),
    "commas at the ends": SPACED.replace("\n", ",\n"),
    "remarks at the ends": "1.5,-2,1  # good\n0.25,3,0  # bad\n4,0.1,1\n",
    "quoted lines": "".join(f'"{line}"\n' for line in CLEAN.splitlines()),
    "quoted lines with empty cells": "My data;;\n" + "".join(f'"{line}";;\n' for line in CLEAN.splitlines()),
    "quoted lines with quotes": '"""a"";""b"";""y"""\n"1,5;-2;1"\n"0,25;3;0"\n"4;0,1;1"\n',
    "rows and features counted": "3 2\n" + SPACED,
    "rows counted": "3\n" + BODY,
    "counts on two lines": "2\n3\n" + SPACED,
    "scikit-learn's counts": "3,2,bad,good\n" + BODY,
    "in columns": "x1,1.5,0.25,4\nx2,-2,3,0.1\ny,1,0,1\n",
    "in columns, numbered": "Tabla 1\nEjemplo;1;2;3\nancho;1,5;0,25;4\npeso;-2;3;0,1\nClase;1;0;1\n",
    "in columns, label on top": "d 1 0 1\nx1 1.5 0.25 4\nx2 -2 3 0.1\n",
    "printed by pandas": "      a    b  y\n0  1.50 -2.0  1\n1  0.25  3.0  0\n2  4.00  0.1  1\n",
    "aligned, with spaces in headings": "a (mm)  b (g)  y\n   1.5     -2  1\n  0.25      3  0\n     4    0.1  1\n",
    "vectors in brackets": 'x,y\n"[1.5, -2]",1\n"[0.25, 3]",0\n"[4, 0.1]",1\n',
    "bare vectors in brackets": "[1.5, -2] 1\n[0.25, 3] 0\n[4, 0.1] 1\n",
    "python pairs": "DATA = [\n    ((1.5, -2), +1), ((1/4, 3.), -1),\n    ((4, 1e-1), +1),  # last\n]\n",
    "python pairs without their list": "    ((1.5, −2), 1), ((0.25, 3), 0),\n    ((4, 0.1), 1),\n",
    "python pairs, label first": "d = [(1, [1.5, -2]), (0, [0.25, 3]), (1, [4, 0.1])]",
    "python rows": "rows = [[1.5, -2, 1], [0.25, 3, 0], [4, 0.1, 1]]\nw = [0, 0, 0]\n",
    "python rows, one a line": "[1.5, -2, 1],\n[0.25, 3, 0],\n[4, 0.1, 1]\n",
    "python dictionary": "table = {(1.5, -2): 1, (0.25, 3): 0, (4, 0.1): 1}",
    "python columns": f"y = {Y}\na = [1.5, 0.25, 4]\nb = [-2, 3, 0.1]\n",
    "a whole script": (
        f"import numpy as np\n\nX = np.array({X}, dtype=float)\ny = np.array({Y})  # ours\n\n"
        "w = np.zeros(2); b = 0.0\nfor xi, yi in zip(X, y):\n    w += xi\n    b += 1\nprint(w, b)\n"
    ),
    "other names": f"puntos, clases = {X}, [[1], [0], [1]]",
    "torch": f"inputs = torch.tensor({X})\ntargets = torch.tensor({Y}).reshape(-1, 1)",
    "wrapped later": f"X = {X}\nX = np.array(X)\ny = {Y}",
    "in a function": f"def main():\n    X = {X}\n    y = {Y}\n    w = [0, 0]\n\nmain()\n",
    "names beside the rows": "d = [[1.5, -2, 1], [0.25, 3, 0], [4, 0.1, 1]]\nnombres = ['a', 'b', 'c']",
    "weights beside the label": "a,b,d,w1,w2\n1.5,-2,1,0.5,0.5\n0.25,3,0,,\n4,0.1,1,,\n",
    "notes beside the table": "a,b,y,,eta,0.5\n1.5,-2,1,,w1,1\n0.25,3,0,,b,0\n4,0.1,1,,,\n",
    "examples as columns of X": f"X = np.array([[1.5, 0.25, 4], [-2, 3, 0.1]])\nt = {Y}",
    "a data frame": f"df = pd.DataFrame({{'a': [1.5, 0.25, 4], 'b': [-2, 3, 0.1], 'y': {Y}}})",
    "printed by numpy": "[[ 1.5  -2.    1.  ]\n [ 0.25  3.    0.  ]\n [ 4.    0.1   1.  ]]\n",
    "matlab": "% parts\ndata = [1.5 -2 1;\n        0.25 3 0;\n        4 0.1 1];\n",
    "matlab with y": "P = [1.5 0.25 4; -2 3 0.1];\nT = [1 0 1]';\n",
    "r": "x1 <- c(1.5, 0.25, 4)\nx2 <- c(-2, 3, 0.1)\ny <- c(1, 0, 1)\n",
    "json records": json.dumps(RECORDS, indent=2),
    "json lines": "\n".join(map(json.dumps, RECORDS)),
    "json with X and y": f'{{"name": "parts", "X": {X}, "y": {Y}}}',
    "json with vectors": '{"data": [{"x": [1.5, -2], "y": 1}, {"x": [0.25, 3], "y": 0}, {"x": [4, 0.1], "y": 1}]}',
    "json by pandas": '{"a":{"0":1.5,"1":0.25,"2":4},"b":{"0":-2,"1":3,"2":0.1},"y":{"0":1,"1":0,"2":1}}',
    "json split": '{"columns":["y","a","b"],"index":[0,1,2],"data":[[1,1.5,-2],[0,0.25,3],[1,4,0.1]]}',
    "arff": "% parts\n@RELATION p\n@attribute 'a b' real\n@attribute b real\n@attribute c {no,yes}\n@data\n"
    "1.5,-2,'yes'\n%\n0.25, 3, no\n4,0.1,yes\n",
    "libsvm": "+1 1:1.5 2:-2\n-1 1:0.25 2:3 # odd\n+1 2:0.1 1:4\n",
    "latex": "\\begin{table}[h]\\centering\n\\begin{tabular}{|c|p{1cm}|c|}\\toprule\n"
    "$x_1$ & $x_{2}$ & \\textbf{y} \\\\ \\midrule\n"
    "1{,}5 & $-2$ & 1\\\\[2pt] % first\n$\\frac{1}{4}$ & 3 & 0 \\\\\n"
    "4 & 0.1 & 1\n\\end{tabular}\\caption{Parts}\\end{table}",
    "latex rows alone": "1.5 & -2 & 1 \\\\\n0.25 & 3 & 0 \\\\\n4 & 0.1 & 1 \\\\ \\hline\n",
    "a quote for a delimiter": 'sep="\n' + CLEAN,
    "a list above a table": "w = [0, 0]\n" + CLEAN,
}  # fmt: skip


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_reads_as_the_clean_file(text):
    assert rows_of(written(text)) == ROWS


def test_libsvm_leaves_zeros_out():
    assert rows_of(written("1 3:2\n-1\n1 1:5\n")) == [((0, 0, 2), True), ((0, 0, 0), False), ((5, 0, 0), True)]


def test_a_line_that_counts_the_outputs_too():
    assert rows_of(written("4 2 1\n0 0 0\n0 1 0\n1 0 0\n1 1 1\n")) == rows_of("and")


def test_a_per_cent_sign_in_a_class_is_no_comment():
    assert rows_of(written("a,y\n1,10 % low\n2,10 % high\n")) == [((1,), True), ((2,), False)]


def test_a_point_in_code_is_decimal():
    assert [float(x[0]) for x, _ in rows_of(written("d = [[950, 1], [1.234, 0]]"))] == [950, 1.234]


@pytest.mark.parametrize(
    ("text", "problem", "line"),
    [
        (f"X = {X}\n", "no_label_list", None),
        (f"X = {X}\ny = X[:, 0] > 1\n", "no_label_list", None),
        (f"X = {X}\ny = {Y}\ny[0] = 0\n", "no_label_list", None),
        (f"X = {X}\ny = [1, 0, 1, 1]\n", "uneven_lists", None),
        (f"X = {X}\ny_and = {Y}\ny_or = [1, 1, 0]\n", "which_label", None),
        (f"X = {X}\ny = {Y}\ny = [0, 1, 1]\n", "list_set_twice", 3),
        (f"X = {X}\ny = {Y}\nX.append([0, 0])\ny.append(1)\n", "no_lists", None),
        (f"X = np.array({X}) / 10\ny = {Y}\n", "no_lists", None),
        ("horas,1,2,3,4\ngana,0,0,1,1\n", "maybe_transposed", None),
        ("Alumno,Ana,Luis,Eva,Sol\nestudia,0,0,1,1\nasiste,0,1,0,1\ngana,0,1,1,0\n", "maybe_transposed", None),
        ("gato peso,gato alto,perro peso,perro alto\n5,1,1,0\n6,2,2,1\n7,3,3,0\n", "side_by_side", None),
        (f"pos = {X}\nneg = {X}\n", "several_tables", None),
        (f"y = {Y}\nX = [[1.5, -2], [0.25 3]\n", "bad_code", 2),
        ("d = [\n [1, 2, 1],\n [3, 0],\n [4, 5, 0],\n]", "ragged_row", 3),
        ("d = [[1, __import__('os').remove('data.csv')]]", "no_lists", None),
        ("[" * 5000, "bad_code", 1),
        ("[" + "[1, 2, 0], " * 200_000 + "]", "too_big_as", None),
        ("{}", "no_lists", None),
        ("@relation r\n@attribute a real\n@data\n{0 1}\n", "bad_notation", 4),
        ("1 1:2 9999:1\n0 1:1\n", "too_many_features", None),
        ("1 1:2\n0 1:1 two\n", "bad_notation", 2),
        ("<table><tr><td>1</td></tr></table>", "markup", None),
        ("1,2,1)\n3,4,0)\n", "not_a_number", 1),
        ("1  2  3  1\n3  4  0\n5  7  1\n7  1  0\n", "ragged_row", 1),
        ("a  b  y\n1  2  1\n3  4  0  9\n5  7  1\n7  1  0\n", "ragged_row", 3),
        ("9 2\n" + SPACED, "ragged_row", 1),
        (SPACED + "1 2 3 4\n", "ragged_row", 4),
        (CLEAN + "1,2\n", "ragged_row", 5),
        ("0,0,1,1\n0,1,0,1\n0,1,1,0\n", "maybe_transposed", None),
        ("3,1,4,0,5,2\n0.5,2,1.5,1,3,2.5\n1,-1,1,-1,1,-1\n", "maybe_transposed", None),
        ("Klasse 1,,Klasse 2,\nx1,x2,x1,x2\n3,1,0,1\n4,2,1,0\n5,1,0,1\n", "side_by_side", None),
        ("x_A,y_A,x_B,y_B\n3,1,0,1\n4,2,1,0\n5,1\n", "side_by_side", None),
        ("Clase +1;;;Clase -1;\n3;1;;0;1\n4;2;;1;0\n5;1;;0;1\n", "side_by_side", None),
        ("good bad\n(3,1) (0,1)\n(4,2) (1,0)\n", "side_by_side", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refused_with_its_cause(text, problem, line):
    assert refusal(written(text))[:2] == (problem, line)
