"""A long table of plain cells, read without keeping a string for each.

Its two ends go through the usual reading, which settles the header and the delimiter. The lines between are then only
cut up, a few at a time. If the usual reading might treat one of them otherwise, it gets the whole file.
"""

import re

from core.basics.limits import MAX_ROWS
from core.basics.problems import InputError
from core.reading.columns import Cells
from core.reading.grid import HEAD_ROWS
from core.reading.source import parse_grid
from core.reading.table import Table, find_table

_LEAST_LINES, _END_LINES = 2_000, 4 * HEAD_ROWS
_CELLS_AT_ONCE = 20_000
_LONGEST_LINE = 20_000
_DIGIT = re.compile(r"[0-9]")
# Quotes, remarks, vectors and padding.
_NOT_PLAIN = ('"', "#", "%", "//", "(", "[", "{", "`", "|", "\\", " ", "\t", ";")


def read_long_table(text: str) -> Table | None:
    """None for any other."""
    lines = text.replace("\r\n", "\n").rstrip("\n").split("\n")
    if not _LEAST_LINES < len(lines) <= MAX_ROWS or max(map(len, lines)) > _LONGEST_LINE:
        return None
    try:
        ends = find_table(parse_grid("\n".join(lines[:_END_LINES] + lines[-_END_LINES:])))
    except InputError:
        return None
    first, delimiter, width = int(ends.names is not None), ends.delimiter, len(ends.columns)
    # A first line that counts the others is known only by their number.
    may_count = any(str(len(lines) - above) in "".join(lines[:2]).split(delimiter or ",") for above in (1, 2))
    if ends.notices or ends.doubt or may_count or delimiter not in (",", ";", "\t", " "):
        return None
    if len(ends.lines) != 2 * _END_LINES - first or {line.count(delimiter) for line in lines} != {width - 1}:
        return None
    if not all(map(_DIGIT.search, lines[first:])):  # it may be blank, or a ruling
        return None
    parts: list[list[str]] = [[] for _ in range(width)]
    for start in range(first, len(lines), stride := 1 + _CELLS_AT_ONCE // width):
        some = "\n".join(lines[start : start + stride])
        some = some if delimiter == " " else some.replace(delimiter + " ", delimiter)
        if not _is_plain(some, delimiter):
            return None
        cells = some.replace("\n", delimiter).split(delimiter)
        for column, own in enumerate(parts):
            own.append("\n".join(cells[column::width]))
    columns = [Cells("\n".join(own), len(lines) - first) for own in parts]
    return ends._replace(columns=list(columns), lines=range(first + 1, len(lines) + 1))


def _is_plain(lines: str, delimiter: str) -> bool:
    marks = (mark for mark in _NOT_PLAIN if mark != delimiter)
    edges = ("\n" + delimiter, ",\n", "\r", *(("  ", " \n") if delimiter == " " else ()))
    text = f"\n{lines}\n"
    # Looking for one letter is many times as fast as looking for two.
    return not any(all(letter in text for letter in mark) and mark in text for mark in (*marks, *edges))
