"""w as the vector that it is, and an update as old w + η·e·x = new w. Only equal scales show these truly."""

from collections.abc import Sequence
from functools import lru_cache
from math import hypot, inf, log10

from core.basics.numbers import Number
from tui.pictures.camera import Window
from tui.pictures.frame import Frame, Page, Spot, fit, round_down
from tui.pictures.geometry import Boundary, along, halfway, minus
from tui.pictures.picture import Label, Stroke
from tui.wording.language import _
from tui.wording.spans import Ink

# How much smaller the rows may be drawn for w's sake: more for a gate's few, while each has its own cell.
_SHRINK, _SHRINK_A_GATE = 1.6, 3
_SHORTEST, _SHORTEST_NAMED = 3, 8
"""In letters' widths."""


@lru_cache(maxsize=8)
def framed(window: Window, page: Page) -> tuple[Frame, float]:
    """The frame, and the factor that the run's w is drawn at in it: 1, unless that is too short or too long."""
    if pinned := window.pinned(page):
        return pinned, 1
    plain = fit(page, window.x, window.y, window.equal)
    if not (longest := max((hypot(*tip) for tip in window.tips), default=0)):
        return plain, 1
    reach = max(window.x.range.span, window.y.range.span)
    times = 1.0
    if longest < reach / 3:
        times = 10.0 ** round(log10(reach * 1.5 / longest))
    elif longest > reach * 4:
        times = round_down(reach / longest)
    while True:
        wider = window.including(*window.feet, *((x * times, y * times) for x, y in window.tips))
        x, y = wider.x, wider.y
        frame = fit(page, x._replace(pad=0.1), y._replace(pad=0.1), True)
        most = _SHRINK_A_GATE if x.whole and reach <= 2 and frame.letter[1] <= 1 else _SHRINK
        if frame.letter[0] <= most * plain.letter[0] * (1 + 1e-9):
            return frame, times
        if longest * times < reach / 3:
            return plain, times
        times = round_down(times * 0.9)


def of_update(
    frame: Frame, times: float, boundary: Boundary, old_w: Sequence[Number] | None, push: str
) -> tuple[list[Stroke], list[Label]]:
    new = boundary.a, boundary.b
    old = (float(old_w[0]), float(old_w[1])) if old_w else new
    if not any((*new, *old)):
        return [], []
    foot, times = _stand(frame, times, boundary, (old, new))
    old_tip, tip = along(foot, old, times), along(foot, new, times)
    arrows: list[tuple[Spot, Spot, Ink, str]] = []
    if old != new:
        # From w = 0 the push is the new w, and one arrow stands for both.
        arrows += [(foot, old_tip, "old", _("old w")), (old_tip, tip, "push", f"+ {push}")] if any(old) else []
        arrows = arrows if any(new) else [(old_tip, tip, "push", _("old w") + f" + {push} = 0")]
    name = _scaled("w", times) + (" = " + _scaled(push, times) if old != new and not any(old) else "")
    strokes = [Stroke((start, end), ink, "arrow") for start, end, ink, _text in arrows]
    labels = [
        Label(halfway(start, end), _scaled(text, times), ink, _away(frame, minus(end, start), minus(other, start)))
        for (start, end, ink, text), other in zip(arrows, (tip, foot), strict=False)
        if hypot(*frame.as_seen(minus(end, start))) >= _SHORTEST_NAMED
    ]
    if any(new):
        strokes.append(Stroke((foot, tip), "weight", "arrow"))
        labels.insert(0, Label(tip, name, "update", _pointing(frame.as_seen(new))))
    return strokes, labels


def _stand(frame: Frame, times: float, boundary: Boundary, vectors: Sequence[Spot]) -> tuple[Spot, float]:
    """Where the arrows start, and their factor: at the origin if they can, else on the line, else in the middle."""
    longest = max(hypot(*vector) for vector in vectors)
    feet = [(0.0, 0.0), *([boundary.nearest(frame.middle)] if any(boundary[:2]) else []), frame.middle]
    rooms = {foot: min(_room(frame, foot, vector) for vector in vectors) for foot in filter(frame.has, feet)}
    if longest * times >= frame.letter[0]:
        for foot, room in rooms.items():
            if times <= room * (1 + 1e-9):
                return foot, times
    roomy = (foot for foot, room in rooms.items() if longest * room >= 2 * _SHORTEST * frame.letter[0])
    foot = next(roomy, frame.middle)
    return foot, round_down(min(rooms[foot], frame.x.edges.span / 2 / longest))


def _room(frame: Frame, foot: Spot, vector: Spot) -> float:
    """How many times a vector fits between its foot and the frame's edge."""
    ends = zip((frame.x.centres, frame.y.centres), foot, vector, strict=True)
    return min(((edge.high if step > 0 else edge.low) - start) / step if step else inf for edge, start, step in ends)


def _scaled(name: str, times: float) -> str:
    if times == 1:
        return name
    return f"{name} × {times:g}" if times > 1 else f"{name} / {1 / times:g}"


def _pointing(seen: Spot) -> tuple[int, int]:
    length = hypot(*seen)
    return round(seen[0] / length), round(seen[1] / length)


def _away(frame: Frame, side: Spot, inside: Spot) -> tuple[int, int]:
    """Outwards from one side of a triangle."""
    across, up = frame.as_seen(side)
    return _pointing((up, -across) if side[0] * inside[1] - side[1] * inside[0] >= 0 else (-up, across))
