"""The table in a program's lists: rows, pairs of x and y, records, or X beside y."""

import re
from collections.abc import Iterable, Iterator

from core.basics.limits import MAX_COLUMNS
from core.basics.numbers import is_number
from core.basics.problems import InputError
from core.reading.grid import Grid, collect
from core.reading.headings import bare, is_output

_WEIGHTS = re.compile(r"(w|b|theta|weights|bias|pesos|sesgo)\d?(_\w+)?")
_NO_DATA = re.compile(r"index|figsize|colou?rs|colores|(target|class)_names")
_HEADINGS = re.compile(r"columns?|columnas|header|cabecera|encabezados?|feature_names")
_INPUTS = re.compile(r"(train(ing)?_)?(xs?|inputs?|features|entradas?)(_\w+)?")


class Items(list["Value"]):
    """A list and the line on which it starts. A record is one with `keys`."""

    def __init__(self, items: Iterable[Value] = (), line: int = 1, keys: list[str] | None = None) -> None:
        super().__init__(items)
        self.line, self.keys = line, keys

    @classmethod
    def of_pairs(cls, pairs: list[Items], line: int) -> Items:
        """A dictionary is a record, a column under its row numbers, or else a label for each x."""
        keys = [key for key, _ in pairs if isinstance(key, str)]
        if len(keys) < len(pairs):
            return cls(pairs, line)
        return cls((value for _, value in pairs), line, None if all(map(str.isdecimal, keys)) else keys)

    @property
    def is_matrix(self) -> bool:
        return bool(self) and all(isinstance(item, Items) for item in self)

    def transposed(self) -> Items:
        if len(lengths := set(map(len, self))) > 1:
            raise InputError("uneven_lists", lengths=sorted(lengths)).at(line=self.line)
        return Items((Items(column, self.line) for column in zip(*self, strict=True)), self.line)


type Value = str | Items


def is_weights(name: str) -> bool:
    return bool(_WEIGHTS.fullmatch(bare(name)))


def holds_data(named: dict[str, Value]) -> bool:
    """A table, or columns: one list of numbers is neither."""
    lists = _without_weights(dict(_lists(named.items())))
    return len(lists) > 1 or any(items.is_matrix for items in lists.values())


def as_grid(named: dict[str, Value]) -> Grid:
    lists = _without_weights(dict(_lists(named.items())))
    header = next((_cells(lists.pop(name)) for name in list(lists) if _HEADINGS.fullmatch(bare(name))), None)
    tables = {name: items for name, items in lists.items() if items.is_matrix and any(_cells(row)[1:] for row in items)}
    columns = {name: items for name, items in lists.items() if name not in tables}
    if len(tables) > 1:
        raise InputError("several_tables", choices=list(tables))
    if not tables:
        return _beside(Grid([], []), [], columns)
    [(name, table)] = tables.items()
    own_header, rows = _records(table)
    if own_header:
        return collect([(table.line, own_header), *zip(rows.lines, rows.rows, strict=True)])
    # Words that are all different are the examples' names.
    columns = {name: items for name, items in columns.items() if not _are_names(_cells(items))}
    labels = {name: items for name, items in columns.items() if is_output(name) or bare(name) == "t"} or columns
    if not labels and _INPUTS.fullmatch(bare(name)):
        raise InputError("no_label_list", name=name)
    if not labels:
        return collect([(table.line, header or []), *zip(rows.lines, rows.rows, strict=True)])
    if {len(items) for items in labels.values()} == {len(rows.rows[0])} != {len(table)}:
        rows = _records(table.transposed())[1]
    return _beside(rows, header or [f"x{i + 1}" for i in range(len(rows.rows[0]))], labels)


def _lists(named: Iterable[tuple[str, Value]]) -> Iterator[tuple[str, Items]]:
    """The lists that hold something, also inside dictionaries."""
    for name, value in named:
        if isinstance(value, Items) and value.keys:
            yield from _lists(zip(value.keys, value, strict=True))
        elif isinstance(value, Items) and _cells(value) and not _NO_DATA.fullmatch(bare(name)):
            yield name, value


def _without_weights(lists: dict[str, Items]) -> dict[str, Items]:
    """A list called w or b is a column only among other columns as long as it."""
    data = {name: items for name, items in lists.items() if not is_weights(name)}
    lengths = {0 if items.is_matrix else len(items) for items in data.values()}
    return {name: items for name, items in lists.items() if name in data or lengths == {len(items)}}


def _are_names(cells: list[str]) -> bool:
    return len(set(cells)) == len(cells) > 2 and not any(map(is_number, cells))


def _cells(value: Value) -> list[str]:
    return [value] if isinstance(value, str) else [cell for item in value for cell in _cells(item)]


def _records(table: Items) -> tuple[list[str] | None, Grid]:
    """The rows, and the headings that their shape gives."""
    items = [item for item in table if isinstance(item, Items)]
    if all(item.keys for item in items):
        records = [dict(_fields(item)) for item in items]
        names = list(dict.fromkeys(name for record in records for name in record))
        if len(names) > MAX_COLUMNS:
            raise InputError("too_many_columns", most=MAX_COLUMNS)
        rows = [[record.get(name, "") for name in names] for record in records]
        return names, Grid(rows, [item.line for item in items])
    grid, first = Grid(list(map(_cells, items)), [item.line for item in items]), items[0]
    if len(first) != 2 or all(isinstance(part, str) for part in first):
        return None, grid
    keys = ["y", "x"] if isinstance(first[0], str) else ["x", "y"]
    return [name for name, _ in _fields(Items(first, keys=keys))], grid


def _fields(record: Items) -> Iterator[tuple[str, str]]:
    for key, value in zip(record.keys or (), record, strict=True):
        if isinstance(value, Items) and value.keys:
            yield from _fields(value)
        else:
            cells = _cells(value)
            yield from ((f"{key}{i}" if cells[1:] else key, cell) for i, cell in enumerate(cells, 1))


def _beside(grid: Grid, header: list[str], columns: dict[str, Items]) -> Grid:
    if not columns:
        raise InputError("no_lists")
    cells = [_cells(items) for items in columns.values()]
    if len(lengths := {*map(len, cells), *([len(grid.rows)] if grid.rows else [])}) > 1:
        raise InputError("uneven_lists", lengths=sorted(lengths))
    first_line = next(iter(columns.values())).line
    rows, lines = grid.rows or [[]] * len(cells[0]), grid.lines or [first_line] * len(cells[0])
    joined = ([*row, *more] for row, *more in zip(rows, *cells, strict=True))
    return collect([(lines[0], [*header, *columns]), *zip(lines, joined, strict=True)])
