"""What each column of a sheet may mean, going by its heading, its place and what it holds."""

import re

from core.exercise import Exercise
from core.marking.headings import NETS, UNMARKED, Meaning, meanings
from core.marking.sheet import Sheet
from core.numbers import is_number, plain
from core.reading.headings import bare

_LABEL = re.compile(r"[-+]?[01]([.,]0*)?|\D+")


def is_bias(meaning: Meaning) -> bool:
    return meaning.kind in ("b", "theta") or meaning[:2] == ("w", 0)


def column_options(sheet: Sheet, exercise: Exercise) -> list[tuple[Meaning, ...]]:
    """For each column, the likeliest first."""
    options = _number_components(sheet, [meanings(heading) for heading in sheet.headings], exercise.size)
    names, features = list(map(bare, sheet.headings)), list(map(bare, exercise.data.features))
    for number, feature in enumerate(features, 1):
        column = names.index(feature) if feature in names else None
        if column is not None and not re.fullmatch(r"x_?\d+", feature):
            own = options[column] if options[column] != (UNMARKED,) else ()
            as_input = Meaning("x", number)
            options[column] = (as_input, *own) if set(features) <= set(names) else (*own, as_input)

    net = next((column for column, each in enumerate(options) if each[0].kind in NETS and UNMARKED not in each), None)
    biases = [column for column, each in enumerate(options) if is_bias(each[0]) and each[0].when in ("", "new")]
    constant = [column for column in biases if len(set(sheet.filled(column))) == 1]
    # Beside the bias itself, a constant "bias" is its input, and a constant θ a setting.
    for column in constant if len(constant) < len(biases) else constant[:-1]:
        options[column] = (UNMARKED,)
    for column, each in enumerate(options):
        cells = sheet.filled(column)
        if len(each) > 1 and 4 * sum(not _LABEL.fullmatch(plain(cell)) for cell in cells) > len(cells):
            options[column] = tuple(one for one in each if one.kind not in ("y", "y_hat", "updated")) or each
        elif names[column] == "y" and each[0].kind == "y" and net is not None and net < column:
            options[column] = each[::-1]
    return options


def _number_components(sheet: Sheet, options: list[tuple[Meaning, ...]], size: int) -> list[tuple[Meaning, ...]]:
    """One heading, such as "weights", may stand over a column for each weight."""
    for column, (first, *_) in enumerate(options[: len(options) - size + 1] if size > 1 else ()):
        span = range(column, column + size)
        if first.kind in ("x", "w") and first.number is None and options[column][0].number is None:
            spread = all(sheet.headings[each] in ("", sheet.headings[column]) for each in span)
            if spread and all(sheet.filled(each) and all(map(is_number, sheet.filled(each))) for each in span):
                options[span.start : span.stop] = [(first._replace(number=n + 1),) for n in range(size)]
    return options
