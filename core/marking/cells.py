"""The text of a trace's cell as entries."""

import re
from collections.abc import Collection
from fractions import Fraction
from functools import lru_cache

from core.basics.numbers import plain, split_vector
from core.basics.problems import InputError
from core.marking.entries import Entry, date_entry, parse_entry
from core.marking.headings import BOOKKEEPING, NETS, meanings
from core.reading.headings import bare

_DITTO = re.compile(r"""-+|—|=|"|''|〃|same|igual(es)?|idem|unchanged|no change|sin cambios?|no cambia""")
_NO = re.compile(r"(false|falso|0|0\.0|no|n|none|nada|ningun[ao]|ok|keep|correcto?|acierta)\b.*|[✓✔]")
_YES = re.compile(r"(true|verdadero|1|yes|y|si|s|x|[✗✘]|wrong|mistake|fall[ao])|.*(updat|corrig|correg|actualiz).*")
_COUNTED = re.compile(r"\D*(\d{1,9})(\.0*)?\D*")
_TRANSPOSED = re.compile(r"(?<=[)\]])(\^?[Ttᵀ]|')$")
_COMPARED = re.compile(r"(?<=\d) ?([<>]=?|[≤≥]) ?(0|θ)$")
_COUNT, _DECIMAL = re.compile(r"[0-9]{1,9}"), re.compile(r"-?[0-9]{1,20}(\.[0-9]{1,20})?")
_NOTHING = (Entry(Fraction(0)),)


@lru_cache(maxsize=4096)
def read_cell(kind: str, cell: str, size: int = 0) -> tuple[Entry, ...]:
    """Nothing for a blank. With `size`, the cell is a vector of that length, or one longer for the bias."""
    cell = plain(cell)
    if not cell:
        return ()
    if kind in BOOKKEEPING:
        number = _COUNTED.fullmatch(cell)
        return (Entry(Fraction(int(number[1]))),) if number else ()
    if not cell[-1].isdigit() and _DITTO.fullmatch(cell.lower()):
        return _NOTHING if kind in ("error", "minus_error", "difference", "updated") else ()
    if kind == "updated":
        return (Entry(Fraction(_is_update(cell))),)
    if kind in NETS:
        cell = _COMPARED.sub("", cell)
    if "=" in cell:
        cell = _result(kind, cell)
    if size:
        return tuple(map(_number, _parts(_TRANSPOSED.sub("", cell.lstrip("≈~ ")), size)))
    # One pair of brackets may go round several cells. Round one cell, they are an accountant's minus.
    return (_number(cell if cell.startswith("(") and cell.endswith(")") else cell.strip("()")),)


def read_plain_numbers(kind: str, cells: Collection[str]) -> dict[str, Entry]:
    """What `read_cell` gives, sooner, if all are short decimals. Otherwise nothing."""
    pattern = _COUNT if kind in BOOKKEEPING else _DECIMAL
    if kind == "updated" or not all(map(pattern.fullmatch, cells)):
        return {}
    parts = (cell.partition(".") for cell in cells)
    nothing = Entry(Fraction(0))[2:]
    if kind in BOOKKEEPING:
        return {cell: Entry._make((Fraction(int(cell)), None, *nothing)) for cell in cells}
    return {
        cell: Entry._make((Fraction(int(whole + rest), 10 ** len(rest)), len(rest), *nothing))
        for cell, (whole, _, rest) in zip(cells, parts, strict=True)
    }


def is_readable(kind: str, cell: str, size: int = 0) -> bool:
    try:
        read_cell(kind, cell, size)
    except InputError:
        return False
    return True


def _is_update(cell: str) -> bool:
    no = _NO.fullmatch(bare(cell))
    if not no and not _YES.fullmatch(bare(cell)):
        raise InputError("not_a_choice", value=cell, choices=("true", "false", "update", "corrige", "—"))
    return not no


def _result(kind: str, cell: str) -> str:
    """Some show their working, as in net = 0 + 0 − 1 = −1. A b = 0 under x is a sentence that the commas have cut."""
    name = cell.partition("=")[0]
    if re.fullmatch(r"\D*[^\W\d]\D*\d?\s*", name) and all(meaning.kind != kind for meaning in meanings(name)):
        raise InputError("not_a_number", value=cell)
    return cell.rpartition("=")[2].strip()


def _parts(cell: str, size: int) -> list[str]:
    try:
        return split_vector(cell, size)
    except InputError as error:
        try:
            return split_vector(cell, size + 1)
        except InputError:
            raise error from None


def _number(text: str) -> Entry:
    try:
        return parse_entry(text)
    except InputError:
        if entry := date_entry(text):
            return entry
        raise
