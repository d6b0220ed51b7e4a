"""Tables written as ARFF, in libsvm's sparse form, or in LaTeX."""

import csv
import re
from collections.abc import Callable, Iterator

from core.basics.limits import MAX_CELLS, MAX_FEATURES
from core.basics.problems import InputError
from core.reading.grid import Grid, Rows, collect

_ARFF = re.compile(r"^\s*@(relation|attribute)\s", re.IGNORECASE | re.MULTILINE)
_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))""", re.IGNORECASE)
_LIBSVM = re.compile(r"(\s*#.*\n|\s*[-+]?\d+ *\n)*+\s*[-+]?[\d.]+([ \t]+[1-9]?\d{1,6}:[-+.\deE]+)+\s*(#.*)?(\n|$)")
_LIBSVM_PAIR = re.compile(r"(\d{1,7}):(\S+)")
_LATEX = re.compile(r"\\begin\{(tabular|longtable|array|[bp]matrix)|&.*\\\\\s*(\\\w+\s*)*$", re.MULTILINE)
_TEX_REWRITES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"(?s)\A.*\\begin\{(?:[bp]matrix\}|\w+\*?\}(?:\[\w+\])?(?:\{(?:[^{}]|\{[^{}]*\})*\})+)", ""),
    (r"(?s)\A\[[\w.]+\]|\\end\{.*|\\(?:cline|cmidrule|rowcolor|cellcolor|textcolor)(?:\(\w+\))?\{[^}]*\}", ""),
    (r"\\multicolumn\{(\d\d?)\}\{[^{}]*\}([^&]*)", lambda spread: spread[2] + "&" * (int(spread[1]) - 1)),
    (r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"\1/\2"),
    (r"\\(?:wide)?hat ?\{?y\}?|\\\^\{?y\}?", "ŷ"),
    (r"\\Delta ?", "Δ"),
    (r"\\theta", "θ"),
    (r"\\cdot ?", "·"),
    (r"---", "—"),
    (r"\\[a-zA-Z]+|\\[,;! ]|(?<!\\)[${}~]|(?<=\b[xw])_", ""),
    (r"\s+", " "),
)


def read_notation(text: str, head: str) -> Grid | None:
    """None if `head` is in none of the three."""
    if _ARFF.search(head):
        return collect(_arff(text))._replace(decimal=".")
    if _LIBSVM.match(head):
        return collect(_libsvm(text))._replace(decimal=".")
    if "\\" in head and _LATEX.search(head):
        return collect(_latex(text))
    return None


def _numbered(text: str, comment: str) -> Iterator[tuple[int, str]]:
    lines = (line.strip() for line in text.split("\n"))
    return ((number, line) for number, line in enumerate(lines, 1) if line and not line.startswith(comment))


def _arff(text: str) -> Rows:
    names = []
    for number, line in _numbered(text, "%"):
        if attribute := _ATTRIBUTE.match(line):
            names.append("".join(attribute.groups("")))
        elif line.lower().startswith("@data"):
            yield number, names
        elif line.startswith("{"):
            raise InputError("bad_notation", name="ARFF").at(line=number)
        elif not line.startswith("@"):
            line = line.partition(" %")[0][: csv.field_size_limit()].replace("\t", ",").replace('"', "'")
            yield number, next(csv.reader([line], quotechar="'", skipinitialspace=True))


def _libsvm(text: str) -> Rows:
    """A feature that a line leaves out is 0."""
    examples = []
    for number, line in _numbered(text, "#"):
        label, *words = line.partition("#")[0].split()
        values = {int(pair[1]): pair[2] for word in words if (pair := _LIBSVM_PAIR.fullmatch(word))}
        if len(values) != len(words):
            raise InputError("bad_notation", name="libsvm").at(line=number)
        examples.append((number, label, values))
    used = {index for _, _, values in examples for index in values}
    indices = range(min(1, *used), max(used) + 1)
    if len(indices) > MAX_FEATURES:
        raise InputError("too_many_features", count=len(indices), most=MAX_FEATURES)
    if len(indices) * len(examples) > MAX_CELLS:
        raise InputError("too_big_as", name="libsvm")
    yield 1, [*(f"x{index + 1}" for index in range(len(indices))), "y"]
    for number, label, values in examples:
        yield number, [*(values.get(index, "0") for index in indices), label]


def _latex(text: str) -> Rows:
    line = 1
    for source in re.sub(r"(?<!\\)%.*", "", text).split("\\\\"):
        row = source
        for pattern, replacement in _TEX_REWRITES:
            row = re.sub(pattern, replacement, row)
        if len(cells := re.split(r"(?<!\\)&", row)) > 1:
            yield line + source.count("\n", 0, source.find("&")), [cell.replace("\\", "").strip() for cell in cells]
        line += source.count("\n")
