"""Whether some w gets every row right when the bias is fixed, with a proof either way.

A row demands ±(w·x + b) > M, where M is the dead zone; or ≥, where a tie falls on its side. With w = u/t and t > 0 the
demands are a cone's, which the nearest point of a hull decides as it does for a free bias.
"""

from decimal import Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from core.basics.numbers import over_one_denominator
from core.basics.progress import Tick, unwatched
from core.basics.vectors import dot_of
from core.exercise import Exercise, Weights
from core.proof.hull import Point, Shares, nearest
from core.proof.verdict import FEW_FEATURES, PATIENCE_SECONDS, Inseparable, OutOfPatienceError, Patience, Verdict
lazy from core.proof.estimate import plain_estimate


class Reachable(NamedTuple):
    witness: Weights


class Unreachable(NamedTuple):
    certificate: Shares
    """Rows, counted from 0, and shares. Their demands so added leave no w, and a false claim about numbers."""


type Reach = Reachable | Unreachable | None
"""None is "not decided"."""


def tie_is_right(exercise: Exercise, positive: bool) -> bool:
    return exercise.convention.tie == ("positive" if positive else "negative")


class _Demands:
    """Each row as a point z, which demands z·(u, t) > 0, or ≥ 0 if it is among the `lenient`. The last is t > 0."""

    def __init__(self, exercise: Exercise) -> None:
        data, b, zone = exercise.points, exercise.settings.b0, exercise.dead_zone
        (up, down), unit = over_one_denominator(((b - zone) * data.denominator, (-b - zone) * data.denominator))
        self.points: list[Point] = [
            (*[value * unit for value in x], up) if positive else (*[-value * unit for value in x], down)
            for x, positive in zip(data.numerators, data.positive, strict=True)
        ]
        self.points.append((*[0] * exercise.size, data.denominator * unit))
        self.lenient = {row for row, positive in enumerate(data.positive) if tie_is_right(exercise, positive)}

    def are_met_by(self, w: tuple[Fraction, ...]) -> bool:
        v, dot = over_one_denominator((*w, Fraction(1)))[0], dot_of(len(w) + 1)
        return all((net := dot(z, v)) > 0 or (net == 0 and row in self.lenient) for row, z in enumerate(self.points))

    def are_refuted_by(self, shares: Shares) -> bool:
        *w, rest = (sum(k * self.points[row][i] for row, k in shares.items()) for i in range(len(self.points[0])))
        return min(shares.values()) > 0 and not any(w) and (rest < 0 or (rest == 0 and not self.lenient >= set(shares)))


def decide_reach(exercise: Exercise, free: Verdict, tick: Tick = unwatched, seconds: float = PATIENCE_SECONDS) -> Reach:
    """`free` is the verdict for a free bias. What no line can do, none with this bias can."""
    demands, patience = _Demands(exercise), Patience(tick, seconds)
    if isinstance(free, Inseparable) and demands.are_refuted_by(free.certificate):
        return Unreachable(free.certificate)
    guess = [t := len(demands.points) - 1]
    if exercise.size > FEW_FEATURES:
        for estimate in plain_estimate(demands.points, demands.points[t][-1], patience.for_a_guess):
            if estimate.line[-1] > 0 and (found := _witness(exercise, demands, [*map(Fraction, estimate.line)])):
                return found
            guess = sorted(estimate.support, key=demands.lenient.__contains__)
            guess = [t] if guess[0] in demands.lenient else guess
    try:
        shares, point = nearest(demands.points, guess, patience.pulse, demands.lenient)
    except OutOfPatienceError:
        return None
    if any(point):
        return _witness(exercise, demands, [*map(Fraction, point)])
    rows = {row: shares[row] for row in sorted(shares) if row != t}
    certificate = {row: share / sum(rows.values()) for row, share in rows.items()}
    return Unreachable(certificate) if demands.are_refuted_by(certificate) else None


def _witness(exercise: Exercise, demands: _Demands, v: list[Fraction]) -> Reachable | None:
    """In as few digits as still meet every demand."""
    w = tuple(value / v[-1] for value in v[:-1])
    if not demands.are_met_by(w):
        return None
    ratios = [tuple(map(Decimal, value.as_integer_ratio())) for value in w]
    shorter = (tuple(Fraction(Context(prec=n).divide(*ratio)) for ratio in ratios) for n in (1, 2, 3, 4, 6, 9, 15))
    w = next(filter(demands.are_met_by, shorter), w)
    return Reachable(Weights(w, exercise.settings.b0))
