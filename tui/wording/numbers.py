"""Numbers, vectors and equations as people read them."""

from collections.abc import Iterable, Sequence
from decimal import Context, Decimal

from core.basics.numbers import Number, exact_text
from core.exercise import Weights
from core.family.terms import Term, symbols
from tui.wording.language import _, count

_EQUATION_NUMBER = 12


def number(value: Number | int) -> str:
    """Every digit."""
    text = str(value) if isinstance(value, int) else exact_text(value)
    return text.removesuffix(".0").replace("-", "−")


def signed(value: Number | int) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def factor(value: Number | int) -> str:
    """A number as it stands in a product."""
    text = number(value)
    return f"({text})" if value < 0 or "/" in text else text


def plus(value: Number) -> str:
    return f"− {number(-value)}" if value < 0 else f"+ {number(value)}"


def abridged(parts: Sequence[str], most: int | None) -> Sequence[str]:
    return parts if most is None or len(parts) <= most else [*parts[: most - 2], "…", parts[-1]]


def vector(values: Sequence[Number], most: int | None = None) -> str:
    return f"({', '.join(abridged(list(map(number, values)), most))})"


def _digits(value: Number, digits: int) -> str:
    """`value` to so many significant digits, in the shorter of the two notations."""
    numerator, denominator = value.as_integer_ratio()
    context = Context(prec=digits)
    rounded = context.divide(Decimal(numerator), Decimal(denominator)).normalize(context)
    fixed, scientific = f"{rounded:f}", f"{rounded:e}".replace("e+", "e")
    return (fixed if len(fixed) <= max(len(scientific), digits + 4) else scientific).replace("-", "−")


def number_within(value: Number, width: int) -> str:
    """Every digit if they fit; else rounded, and marked so."""
    if len(text := number(value)) <= width:
        return text
    roundings = (f"≈{_digits(value, digits)}" for digits in range(width, 0, -1))
    return next((text for text in roundings if len(text) <= width), "…")


def vector_within(values: Sequence[Number], width: int) -> str:
    """Every digit if they fit; else rounded, and then with the last components left out, each marked so."""
    if len(values) * 3 <= width:
        if len(text := vector(values)) <= width:
            return text
        for digits in range(min(17, width // len(values)), 1, -1):
            if len(text := f"≈({', '.join(_digits(value, digits) for value in values)})") <= width:
                return text
    parts: list[str] = []
    for value in values:
        if len(f"≈({', '.join([*parts, part := _digits(value, 2)])}, …)") > width:
            break
        parts.append(part)
    return f"≈({', '.join(parts)}, …)" if parts else "(…)"


def figure(value: Number) -> str:
    """A measurement, to five digits."""
    return count(round(value)) if 10**4 <= value < 10**12 else _digits(value, 5)


def combination(terms: Iterable[tuple[Number, str]], most: int | None = None, width: int = _EQUATION_NUMBER) -> str:
    """2·x1 + x2 − 1, from its coefficients and their names."""
    parts, mark = [], ""
    for value, name in terms:
        if value:
            size = number_within(-value if value < 0 else value, width)
            if size.startswith("≈"):
                size, mark = size[1:], "≈ "
            size = f"({size})" if name and "/" in size else size
            parts.append(
                ("− " if value < 0 else "+ ") + (name if name and size == "1" else f"{size}·{name}".rstrip("·"))
            )
    text = " ".join(abridged(parts, most))
    return mark + ("−" + text[2:] if text.startswith("−") else text[2:] or "0")


def equation(line: Weights, most: int | None = 5, width: int = _EQUATION_NUMBER, terms: Sequence[Term] = ()) -> str:
    if not any(line.w):
        return _("w = 0: no line")
    names = [*symbols(len(line.w), terms), ""]
    return f"{combination(zip(line.numbers, names, strict=True), most, width)} = 0"
