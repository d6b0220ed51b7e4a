"""The rule in force and the names of things, written out."""

from core.basics.numbers import Number
from core.exercise import Exercise, Weights
from core.family.space import SIGMA_DIGITS
from core.family.terms import term_name
from tui.wording.escaping import for_terminal
from tui.wording.language import _, _n, later
from tui.wording.notation import Notation, equals
from tui.wording.numbers import abridged, factor, number, plus, signed, vector

_BELT_FEATURES = (later("width (mm)"), later("weight (g)"))


def title(exercise: Exercise, most: int | None = None) -> str:
    name = for_terminal(exercise.data.name) or _("Exercise")
    if most and len(name) > most:
        name = f"{name[: most - 11]}…{name[-10:]}"
    if exercise.settings.scale != "none":
        return _("{name}, scaled", name=name)
    return _("{name}, centred", name=name) if exercise.settings.centre else name


def edited_name(name: str) -> str:
    """Rows that were changed by hand must not pass for the exercise that was set. A word would wrap the top line."""
    return name.removesuffix("*") + "*"


def feature(exercise: Exercise, index: int) -> str:
    name = exercise.space.unmoved.features[index]
    return _(name) if exercise.data.name.startswith("BELT") and name in _BELT_FEATURES else for_terminal(name)


def label(exercise: Exercise, y: Number | int) -> str:
    return signed(y) if exercise.convention.rule == "pm1" else number(y)


def bias_name(exercise: Exercise) -> str:
    return "θ" if exercise.settings.threshold else "b"


def bias_value(exercise: Exercise, b: Number) -> Number:
    return -b + 0 if exercise.settings.threshold else b


def weights(exercise: Exercise, line: Weights, most: int | None = None, *, rounds: bool = False) -> str:
    notation = (Notation.of(exercise) if most else Notation.on_paper(exercise)) if rounds else Notation()
    w = f"{'≈' if notation.changes(line.w) else '='} {vector(notation.near(line.w), most)}"
    return f"w {w}, {bias_name(exercise)} {equals(notation.number(bias_value(exercise, line.b)))}"


def net_formula(exercise: Exercise) -> str:
    return "net = w·x − θ" if exercise.settings.threshold else "net = w·x + b"


def _margin(exercise: Exercise) -> str:
    return number(exercise.settings.margin or 0)


def prediction_formula(exercise: Exercise) -> str:
    test = "net > 0" if exercise.convention.tie == "negative" else "net ≥ 0"
    if exercise.convention.tie == "zero":
        test = f"net > {_margin(exercise)}"
    return _("ŷ = {positive} if {test}", positive=label(exercise, 1), test=test)


def whole_prediction_formula(exercise: Exercise) -> str:
    if exercise.convention.tie == "zero":
        values = {"formula": prediction_formula(exercise), "below": number(-exercise.dead_zone)}
        return _("{formula}, −1 if net < {below}, else 0", **values)
    negative = label(exercise, exercise.rule.negative)
    return _("{formula}, else {negative}", formula=prediction_formula(exercise), negative=negative)


def error_formula(exercise: Exercise) -> str:
    rule, update, tie, _bias = exercise.convention
    if exercise.is_adaline:
        return "error = y − net"
    push = "y" if rule == "pm1" else _("+1 for class 1 and −1 for class 0")
    if exercise.settings.margin is not None and tie != "zero":
        near = _("net is within {margin} of 0", margin=_margin(exercise))
        if update == "error" and rule == "pm1":
            return _("error = y − ŷ if that is not 0, else y if {near}, else 0", near=near)
        return _("error = {push} if ŷ is wrong or {near}, else 0", push=push, near=near)
    if update == "error":
        return _("error = y − ŷ, with ŷ taken as wrong at net = 0") if tie == "mistake" else "error = y − ŷ"
    if tie == "mistake":
        return _("error = {push} if ŷ is wrong or net = 0, else 0", push=push)
    return _("error = {push} if ŷ is wrong, else 0", push=push)


def w_formula(exercise: Exercise) -> str:
    return "w ← w + Σ η·error·x" if exercise.settings.batch else "w ← w + η·error·x"


def bias_formula(exercise: Exercise) -> str:
    if exercise.settings.bias == "fixed":
        return _("{b} is fixed", b=bias_name(exercise))
    push = "Σ η·error" if exercise.settings.batch else "η·error"
    return f"θ ← θ − {push}" if exercise.settings.threshold else f"b ← b + {push}"


