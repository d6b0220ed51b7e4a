"""The grade of a trace.

Each step is judged from the student's own earlier numbers and is worth a point, or two where an update was due; net = 0
read the other way is charged only once. The grade is the share of those points earned times the share of the run that
is filled in, and a lone wrong number costs at most a quarter. Other work gets at most its updates ÷ the key's if the
weights jump in a way that no slip explains, more than one update is skipped, or no update is right.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from core.marking.conduct import Conduct
from core.marking.entries import rounded
from core.marking.headings import NETS
from core.trace import End

_BEST_WITH_A_FAULT = Fraction(99, 100)
_LEAST_WITH_A_LONE_SLIP = Fraction(3, 4)


class Grade(NamedTuple):
    value: Fraction
    """From 0 to 1, in hundredths. Only faultless work has 1."""
    points: int
    points_possible: int
    steps_filled: int
    steps_needed: int
    """Those of the student's own run, unless the key's is shorter."""
    updates: int
    """Those made, with or without a slip."""
    updates_expected: int
    jumps: list[int]
    """The steps at which no slip explains the weights."""
    capped: bool
    """Whether the updates made decide the grade, and not the points."""


def grade(steps: Sequence[Conduct], own_end: int | None, key: End) -> Grade:
    worked = [step for step in steps if step.mark.filled or step.mark.slips]
    slipped = [step for step in worked if step.mark.slips]
    charged = [*(step for step in slipped if not _is_tie(step)), *list(filter(_is_tie, slipped))[:1]]
    possible, lost = (sum(1 + step.due for step in some) for some in (worked, charged))
    needed = min(own_end or key.steps, key.steps)
    filled = len({step.mark.place.number for step in worked if step.mark.place.number <= needed})
    share = Fraction(possible - lost, possible or 1) * Fraction(filled, needed)

    updates = [step for step in worked if step.move == "update"]
    jumps = [step.mark.place.number for step in worked if step.move == "jump"]
    skipped = sum(step.due and step.move == "none" for step in charged)
    none_right = all(step.mark.slips and not _is_tie(step) for step in updates)
    most = Fraction(1)
    if len(slipped) == 1 and _is_one_wrong_number(slipped[0]) and len(worked) == own_end == len(steps):
        share = max(share, _LEAST_WITH_A_LONE_SLIP)
    elif slipped and key.updates and (jumps or skipped > 1 or none_right):
        most = Fraction(len(updates), key.updates)

    value = min(share, most)
    value = value if value == 1 else min(rounded(value, 2), _BEST_WITH_A_FAULT)
    return Grade(value, possible - lost, possible, filled, needed, len(updates), key.updates, jumps, most < share)


def _is_tie(step: Conduct) -> bool:
    return step.move != "jump" and {slip.kind for slip in step.mark.slips} == {"tie"}


def _is_one_wrong_number(step: Conduct) -> bool:
    """Weights that move with no update due, or stay with one due, are more than that."""
    first, *others = step.mark.slips
    in_the_working = first.column in ("y_hat", *NETS)
    return not others and step.move != "jump" and (in_the_working or (step.due and step.move == "update"))
