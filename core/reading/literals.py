"""Data written as Python or JSON, or as MATLAB's and R's plain lists. It is parsed, and never run."""

import ast
import re
import textwrap
import warnings

from core.basics.limits import MAX_CODE_CHARACTERS
from core.basics.problems import InputError
from core.reading.grid import Grid
from core.reading.lists import Items, Value, as_grid, holds_data, is_weights

_WRAPPERS = {"array", "asarray", "matrix", "tensor", "Tensor", "FloatTensor", "constant", "DataFrame", "Series", "list"}
_WORDS = {"true": "true", "false": "false", "null": "", "nan": "nan", "inf": "inf", "infinity": "inf"}
_NUMBERS_IN_BRACKETS = re.compile(r"\[([-+\d.eE\s,;]+)\](')?")
_BRACKETS = re.compile(r"[\[({][^\[\](){}]*[\])}]")
_TABLE_LINE = re.compile(r"^(?!.*[=#%]|\s*return)(.*[\s,;|&])?[-+−]?\d[\d.]*([,;|\t].*|\s*)$", re.MULTILINE)


class _ComputedError(Exception):
    """The value would be known only by running the code."""


def read_literals(text: str, head: str) -> Grid | None:
    """None for a plain table that happens to hold brackets."""
    try:
        body = _parse(text).body
        inner = (statement.body for statement in body if isinstance(statement, ast.FunctionDef | ast.If))
        scopes = (_named_values(statements) for statements in (body, *inner))
        return as_grid(next(filter(holds_data, scopes), {}))._replace(decimal=".")
    except InputError:
        if _has_plain_rows(head):
            return None
        raise


def _has_plain_rows(head: str) -> bool:
    for _depth in range(4):
        head = _BRACKETS.sub(" ", head)
    before_an_open_list = re.split(r"[\[{](?!\w*[^\W\d])", head)[0]
    return len(_TABLE_LINE.findall(before_an_open_list)) > 1


def _parse(text: str) -> ast.Module:
    # A syntax tree takes some hundreds of bytes for each number, and a huge integer takes quadratic time.
    if len(text) > MAX_CODE_CHARACTERS or re.search(r"(?<!\d)\d{1000}", text):
        raise InputError("too_big_as", name="Python / JSON")
    text = re.sub(
        r"^(>>> |\.\.\. |```.*|[ \t]*(%|//).*)", "", text.replace("−", "-").replace("\xa0", " "), flags=re.MULTILINE
    )
    text = _NUMBERS_IN_BRACKETS.sub(_with_commas, re.sub(r"<-\s*(?=c\()", "= ", text))
    text = re.sub(r"\](?= *\n +\[)", "],", textwrap.dedent(text))
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except SyntaxError as error:
        raise InputError("bad_code").at(line=error.lineno or 1) from None
    except ValueError, RecursionError, MemoryError:
        raise InputError("bad_code") from None


def _with_commas(group: re.Match[str]) -> str:
    """MATLAB's [0 0; 0 1], and the [0 1] that NumPy prints, as Python."""
    if not re.search(r";|[\d.]\s+[-+]?[\d.]", group[1]):
        return group[0]
    inside, rows = re.subn(r"[-+\d.][^;\n]*", lambda row: f"[{','.join(row[0].replace(',', ' ').split())}],", group[1])
    inside = inside.replace(";", "") if rows > 1 else re.sub(r"\[|\],|;", "", inside)
    return f"[{inside}]{'.T' if group[2] else ''}"


def _named_values(statements: list[ast.stmt]) -> dict[str, Value]:
    """What each name is left holding, if that is written out. Bare values, such as JSON's, are under ""."""
    named: dict[str, Value] = {}
    bare = Items()
    for name, node in (pair for statement in statements for pair in _assignments(statement)):
        try:
            value = _value(node, {name: named[name]} if name in named else {})
        except _ComputedError, RecursionError:
            named.pop(name, None)
            if not name and isinstance(node, ast.Tuple | ast.List | ast.Dict):
                raise InputError("bad_code").at(line=node.lineno) from None
        else:
            if name in named and isinstance(value, Items) and named[name] != value and not _may_change(name, node):
                raise InputError("list_set_twice", name=name).at(line=node.lineno)
            if name:
                named[name] = value
            elif not isinstance(value, str):
                bare.append(value)
    if bare and not named:
        named[""] = bare[0] if len(bare) == 1 else Items(row for each in bare for row in _rows_on_a_line(each))
    return named


def _may_change(name: str, node: ast.expr) -> bool:
    return is_weights(name) or any(isinstance(part, ast.Name) and part.id == name for part in ast.walk(node))


def _rows_on_a_line(value: Value) -> list[Value]:
    """Rows pasted without their list's brackets make a tuple of each line."""
    several = isinstance(value, Items) and value.is_matrix and not value.keys and len(set(map(len, value))) == 1
    return list(value) if several else [value]


def _assignments(statement: ast.stmt) -> list[tuple[str, ast.expr]]:
    """A list that is changed in place gets a value that cannot be read, since it is no longer what was written."""
    match statement:
        case ast.Expr(
            ast.Call(ast.Attribute(ast.Name(name) as target, "append" | "extend" | "insert" | "pop" | "remove"))
        ):
            return [(name, ast.Starred(target))]
        case ast.Expr(value):
            return [("", value)]
        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
            return [(name, value)]
        case ast.Assign([ast.Tuple(names)], ast.Tuple(values)):
            return [(ast.unparse(name), value) for name, value in zip(names, values, strict=False)]
        case ast.AugAssign(ast.Name(name) as target) | ast.Assign([ast.Subscript(ast.Name(name)) as target]):
            return [(name, ast.Starred(target))]
    return []


def _value(node: ast.expr, known: dict[str, Value]) -> Value:
    match node:
        case ast.Constant(value):
            return "" if value is None else str(value).encode(errors="replace").decode()
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, ast.Constant(int() | float() as number)):
            return f"-{number}" if isinstance(sign, ast.USub) else str(number)
        case ast.BinOp(left, ast.Div(), ast.Constant(int() | float() as divisor)) if isinstance(
            dividend := _value(left, {}), str
        ):
            return "/".join(str(number).removesuffix(".0") for number in (dividend, divisor))
        case ast.Name(word) | ast.Attribute(_, word) if word.lower() in _WORDS:
            return _WORDS[word.lower()]
        case ast.Name(name) if name in known:
            return known[name]
        case ast.List(items) | ast.Tuple(items) | ast.Call(ast.Name("c"), items):
            return Items((_value(item, {}) for item in items), node.lineno)
        case ast.Dict(keys, values) if all(keys):
            pairs = [Items((_value(k, {}), _value(v, {})), k.lineno) for k, v in zip(keys, values, strict=True) if k]
            return Items.of_pairs(pairs, node.lineno)
        case ast.Call(ast.Name(name) | ast.Attribute(_, name), [first, *_], keywords) if name in _WRAPPERS:
            names = [_value(keyword.value, {}) for keyword in keywords if keyword.arg == "columns"]
            rows = _value(first, known)
            return Items([*names, *rows], node.lineno) if names and isinstance(rows, Items) else rows
        case ast.Call(ast.Attribute(column, "reshape"), [_, ast.Constant(1)]):
            return _value(column, known)
        case ast.Attribute(inner, "T") if isinstance(matrix := _value(inner, known), Items):
            return matrix.transposed() if matrix.is_matrix else matrix
    raise _ComputedError
