"""Whether a fixed bias leaves a line within reach, in words."""

from fractions import Fraction

from core.basics.numbers import over_one_denominator
from core.exercise import Exercise
from core.proof.reach import Reach, Reachable, Unreachable, tie_is_right
from tui.wording import rule
from tui.wording.language import Paragraph, _
from tui.wording.numbers import combination, number, number_within

_LISTED_ROWS = 12


def verdict(exercise: Exercise, reach: Reach, most: int | None) -> list[Paragraph]:
    bias = f"{rule.bias_name(exercise)} = {number(rule.bias_value(exercise, exercise.settings.b0))}"
    if reach is None:
        return [
            Paragraph(_("Whether some w gets every row right with {bias} was not decided in time.", bias=bias), "note")
        ]
    if isinstance(reach, Reachable):
        asks_more = exercise.settings.margin is not None and exercise.convention.tie != "zero"
        return [
            Paragraph(_("Within reach: with {bias}, some w gets every row right.", bias=bias), "good"),
            Paragraph(_("One such, checked exactly on every row under this run's tie rule:")),
            Paragraph(rule.weights(exercise, reach.witness, most), "note"),
            *([Paragraph(_("The margin asks for more than that, which may be out of reach."))] if asks_more else []),
        ]
    return [
        Paragraph(_("Out of reach: with {bias}, no w gets every row right.", bias=bias), "bad"),
        *_contradiction(exercise, reach),
    ]


def _contradiction(exercise: Exercise, proof: Unreachable) -> list[Paragraph]:
    """Each demand is turned to read "… > M", so that they can simply be added."""
    points, b, zone = exercise.points, exercise.settings.b0, exercise.dead_zone
    first, *others = proof.certificate
    if not others:
        text = _(
            "Row {row} has x = 0, so whatever w is, its net is {net}, which is not right for it.",
            row=first + 1,
            net=number(b),
        )
        return [Paragraph(text)]
    whole, _total = over_one_denominator(proof.certificate.values())
    times = dict(zip(proof.certificate, map(Fraction, whole), strict=True)) if max(whole) < 100 else proof.certificate
    sides = {row: 1 if points.positive[row] else -1 for row in times}
    tests = {row: "≥" if tie_is_right(exercise, points.positive[row]) else ">" for row in times}
    told = [Paragraph(_("To be right, these rows demand:"))]
    for row in list(times)[:_LISTED_ROWS]:
        terms = [(sides[row] * value, f"w{i}") for i, value in enumerate(points.x(row), 1)]
        demand = f"{combination(terms, 4, 6)} {tests[row]} {number(zone - sides[row] * b)}"
        name = _("row {row}", row=row + 1)
        if times[row] != 1:
            name = _("{row}, times {share}", row=name, share=number_within(times[row], 8))
        told.append(Paragraph(f"{name}: {demand}", "note"))
    if (rest := len(times) - _LISTED_ROWS) > 0:
        told.append(Paragraph(_("…and {count} more; explain --json lists them all.", count=rest), "faint"))
    total = sum((share * (zone - sides[row] * b) for row, share in times.items()), Fraction(0))
    claim = f"0 {'>' if '>' in tests.values() else '≥'} {number_within(total, 12)}"
    return [*told, Paragraph(_("Added up, w cancels and leaves {claim}, which is false.", claim=claim), "strong")]
