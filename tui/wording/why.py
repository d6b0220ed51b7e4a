"""The pages that say why a run ends as it does."""

from core.proof.analysis import Analysis
from core.proof.bound import bound_applies, has_the_classic_bound
from core.proof.findings import Findings
from core.proof.verdict import Separable, Verdict
from core.stored.loading import Loaded
from core.trace import Trace
from tui.wording import adaline, diagnosis, outcome, proof
from tui.wording.language import Paragraph, _, later
from tui.wording.views import VIEWS, lesson_of

PAGES = {
    "verdict": later("Verdict"),
    "centring": later("Centre or scale"),
    "progress": later("Progress"),
    "floats": later("Paper or floats"),
}

_EQUATION_TERMS = 6
_NARROWEST = 42
"""The text's width at 80 columns."""


def page(name: str, loaded: Loaded, trace: Trace, findings: Findings, analysis: Analysis | None) -> list[Paragraph]:
    """Until the analysis is done, there is only the verdict."""
    headline, *proven = proof.verdict(loaded, findings, analysis.own.end if analysis else None, _EQUATION_TERMS)
    proven, verdict = (
        [headline, *proof.terms_offer(findings.terms, _("Press Enter to try it.")), *proven],
        findings.verdict,
    )
    if analysis is None:
        return proven
    if name == "centring":
        return diagnosis.comparison(analysis, _NARROWEST)
    if name == "floats":
        jump = [proof.BLANK, Paragraph(_("Press d to go there."), "note")] if analysis.fork else []
        return [*proof.floats(loaded, analysis), *jump]
    is_free = loaded.exercise.settings.bias != "fixed"
    band = proof.in_the_plane(loaded.exercise, verdict) if isinstance(verdict, Separable) and is_free else []
    ending = [
        outcome.outcome(trace, 4, beside_a_verdict=verdict is not None)._replace(tone="plain"),
        *adaline.of_divergence(trace.exercise, analysis.own.divergence),
    ]
    return [*proven, *band, proof.BLANK, *ending, *proof.cycle(trace)]


def of_progress(trace: Trace, verdict: Verdict) -> list[Paragraph]:
    if trace.exercise.is_adaline:
        return [Paragraph(lesson_of("mistakes", trace.exercise))]
    if isinstance(verdict, Separable) and bound_applies(trace.exercise):
        return [
            Paragraph(lesson_of("progress" if has_the_classic_bound(trace.exercise) else "mistakes", trace.exercise))
        ]
    if isinstance(verdict, Separable):
        return [proof.why_no_bound(trace.exercise)]
    text = _("No line gets every row right, so there is no margin γ, no bound, and no epoch without a mistake.")
    return [Paragraph(text if verdict else _(VIEWS["mistakes"].lesson))]
