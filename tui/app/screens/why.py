"""Why the run ends as it does: the verdict, raw against centred, progress, and paper against floats."""

from typing import ClassVar

from textual.binding import Binding

from core.basics.progress import Tick
from core.exercise import Weights
from core.proof.analysis import Analysis, analyse
from core.proof.verdict import Separable, Verdict
from tui.app.drawing import inks
from tui.app.drawing.lines import Line, beside, join, span
from tui.app.jobs import Job
from tui.app.panes.layout import dotted, rule_bar, scrolling_panel, text_panel
from tui.app.panes.mistakes import mistakes_panel
from tui.app.panes.plot import Plot
from tui.app.panes.viewport import Scene
from tui.app.run import Run
from tui.app.screens.base import BACK, HELP, QUIT, key
from tui.app.screens.page import SCROLL_KEYS, Scrolls
from tui.app.screens.player import FORK_KEY, JUMP_KEYS, STEP_KEYS, PlayerScreen
from tui.wording import outcome, proof
from tui.wording.language import Paragraph, _, count, later

_TABS = (later("Verdict"), later("Raw or centred"), later("Progress"), later("Paper or floats"))
VERDICT, CENTRING, PROGRESS, FLOATS = range(len(_TABS))


_EQUATION_TERMS = 6


class WhyScreen(PlayerScreen, Scrolls):
    """The verdict is there at once. The other pages need whole runs, which may take a while."""

    KEYS: ClassVar[list[Binding]] = [
        key("tab,right", "Tab, ← →", "next_tab(1)", later("The next page; 1-4 go straight to one"), later("Next page")),
        key("shift+tab,left", "", "next_tab(-1)", ""),
        *(key(str(tab + 1), "", f"tab({tab})", "") for tab in range(len(_TABS))),
        *SCROLL_KEYS,
        key("s", "s", "step(1)", later("One step"), later("Step")),
        key("b", "b", "step(-1)", later("One step back"), later("Back")),
        *STEP_KEYS[2:],
        *JUMP_KEYS,
        FORK_KEY,
        QUIT,
        HELP,
        key("escape,v", "Esc", BACK.action, BACK.tooltip, BACK.description),
    ]

    def __init__(self, run: Run, verdict: Verdict) -> None:
        super().__init__(run)
        self._verdict, self._plot, self._tab = verdict, Plot(run), VERDICT
        self._texts: dict[tuple[int, bool], list[Paragraph]] = {}
        self._job = Job(self._study)

    def _study(self, tick: Tick) -> tuple[Analysis, Plot]:
        analysis = analyse(self.run.trace, self._verdict, tick)
        return analysis, Plot(Run(self.run.loaded._replace(exercise=analysis.centred.trace.exercise)))

    @property
    def _analysis(self) -> Analysis | None:
        return self._job.result()[0] if self._job.done else None

    def on_mount(self) -> None:
        Job.give_way()
        self._watch = self.set_interval(0.1, self._look, pause=self._job.wait(0.02))

    def _look(self) -> None:
        if self._job.done:
            self._watch.stop()
        self.canvas.redraw()

    def on_unmount(self) -> None:
        self._job.cancelled = True

    def paint(self, width: int, height: int) -> list[Line]:
        run, analysis = self.run, self._analysis
        tabs = (
            span(f" {i + 1} {_(name)} ", inks.CURSOR if i == self._tab else inks.PLAIN) for i, name in enumerate(_TABS)
        )
        top = [*rule_bar(run.exercise, width), join(tabs)]
        height -= len(top)
        if analysis is None and self._tab != VERDICT:
            waiting = _(
                "Training to the end, raw and centred, on paper and in floats… {seconds} s",
                seconds=int(self._job.seconds),
            )
            return [*top, *text_panel("", [Paragraph(waiting)], (width, height))]
        if analysis and self._tab == PROGRESS:
            place = [
                _("step {step}", step=count(run.cursor)),
                outcome.updates(run.updates),
                _("s, e, g and Space move the mark"),
            ]
            chart = mistakes_panel(run, max(analysis.own.end.steps, run.cursor), width, height - 1)
            return [*top, *chart, dotted(list(map(span, place)), width)[0]]
        page, text_width = (self._tab, bool(analysis)), max(46, width // 2)
        if page not in self._texts:
            self._texts[page] = self._text(analysis)
        text, self.top = scrolling_panel(Line(), self._texts[page], self.top, (text_width, height))
        plot, scene, title = self._picture(analysis)
        return [*top, *beside(text, plot.panel(scene, width - text_width, height, title))]

    def _text(self, analysis: Analysis | None) -> list[Paragraph]:
        loaded, trace = self.run.loaded, self.run.trace
        if analysis is None:
            return proof.verdict(loaded, self._verdict, None, _EQUATION_TERMS)
        if self._tab == CENTRING:
            return proof.comparison(analysis)
        if self._tab == FLOATS:
            jump = [proof.BLANK, Paragraph(_("Press d to go there."), "note")] if analysis.fork else []
            return [*proof.floats(loaded, analysis), *jump]
        verdict = proof.verdict(loaded, self._verdict, analysis.own.end, _EQUATION_TERMS)
        return [*verdict, proof.BLANK, outcome.outcome(trace, 4)._replace(tone="plain"), *proof.cycle(trace)]

    def _picture(self, analysis: Analysis | None) -> tuple[Plot, Scene, str | None]:
        if analysis and self._tab == CENTRING:
            return self._job.result()[1], Scene(analysis.centred.trace.weights(analysis.centred.end.steps)), None
        if analysis and self._tab == FLOATS:
            step = analysis.fork.exact if analysis.fork else self.run.trace.step(analysis.own.end.steps)
            return self._plot, Scene(step.old, bracketed=(step.row - 1,) if analysis.fork else ()), None
        if isinstance(self._verdict, Separable):
            w, b = line = self._verdict.readable
            gap = min(map(abs, self.run.scores(line).nets))
            edges = Weights(w, b - gap), Weights(w, b + gap)
            return self._plot, Scene(line, edges, shows_wrong=False), _("The line and its margin")
        rows = tuple(self._verdict.certificate) if self._verdict else ()
        return self._plot, Scene(bracketed=rows, numbered=True), _("The rows that clash") if rows else ""

    def moved(self) -> None:
        self._tab = PROGRESS
        super().moved()

    def action_tab(self, tab: int) -> None:
        self._tab, self.top = tab % len(_TABS), 0

    def action_next_tab(self, change: int) -> None:
        self.action_tab(self._tab + change)

    def action_fork(self) -> None:
        if self._analysis and (fork := self._analysis.fork):
            self.perceptron.main.findings.know_fork(fork)
            self.run.go(fork.exact.number)
            self.dismiss()
        else:
            self.action_tab(FLOATS)
