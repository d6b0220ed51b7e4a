"""The pages that say why a run ends as it does."""

from core.proof.analysis import Analysis
from core.proof.margin import bound_applies
from core.proof.verdict import Separable, Verdict
from core.stored.loading import Loaded
from core.trace import Trace
from tui.wording import outcome, proof
from tui.wording.language import Paragraph, _, later
from tui.wording.views import VIEWS

PAGES = {
    "verdict": later("Verdict"),
    "centring": later("Raw or centred"),
    "progress": later("Progress"),
    "floats": later("Paper or floats"),
}

_EQUATION_TERMS = 6


def page(name: str, loaded: Loaded, trace: Trace, verdict: Verdict, analysis: Analysis | None) -> list[Paragraph]:
    """Until the analysis is done, there is only the verdict."""
    if analysis is None:
        return proof.verdict(loaded, verdict, None, _EQUATION_TERMS)
    if name == "centring":
        return proof.comparison(analysis)
    if name == "floats":
        jump = [proof.BLANK, Paragraph(_("Press d to go there."), "note")] if analysis.fork else []
        return [*proof.floats(loaded, analysis), *jump]
    band = proof.in_the_plane(loaded.exercise, verdict) if isinstance(verdict, Separable) else []
    proven = proof.verdict(loaded, verdict, analysis.own.end, _EQUATION_TERMS)
    return [*proven, *band, proof.BLANK, outcome.outcome(trace, 4)._replace(tone="plain"), *proof.cycle(trace)]


def of_progress(trace: Trace, verdict: Verdict) -> list[Paragraph]:
    if isinstance(verdict, Separable) and bound_applies(trace.exercise):
        return [Paragraph(_(VIEWS["progress"].lesson))]
    if isinstance(verdict, Separable):
        return [proof.why_no_bound(trace.exercise)]
    text = _("No line gets every row right, so there is no margin γ, no bound, and no epoch without a mistake.")
    return [Paragraph(text if verdict else _(VIEWS["mistakes"].lesson))]
