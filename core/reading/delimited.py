"""Text whose cells are divided by a delimiter, or lined up with spaces."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice

from core.basics.limits import MAX_COLUMNS
from core.basics.numbers import is_number
from core.basics.problems import InputError
from core.reading.columns import is_value
from core.reading.grid import HEAD_ROWS, Grid, Rows, collect

_MARKS = "\t;,|"
_SEP_LINE = re.compile(r'"?sep=([^"\w\n])"?\n', re.IGNORECASE)
_BARE_VECTOR = re.compile(r"(?<![^\s,;|])(≈?[(\[](?=[-+−. ]*\d)[-+−\d.,;/eE ]{1,5000}[)\]])(?![^\s,;|])")
_QUOTED_LINE = re.compile(r'^"((?:[^"\n]|"")*)"[,;\t ]*$', re.MULTILINE)
_REMARK_AFTER = re.compile(r"((?<=[\d;])[ \t]+(#|//)|(?<=;)[ \t]+%) ?[^\W\d][^,;\t|\n]*$", re.MULTILINE)
_ALIGNED_LINE = re.compile(r"^ *+(?:[^ \n\t;,|]++(?: [^ \n\t;,|]++)*+ {2,}+){7,}+[^\n\t;,|]*$", re.MULTILINE)
_MANY_COLUMNS = 8
_WORDS = re.compile(r"\S+(?: \S+)*")


def read_delimited(text: str) -> Grid:
    declared = _SEP_LINE.match(text)
    text = text[declared.end() - 1 :] if declared else text
    if _lines_are_quoted(_head(text)):
        text = _QUOTED_LINE.sub(lambda line: line[1].replace('""', '"'), text)
    if _REMARK_AFTER.search(text[:500_000]):
        text = _REMARK_AFTER.sub("", text)
    head = _head(text)
    delimiter = declared[1] if declared else _delimiter(head)
    width = _aligned_width(head) if delimiter == " " else 0
    return collect(_align(text, width) if width else _split(text, delimiter))._replace(delimiter=delimiter)


def _head(text: str) -> str:
    return "".join(islice(filter(str.strip, io.StringIO(text[:500_000])), HEAD_ROWS))


def _lines_are_quoted(head: str) -> bool:
    """A spreadsheet that opened a file with the wrong delimiter saves each line as one cell."""
    insides = _QUOTED_LINE.findall(head)
    several_cells = [inside for inside in insides if len(re.findall(r"[,;\t|]|(?<=\d) ", inside)) > 1]
    numbers = any(re.search(r"\d", inside) for inside in insides)
    every_line = numbers and len(insides) == len(head.splitlines())
    return every_line or (len(several_cells) > 1 and 2 * len(insides) >= len(head.splitlines()))


def _split(text: str, delimiter: str, strict: bool = True) -> Rows:
    # MATLAB ends a row with a semicolon, and a list of rows has a comma after each.
    for end in ";,".replace(delimiter, ""):
        if f"{end}\n" in text or f"{end} \n" in text or text.endswith(end):
            text = "\n".join(line.rstrip(" ").rstrip(end) for line in text.split("\n"))
    if ("(" in text or "[" in text) and '"(' not in text and '"[' not in text:
        text = _BARE_VECTOR.sub(r'"\1"', text)
    lines: Iterator[str] = io.StringIO(text.replace("\t", " ") if delimiter == " " else text)
    if delimiter == " " or '"' in text:
        padding = " \n".replace(delimiter, "") if delimiter != " " else None
        lines = (line.strip(padding) + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            # A quote left open swallows the rows below it into one cell.
            if strict and reader.line_num - line > 0 and _swallowed(row, delimiter):
                raise csv.Error
            yield line, row
            line = reader.line_num + 1
    except csv.Error:
        if strict:
            raise InputError("bad_csv").at(line=line) from None


def _swallowed(row: list[str], delimiter: str) -> bool:
    inner_lines = [line for cell in row for line in cell.split("\n")[1:]]
    return any(
        len(parts := line.split(delimiter)) > 1 and any(map(is_number, parts))
        for line in inner_lines
        if delimiter != " "
    )


def _delimiter(head: str) -> str:
    # The commas of a long vector divide no cells, however many they are.
    head = _BARE_VECTOR.sub(lambda vector: "(0, 0)" if vector[0].count(",") > 1 else vector[0], head)
    if "|" not in head and "\t" not in head and len(_ALIGNED_LINE.findall(_BARE_VECTOR.sub("0", head))) > 1:
        return " "  # however few its lines, beside the commas of a title
    # Among marks digits are counted, not cells, or a decimal comma would seem to make two numbers of one.
    mark = max(_MARKS, key=lambda each: _fit(head, each, lambda cell: max(1, sum(map(str.isdigit, cell)))))
    # Against spaces it is cells, or the 1,10 of "1,10 kg" would be one number.
    return max((mark, " "), key=lambda each: _fit(head, each, lambda cell: 1))


def _fit(head: str, delimiter: str, weight: Callable[[str], int]) -> tuple[int, bool, bool]:
    """How well a delimiter cuts the head of a file: into values, in rows of one length."""
    rows = [row[:MAX_COLUMNS] for _, row in _split(head, delimiter, strict=False)]
    values: dict[int, list[int]] = {}
    for row in rows:
        read = (cell for cell in row[:20] if is_value(cell) or _BARE_VECTOR.fullmatch(cell.strip()))
        if len(row) > 1 and (found := sum(map(weight, read))):
            values.setdefault(len(row), []).append(found)
    # Spaces find numbers in any title, so one row of them is not enough.
    totals = (sum(each) for each in values.values() if delimiter != " " or len(each) > 1 or len(rows) == 1)
    # They also cut wherever a tab does, and find a few more numbers in any sentence.
    total = max(totals, default=0) * (4 if delimiter == " " else 5)
    cuts_most = 2 * sum(len(row) > 1 for row in rows) > len(rows)
    letters = len(rows) > 1 and all(len(cell) == 1 for cell in rows[-1])
    return total, cuts_most and delimiter != " ", cuts_most and letters


def _aligned_width(head: str) -> int:
    """The columns of a table whose cells have two spaces or more between them, and may hold one. Else 0."""
    if '"' in head or "\t" in head:
        return 0
    rows = [_WORDS.findall(line) for line in head.splitlines()]
    crowded = any(" " in cell and all(map(is_value, cell.split())) for row in rows for cell in row)
    rows = [row for row in rows if len(row) > 1]
    # Without a blank or a space inside a cell, splitting at every space gives the same, and sooner.
    needed = len(set(map(len, rows))) > 1 or any(" " in cell for row in rows for cell in row)
    width, filled = max(map(len, rows), default=0), [len(row) for row in rows if any(map(is_value, row))]
    # Only a header shows that the shorter rows have blanks. Without one, the longest has a cell too many.
    headed = any(len(row) == width and not any(map(is_value, row)) for row in rows)
    agreed = width in filled and (headed or set(filled) == {width})
    return width if needed and agreed and len(filled) > (not headed or width < _MANY_COLUMNS) and not crowded else 0


def _align(text: str, width: int) -> Rows:
    """A line with fewer cells has blanks, which the last full line places."""
    middles: list[int] = []
    for number, line in enumerate(text.split("\n"), 1):
        found = list(_WORDS.finditer(line))
        cells = [cell[0] for cell in found]
        if len(cells) >= width:
            middles = [cell.start() + cell.end() for cell in found]
        elif len(words := line.removeprefix("# ").split()) == width and not any(map(is_number, words)):
            cells = words
        elif middles and len(cells) > 1:
            cells = _placed(found, middles)
        yield number, cells


def _placed(found: list[re.Match[str]], middles: list[int]) -> list[str]:
    """`middles` are twice the columns' centres."""
    row, first = [""] * len(middles), 0
    for index, cell in enumerate(found):
        free = range(first, len(middles) - len(found) + index + 1)
        column = min(free, key=lambda column: abs(middles[column] - cell.start() - cell.end()))
        row[column], first = cell[0], column + 1
    return row
