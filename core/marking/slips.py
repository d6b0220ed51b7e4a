"""One step redone with each of the usual slips, to see which gives what the student wrote."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import Any, Literal, NamedTuple

from core.basics.numbers import Number, Vector
from core.exercise import Exercise, Weights
from core.family.rules import rule_for
from core.marking.entries import Entry
from core.settings import RULES, Convention

Kind = Literal[
    "tie", "net_without_bias", "bias_not_updated", "sign", "eta", "other_rule", "missed_update", "needless_update",
    "old_weights", "lost_place", "unknown",
]  # fmt: skip

type Cells = Mapping[str, Any]
"""Values under the names of `answer_columns`, and a batch's `total` after the step."""

DERIVED = ("dot", "y_net", "difference", "dw", "db")
"""Columns that some books add to the CSV trace's: w·x, y·net, y − ŷ where that is not the error, Δw and Δb."""


@cache
def weight_columns(size: int) -> tuple[str, ...]:
    return tuple(f"w{i + 1}" for i in range(size))


def line_columns(size: int) -> list[str]:
    return [*weight_columns(size), "b"]


def main_columns(size: int) -> list[str]:
    """What a whole trace shows."""
    return ["net", "y_hat", *line_columns(size)]


def answer_columns(size: int) -> list[str]:
    """The cells of a step, in the order in which they are worked out."""
    changes = [f"d{name}" for name in line_columns(size)]
    return ["dot", "net", "y_net", "y_hat", "difference", "error", "updated", *changes, *line_columns(size)]


def group(name: str) -> str:
    """w for w1 and w2."""
    return name.rstrip("0123456789")


class Batch(NamedTuple):
    """Where an epoch stands under the batch rule."""

    total: Weights | None
    """Σ error·(x, 1) over its earlier rows; None if none had an error."""
    closes: bool
    """Whether this row is its last."""

    def plus(self, x: Vector, error: Number | int) -> Weights | None:
        if not error:
            return self.total
        before = self.total.numbers if self.total else (0,) * (len(x) + 1)
        return Weights.of([value + error * part for value, part in zip(before, (*x, 1), strict=True)])


class Situation(NamedTuple):
    """What a student has in front of them at a step."""

    exercise: Exercise
    weights: Weights
    x: Vector
    y: int
    earlier: tuple[Weights, ...] = ()
    """Weights that have since been replaced."""
    eta: Fraction | None = None
    """η, if the student rounds it."""
    derived: bool = False
    """Whether any of the `DERIVED` cells is asked for."""
    batch: Batch | None = None


class Way(NamedTuple):
    """A way to work a step: the right one, or that with one thing done differently."""

    kind: Kind | None = None
    convention: Convention | None = None
    eta: int | None = None
    net_from: Weights | None = None
    update_from: Weights | None = None
    error_times: int = 1
    error_instead: Number | int | None = None
    push_times: int = 1
    push_instead: Number | int | None = None
    keeps_b: bool = False
    at_once: bool = False
    """Whether a batch's row updates the weights by itself."""


RIGHT = Way()


