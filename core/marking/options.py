"""What each column of a sheet may mean, going by its heading, its place and what it holds."""

import re
from itertools import pairwise, starmap

from core.basics.numbers import is_number, plain
from core.exercise import Exercise
from core.marking.headings import NETS, UNMARKED, WEIGHTS, Meaning, meanings
from core.marking.sheet import Sheet
from core.reading.headings import bare, follows

_LABEL = re.compile(r"[-+]?[01]([.,]0*)?|\D+")
_POCKET = re.compile(r"[*\u2217★ŵ\u0302]|pocket|best|bolsillo|mejor", re.IGNORECASE)


def is_bias(meaning: Meaning) -> bool:
    return meaning.kind in ("b", "theta") or meaning[:2] == ("w", 0)


def column_options(sheet: Sheet, exercise: Exercise) -> list[tuple[Meaning, ...]]:
    """For each column, the likeliest first."""
    options = _number_components(sheet, [meanings(heading) for heading in sheet.headings], exercise.size)
    names = list(map(bare, sheet.headings))
    _name_inputs(sheet, options, names, exercise)
    _other_notations(sheet, options, exercise)
    _other_rules(sheet, options, exercise)
    net = next((column for column, each in enumerate(options) if each[0].kind in NETS and UNMARKED not in each), None)
    biases = [column for column, each in enumerate(options) if is_bias(each[0]) and each[0].when in ("", "new")]
    constant = [
        column
        for column in biases
        if len(values := set(sheet.filled(column))) == 1 and (values == {"1"} or options[column][0].kind == "theta")
    ]
    # Beside the bias itself, a constant "bias" is its input, and a constant θ a setting.
    for column in constant if len(constant) < len(biases) else constant[:-1]:
        options[column] = (UNMARKED,)
    for column, each in enumerate(options):
        cells = sheet.filled(column)
        if biases and len(each) > 1:
            each = options[column] = tuple(one for one in each if not is_bias(one))
        if len(each) > 1 and 4 * sum(not _LABEL.fullmatch(plain(cell)) for cell in cells) > len(cells):
            options[column] = tuple(one for one in each if one.kind not in ("y", "y_hat", "updated")) or each
        elif names[column] == "y" and each[0].kind == "y" and net is not None and net < column:
            options[column] = each[::-1]
    return options


def _name_inputs(sheet: Sheet, options: list[tuple[Meaning, ...]], names: list[str], exercise: Exercise) -> None:
    """Inputs may go by the data's own names or by letters, as in A, B, with their weights as wA, wB."""
    size, own = exercise.size, list(map(bare, exercise.space.unmoved.features))
    runs = (names[start : start + size] for start in range(len(names) - size + 1) if size > 1)
    lettered = [run for run in runs if run[0] in ("a", "p", "u", "x") and all(starmap(follows, pairwise(run)))]
    numbered = any(each[0].kind == "x" and each[0].number for each in options)
    for inputs in () if numbered else (own, *lettered):
        columns = [names.index(name) for name in inputs if name in names]
        firsts = [sheet.filled(column)[:3] for column in columns]
        if len(columns) == size and all(cells and all(map(is_number, cells)) for cells in firsts):
            for number, column in enumerate(columns, 1):
                options[column] = (Meaning("x", number),)
            break
    weights = [re.sub(r"[ _]", "", name) for name in names]
    for start in range(len(names) - size + 1 if size > 1 else 0):
        letters = [name[1:] for name in weights[start : start + size] if re.fullmatch("w[a-z]", name)]
        if len(letters) == size and all(starmap(follows, pairwise(letters))):
            options[start : start + size] = [(Meaning("w", n + 1),) for n in range(size)]


def _other_notations(sheet: Sheet, options: list[tuple[Meaning, ...]], exercise: Exercise) -> None:
    """θ for the vector of weights, w12 for a one-neuron layer's second weight, and a net that is set against θ."""
    for column, (first, *_) in enumerate(options):
        if first.kind == "theta" and any(cell[0] in "([" for cell in sheet.filled(column)[:3]):
            options[column] = (first._replace(kind="w"),)
        elif first.kind == "w" and exercise.size < 10 and (pair := re.fullmatch(r"1(\d)|(\d)1", str(first.number))):
            options[column] = (first._replace(number=int(pair[1] or pair[2])),)
    settings = exercise.settings
    if settings.threshold or settings.bias == "fixed" or any(each[0].kind == "theta" for each in options):
        for column, each in enumerate(options):
            options[column] = (*each, Meaning("dot")) if each == (Meaning("net"),) else each


def _other_rules(sheet: Sheet, options: list[tuple[Meaning, ...]], exercise: Exercise) -> None:
    """Adaline's "output" is often net, and its "error" the squared one. A pocket has columns that are not marked."""
    has_a_formula = any(each in ((Meaning("error"),), (Meaning("error"), Meaning("difference"))) for each in options)
    for column, each in enumerate(options):
        kinds = [one.kind for one in each]
        if exercise.is_adaline and "y_hat" in kinds and "net" not in kinds:
            options[column] = (*(one for one in each if one != UNMARKED), Meaning("net"), UNMARKED)
        elif exercise.is_adaline and kinds[0] == "error" and "updated" in kinds:
            options[column] = (UNMARKED,) if has_a_formula else (*each[:2], UNMARKED)
        elif exercise.settings.keep == "best":
            counts_rows = "updated" in kinds and any(cell.isdecimal() and cell > "1" for cell in sheet.filled(column))
            is_the_pockets = kinds[0] in WEIGHTS and _POCKET.search(sheet.headings[column])
            options[column] = (UNMARKED,) if is_the_pockets or (counts_rows and kinds == ["updated"]) else each


def _number_components(sheet: Sheet, options: list[tuple[Meaning, ...]], size: int) -> list[tuple[Meaning, ...]]:
    """One heading, such as "weights", may stand over a column for each weight."""
    for column, (first, *_) in enumerate(options[: len(options) - size + 1] if size > 1 else ()):
        span = range(column, column + size)
        if first.kind in ("x", "w") and first.number is None and options[column][0].number is None:
            spread = all(sheet.headings[each] in ("", sheet.headings[column]) for each in span)
            if spread and all(sheet.filled(each) and all(map(is_number, sheet.filled(each))) for each in span):
                options[span.start : span.stop] = [(first._replace(number=n + 1),) for n in range(size)]
    return options
