"""What the raw, the centred and the scaled run say about why one is slow."""

from math import floor, log10

from core.proof.analysis import Analysis, Study
from core.proof.bound import most_updates
from core.proof.diagnosis import CLEARLY, effect, final_error, remedy
from core.proof.verdict import Inseparable, Separable
from tui.wording import outcome, results, rule
from tui.wording.language import Paragraph, _, count
from tui.wording.notation import Notation
from tui.wording.numbers import figure
from tui.wording.proof import BLANK, columns

_WHOLE = 10**9
_NAMED_FEATURES = 4
_SHORTEST_NAME = 5


def comparison(analysis: Analysis, width: int = _WHOLE) -> list[Paragraph]:
    studies = {_("raw"): analysis.raw, _("centred"): analysis.centred, _("scaled"): analysis.scaled}
    figures = {name: _figures(study) for name, study in studies.items() if study}
    rows = [(name, *(each[name] for each in figures.values())) for name in _figures(analysis.raw)]
    rows = [("", *figures), *rows]
    names, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    gap = 2 if names + sum(others) + 2 * len(others) <= width else 1
    room = max(_SHORTEST_NAME, width - sum(others) - gap * len(others))
    rows = [(name if len(name) <= room else name[: room - 1] + ".", *cells) for name, *cells in rows]
    table = columns(rows, "<" + ">" * len(figures), gap)
    return [*table, BLANK, *diagnosis(analysis), *_final_line(analysis)]


def shown_study(analysis: Analysis) -> Study:
    """The moved run that is worth looking at."""
    asked = analysis.own if analysis.own is not analysis.raw and _has_a_line(analysis.own) else None
    return asked or remedy(analysis) or analysis.centred


def _has_a_line(study: Study) -> bool:
    return study.end.outcome == "converged" or (study.trace.exercise.is_adaline and not study.divergence)


def _figures(study: Study) -> dict[str, str]:
    exercise, proof, end = study.trace.exercise, study.verdict, study.end
    if exercise.is_adaline:
        ending = _("diverges") if study.divergence else outcome.state(study.trace)
        return {"Σe²": figure(final_error(study)), _("epochs"): count(end.epochs), _("outcome"): ending}
    margin = proof.margin if isinstance(proof, Separable) else None
    bound = margin and most_updates(exercise, margin)
    return {
        "R": figure(margin.radius) if margin else "—",
        "γ": figure(margin.gamma) if margin else "—",
        _("bound"): figure(bound) if bound else "—",
        _("epochs"): count(end.epochs),
        _("updates"): count(end.updates),
        _("outcome"): _("limit") if end.outcome == "limit" else outcome.short_outcome(end),
    }


def _final_line(analysis: Analysis) -> list[Paragraph]:
    if not _has_a_line(study := shown_study(analysis)):
        return []
    exercise, line = study.trace.exercise.with_settings(keep="last"), study.trace.weights(study.end.steps)
    scaled = study is analysis.scaled
    return [
        *([Paragraph(rule.scaling(exercise, _NAMED_FEATURES), "faint")] if scaled else []),
        Paragraph(_("The scaled run ends on the line:") if scaled else _("The centred run ends on the line:")),
        Paragraph(Notation.on_paper(exercise).equation(line, None, _WHOLE), "note"),
        *results.in_original_units(exercise, line),
    ]


def diagnosis(analysis: Analysis) -> list[Paragraph]:
    raw, centred, scaled, own = analysis[:4]
    if isinstance(own.verdict, Inseparable) and not own.trace.exercise.is_adaline:
        return [Paragraph(_("Centring and scaling move all the rows alike, so they cannot make them separable."))]
    if not own.trace.exercise.is_adaline and all(each.end.outcome == "cycle" for each in analysis[:3] if each):
        return [Paragraph(_("Neither centring nor scaling ends the cycle."))]
    figures, found, best = {"raw": _effort(raw), "centred": _effort(centred)}, effect(raw, centred), remedy(analysis)
    sentences = {
        "helps": _("Centring helps: {centred}, against {raw}.", **figures),
        "hurts": _("Centring makes this run slower: {centred}, against {raw}.", **figures),
        "little": _("Centring changes little here: {centred}, against {raw}.", **figures),
        "unknown": _("These two runs do not show whether centring helps: {centred}, against {raw}.", **figures),
    }
    paragraphs = [Paragraph(sentences[found], "strong" if best is centred else "plain")]
    if found == "helps" and _is_far_from_the_origin(analysis):
        cause = _("The raw rows lie far from the origin, where a line needs a large bias, which grows slowly.")
        paragraphs.append(Paragraph(cause))
    if scaled and best is scaled:
        return [*paragraphs, *_scales(scaled)]
    if best:
        return paragraphs
    return [
        *paragraphs,
        *([Paragraph(_("Nor does scaling clearly help: {scaled}.", scaled=_effort(scaled)))] if scaled else []),
    ]


def _effort(study: Study) -> str:
    end = study.end
    if study.trace.exercise.is_adaline:
        return _("a run that diverges") if study.divergence else f"Σe² = {figure(final_error(study))}"
    if end.outcome == "converged":
        return outcome.updates(end.updates)
    return _("a cycle") if end.outcome == "cycle" else _("no end after {updates}", updates=outcome.updates(end.updates))


def _is_far_from_the_origin(analysis: Analysis) -> bool:
    raw, centred, exercise = analysis.raw.verdict, analysis.centred.verdict, analysis.own.trace.exercise
    if not isinstance(raw, Separable) or not isinstance(centred, Separable) or exercise.is_adaline:
        return False
    return raw.margin.radius >= CLEARLY * centred.margin.radius and exercise.settings.bias != "fixed"


def _scales(scaled: Study) -> list[Paragraph]:
    exercise = scaled.trace.exercise
    data = exercise.space.unmoved
    spans = [(max(column) - min(column)) / data.denominator for column in zip(*data.numerators, strict=True)]
    varying = [index for index, span in enumerate(spans) if span] or [0]
    extremes = dict.fromkeys((max(varying, key=spans.__getitem__), min(varying, key=spans.__getitem__)))
    are_unlike = len({floor(log10(span or 1)) for span in (1, *map(spans.__getitem__, extremes))}) > 1
    listed = (_("{name} spans {span}", name=rule.feature(exercise, i), span=figure(spans[i])) for i in extremes)
    option = f"--scale {exercise.settings.scale}" + " --centre" * exercise.settings.centre
    return [
        Paragraph(_("Scaling helps most: {scaled}, with {option}.", scaled=_effort(scaled), option=option), "strong"),
        *([Paragraph(_("In the raw rows, {spans}.", spans=", ".join(listed)))] if are_unlike else []),
    ]
