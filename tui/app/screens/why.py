"""Why the run ends as it does: the verdict, raw against centred, progress, and paper against floats."""

from dataclasses import dataclass
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.message import Message
from textual.widgets import Tab, Tabs

from core.basics.progress import Tick
from core.proof.analysis import Analysis, analyse
from core.proof.verdict import Separable
from core.settings import Settings
from tui.app.bindings import EVERYWHERE, PAGE_KEYS, QUIT, back, key, scroll_keys
from tui.app.screens.player import FORK_KEY, JUMP_KEYS, RUN_KEYS, PlayerScreen, step_keys
from tui.app.screens.plotted import FIGURE_KEY, VIEW_KEYS, ShowsPlot
from tui.app.widgets.bars import RuleBar, Status
from tui.app.widgets.pane import LARGE
from tui.app.widgets.plot import Plot
from tui.app.widgets.prose import Prose
from tui.app.workers import off_thread
from tui.pictures.camera import Camera
from tui.pictures.cloud import Cloud
from tui.pictures.descent import Descent
from tui.pictures.mistakes import Mistakes
from tui.pictures.picture import View
from tui.pictures.plane import Plane
from tui.pictures.proof import Radius, proof_of
from tui.pictures.run import Run
from tui.pictures.staircase import Staircase
from tui.pictures.views import truly, view_of
from tui.wording import outcome, why
from tui.wording.diagnosis import shown_study
from tui.wording.language import Paragraph, _, count, later
from tui.wording.why import PAGES

_WIDE, _HIGH = 102, 30
_LAPS = 4


