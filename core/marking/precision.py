"""How finely a whole trace is written: the decimals that it keeps, and the noise of the floats that made it."""

from fractions import Fraction

from core.marking.entries import FEWEST_PLACES, NOISY_PLACES, Entry, has_two_digits
from core.marking.headings import NETS, WEIGHTS

# Beside the largest number in a column, and far above what a long run's rounding errors add up to.
_NOISE = Fraction(1, 10**10)

type Entries = dict[str, Entry]
"""A column's entries, under the different texts of its cells."""


def allow_for_rounding(columns: list[tuple[str, Entries]], *, in_floats: bool, is_adaline: bool) -> int:
    """Give each entry the precision of the cells like it. Returns the decimals that the trace keeps, or 0."""
    named = [(name, group, entries) for name, entries in columns if entries and (group := _group(name, is_adaline))]
    shown = {
        group: _places([entry for _, own, entries in named if own == group for entry in entries.values()])
        for group in {group for _, group, _ in named}
    }
    places = max(shown.values(), default=0)
    noisy = in_floats or any((entry.places or 0) >= NOISY_PLACES for *_, each in named for entry in each.values())
    largest = {name: Fraction(max(abs(float(e.value)) for e in each.values())) for name, _, each in named if noisy}
    for name, group, entries in named if places or noisy else ():
        slack = Fraction(bool(places), 2 * 10 ** (shown[group] or places))
        noise = _NOISE * (max(largest.values()) if group == "net" else largest[name]) if noisy else Fraction(0)
        for text, (value, own_places, *_) in entries.items():
            if own_places is not None:
                entries[text] = Entry._make((value, own_places, slack, noise, ()))
    return places


def _group(name: str, is_adaline: bool) -> str | None:
    kind = name.removeprefix("old_").rstrip("0123456789")
    if kind in NETS or (is_adaline and kind == "error"):
        return "net"
    return "w" if kind.removeprefix("d") in WEIGHTS else "x" if kind == "x" else None


def _places(entries: list[Entry]) -> int:
    """The most decimals shown, noise apart, if they are enough to be a fair rounding."""
    most = max((places for places in {entry.places or 0 for entry in entries} if places < NOISY_PLACES), default=0)
    fair = most >= FEWEST_PLACES and any(
        entry.places == most and has_two_digits(entry.value, most) for entry in entries
    )
    return most if fair else 0
