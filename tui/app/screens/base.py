"""What the full screens share: the footer, notices, and panes that can be maximised."""

from collections.abc import Callable
from dataclasses import replace

from textual import getters
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.screen import Screen
from textual.widgets import Footer, Static

from core.basics.problems import InputError
from core.basics.progress import Tick
from tui.app.attempt import attempt
from tui.app.typeahead import AppWithTypeahead
from tui.app.widgets.pane import Pane
from tui.app.widgets.prose import Prose
from tui.wording.language import Paragraph, _
from tui.wording.spans import shown
lazy from tui.wording.problems import problem

SMALLEST = (70, 20)

_ALWAYS_IN_THE_FOOTER = 3
_GAP = 2


class BaseScreen[T](Screen[T], inherit_bindings=False):
    """A screen changes its state and calls `changed`; `show` then hands each widget its value."""

    AUTO_FOCUS = ""
    BLANK = True
    ALLOW_IN_MAXIMIZED_VIEW = "RuleBar, Status, Footer, #answer-row"

    app = getters.app(AppWithTypeahead)
    prose: Prose

    def __init__(self) -> None:
        super().__init__()
        self.notice: list[Paragraph] = []
        """Shown until the next change."""
        self._showing_soon, self._in_footer = False, object()
        self._footer = Footer(compact=True, show_command_palette=False)

    @property
    def first_out_of_the_footer(self) -> tuple[str, ...]:
        """Actions. After these, keys go from the right."""
        return ()

    def body(self) -> ComposeResult:
        yield self.prose

    def show(self) -> None:
        raise NotImplementedError

    def fit(self) -> None:
        """Share out the terminal, whose size or contents are new."""

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield Static(id="too-small", markup=False)
        yield self._footer

    def on_screen_suspend(self) -> None:
        """Under a dialog, the footer's keys are not valid."""
        self._footer.visible = not any(screen.has_class("dialog") for screen in self.app.screen_stack)

    def on_screen_resume(self) -> None:
        self._footer.visible = True

    def on_mount(self) -> None:
        self.watch(self.app, "app_focus", self.refresh_bindings, init=False)  # the footer ignores changes meanwhile
        self.fit()
        self.show()

    def on_resize(self) -> None:
        width, height = self.app.size
        self.set_class(too_small := width < SMALLEST[0] or height < SMALLEST[1], "too-small")
        if too_small:
            self.maximized = None
            sizes = {"size": f"{width}×{height}", "needed": "{}×{}".format(*SMALLEST)}
            text = _("The terminal is too small: {size}. Enlarge it to {needed} or more, or press q to quit.", **sizes)
            self.query_one("#too-small", Static).update(text)
        self.fit()
        self.refresh_bindings()

    def show_soon(self) -> None:
        """However many keys are waiting, they make one picture."""
        if not self.app.has_backlog:
            self._show_now()
        elif not self._showing_soon:
            self._showing_soon = self.call_later(self._show_now)

    def _show_now(self) -> None:
        self._showing_soon = False
        self.show()

    def changed(self, *notice: Paragraph) -> None:
        self.notice = list(notice)
        if notice and self.maximized not in (None, self.prose):
            self.app.clear_notifications()
            self.notify(shown(notice[0].text), markup=False, timeout=10 if notice[0].tone == "bad" else 3)
        self.show_soon()

    def tell(self, text: str) -> None:
        self.changed(Paragraph(text, "note"))

    def complain(self, error: InputError) -> None:
        self.changed(Paragraph(problem(error), "bad"))

    def on_plot_reframed(self) -> None:
        self.show_soon()

    async def attempt[R](self, label: str, work: Callable[[Tick], R], done: Callable[[R], object]) -> None:
        await attempt(self, label, work, done, self.complain)

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """In the user's language, and with no more in the footer than fit. Its last three are always there."""
        declared = [(each.key, each.action) for each in Binding.make_bindings(self.BINDINGS)]
        order = {pair: place for place, pair in enumerate(declared)}
        # Textual lists a key where it was first bound, though a later binding may be the one in force.
        active = dict(
            sorted(super().active_bindings.items(), key=lambda each: order.get((each[0], each[1].binding.action), 0))
        )
        in_footer = {each.binding.action: each.binding for each in reversed(active.values()) if each.binding.show}
        entries: dict[object, list[Binding]] = {}
        for binding in reversed(in_footer.values()):
            entries.setdefault(binding.group or binding.action, []).append(binding)
        for spare in (*self.first_out_of_the_footer, *reversed(list(entries)[:-_ALWAYS_IN_THE_FOOTER])):
            if sum(map(self._footer_width, entries.values())) - _GAP > self.app.size.width:
                entries.pop(spare, None)
        actions = {binding.action for entry in entries.values() for binding in entry}
        return {
            key: each._replace(binding=_translated(each.binding, each.binding.action in actions), tooltip="")
            for key, each in active.items()
        }

    def refresh_bindings(self) -> None:
        """Textual asks at every change of focus or screen, and making the footer anew takes as long as five steps."""
        if self._footer.is_mounted and (now := (self.app.app_focus, self.active_bindings)) != self._in_footer:
            self._in_footer = now
            super().refresh_bindings()

    def _footer_width(self, entry: list[Binding]) -> int:
        return len("".join(map(self.app.get_key_display, entry))) + 1 + len(shown(_(entry[0].description))) + _GAP

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "minimize" or self.maximized is not None

    def watch_maximized(self) -> None:
        self.refresh_bindings()

    def action_scroll_text(self, lines: int) -> None:
        self.show()  # the text that an earlier key of this burst has left
        self.prose.scroll_by(lines)

    def action_next_pane(self) -> None:
        turns = [None, *(pane for pane in self.query(Pane) if pane.display), None]
        self.maximized = turns[turns.index(self.maximized) + 1] if self.maximized in turns else None


def _translated(binding: Binding, fits: bool) -> Binding:
    if not binding.show:
        return binding
    label = shown(_(binding.description))
    return replace(
        binding, description=label, show=fits, group=binding.group and replace(binding.group, description=label)
    )