def redo(situation: Situation, way: Way = RIGHT, given: Cells | None = None) -> dict[str, Any]:
    """Every cell of the step, each following from those before it. Cells in `given` are taken as they are."""
    exercise, weights, x, y, _, own_eta, derived, batch = situation
    given, rule = given or {}, exercise.rule
    if way.convention or way.eta or own_eta:
        eta = exercise.number(Fraction(way.eta or own_eta or exercise.settings.eta))
        rule = rule_for(way.convention or exercise.convention, exercise.size, eta, eta, exercise.margin)

    w, b = way.net_from or weights
    side = 1 if y == 1 else -1
    dot = given["dot"] if "dot" in given else rule.dot(w, x)
    net = given["net"] if "net" in given else side * given["y_net"] if "y_net" in given else dot + b
    y_hat = given.get("y_hat", rule.predict(net))
    truth, guess = (1 if label == 1 else rule.negative for label in (y, y_hat))
    guess = 0 if y_hat == 0 and rule.convention.tie == "zero" else guess
    error = rule.error(truth, guess, net) * way.error_times
    if (difference := given.get("difference", truth - guess)) != truth - guess and not exercise.is_adaline:
        error = difference if rule.convention.update == "error" else (difference > 0) - (difference < 0)
    error = given.get("error", error if way.error_instead is None else way.error_instead)
    push = error * way.push_times if way.push_instead is None else way.push_instead
    w, b = way.update_from or weights
    total, updated = None, push != 0
    if batch and not way.at_once:
        total = batch.plus(x, error if way.push_instead is None else push)
        if updated := bool(total and batch.closes and way.push_instead != 0):
            assert total
            w, b = rule.update(w, b, total.w, way.push_times)[0], rule.update(w, b, x, total.b * way.push_times)[1]
    elif push:
        w, b = rule.update(w, b, x, push)
    cells = {"net": net, "y_hat": y_hat, "error": error, "updated": updated, "b": weights.b if way.keeps_b else b}
    cells["total"] = total
    cells.update(zip(weight_columns(len(w)), w, strict=True))
    if derived:
        cells |= {"dot": dot, "y_net": side * net, "difference": (truth - guess) * way.error_times}
        for name, old in zip(line_columns(len(w)), weights.numbers, strict=True):
            change = given.get(f"d{name}", cells[name] - old)
            cells |= {f"d{name}": change, name: old + change if change != cells[name] - old else cells[name]}
    return {**cells, **given}


def wrong_ways(situation: Situation) -> Iterator[Way]:
    """The slips, the likelier first."""
    exercise, (w, b), _, y, earlier, *_ = situation
    own = exercise.convention
    yield from (Way("tie", own._replace(tie=tie)) for tie in ("positive", "negative") if tie != own.tie)
    yield Way("net_without_bias", net_from=Weights(w, b - b))
    yield Way("bias_not_updated", keeps_b=True)
    yield Way("sign", error_times=-1)
    yield Way("sign", push_times=-1)
    yield Way("eta", eta=1)
    yield Way("missed_update", error_instead=0)
    yield Way("missed_update", push_instead=0)
    other = RULES["01" if own.rule == "pm1" else "pm1"]._replace(bias=own.bias)
    yield Way("other_rule", other._replace(rule=own.rule))
    yield Way("other_rule", own._replace(update="label" if own.update == "error" else "error"))
    yield Way("other_rule", other)
    yield Way("other_rule", own._replace(bias="learned"))
    if situation.batch:
        yield Way("other_rule", at_once=True)
    if not redo(situation)["error"]:
        towards = exercise.rule.error(y, own.negative if y == 1 else 1, 1)
        for error in dict.fromkeys((towards, -towards, 1, -1)):
            yield Way("needless_update", error_instead=error)
            yield Way("needless_update", push_instead=error)
    for weights in earlier:
        yield Way("old_weights", net_from=weights)
        yield Way("old_weights", update_from=weights)


def diagnose(situation: Situation, given: Cells, wrong: list[str], written: Mapping[str, Entry]) -> Way:
    """The slip that gives the `wrong` cells, and as many as possible of the other `written` ones."""
    best, best_fit = Way("unknown"), -1
    for way in wrong_ways(situation):
        cells = redo(situation, way, given)
        if all(written[column].matches(cells[column]) for column in wrong):
            fit = sum(entry.matches(cells[column]) for column, entry in written.items())
            if fit > best_fit:
                best, best_fit = way, fit
    return best


def remember(earlier: tuple[Weights, ...], old: Weights, new: Weights, start: Weights) -> tuple[Weights, ...]:
    """The weights that a student might copy by mistake: the last few, and the start."""
    return earlier if new is old or new == old else (old, *earlier[:-1][:2], start)
