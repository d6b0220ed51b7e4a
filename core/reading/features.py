"""Which columns are features, where the user does not say."""

import re
from collections.abc import Sequence
from itertools import pairwise, starmap
from typing import NamedTuple

from core.basics.numbers import is_number, plain
from core.basics.problems import InputError, Notice
from core.reading import headings
from core.reading.columns import is_missing, is_numeric
from core.reading.table import Table

# Fewer rows than this can well count 1, 2, 3 by chance, even with nothing else to go by.
_SUSPICIOUS_COUNT = 8
_FEWEST_COUNTED = 3
_ROW_NUMBER = re.compile(r"[#(]?([0-9]{1,15})(\.0*|\))?")
_UNIT = re.compile(r"([-+]?) ?1([.,]0*)?(e[-+]?0+)?", re.IGNORECASE)


class BiasInput(NamedTuple):
    column: int
    sign: int
    certain: bool


def default_features(table: Table, label: int, targets: list[int]) -> tuple[list[int], list[Notice]]:
    """Those that hold numbers, or yes and no, and do not just number the rows."""
    # Weights and the like are often typed to the right of the label, in a row or two.
    notes = {c for c in range(label + 1, len(table.columns)) if 2 * list(table.columns[c]).count("") > len(table.lines)}
    candidates = sorted({*range(len(table.columns))} - {label, *targets, *notes})
    # A column headed x2 is a feature whatever it holds, so that the user hears what is wrong with it.
    features = [c for c in candidates if is_numeric(table.columns[c]) or re.fullmatch(r"[xX]_?\d+", table.heading(c))]
    text = [table.name(column) for column in candidates if column not in features]
    notices = [Notice("text_columns", {"columns": text})] if text else []
    notices += [Notice("empty_columns", {"columns": list(map(table.name, sorted(notes)))})] if notes else []
    for column in list(features):
        if len(features) > 1 and _numbers_the_rows(table, column, features):
            features.remove(column)
            notices.append(Notice("row_numbers", {"column": table.name(column)}))
    if len(features) > 1 and features[0] == 0 and counts_up(table.columns[0]):
        notices.append(Notice("counting_feature", {"column": table.name(0)}))
    return features, notices


def counts_up(cells: Sequence[str]) -> bool:
    """1, 2, 3…, from 0 or 1; or from anywhere, if it goes on too long to be chance."""
    numbers = (_ROW_NUMBER.fullmatch(cell.strip()) for cell in cells)
    first = next(numbers)
    if first is None or len(cells) < (_FEWEST_COUNTED if int(first[1]) <= 1 else _SUSPICIOUS_COUNT):
        return False
    return all(number and int(number[1]) == due for due, number in enumerate(numbers, int(first[1]) + 1))


def _rises(cells: Sequence[str]) -> bool:
    numbers = [int(number[1]) for cell in cells if (number := _ROW_NUMBER.fullmatch(cell.strip()))]
    return len(numbers) == len(cells) > 1 and all(a < b for a, b in pairwise(numbers))


def _numbers_the_rows(table: Table, column: int, features: list[int]) -> bool:
    """Raises where only the user can tell."""
    cells, heading = table.columns[column], table.heading(column)
    if headings.names_rows(heading) or (table.names and not heading and column == 0):
        return all(_ROW_NUMBER.fullmatch(cell.strip()) for cell in cells)
    if headings.names_examples(heading) and _rises(cells):
        return True
    if not counts_up(cells):
        return False
    others = [table.heading(each) for each in features if each != column]
    if any(headings.follows(heading, other) or headings.follows(other, heading) for other in others):
        return False
    # R calls its row numbers X once they have been read back.
    if heading.lower() in ("i", "j", "k", "n") or (heading == "X" and len(others) > 1):
        return True
    if column != features[0] or headings.is_quantity(heading) or re.fullmatch(r"x_?\d*", headings.bare(heading)):
        return False
    if heading and len(others) > 1 and all(starmap(headings.follows, pairwise(others))) and others[0][-1].isdigit():
        return True
    if len(cells) >= _SUSPICIOUS_COUNT or len(others) > 1 or (heading and len(cells) > _FEWEST_COUNTED):
        raise InputError("maybe_row_numbers", column=table.name(column))
    return False


def bias_input(table: Table, features: list[int]) -> BiasInput | None:
    """The column that is 1, or −1, in every row: books feed it to the bias as to any other weight."""
    constant = {column: sign for column in features if (sign := _constant_sign(table.columns[column]))}
    if not constant or len(features) < 2:
        return None
    for column, sign in constant.items():
        if headings.is_bias_input(table.heading(column)):
            return BiasInput(column, sign, certain=True)
    column, rows = next(iter(constant)), len(table.lines)
    # Among a few patterns of 0 and ±1, some feature is often the same in all.
    patterns = all(re.fullmatch(r"[-+]?[01]|\D*", plain(cell)) for c in features for cell in table.columns[c][:20])
    by_chance = patterns and (rows <= max(3, len(features)) or column not in (features[0], features[-1]))
    one_of_two = len(features) == 2 and table.names is not None
    if by_chance or rows < (4 if one_of_two else 3):
        return None
    return BiasInput(column, constant[column], certain=rows > 3 and not one_of_two)


def _constant_sign(cells: Sequence[str]) -> int:
    if not _UNIT.fullmatch(plain(cells[0])) and is_number(cells[0]):
        return 0
    units = [_UNIT.fullmatch(plain(cell)) for cell in set(cells) if not is_missing(cell)]
    signs = {0 if unit is None else -1 if unit[1] == "-" else 1 for unit in units}
    return signs.pop() if len(signs) == 1 else 0
