"""The grade of a trace.

Each step is judged from the student's own earlier numbers and is worth a point, or two where an update was due; a
misunderstanding costs half when it repeats, and net = 0 read the other way costs only once. The grade is the share of
those points earned times the share of the run that is done, and at least 0.75 for a finished run with one wrong number.
It is no more than the student's updates ÷ the key's if the weights jump, two updates are skipped, or none is right.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from core.marking.conduct import Conduct
from core.marking.entries import rounded
from core.marking.headings import NETS
from core.marking.slips import Kind
from core.trace import End

_BEST_WITH_A_FAULT = Fraction(99, 100)
_LEAST_WITH_ONE_WRONG_NUMBER = Fraction(3, 4)
_MISUNDERSTANDINGS: tuple[Kind, ...] = ("net_without_bias", "bias_not_updated", "sign", "eta", "other_rule")
_COST_OF_A_REPEAT: dict[Kind, Fraction] = {**dict.fromkeys(_MISUNDERSTANDINGS, Fraction(1, 2)), "tie": Fraction(0)}


class Grade(NamedTuple):
    value: Fraction
    """From 0 to 1, in hundredths. Only faultless work has 1."""
    points: Fraction
    points_possible: int
    steps_done: int
    steps_needed: int
    """Those of the student's own run, unless the key's is shorter."""
    updates: int
    """Those made, with or without a slip."""
    updates_expected: int
    jumps: list[int]
    """The steps at which no slip explains the weights."""
    decided_by: Literal["points", "one_wrong_number", "updates"]


def grade(steps: Sequence[Conduct], own_end: int | None, key: End) -> Grade:
    done = [step for step in steps if step.done]
    charges = list(_charges(done))
    possible = sum(1 + step.due for step in done)
    points = possible - sum((1 + step.due) * charge for step, charge in zip(done, charges, strict=True) if charge)
    needed = min(own_end or key.steps, key.steps)
    reached = len({step.mark.place.number for step in done if step.mark.place.number <= needed})
    share = Fraction(points * reached, (possible or 1) * needed)

    slipped = [step for step in done if step.mark.slips]
    updates = [step for step in done if step.move == "update"]
    jumps = [step.mark.place.number for step in done if step.move == "jump"]
    forgiven = (step.mark.slips and not charge for step, charge in zip(done, charges, strict=True))
    skipped = sum(step.due and step.move == "none" and not free for step, free in zip(done, forgiven, strict=True))
    none_right = all(step.mark.slips and _kind(step) != "tie" for step in updates)
    found = Grade(share, Fraction(points), possible, reached, needed, len(updates), key.updates, jumps, "points")
    if len(slipped) == 1 and _is_one_wrong_number(slipped[0]) and len(done) == len(steps) == own_end:
        if share < _LEAST_WITH_ONE_WRONG_NUMBER:
            found = found._replace(value=_LEAST_WITH_ONE_WRONG_NUMBER, decided_by="one_wrong_number")
    elif slipped and (jumps or skipped > 1 or none_right) and len(updates) < share * key.updates:
        found = found._replace(value=Fraction(len(updates), key.updates), decided_by="updates")

    faultless = found.value == 1 and all(step.mark.filled for step in done)
    return found if faultless else found._replace(value=min(rounded(found.value, 2), _BEST_WITH_A_FAULT))


def _charges(steps: Sequence[Conduct]) -> Iterator[Fraction | int]:
    """The share of its points that each step loses."""
    seen: set[Kind] = set()
    for step in steps:
        if step.mark.slips:
            yield _COST_OF_A_REPEAT.get(_kind(step), 1) if _kind(step) in seen else 1
            seen.add(_kind(step))
        else:
            yield 0


def _kind(step: Conduct) -> Kind:
    first, *others = {slip.kind for slip in step.mark.slips}
    return "unknown" if others or step.move == "jump" else first


def _is_one_wrong_number(step: Conduct) -> bool:
    """Weights that move with no update due, or stay with one due, are more than that."""
    first, *others = step.mark.slips
    in_the_working = first.column in ("y_hat", *NETS)
    return not others and step.move != "jump" and (in_the_working or (step.due and step.move == "update"))
