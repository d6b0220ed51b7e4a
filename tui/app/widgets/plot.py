"""The scatter with the decision line. With other than two features it plots net against one of them."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from textual.message import Message

from core.exercise import Weights
from tui.app.widgets import plotting
from tui.app.widgets.lines import Line, Span, flow, shown
from tui.app.widgets.pane import Pane
from tui.app.widgets.plane import NEGATIVE, POSITIVE, Plane
from tui.app.widgets.sketch import ARROWS, Sketch
from tui.pictures.scene import Scene, Window
from tui.wording import rule
from tui.wording.language import Paragraph, _, later
from tui.wording.numbers import equation

_WHERE = (
    later("to the right"), later("above and to the right"), later("above"), later("above and to the left"),
    later("to the left"), later("below and to the left"), later("below"), later("below and to the right"),
)  # fmt: skip
_SMALLEST = (24, 4)

T = TypeVar("T")


class _Latest(Generic[T]):
    """Remembers one call. `lru_cache` would hash the weights, and fractions are slow to hash."""

    def __init__(self, make: Callable[..., T]) -> None:
        self._make = make
        self._arguments: tuple[Any, ...] = ()

    def __call__(self, *arguments: Any) -> T:
        if arguments != self._arguments:
            self._result, self._arguments = self._make(*arguments), arguments
        return self._result


class Plot(Pane):
    class Reframed(Message):
        """What is in view has changed with the pane's size, and so may `remarks`."""

    def __init__(self) -> None:
        super().__init__()
        self._window: Window | None = None
        self._scene = Scene()
        self._heading: str | None = None
        self._plane, self._sketch_on, self._equation = _Latest(Plane), _Latest(Sketch), _Latest(_equation_within)

    def show(self, window: Window, scene: Scene, heading: str | None = None) -> None:
        """By default the heading is the line's equation."""
        self._window, self._scene, self._heading = window, scene, heading
        self._update()

    def on_resize(self) -> None:
        # Importing plotext takes as long as all the drawing of the first screen, so the table is shown first.
        plotting.load()
        self._update()
        self.post_message(self.Reframed())

    def _update(self) -> None:
        self.redraw()
        width, line = self._drawn_at.width - 4, self._scene.line
        heading = self._equation(line, width) if self._heading is None and line else self._heading
        self.shortcut = "" if self._out_of_view is None else "screen.zoom"
        self.label([(shown(heading or ""), "strong")], flow(self._legend(), ("  ", "plain"), width)[0])

    def _sketch(self, width: int, height: int) -> Sketch | None:
        if not (self._window and plotting.is_loaded()) or width < _SMALLEST[0] or height < _SMALLEST[1]:
            return None
        scene = self._scene if self._scene.numbered else self._scene._replace(bracketed=())
        return self._sketch_on(self._plane(self._window, width, height), scene)

    def draw(self, width: int, height: int) -> list[Line]:
        return sketch.lines(self._scene.bracketed) if (sketch := self._sketch(width, height)) else []

    @property
    def _out_of_view(self) -> int | None:
        return sketch.heading if (sketch := self._sketch(*self._drawn_at)) else None

    def remarks(self) -> list[Paragraph]:
        """Why the plot shows no line."""
        if not (self._window and (line := self._scene.line)):
            return []
        exercise = self._window.cloud.exercise
        if not any(line.w):
            y_hat = rule.label(exercise, exercise.rule.predict(line.b))
            return [Paragraph(_("With w = 0 there is no line: every point gets ŷ = {y_hat}.", y_hat=y_hat), "faint")]
        if (heading := self._out_of_view) is None:
            return []
        values = {"where": _(_WHERE[heading]), "keys": "z" if exercise.settings.centre else _("z or c")}
        return [Paragraph(_("The line is out of view, {where}: {keys} brings it in.", **values), "faint")]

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


def _equation_within(line: Weights, width: int) -> str:
    spaced = (equation(line, most, digits) for most, digits in ((5, 12), (5, 7), (4, 5), (3, 5)))
    texts = (text for each in spaced for text in (each, each.replace(" ", "").replace("·", "")))
    return next((text for text in texts if len(text) <= width), "net = 0")
