"""What the full screens share: a canvas, keys that describe themselves, and the bar that shows them."""

from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from core.basics.problems import InputError
from tui.app.drawing import inks
from tui.app.drawing.canvas import Canvas
from tui.app.drawing.lines import Line, join, span, wrap
from tui.wording.language import Paragraph, _, language, later

if TYPE_CHECKING:
    from tui.app.app import PerceptronApp

SMALLEST = (70, 20)


def key(keys: str, shown: str, action: str, about: str, label: str = "") -> Binding:
    """`about` goes in the help. A key with a `label` is also in the bar, while there is room."""
    return Binding(keys, action, label, show=bool(label), key_display=shown, priority=True, tooltip=about)


HELP = key("question_mark,f1", "?, F1", "help", later("Help"), later("Help"))
QUIT = key("q", "q, Ctrl+C", "app.quit", later("Quit"), later("Quit"))
BACK = key("escape", "Esc", "dismiss", later("Back to the run"), later("Close"))


class CanvasScreen(Screen[None]):
    KEYS: ClassVar[list[Binding]] = []
    BINDINGS: ClassVar[list[BindingType]] = []
    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(self._paint_or_apologise)
        self.notice: list[Paragraph] = []
        """Shown until the next key."""

    def __init_subclass__(cls) -> None:
        cls.BINDINGS = list(cls.KEYS)
        super().__init_subclass__(inherit_bindings=False)

    @property
    def perceptron(self) -> "PerceptronApp":
        return cast("PerceptronApp", self.app)

    def compose(self) -> ComposeResult:
        yield self.canvas

    def paint(self, width: int, height: int) -> list[Line]:
        """Everything above the key bar."""
        raise NotImplementedError

    def _paint_or_apologise(self, width: int, height: int) -> list[Line]:
        if width >= SMALLEST[0] and height >= SMALLEST[1]:
            return [*self.paint(width, height - 1), _key_bar(type(self), width, language())]
        size = f"{width}×{height}"
        text = _(
            "The terminal is too small: {size}. Enlarge it to {needed} or more, or press q to quit.",
            size=size,
            needed="{}×{}".format(*SMALLEST),
        )
        return wrap([Paragraph(text, "strong")], max(1, width))

    def tell(self, text: str) -> None:
        self.notice = [Paragraph(text, "note")]
        self.canvas.redraw()

    def complain(self, error: InputError) -> None:
        from tui.wording.problems import problem

        self.notice = [Paragraph(problem(error), "bad")]
        self.canvas.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual calls this just before each bound key's action, all of which change what is shown."""
        self.notice = []
        self.canvas.redraw()
        return True

    def on_screen_suspend(self) -> None:
        self.notice = []

    def on_screen_resume(self) -> None:
        self.canvas.redraw()

    async def action_help(self) -> None:
        from tui.app.screens.help import help_page

        await self.app.push_screen(help_page(type(self)))


@lru_cache(maxsize=16)
def _key_bar(screen: type[CanvasScreen], width: int, language: str) -> Line:
    """The last two keys, help and the way out, are always there."""
    parts = [
        join(
            (span(_(str(binding.key_display)).split(",")[0] or ",", inks.ACCENT), span(_(binding.description))),
            span(" "),
        )
        for binding in screen.KEYS
        if binding.show
    ]
    while len(parts) > 2 and sum(part.width + 2 for part in parts) - 1 > width:
        del parts[-3]
    return join((span(" "), join(parts, span("  "))))