def scaling(exercise: Exercise, most: int | None = None) -> str:
    """Empty where the features are not scaled."""
    space, notation = exercise.space, Notation.on_paper(exercise)
    if exercise.settings.scale == "none":
        return ""
    moves = []
    for i, (shift, by) in enumerate(zip(notation.near(space.shifts), space.divisors, strict=True), 1):
        moved = f"x{i} {plus(-shift)}" if shift else f"x{i}"
        moves.append(
            f"x{i} ← " + (moved if by == 1 else f"({moved})/{factor(by)}" if shift else f"{moved}/{factor(by)}")
        )
    text = _("Scaled: {moves}.", moves=", ".join(abridged(moves, most)))
    if notation.changes(space.shifts):
        text += " " + _("What is subtracted is exact, and only shown rounded.")
    if exercise.settings.scale == "sd":
        text += " " + _("Each divisor is the population's σ, rounded to {digits} digits.", digits=SIGMA_DIGITS)
    return text


def line(exercise: Exercise) -> str:
    """Not divided by dots, which in the formulas mean multiplication."""
    return "; ".join(summary(exercise))


def titled_line(exercise: Exercise) -> str:
    return f"{title(exercise)}: {line(exercise)}"


def feature_names(exercise: Exercise) -> str:
    """Empty where they are just x1, x2…"""
    named = (i for i in range(exercise.size) if exercise.space.unmoved.features[i] != f"x{i + 1}")
    return ", ".join(f"x{i + 1} = {feature(exercise, i)}" for i in named)


def _learning(exercise: Exercise) -> list[str]:
    (rule, update, tie, _bias), margin = exercise.convention, exercise.settings.margin
    if exercise.is_adaline:
        return [prediction_formula(exercise), "Adaline: w ← w + η(y − net)x"]
    if (rule, update, tie) == ("pm1", "label", "mistake"):
        return [_("w ← w + ηyx if y·net ≤ {margin}", margin=_margin(exercise))]
    push = "w ← w + η(y − ŷ)x" if update == "error" else _("w ← w ± ηx on a mistake")
    zone = f"−{_margin(exercise)} ≤ net ≤ {_margin(exercise)}" if margin else "net = 0"
    if tie == "zero":
        return [_("ŷ = 0 if {test}", test=zone), push]
    also = [_("also ± ηx if {test}", test=zone)] if margin is not None else []
    return [prediction_formula(exercise), push, *([_("net = 0 is a mistake")] if tie == "mistake" else []), *also]


def summary(exercise: Exercise) -> list[str]:
    """Each setting that decides the run, in a few words."""
    settings, bias = exercise.settings, exercise.settings.bias
    parts = [_("labels {labels}", labels="±1" if exercise.convention.rule == "pm1" else "0/1"), *_learning(exercise)]
    parts += [_("summed over each epoch")] if settings.batch else []
    parts.append(f"η = {number(settings.eta)}")
    if settings.threshold:
        parts.append(net_formula(exercise))
    if any(exercise.start.w) or (exercise.start.b and bias == "learned"):
        parts.append(_("from {weights}", weights=weights(exercise, exercise.start, 4)))
    if bias == "fixed":
        parts.append(_("{b} fixed at {value}", b=bias_name(exercise), value=number(bias_value(exercise, settings.b0))))
    if settings.order == "restart":
        parts.append(_("back to row 1 after an update"))
    elif settings.order == "shuffle":
        parts.append(_("shuffled, seed {seed}", seed=settings.seed))
    elif isinstance(settings.order, tuple):
        parts.append(_("rows {rows}", rows=",".join(abridged(list(map(str, settings.order)), 12))))
    if exercise.last_epoch:
        parts.append(_n("at most {n} epoch", "at most {n} epochs", exercise.last_epoch))
    if exercise.last_update:
        parts.append(_n("at most {n} update", "at most {n} updates", exercise.last_update))
    parts += [_("best kept")] if settings.keep == "best" else []
    if settings.terms:
        parts.append(_("with {terms}", terms=", ".join(abridged(list(map(term_name, settings.terms)), 4))))
    if settings.scale != "none":
        scale = _("by σ") if settings.scale == "sd" else _("by range, centred") if settings.centre else _("by range")
        parts.append(_("scaled {how}", how=scale))
    return [*parts, _("exact") if exercise.exact else _("float")]
