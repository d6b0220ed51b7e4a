"""What the raw, the centred and the rescaled run say about why one is slow."""

from core.proof.analysis import Analysis
from core.proof.diagnosis import CLEARLY, Rescaled, effect
from core.proof.verdict import Inseparable, Separable
from core.trace import End
from tui.wording import outcome, rule
from tui.wording.language import Paragraph, _
from tui.wording.numbers import figure


def diagnosis(analysis: Analysis) -> list[Paragraph]:
    if isinstance(analysis.own.verdict, Inseparable):
        return [Paragraph(_("Centring moves all the rows together, so it cannot make them separable."))]
    raw, centred = analysis.raw.end, analysis.centred.end
    figures = {"raw": _effort(raw), "centred": _effort(centred)}
    found = effect(raw, centred)
    sentences = {
        "helps": _("Centring helps: {centred}, against {raw}.", **figures),
        "hurts": _("Centring makes this run slower: {centred}, against {raw}.", **figures),
        "little": _("Centring changes little here: {centred}, against {raw}.", **figures),
        "unknown": _("These two runs do not show whether centring helps: {centred}, against {raw}.", **figures),
    }
    paragraphs = [Paragraph(sentences[found])]
    if found == "helps" and _is_far_from_the_origin(analysis):
        cause = _("The raw rows lie far from the origin, where a line needs a large bias, which grows slowly.")
        paragraphs.append(Paragraph(cause))
    return [*paragraphs, *([_scales(analysis, analysis.rescaled)] if analysis.rescaled else [])]


def _effort(end: End) -> str:
    if end.outcome == "converged":
        return outcome.updates(end.updates)
    return _("a cycle") if end.outcome == "cycle" else _("no end after {updates}", updates=outcome.updates(end.updates))


def _is_far_from_the_origin(analysis: Analysis) -> bool:
    raw, centred = analysis.raw.verdict, analysis.centred.verdict
    if not isinstance(raw, Separable) or not isinstance(centred, Separable):
        return False
    return raw.margin.radius >= CLEARLY * centred.margin.radius and analysis.own.trace.exercise.settings.bias != "fixed"


def _scales(analysis: Analysis, rescaled: Rescaled) -> Paragraph:
    exercise, spans = analysis.own.trace.exercise, rescaled.spans
    varying = [index for index, span in enumerate(spans) if span]
    extremes = dict.fromkeys((max(varying, key=spans.__getitem__), min(varying, key=spans.__getitem__)))
    listed = (_("{name} spans {span}", name=rule.feature(exercise, i), span=figure(spans[i])) for i in extremes)
    text = _(
        "The features' scales slow it down: {spans}. "
        "Centred, and with each decimal point moved so that a feature spans from 1 to 10, it takes {updates}.",
        spans=", ".join(listed),
        updates=outcome.updates(rescaled.end.updates),
    )
    return Paragraph(text, "strong")
