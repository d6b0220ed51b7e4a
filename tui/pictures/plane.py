"""The plane: the rows as points, and the line that divides them."""

from functools import lru_cache
from math import hypot
from typing import NamedTuple

from core.exercise import Exercise, Weights
from tui.pictures import arrows
from tui.pictures.camera import Window
from tui.pictures.crowd import Crowd
from tui.pictures.extras import Extras, with_held_out, with_margin
from tui.pictures.frame import Frame, Page, Spot
from tui.pictures.geometry import ARROWS, Boundary
from tui.pictures.picture import Key, Label, Mark, Picture, Stroke, Tint, blank
from tui.wording import rule, story
from tui.wording.escaping import for_terminal
from tui.wording.language import Paragraph, _
from tui.wording.notation import Notation

_ROOM_TO_NAME_SIDES, _ROOM_TO_NAME_CLASSES = 20, 36


class Plane(NamedTuple):
    window: Window
    line: Weights | None = None
    before: Weights | None = None
    """The line that the latest update changed."""
    shows_update: bool = False
    """Whether that update is drawn as a sum of vectors."""
    shows_wrong: bool = True
    shows_side: bool = True
    new_point: Spot | None = None
    extras: Extras | None = None
    shows_margin: bool = True
    """The rule's, if it has one."""

    @property
    def name(self) -> str:
        return "plane"

    def picture(self, page: Page) -> Picture:
        window, line, picture = self.window, self.line, self._picture(page)
        picture = with_margin(picture, window, line, self._is_tinted) if line and self.shows_margin else picture
        picture = self.extras.added_to(picture, window) if self.extras else picture
        return with_held_out(picture, window, line if self.shows_wrong else None)

    @property
    def _is_a_slice(self) -> bool:
        return not self.window.cloud.has_a_plane and isinstance(self.window.up, int)

    @property
    def _is_tinted(self) -> bool:
        """A slice's sides would be tinted for rows that are not in it."""
        return self.shows_side and not self._is_a_slice

    def _picture(self, page: Page) -> Picture:
        window, line, exercise = self.window, self.line, self.window.cloud.exercise
        frame, times = arrows.framed(window, page)
        crowd = _crowd(window, frame)
        yes, no = (rule.label(exercise, y) for y in (1, exercise.rule.negative))
        legend = _classes(exercise, crowd, page)
        marks = [Mark(self.new_point, "new")] if self.new_point else []
        overlap = page.grain == (1, 1) and not crowd.positive.keys().isdisjoint(crowd.negative)
        both = [Key(_("both"), "plain", "both")] if overlap else []
        if line is None:
            return Picture("", frame, blank(frame), marks=marks, legend=legend + both, crowd=crowd)

        boundary, has_w = window.boundary(line), any(line.w)
        if not has_w and isinstance(window.up, int):
            boundary = Boundary(0, 0, 1 if exercise.rule.predict(line.b) == 1 else -1)
        level = window.level(line) if has_w else boundary
        paths = level.paths(frame)
        heading = boundary.heading(frame) if any(boundary[:2]) and not paths else None
        wrong = window.cloud.scores(line).wrong if self.shows_wrong else ()
        legend += [Key(f"{ARROWS[heading]} " + _("line: z"), "line")] if heading is not None else []
        legend += [Key(_("wrong"), "wrong")] if wrong else []
        legend += both

        strokes, labels, ground = [], [], blank(frame)
        if (ghost := self._ghost(frame)) and ghost != paths:
            strokes += [Stroke(path, "faint", "dotted") for path in ghost]
            legend.append(Key(_("before"), "faint", "dotted"))
        is_all_undecided = not has_w and exercise.convention.tie == "zero" and not exercise.rule.predict(line.b)
        if self._is_tinted and not is_all_undecided:
            ground = level.sides(frame, exercise.rule.predict(0) == 1)
            labels += _side_names(frame, boundary, yes, no)
        if self.shows_side and window.has_arrows:
            push = "Σ η·e·x" if exercise.settings.batch else "η·e·x"
            shafts, names = arrows.of_update(
                frame, times, boundary, self.before.w if self.before and self.shows_update else None, push
            )
            strokes, labels = strokes + shafts, labels + names
        strokes += [Stroke(path, "line", "bold") for path in paths]

        title = Notation.of(exercise).equation_within(line, page.columns - 4)
        remarks = story.of_missing_line(exercise, line, heading)
        if self._is_a_slice:
            title, remarks = _("A slice of the hyperplane"), [_of_a_slice(), *remarks]
            legend.append(Key(_("the other features at their means")))
        elif exercise.size > 2 and not window.cloud.is_bent and paths and has_w:
            labels.insert(0, Label(max(paths[0]), _("hyperplane"), "line", (-1, 1)))
        return Picture(title, frame, ground, strokes, marks, labels, legend, crowd, wrong, remarks, heading)

    def _ghost(self, frame: Frame) -> list[tuple[Spot, ...]]:
        shows = self.before and isinstance(self.window.up, int)
        return self.window.level(self.before).paths(frame) if self.before and shows else []


def _classes(exercise: Exercise, crowd: Crowd, page: Page) -> list[Key]:
    """With the file's names for them, where there is room."""
    no, yes = exercise.data.classes or ("", "")
    has_room = page.columns >= _ROOM_TO_NAME_CLASSES + len(no + yes)
    names = [f" {for_terminal(name)}" if name and has_room else "" for name in (yes, no)]
    keys = (
        Key(rule.label(exercise, 1) + names[0], "positive", "positive"),
        Key(rule.label(exercise, exercise.rule.negative) + names[1], "negative", "negative"),
    )
    return [key for key, cells in zip(keys, (crowd.positive, crowd.negative), strict=True) if cells]


@lru_cache(maxsize=3)
def _crowd(window: Window, frame: Frame) -> Crowd:
    return window.crowd(frame, window.cloud)


def _side_names(frame: Frame, boundary: Boundary, yes: str, no: str) -> list[Label]:
    """Each in a corner well inside its side, and by choice not in one where an axis has its name."""
    if frame.columns < _ROOM_TO_NAME_SIDES:
        return []
    (left, right), (bottom, top) = frame.x.edges, frame.y.edges
    corners = {(right, top): (-1, 0), (left, bottom): (1, 0), (left, top): (1, 0), (right, bottom): (-1, 0)}
    labels = []
    for text, sign, tint in ((yes, 1, Tint.POSITIVE), (no, -1, Tint.NEGATIVE)):
        depth = hypot(boundary.a * frame.letter[0], boundary.b * frame.letter[1]) * 6
        deep = [corner for corner in corners if sign * boundary.net(corner) > depth]
        labels += [
            Label(at, f"ŷ = {text}", "positive" if sign > 0 else "negative", corners[at], tint) for at in deep[:1]
        ]
    return labels


def _of_a_slice() -> Paragraph:
    text = _("The line is a slice, with the other features at their means, so a right row may lie across it.")
    return Paragraph(text, "faint")
