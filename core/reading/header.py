"""Where the header and the data begin, among the first rows of a file."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from core.basics.numbers import is_number
from core.basics.problems import InputError
from core.reading.columns import is_missing, is_value, truth_words
from core.reading.grid import trimmed
from core.reading.headings import is_label

_UNIT = re.compile(r"|[(\[].*[)\]]|[mckµ]?[mgsl]|%|°.?|-|units?|unidad(es)?", re.IGNORECASE)


class Head(NamedTuple):
    width: int
    start: int
    """The index of the first row of data."""
    header: int | None
    names: list[str] | None
    numbered: bool
    """Whether the header holds numbers, and so might be taken for data."""


def find_head(first_rows: list[list[str]]) -> Head:
    with_values = [row for row in first_rows if not is_comment(row) and _has_values(row)]
    if not with_values:
        raise InputError("no_rows")
    width = _usual_width(with_values)
    typical = [row for row in with_values if len(trimmed(row)) <= width <= len(row)][-20:]
    rows = [_uncommented(row, width) for row in first_rows]
    if _has_numbered_header(rows, _columns_of(is_value, typical, width)):
        return Head(width, 1, 0, rows[0], numbered=True)

    # Numbers tell data from headings best: a heading may well be "No" or "y".
    fits = is_number if _columns_of(is_number, typical, width) else _is_truth
    numeric = _columns_of(fits, typical, width)
    values = [sum(i < len(row) and fits(row[i]) for i in numeric) for row in rows]
    complete = (i for i, row in enumerate(rows) if values[i] == len(numeric) and row in with_values)
    above = range(next(complete, len(rows)))
    # Some head the bias's input with its value.
    ones = [len(numeric) > 2 and ("1" in row or "-1" in row) and not any(map(is_missing, row)) for row in rows]
    wordy = [i for i in above if values[i] <= (ones[i] if fits is is_number else len(numeric) // 3)]
    if headings := [i for i in wordy if _could_be_header(rows[i], width, typical)]:
        header = _best_header(headings, rows)
        return Head(width, headings[-1] + 1, header, rows[header], numbered=False)
    start = next((i for i in above if _could_be_data(rows[i], width, typical)), len(above))
    return Head(width, start, None, None, numbered=False)


def _has_values(row: list[str]) -> bool:
    return any(map(is_value, row)) or 2 * sum(map(_is_truth, row)) > len(row)


def _is_truth(cell: str) -> bool:
    return bool(truth_words([cell]))


def _columns_of(fits: Callable[[str], bool], rows: list[list[str]], width: int) -> list[int]:
    return [i for i in range(width) if 2 * sum(fits(row[i]) for row in rows) > len(rows)]


def _usual_width(rows: list[list[str]]) -> int:
    """The commonest length, not counting the empty cells that every such row ends in."""
    lengths = Counter(map(len, rows))
    length = max(lengths, key=lambda each: (lengths[each], each))
    return max(len(trimmed(row)) for row in rows if len(row) == length)


def is_comment(row: list[str]) -> bool:
    return row[0] == "#" or (row[0].startswith("#") and not any(map(is_value, row)))


def _uncommented(row: list[str], width: int) -> list[str]:
    """NumPy writes its header as a comment."""
    if row[0] == "#" and len(row) == width + 1:
        return row[1:]
    return [row[0].removeprefix("# "), *row[1:]]


def _has_numbered_header(rows: list[list[str]], numeric: list[int]) -> bool:
    """pandas heads unnamed columns 0, 1, 2… The corner or the last cell tells such a header from data."""
    first = [cell.strip() for cell in trimmed(rows[0])]
    numbers, last = [cell for cell in first if is_number(cell)], len(first) - 1
    if len(numbers) < 2 or len(rows) < 2:
        return False
    if is_label(first[last]) and last in numeric:
        return True
    classes = {row[last].strip() for row in rows[1:] if last < len(row)}
    is_no_class = last > 1 and len(classes) > 1 and first[last] not in classes and not is_missing(first[last])
    empty_corner = not first[0] and bool(rows[1][0].strip())
    return numbers == [str(i) for i in range(len(numbers))] and (empty_corner or is_no_class)


def _shares_a_class(row: list[str], typical: list[list[str]]) -> bool:
    return any(
        cell.strip() and not is_label(cell) and any(other[i : i + 1] == [cell] for other in typical if other != row)
        for i, cell in enumerate(row)
    )


def _could_be_header(row: list[str], width: int, typical: list[list[str]]) -> bool:
    filled = sum(not is_missing(cell) for cell in row)
    usual = max(sum(map(bool, other)) for other in typical)
    words = ["" if is_number(cell) else cell for cell in row]
    return (
        filled >= min(2, usual)
        and 2 * filled >= usual
        and len(row) >= width - 1
        and not _shares_a_class(words, [other for other in typical if other != row])
    )


def _could_be_data(row: list[str], width: int, typical: list[list[str]]) -> bool:
    """A first row with a typo or a gap is still data, to be reported as such."""
    return not is_comment(row) and (is_value(row[0]) or (len(row) >= width and _shares_a_class(row, typical)))


def _best_header(candidates: list[int], rows: list[list[str]]) -> int:
    """The fullest, lowest row of headings, unless it only holds their units."""

    def merit(index: int) -> tuple[bool, int, int]:
        cells = [cell.strip() for cell in rows[index]]
        return 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in cells) <= len(cells), len(set(cells) - {""}), index

    return max(candidates, key=merit)
