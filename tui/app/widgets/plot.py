"""The scatter with the decision line. With other than two features it plots net against one of them."""

from dataclasses import dataclass
from functools import lru_cache

from textual import events
from textual.message import Message

from tui.app.widgets import plotting
from tui.app.widgets.lines import flow
from tui.app.widgets.pane import Pane
from tui.app.widgets.plane import NEGATIVE, POSITIVE, Plane
from tui.app.widgets.sketch import ARROWS, Sketch
from tui.pictures.scene import Scene, Window
from tui.wording import rule, story
from tui.wording.language import Paragraph, _
from tui.wording.numbers import equation_within
from tui.wording.spans import Line, Span, shown

_SMALLEST = (20, 4)


class Plot(Pane):
    class Reframed(Message):
        """What is in view has changed with the pane's size, and so may `remarks`."""

    @dataclass
    class Picked(Message):
        row: int

    def __init__(self) -> None:
        super().__init__()
        self._window: Window | None = None
        self._scene = Scene()
        self._heading: str | None = None
        self._out_of_view: int | None = None
        self._plane, self._sketch_on = lru_cache(maxsize=1)(Plane), lru_cache(maxsize=8)(Sketch)

    def show(self, window: Window, scene: Scene, heading: str | None = None) -> None:
        """By default the heading is the line's equation."""
        self._window, self._scene, self._heading = window, scene, heading
        self.update()

    def on_resize(self) -> None:
        # Importing plotext takes as long as all the drawing of the first screen, so the table is shown first.
        plotting.load()
        self.post_message(self.Reframed())

    def update(self) -> None:
        self.redraw()
        width, line = self._drawn_at.width - 4, self._scene.line
        self._out_of_view = sketch.heading if (sketch := self._sketch(*self._drawn_at)) else None
        heading = equation_within(line, width) if self._heading is None and line else self._heading
        self.shortcut = "" if self._out_of_view is None else "screen.zoom"
        self.label([(shown(heading or ""), "strong")], flow(self._legend(), ("  ", "plain"), width)[0])

    def _sketch(self, width: int, height: int) -> Sketch | None:
        if not (self._window and plotting.is_loaded()) or width < _SMALLEST[0] or height < _SMALLEST[1]:
            return None
        scene = self._scene if self._scene.numbered else self._scene._replace(bracketed=())
        return self._sketch_on(self._plane(self._window, width, height), scene)

    def draw(self, width: int, height: int) -> list[Line]:
        return sketch.lines(self._scene.bracketed) if (sketch := self._sketch(width, height)) else []

    async def on_click(self, event: events.Click) -> None:
        spot, sketch = event.get_content_offset(self), self._sketch(*self._drawn_at)
        if spot and sketch and (row := sketch.plane.row_near(*spot)) is not None:
            self.post_message(self.Picked(row))

    def remarks(self) -> list[Paragraph]:
        """Why the plot shows no line."""
        line = self._scene.line
        return (
            story.of_missing_line(self._window.cloud.exercise, line, self._out_of_view) if self._window and line else []
        )

    def _legend(self) -> list[Span]:
        if not self._window:
            return []
        exercise, scene = self._window.cloud.exercise, self._scene
        yes, no = (rule.label(exercise, y) for y in (1, exercise.rule.negative))
        parts: list[Span] = [(f"{POSITIVE} {yes}", "positive"), (f"{NEGATIVE} {no}", "negative")]
        if (heading := self._out_of_view) is not None:
            parts.append((f"{ARROWS[heading]} " + _("line: z"), "line"))
        if scene.line and scene.shows_wrong:
            parts.append((_("wrong"), "wrong"))
        if scene.line and scene.shows_side:
            parts.append((f"+ ŷ = {yes}", "faint"))
        if scene.bracketed and not scene.numbered:
            parts.append(("[ ] " + _("this row"), "faint"))
        return [(shown(text), ink) for text, ink in parts]
