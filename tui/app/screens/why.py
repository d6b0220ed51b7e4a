"""Why the run ends as it does: the verdict, raw against centred, progress, and paper against floats."""

from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widgets import Tab, Tabs

from core.basics.progress import Tick
from core.proof.analysis import Analysis, analyse
from tui.app.bindings import EVERYWHERE, PAGE_KEYS, QUIT, back, key, scroll_keys
from tui.app.screens.player import FORK_KEY, JUMP_KEYS, RUN_KEYS, PlayerScreen, step_keys
from tui.app.widgets.bars import RuleBar, Status
from tui.app.widgets.mistakes import MistakesChart
from tui.app.widgets.plot import Plot
from tui.app.widgets.prose import Prose
from tui.app.workers import off_thread
from tui.pictures.cloud import Cloud
from tui.pictures.mistakes import Mistakes
from tui.pictures.proof import proof_of
from tui.pictures.run import Run
from tui.pictures.scene import Camera, Scene
from tui.wording import outcome, why
from tui.wording.language import Paragraph, _, count, later
from tui.wording.why import PAGES


class WhyScreen(PlayerScreen):
    """The run's verdict is known. The other pages need whole runs, which may take a while."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("tab,right", "turn_page(1)", later("The next page"), later("Next page")),
        key("shift+tab,left", "turn_page(-1)", later("The page before")),
        *(key(str(i + 1), f"page('{page}')", name) for i, (page, name) in enumerate(PAGES.items())),
        *scroll_keys("up", "down", later("Scroll")),
        *PAGE_KEYS,
        *step_keys("s", "b"),
        *RUN_KEYS,
        *JUMP_KEYS,
        FORK_KEY,
        QUIT,
        *EVERYWHERE,
        back("v"),
    ]

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self._study: tuple[Analysis, Cloud] | None = None
        self.tabs = Tabs(*(Tab(f"{i + 1} {_(name)}", id=page) for i, (page, name) in enumerate(PAGES.items())))
        self.tabs.can_focus = False
        self._rule = RuleBar()
        self.prose, self.plot, self.chart, self._status = Prose(), Plot(), MistakesChart(), Status()

    def body(self) -> ComposeResult:
        yield self._rule
        yield self.tabs
        yield Horizontal(self.prose, self.plot, self.chart)
        yield self._status

    def on_mount(self) -> None:
        self._study_run()

    @work
    async def _study_run(self) -> None:
        def study(tick: Tick) -> tuple[Analysis, Cloud]:
            analysis = analyse(self.run.trace, self.run.verdict, tick)
            return analysis, Cloud(analysis.centred.trace.exercise)

        self._study = await off_thread(self, study)
        self.run.fork = self._study[0].fork
        self.show_soon()

    def on_tabs_tab_activated(self) -> None:
        if self.tabs.active != "progress":
            self.pause()
        self.maximized = None
        self.prose.scroll_by(-self.prose.scroll_offset.y)
        super().moved()

    def show(self) -> None:
        run, page = self.run, self.tabs.active or "verdict"
        self._rule.show(run.exercise)
        analysis = self._study[0] if self._study else None
        self.set_class(waits := analysis is None and page != "verdict", "waiting")
        self.set_class(page == "progress" and not waits, "chart")
        if waits:
            self.prose.show("", [Paragraph(_("Training to the end, raw and centred, on paper and in floats…"))])
        elif analysis and page == "progress":
            self.chart.show(Mistakes(run.trace, run.trace.step(max(analysis.own.end.steps, run.cursor))), run.step)
            place = [_("step {step}", step=count(run.cursor)), outcome.updates(run.updates)]
            self._status.show(place, *(self.notice or [Paragraph(_("s, e, g and Space move the mark"), "faint")]))
        else:
            self.prose.show(
                _(PAGES[page]), [*self.notice, *why.page(page, run.loaded, run.trace, run.verdict, analysis)]
            )
            cloud, scene, heading = self._picture(page)
            self.plot.show(Camera(cloud).aim(scene), scene, heading)

    def _picture(self, page: str) -> tuple[Cloud, Scene, str | None]:
        cloud, verdict = self.run.cloud, self.run.verdict
        if self._study and page == "centring":
            centred = self._study[0].centred
            return self._study[1], Scene(centred.trace.weights(centred.end.steps)), None
        if self._study and page == "floats":
            fork = self.run.fork
            step = fork.exact if fork else self.run.trace.step(self._study[0].own.end.steps)
            return cloud, Scene(step.old, bracketed=(step.row - 1,) if fork else ()), None
        scene = proof_of(verdict, cloud)
        heading = _("The line and its margin") if scene.line else _("The rows that clash") if scene.bracketed else ""
        return cloud, scene, heading

    def moved(self, *notice: Paragraph) -> None:
        self.tabs.active = "progress"
        super().moved(*notice)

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
