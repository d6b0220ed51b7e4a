"""What is proven of the rows, without training on them."""

from typing import NamedTuple

from core.basics.progress import Tick, unwatched
from core.exercise import Exercise
from core.family.terms import Term
from core.proof.bending import terms_that_separate
from core.proof.reach import Reach, decide_reach
from core.proof.verdict import Verdict, decide


class Findings(NamedTuple):
    verdict: Verdict = None
    reach: Reach = None
    """Under a fixed bias."""
    terms: tuple[Term, ...] = ()
    """Some that make inseparable rows separable."""

    @classmethod
    def of(cls, exercise: Exercise, tick: Tick = unwatched) -> Findings:
        verdict = decide(exercise.points, tick)
        reach = decide_reach(exercise, verdict, tick) if exercise.settings.bias == "fixed" else None
        return cls(verdict, reach, terms_that_separate(exercise, verdict, tick))
