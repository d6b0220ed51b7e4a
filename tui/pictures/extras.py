"""What the other rules and options add to the plane: a margin, the pocket's line, counts and held-out rows."""

from functools import lru_cache
from typing import NamedTuple

from core.exercise import Weights
from tui.pictures.camera import Window
from tui.pictures.crowd import Crowd
from tui.pictures.frame import Frame
from tui.pictures.picture import Key, Label, Mark, Picture, Shape, Stroke, Tint, with_band
from tui.wording.language import _, count
from tui.wording.numbers import number
from tui.wording.spans import Ink


class Extras(NamedTuple):
    pocket: Weights | None = None
    counts: tuple[tuple[int, int], ...] = ()
    """Rows, and their mistakes."""

    def added_to(self, picture: Picture, window: Window) -> Picture:
        frame, crowd = picture.frame, picture.crowd
        if self.pocket and isinstance(window.up, int) and (paths := window.level(self.pocket).paths(frame)):
            strokes = [*(Stroke(path, "good") for path in paths), *picture.strokes]
            picture = picture._replace(strokes=strokes, legend=[Key(_("pocket"), "good", "thin"), *picture.legend])
        labels = [Label(crowd.spot(row), f"×{count(times)}", "strong") for row, times in self.counts] if crowd else []
        return picture._replace(labels=[*labels, *picture.labels]) if labels else picture


def with_margin(picture: Picture, window: Window, line: Weights, is_tinted: bool) -> Picture:
    """The lines net = ±M and, where ŷ is 0 between them, that band."""
    exercise, frame = window.cloud.exercise, picture.frame
    if not (margin := exercise.settings.margin):
        return picture
    low, high = (window.level(line, side * float(margin)) for side in (-1, 1))
    strokes = [Stroke(path, "tie") for edge in (low, high) for path in edge.paths(frame)]
    legend = [*picture.legend, *([Key(f"net = ±{number(margin)}", "tie", "thin")] if strokes else [])]
    picture = picture._replace(strokes=[*strokes, *picture.strokes], legend=legend)
    if not (exercise.dead_zone and is_tinted):
        return picture
    ground = with_band(low.sides(frame, True), high.sides(frame, False))
    return picture._replace(ground=ground, legend=[Key("ŷ = 0", "plain", Tint.BAND), *legend])


def with_held_out(picture: Picture, window: Window, line: Weights | None) -> Picture:
    """Hollow, and marked where a `line` gets them wrong."""
    test, held_out = window.cloud.test, window.cloud.exercise.held_out
    if test is None or held_out is None:
        return picture
    crowd, marks = _hollow(window, picture.frame)
    wrong = crowd.by_cell([row for row in test.scores(line).wrong if held_out.labelled[row]]) if line else {}
    marks = (
        *marks,
        *(
            Mark(crowd.spot(row), _SHAPES[crowd.is_positive[row]][0], "wrong")
            for row in sorted(wrong.values(), key=crowd.is_positive.__getitem__)
        ),
    )
    key = Key(_("held out"), "plain", "open_positive" if any(held_out.labelled) else "open")
    return picture._replace(held_out=marks, legend=[*picture.legend[:2], key, *picture.legend[2:]])


_SHAPES: dict[bool | None, tuple[Shape, Ink]] = {
    None: ("open", "strong"),
    False: ("open_negative", "negative"),
    True: ("open_positive", "positive"),
}


@lru_cache(maxsize=3)
def _hollow(window: Window, frame: Frame) -> tuple[Crowd, tuple[Mark, ...]]:
    """One of each kind in a cell."""
    test, held_out = window.cloud.test, window.cloud.exercise.held_out
    assert test
    assert held_out
    crowd = window.crowd(frame, test)
    kinds = [side if known else None for side, known in zip(crowd.is_positive, held_out.labelled, strict=True)]
    rows = {kind: crowd.by_cell([row for row, own in enumerate(kinds) if own is kind]).values() for kind in _SHAPES}
    return crowd, tuple(Mark(crowd.spot(row), *_SHAPES[kind]) for kind in _SHAPES for row in rows[kind])
