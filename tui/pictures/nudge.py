"""Turning and sliding a line by a small step that leaves short numbers."""

from fractions import Fraction
from math import cos, floor, hypot, log10, radians, sin

from core.exercise import Weights
from tui.pictures.cloud import Cloud
from tui.pictures.frame import round_up

_TURN = radians(5)
_SLIDES_ACROSS = 50
_DIGITS = 3


def _to_multiple(value: float, step: float) -> Fraction:
    unit = Fraction(10) ** floor(log10(step))
    return round(Fraction(value) / unit) * unit


def _spans(cloud: Cloud, size: int) -> tuple[list[float], list[float]]:
    """Each feature's width and middle."""
    ranges = [cloud.range(feature) for feature in range(size)]
    return [high - low for low, high in ranges], [(low + high) / 2 for low, high in ranges]


def upright(cloud: Cloud) -> Weights:
    """A line through the middle of the data, for when w = 0 leaves none to move."""
    size, (width,), (middle,) = cloud.exercise.size, *_spans(cloud, 1)
    return Weights((Fraction(1), *[Fraction(0)] * (size - 1)), -_to_multiple(middle, width / 10))


def slide(line: Weights, cloud: Cloud, direction: int) -> Weights:
    """+1 moves the line the way that w points."""
    if not any(line.w):
        return upright(cloud)
    widths, _ = _spans(cloud, len(line.w))
    reach = hypot(*(float(weight) * width for weight, width in zip(line.w, widths, strict=True)))
    return Weights(line.w, line.b - direction * Fraction(f"{round_up(reach / _SLIDES_ACROSS):.1g}"))


def turn(line: Weights, cloud: Cloud, direction: int, feature: int) -> Weights:
    """+1 turns it anticlockwise, about its point nearest the middle of the plot.

    With other than two features there is no plane to turn in, so it changes the weight of `feature`.
    """
    size = len(line.w)
    if not any(line.w):
        return upright(cloud)
    widths, middles = _spans(cloud, size)
    # In units of each feature's width the plot is square, and a turn looks like one.
    v = [float(weight) * width for weight, width in zip(line.w, widths, strict=True)]
    length, offset = hypot(*v), sum(float(w) * m for w, m in zip(line.w, middles, strict=True)) + float(line.b)
    if size == 2:
        angle = direction * _TURN
        v = [v[0] * cos(angle) - v[1] * sin(angle), v[0] * sin(angle) + v[1] * cos(angle)]
        offset *= cos(angle)
    else:
        v[feature] += direction * _TURN * length
    fine = length / 10 ** (_DIGITS - 1)
    w = tuple(
        _to_multiple(v[i] / widths[i], fine / widths[i]) if size == 2 or i == feature else line.w[i]
        for i in range(size)
    )
    return Weights(w, _to_multiple(offset - sum(float(weight) * m for weight, m in zip(w, middles, strict=True)), fine))
