"""The rule in force and the names of things, written out."""

from core.basics.numbers import Number
from core.exercise import Exercise, Weights
from tui.wording.escaping import for_terminal
from tui.wording.language import _, _n, later
from tui.wording.notation import Notation
from tui.wording.numbers import abridged, number, signed, vector

W_FORMULA = "w ← w + η·error·x"

_BELT_FEATURES = (later("width (mm)"), later("weight (g)"))


def title(exercise: Exercise, most: int | None = None) -> str:
    name = for_terminal(exercise.data.name) or _("Exercise")
    if most and len(name) > most:
        name = f"{name[: most - 11]}…{name[-10:]}"
    return _("{name}, centred", name=name) if exercise.settings.centre else name


def edited_name(name: str) -> str:
    """Rows that were changed by hand must not pass for the exercise that was set. A word would wrap the top line."""
    return name.removesuffix("*") + "*"


def feature(exercise: Exercise, index: int) -> str:
    name = exercise.data.features[index]
    return _(name) if exercise.data.name.startswith("BELT") and name in _BELT_FEATURES else for_terminal(name)


def label(exercise: Exercise, y: Number | int) -> str:
    return signed(y) if exercise.convention.rule == "pm1" else number(y)


def bias_name(exercise: Exercise) -> str:
    return "θ" if exercise.settings.threshold else "b"


def bias_value(exercise: Exercise, b: Number) -> Number:
    return -b + 0 if exercise.settings.threshold else b


def weights(exercise: Exercise, line: Weights, most: int | None = None, *, rounds: bool = False) -> str:
    notation = Notation.of(exercise) if rounds else Notation()
    w = f"{'≈' if notation.changes(line.w) else '='} {vector(notation.near(line.w), most)}"
    return f"w {w}, {bias_name(exercise)} = {number(bias_value(exercise, line.b))}"


def net_formula(exercise: Exercise) -> str:
    return "net = w·x − θ" if exercise.settings.threshold else "net = w·x + b"


def prediction_formula(exercise: Exercise) -> str:
    test = "net > 0" if exercise.convention.tie == "negative" else "net ≥ 0"
    return _("ŷ = {positive} if {test}", positive=label(exercise, 1), test=test)


def error_formula(exercise: Exercise) -> str:
    rule, update, tie, _bias = exercise.convention
    if update == "error":
        return _("error = y − ŷ, with ŷ taken as wrong at net = 0") if tie == "mistake" else "error = y − ŷ"
    push = "y" if rule == "pm1" else _("+1 for class 1 and −1 for class 0")
    if tie == "mistake":
        return _("error = {push} if ŷ is wrong or net = 0, else 0", push=push)
    return _("error = {push} if ŷ is wrong, else 0", push=push)


def bias_formula(exercise: Exercise) -> str:
    if exercise.settings.bias == "fixed":
        return _("{b} is fixed", b=bias_name(exercise))
    return "θ ← θ − η·error" if exercise.settings.threshold else "b ← b + η·error"


def line(exercise: Exercise) -> str:
    """Not divided by dots, which in the formulas mean multiplication."""
    return "; ".join(summary(exercise))


def titled_line(exercise: Exercise) -> str:
    return f"{title(exercise)}: {line(exercise)}"


def feature_names(exercise: Exercise) -> str:
    """Empty where they are just x1, x2…"""
    named = (i for i in range(exercise.size) if exercise.data.features[i] != f"x{i + 1}")
    return ", ".join(f"x{i + 1} = {feature(exercise, i)}" for i in named)


def summary(exercise: Exercise) -> list[str]:
    """Each setting that decides the run, in a few words."""
    settings, (rule, update, tie, bias) = exercise.settings, exercise.convention
    parts = [_("labels {labels}", labels="±1" if rule == "pm1" else "0/1")]
    if (rule, update, tie) == ("pm1", "label", "mistake"):
        parts.append(_("w ← w + ηyx if y·net ≤ 0"))
    else:
        parts.append(prediction_formula(exercise))
        parts.append("w ← w + η(y − ŷ)x" if update == "error" else _("w ← w ± ηx on a mistake"))
        parts += [_("net = 0 is a mistake")] if tie == "mistake" else []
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
    if settings.epochs:
        parts.append(_n("at most {n} epoch", "at most {n} epochs", settings.epochs))
    return [*parts, _("exact") if exercise.exact else _("float")]
