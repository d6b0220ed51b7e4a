"""The dual form in words: each row's mistakes, and the weights as the sum that they give."""

from collections import Counter
from collections.abc import Callable, Sequence

from core.exercise import Exercise, Weights
from tui.wording import rule
from tui.wording.language import Paragraph, _
from tui.wording.notation import Notation, equals
from tui.wording.numbers import factor, number

_LETTERS_A_TERM = 8


def of_counts(exercise: Exercise, counts: Counter[int], line: Weights, most: int) -> list[Paragraph]:
    """`most` caps the terms of a sum, and three times as many counts are listed."""
    listed = _some(range(len(exercise.data)), lambda row: str(counts[row]), 3 * most)
    told = [Paragraph(_("Mistakes on each row: {counts}.", counts=", ".join(listed)), "note")]
    if not counts:
        return told
    notation, width, (w0, b0) = Notation.of(exercise), _LETTERS_A_TERM * most, exercise.start

    def total(start: str, adds_positives: bool, times: Callable[[int], str]) -> str:
        def term(row: int) -> str:
            return f"{'+' if exercise.data.positive[row] == adds_positives else '−'} {counts[row]}{times(row)}"

        return _from(start, " ".join(_some(sorted(counts), term, most)), exercise)

    start = notation.vector(w0, width) if any(w0) else ""
    w = total(start, True, lambda row: f"·{notation.vector(exercise.x(row), width)}")
    told.append(Paragraph(f"w = {w} {equals(notation.vector(line.w, width))}", "weight"))
    if exercise.settings.bias == "learned":
        first, last = (rule.bias_value(exercise, b) for b in (b0, line.b))
        b = total(number(first) if first else "", not exercise.settings.threshold, lambda row: "")
        told.append(Paragraph(f"{rule.bias_name(exercise)} = {b} = {number(last)}", "weight"))
    return told


def _some(rows: Sequence[int], text: Callable[[int], str], most: int) -> list[str]:
    """Like `abridged`, without wording the rows that are left out."""
    return list(map(text, rows)) if len(rows) <= most else [*map(text, rows[: most - 2]), "…", text(rows[-1])]


def _from(start: str, terms: str, exercise: Exercise) -> str:
    """`start`, if there is one, plus η·|e| times the terms, each of which has its sign."""
    size = exercise.settings.eta * exercise.rule.error(1, exercise.rule.negative, -1)
    leading = terms.replace(" ", "", 1).removeprefix("+")
    if size == 1:
        return f"{start} {terms}" if start else leading
    return (f"{start} + " if start else "") + f"{factor(size)}·[{leading}]"
