"""Whether a line separates the rows, with a proof either way."""

import time
from decimal import Context, Decimal
from fractions import Fraction
from math import gcd, hypot, sqrt
from typing import NamedTuple

from core.basics.progress import Tick, unwatched
from core.dataset import Dataset
from core.exercise import Weights
from core.proof.hull import Point, Shares, nearest
from core.proof.margin import Folded, Margin
lazy from core.proof.estimate import estimates

PATIENCE_SECONDS = 30

# Up to here the exact search is over before NumPy would have loaded.
FEW_FEATURES = 8
_SHORT_INTEGER = 1000
# The largest data allowed take 1.3 s. A solver that takes much longer is going round in circles.
_SHARE_FOR_A_GUESS = 0.1


class Separable(NamedTuple):
    witness: Weights
    margin: Margin
    widest: bool
    """Whether no other line has a wider margin."""
    readable: Weights
    """The witness in as few digits as keep nearly all of its margin."""

    @property
    def unit(self) -> Weights:
        """The witness at length 1, to a float's precision. Its own whole numbers can be too large for floats."""
        v = [Fraction(value) for value in self.witness.numbers]
        largest = max(map(abs, v))
        length = largest * Fraction(hypot(*(value / largest for value in v)))
        return _line([value / length for value in v])

    @property
    def gap(self) -> float:
        """From the witness to the nearest row, in the features' own space. γ counts the bias as one more."""
        v = [Fraction(value) for value in self.witness.numbers]
        length = sum(value * value for value in v)
        return sqrt(self.margin.squared * length / (length - v[-1] ** 2))


class Inseparable(NamedTuple):
    certificate: Shares
    """Rows, counted from 0, and shares that sum to 1 in each class and give both classes the same mean point."""


type Verdict = Separable | Inseparable | None
"""None is "not decided"."""


class OutOfPatienceError(Exception):
    pass


class Patience:
    def __init__(self, tick: Tick, seconds: float) -> None:
        self._tick, self.deadline, self.for_a_guess = tick, time.monotonic() + seconds, seconds * _SHARE_FOR_A_GUESS

    def pulse(self) -> None:
        self._tick(None)
        if time.monotonic() > self.deadline:
            raise OutOfPatienceError


def decide(data: Dataset, tick: Tick = unwatched, patience: float = PATIENCE_SECONDS) -> Verdict:
    folded, waiting = Folded(data), Patience(tick, patience)
    guess, some_line = [0], None
    if len(data.features) > FEW_FEATURES:
        for estimate in estimates(folded.points, waiting.for_a_guess):
            tick(None)
            line = _line([Fraction(f"{value:.15g}") for value in estimate.line])
            guess = estimate.support
            # A line that fails nearly always does so on these few rows.
            if Folded(data, guess).margin(line).squared > 0 and (margin := folded.margin(line)).squared > 0:
                if margin.gamma >= estimate.most_margin * (1 - 1e-6):
                    return _separable(folded, line, widest=True)
                some_line, waiting.deadline = line, min(waiting.deadline, time.monotonic() + 0.5)
                break
    try:
        shares, point = nearest(folded.points, guess, waiting.pulse)
    except OutOfPatienceError:
        return _separable(folded, some_line, widest=False) if some_line else None
    if any(point):
        return _separable(folded, _in_lowest_terms(point), widest=True)
    certificate = {row: 2 * shares[row] for row in sorted(shares)}
    return Inseparable(certificate) if contradicts(data, certificate) else None


def contradicts(data: Dataset, certificate: Shares) -> bool:
    """Whether the shares put a mean of positive rows on a mean of negative ones, where no line can pass between."""
    sums = {side: [Fraction(0)] * (len(data.features) + 1) for side in (False, True)}
    for row, share in certificate.items():
        side = data.positive[row]
        sums[side] = [
            total + share * value for total, value in zip(sums[side], (*data.numerators[row], 1), strict=True)
        ]
    return min(certificate.values()) > 0 and sums[True] == sums[False] and sums[True][-1] == 1


def _line(v: list[Fraction]) -> Weights:
    return Weights(tuple(v[:-1]), v[-1])


def _in_lowest_terms(point: Point) -> Weights:
    shared = gcd(*point)
    return _line([Fraction(value // shared) for value in point])


def _separable(folded: Folded, line: Weights, widest: bool) -> Verdict:
    margin = folded.margin(line)
    if margin.squared <= 0:
        return None
    v = [Fraction(value) for value in (*line.w, line.b)]
    if all(value.denominator == 1 and abs(value) < _SHORT_INTEGER for value in v):
        return Separable(line, margin, widest, line)
    scale = max(map(abs, v[:-1])) or abs(v[-1])
    digits = 3
    while True:
        context = Context(prec=digits)
        short = _line([Fraction(context.divide(*map(Decimal, (value / scale).as_integer_ratio()))) for value in v])
        if folded.margin(short).squared >= margin.squared * Fraction(999, 1000):
            return Separable(line, margin, widest, short)
        digits += 1 + digits // 4
