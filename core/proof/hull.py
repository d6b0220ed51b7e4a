"""The point of a convex hull nearest the origin, exactly, by Wolfe's algorithm (1976)."""

from collections.abc import Callable, Container, Sequence
from fractions import Fraction
from heapq import nsmallest
from itertools import compress

from core.basics.numbers import over_one_denominator
from core.basics.vectors import dot_of

type Point = tuple[int, ...]
type Shares = dict[int, Fraction]

_NEWCOMERS = 40


def nearest(
    points: Sequence[Point], guess: Sequence[int], pulse: Callable[[], None], rays: Container[int] = ()
) -> tuple[Shares, Point]:
    """The points' shares in the nearest point, and a multiple of it. A good `guess` at them only saves time.

    Any amount of the `rays` may be added, on top of shares that sum to 1. The first guess is not one of them.
    """
    dot = dot_of(len(points[0]))
    shares = _settle(points, dict.fromkeys(guess, Fraction(1, len(guess))), pulse, rays) or {guess[0]: Fraction(1)}
    # Most rows never matter, so all of them are looked at only when the few in play have no more to give.
    in_play = set(shares)
    while True:
        weights, unit = over_one_denominator(shares.values())
        point = tuple(
            sum(k * points[i][axis] for i, k in zip(shares, weights, strict=True)) for axis in range(len(points[0]))
        )
        if not any(point):
            return shares, point
        # How far each point is ahead of the plane through the nearest one, in whole numbers.
        due = -(-dot(point, point) // unit)
        ahead = {i: dot(points[i], point) - due * (i not in rays) for i in in_play}
        behind = min(ahead, key=ahead.__getitem__)
        if ahead[behind] >= 0:
            reach: list[int] = []
            for start in range(0, len(points), 1024):
                pulse()
                some = enumerate(points[start : start + 1024], start)
                reach += [dot(other, point) - (0 if i in rays else due) for i, other in some]
            if min(reach) >= 0:
                return shares, point
            newcomers = nsmallest(_NEWCOMERS, range(len(points)), key=reach.__getitem__)
            in_play.update(newcomers)
            behind = newcomers[0]
        shares = _settle(points, shares | {behind: Fraction(0)}, pulse, rays)


def _settle(points: Sequence[Point], shares: Shares, pulse: Callable[[], None], rays: Container[int]) -> Shares:
    """Move towards the nearest point of the plane through these points, dropping each whose share runs out."""
    while target := _nearest_in_plane([points[i] for i in shares], [int(i not in rays) for i in shares], pulse):
        goal = dict(zip(shares, target, strict=True))
        if min(target) >= 0:
            return {i: share for i, share in goal.items() if share}
        stride = min(shares[i] / (shares[i] - goal[i]) for i in shares if goal[i] < 0)
        shares = {i: moved for i, share in shares.items() if (moved := share + stride * (goal[i] - share))}
    return {}


def _nearest_in_plane(corners: list[Point], counted: list[int], pulse: Callable[[], None]) -> list[Fraction]:
    """Shares that may be negative, of which the `counted` sum to 1. None if the corners are not independent."""
    size = len(corners[0])
    if len(corners) == size + 1:
        # They span the whole space, so the origin is reached, with half the digits of the general case.
        system = [[*axis, 0] for axis in zip(*corners, strict=True)] + [[*counted, 1]]
    else:
        dot, pairs = dot_of(size), list(zip(corners, counted, strict=True))
        system = [[*(dot(a, b) + m * n for b, n in pairs), m] for a, m in pairs]
    solution = _solve(system, pulse)
    total = sum(compress(solution, counted))
    return [Fraction(value, total) for value in solution] if total else []


def _solve(rows: list[list[int]], pulse: Callable[[], None]) -> list[int]:
    """A multiple of the solution of a square system, by Bareiss's elimination. Empty if it is singular."""
    done: list[list[int]] = []
    previous = 1
    while rows:
        pivot_row = next((row for row in rows if row[0]), None)
        if pivot_row is None:
            return []
        rows.remove(pivot_row)
        pivot, *rest = pivot_row
        for index, (lead, *tail) in enumerate(rows):
            pulse()
            rows[index] = [(pivot * a - lead * b) // previous for a, b in zip(tail, rest, strict=True)]
        done.append(pivot_row)
        previous = pivot
    solution: list[int] = []
    for pivot, *rest, right in reversed(done):
        solution.insert(0, (previous * right - sum(a * b for a, b in zip(rest, solution, strict=True))) // pivot)
    return solution
