"""Terms that make inseparable rows separable."""

from contextlib import suppress

from core.basics.problems import InputError
from core.basics.progress import Tick
from core.exercise import Exercise
from core.family.terms import Term, with_terms
from core.proof.verdict import Inseparable, Separable, Verdict, decide

_TO_TRY: dict[int, list[tuple[Term, ...]]] = {
    1: [((0, 0),)],
    2: [((0, 1),), ((0, 0), (1, 1)), ((0, 0), (0, 1), (1, 1))],
}
"""By the number of features, the fewest first."""
_FEW_ROWS = 2_000


def terms_that_separate(exercise: Exercise, verdict: Verdict, tick: Tick) -> tuple[Term, ...]:
    """Proven to, or else none."""
    can_bend = len(exercise.data) <= _FEW_ROWS and not exercise.settings.terms and exercise.settings.bias != "fixed"
    if isinstance(verdict, Inseparable) and can_bend:
        for terms in _TO_TRY.get(exercise.size, []):
            with suppress(InputError):
                if isinstance(decide(with_terms(exercise.data, terms), tick), Separable):
                    return terms
    return ()