class WhyScreen(PlayerScreen, ShowsPlot[None]):
    """The run's verdict is known. The other pages need whole runs, which may take a while."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "bend", later("Add the terms that make the rows separable"), later("Add terms")),
        key("tab,right", "turn_page(1)", later("The next page"), later("Next page")),
        key("shift+tab,left", "turn_page(-1)", later("The page before")),
        *(key(str(i + 1), f"page('{page}')", name) for i, (page, name) in enumerate(PAGES.items())),
        *scroll_keys("up", "down", later("Scroll")),
        *PAGE_KEYS,
        *step_keys("s", "b"),
        *RUN_KEYS,
        *JUMP_KEYS,
        FORK_KEY,
        *VIEW_KEYS,
        FIGURE_KEY,
        QUIT,
        *EVERYWHERE,
        back("v"),
    ]

    @dataclass
    class Bent(Message):
        settings: Settings

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._study: tuple[Analysis, Camera] | None = None
        self.camera = self._own_camera = Camera(run.cloud)
        self.tabs = Tabs(*(Tab(f"{i + 1} {_(name)}", id=page) for i, (page, name) in enumerate(PAGES.items())))
        self.tabs.can_focus = False
        self._rule = RuleBar()
        self.prose, self.plot, self.view, self._status = Prose(), Plot("plot"), Plot("view"), Status()
        self._page = Container(self.prose, self.plot, self.view, id="page")

    def body(self) -> ComposeResult:
        yield self._rule
        yield self.tabs
        yield self._page
        yield self._status

    def on_mount(self) -> None:
        self._study_run()

    @work
    async def _study_run(self) -> None:
        def study(tick: Tick) -> tuple[Analysis, Camera]:
            analysis = analyse(self.run.trace, self.run.verdict, tick)
            return analysis, Camera(Cloud(shown_study(analysis).trace.exercise))

        self._study = await off_thread(self, study)
        self.run.fork = self._study[0].fork
        self.show_soon()

    def on_tabs_tab_activated(self) -> None:
        if self.tabs.active != "progress":
            self.pause()
        self.maximized = None
        self.prose.scroll_by(-self.prose.scroll_offset.y)
        super().moved()

    def fit(self) -> None:
        self.set_class(self.app.size.width < _WIDE, "narrow")

    def show(self) -> None:
        run, page = self.run, self.tabs.active or "verdict"
        self._rule.show(run.exercise)
        analysis = self._study[0] if self._study else None
        self.camera = self._study[1] if self._study and page == "centring" else self._own_camera
        waits = analysis is None and page != "verdict"
        loops = page == "verdict" and run.trace.cycle is not None and self.app.size.height >= _HIGH
        has_second = analysis is not None and page != "progress" and not loops and self.app.size.height >= LARGE
        self.update_classes(
            {"waiting": waits, "progress": page == "progress" and not waits, "loop": loops, "second": has_second}
        )
        if self._page.children[0] is not (first := self.plot if self.has_class("progress") else self.prose):
            self._page.move_child(first, before=0)
        if waits:
            self.prose.show("", [Paragraph(_("Training to the end: raw, centred and scaled, on paper and in floats…"))])
        elif analysis and page == "progress":
            laps = _LAPS * run.trace.cycle.steps if run.trace.cycle else 0
            self._show_progress(max(analysis.own.end.steps + laps, run.cursor))
        else:
            text = why.page(page, run.loaded, run.trace, run.findings, analysis)
            self._show_picture(page, analysis)
            self.prose.show(_(PAGES[page]), [*self.notice, *text])
            if loops:
                self.view.show(view_of("weights", run, self.camera, run.trace.known, run.trace.known))
            elif analysis and has_second:
                self.view.show(self._second_view(page, analysis))

    def _second_view(self, page: str, analysis: Analysis) -> View:
        run, last = self.run, analysis.own.end.steps
        if page == "floats":
            return Staircase(run.cloud, run.fork.exact.old if run.fork else run.trace.weights(last))
        if page == "centring":
            trace, end, *_rest = shown_study(analysis)
            return (
                Descent(self.camera.cloud, trace, end.steps, end.steps)
                if run.exercise.is_adaline
                else Mistakes(trace, end.steps, 0)
            )
        return view_of("progress", run, self.camera, last, last)

    def _show_progress(self, last: int) -> None:
        """Of the whole run. Where there are no bounds to show, the weights take their place."""
        run = self.run
        name = "progress" if truly("progress", run) == "progress" else "history"
        self.plot.show(view_of(name, run, self.camera, run.cursor if name == "progress" else run.cursor or last, last))
        self.view.show(view_of("mistakes", run, self.camera, run.cursor, last))
        self.prose.show(_(PAGES["progress"]), [*self.notice, *why.of_progress(run.trace, run.verdict)])
        place = [_("step {step}", step=count(run.cursor)), outcome.updates(run.updates)]
        timeline = run.timeline._replace(seen=min(last, run.timeline.length))
        self._status.show(timeline, place, (_("s, e, g and Space move the mark"), "faint"))

    def _show_picture(self, page: str, analysis: Analysis | None) -> None:
        run, camera = self.run, self.camera
        if analysis and page == "centring":
            trace, end, verdict, _divergence = shown_study(analysis)
            plane = Plane(camera.aim(line := trace.weights(end.steps)), line)
            has_radius = not run.exercise.is_adaline
            self.plot.show(
                Radius(plane, verdict.margin.radius) if isinstance(verdict, Separable) and has_radius else plane
            )
        elif analysis and page == "floats":
            line = run.fork.exact.old if run.fork else run.trace.weights(analysis.own.end.steps)
            self.plot.show(Plane(camera.aim(line), line), run.fork.exact.row - 1 if run.fork else None)
        else:
            self.plot.show(proof_of(run.findings, camera))

    def on_status_scrubbed(self, event: Status.Scrubbed) -> None:
        self.go(event.step)

    def moved(self, *notice: Paragraph) -> None:
        self.tabs.active = "progress"
        super().moved(*notice)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self.run.findings.terms) if action == "bend" else super().check_action(action, parameters)

    def action_bend(self) -> None:
        self.dismiss()
        self.app.post_message(self.Bent(self.run.exercise.settings.with_terms(self.run.findings.terms)))

    def action_page(self, page: str) -> None:
        self.pause()
        self.tabs.active = page
        super().moved()

    def action_turn_page(self, change: int) -> None:
        pages = list(PAGES)
        self.action_page(pages[(pages.index(self.tabs.active or "verdict") + change) % len(pages)])

    def action_fork(self) -> None:
        if self.run.fork:
            self.run.go(self.run.fork.exact.number)
            self.dismiss()
        else:
            self.action_page("floats")
