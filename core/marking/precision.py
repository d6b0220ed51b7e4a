"""How finely a whole trace is written: the decimals that it keeps, and the noise of the floats that made it."""

from fractions import Fraction

from core.marking.entries import FEWEST_PLACES, NOISY_PLACES, Entry, has_two_digits
from core.marking.headings import NETS, WEIGHTS

# Beside the largest number in a column, and far above what a long run's rounding errors add up to.
_NOISE = Fraction(1, 10**10)


def allow_for_rounding(rows: list[dict[str, Entry]], *, in_floats: bool, is_adaline: bool) -> int:
    """Give each entry the precision of the cells like it. Returns the decimals that the trace keeps, or 0."""
    groups = {
        name: group
        for name in set().union(*rows)
        if (group := "net" if is_adaline and name == "error" else _group(name))
    }
    columns = {name: [row[name] for row in rows if name in row] for name in groups}
    shown = {
        group: _places([entry for name in groups if groups[name] == group for entry in columns[name]])
        for group in set(groups.values())
    }
    places = max(shown.values(), default=0)
    noisy = in_floats or any((entry.places or 0) >= NOISY_PLACES for column in columns.values() for entry in column)
    largest = {name: Fraction(max(abs(float(e.value)) for e in column)) for name, column in columns.items() if noisy}
    for name, group in groups.items() if places or noisy else ():
        slack = Fraction(bool(places), 2 * 10 ** (shown[group] or places))
        noise = _NOISE * (max(largest.values()) if group == "net" else largest[name]) if noisy else Fraction(0)
        for row in rows:
            if (entry := row.get(name)) and entry.places is not None:
                row[name] = Entry(entry.value, entry.places, slack, noise)
    return places


def _group(name: str) -> str | None:
    kind = name.removeprefix("old_").rstrip("0123456789")
    return "net" if kind in NETS else "w" if kind.removeprefix("d") in WEIGHTS else "x" if kind == "x" else None


def _places(entries: list[Entry]) -> int:
    """The most decimals shown, noise apart, if they are enough to be a fair rounding."""
    clean = [entry for entry in entries if (entry.places or 0) < NOISY_PLACES]
    most = max((entry.places or 0 for entry in clean), default=0)
    fair = most >= FEWEST_PLACES and any(entry.places == most and has_two_digits(entry.value, most) for entry in clean)
    return most if fair else 0
