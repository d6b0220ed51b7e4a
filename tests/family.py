"""Random exercises under every rule, and the obvious loop for them, which shares no code with the real one."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from hypothesis import reject
from hypothesis import strategies as st

from core.basics.problems import InputError
from tests.examples import exercises, numbers


@st.composite
def relatives(draw, arithmetic=("exact", "float"), most_epochs=12, adaline=True, features=True):
    exercise = draw(exercises(arithmetic, most_epochs))
    settings, size, rows = exercise.settings, exercise.size, len(exercise.data)
    changes = {
        "batch": draw(st.booleans()) and settings.order != "restart",
        "keep": draw(st.sampled_from(["last", "best"])),
        "max_updates": draw(st.none() | st.integers(1, 3 * most_epochs)),
    }
    kind = draw(st.sampled_from(["classic", "margin", "zero", *(["delta"] if adaline else [])]))
    if kind == "delta":
        order = "cyclic" if settings.order == "restart" else settings.order
        changes |= {"update": "delta", "eta": settings.eta / 200, "order": order, "epochs": min(settings.epochs, 4)}
    elif kind != "classic":
        changes["margin"] = draw(numbers.map(abs) if kind == "margin" else st.none() | numbers.map(abs))
        changes |= {"rule": "pm1", "tie": "zero"} if kind == "zero" else {}
    if changes["max_updates"] and draw(st.booleans()):
        changes["order"] = tuple(draw(st.lists(st.integers(1, rows), min_size=1, max_size=4)))
    if features:
        term = st.lists(st.integers(0, size - 1), min_size=2, max_size=3).map(sorted).map(tuple)
        terms = tuple(draw(st.lists(term, max_size=2, unique=True)))
        changes |= {"terms": terms, "w0": draw(st.sampled_from([settings.with_terms(terms).w0, "random"]))}
        changes["scale"] = draw(st.sampled_from(["none", "none", "range", "sd"]))
    try:
        return exercise.with_settings(**changes)
    except InputError as error:
        assert error.problem == "too_many_digits"  # noqa: PT017
        return reject()


class PlainStep(NamedTuple):
    epoch: int
    row: int
    net: object
    y_hat: int
    error: object
    updated: bool
    w: tuple
    b: object


def as_plain(steps):
    return [PlainStep(s.epoch, s.row, s.net, s.y_hat, s.error, s.updated, *s.new) for s in steps]


def total(values, start):
    for value in values:
        start += value
    return start


def plain_points(exercise):
    settings, data = exercise.settings, exercise.data
    kind = float if settings.arithmetic == "float" else Fraction

    def columns_in(kind):
        own = [[kind(data.x(row)[i]) for row in range(len(data))] for i in range(len(data.features))]
        return own + [[math.prod(own[i][row] for i in term) for row in range(len(data))] for term in settings.terms]

    columns = []
    for column, exact in zip(columns_in(kind), columns_in(Fraction), strict=True):
        shift, divisor = min(column) if settings.scale == "range" else 0, 1
        if settings.centre or settings.scale == "sd":
            shift = total(column, kind(0)) / len(column)
        if settings.scale == "range":
            divisor = max(column) - min(column)
        elif settings.scale == "sd":
            variance = sum((value - sum(exact) / len(exact)) ** 2 for value in exact) / len(exact)
            root = (Decimal(variance.numerator) / variance.denominator).sqrt()
            divisor = kind(Context(prec=4, rounding=ROUND_HALF_UP).plus(root))
        columns.append([(value - shift) / (divisor or 1) for value in column])
    return list(zip(*columns, strict=True))


class Plain:
    def __init__(self, exercise):
        self.exercise, self.settings, self.xs = exercise, exercise.settings, plain_points(exercise)
        self.kind = float if self.settings.arithmetic == "float" else Fraction
        self.rule, self.update, self.tie, self.bias = exercise.convention
        self.low = -1 if self.rule == "pm1" else 0
        self.ys = [1 if positive else self.low for positive in exercise.data.positive]
        self.margin = None if self.settings.margin is None else self.kind(self.settings.margin)

    def net(self, w, b, row):
        return total((a * x for a, x in zip(w, self.xs[row], strict=True)), self.kind(0)) + b

    def y_hat(self, net):
        if self.tie == "zero" and abs(net) <= (self.margin or 0):
            return 0
        return self.low if net < 0 or (net == 0 and self.tie == "negative") else 1

    def error(self, y, net):
        side, y_hat = 1 if y == 1 else -1, self.y_hat(net)
        if self.update == "delta":
            return y - net
        if y_hat != y:
            return y - y_hat if self.update == "error" else side
        if net == 0 and self.tie == "mistake":
            return side * (1 - self.low if self.update == "error" else 1)
        return side if self.margin is not None and side * net <= self.margin else 0

    def wrong(self, w, b):
        return sum(self.y_hat(self.net(w, b, row)) != y for row, y in enumerate(self.ys))

    def steps(self):
        settings, eta = self.settings, self.kind(self.settings.eta)
        (w, b), updates = self.exercise.start, 0
        for epoch in range(1, settings.epochs + 1):
            rows, errors = list(self.exercise.rows_of(epoch)), 0
            dw, db = [self.kind(0)] * len(w), self.kind(0)
            for position, row in enumerate(rows, 1):
                net = self.net(w, b, row)
                error = self.error(self.ys[row], net)
                errors += error != 0
                if not settings.batch:
                    dw, db = [0] * len(w), 0
                dw = [d + eta * error * x for d, x in zip(dw, self.xs[row], strict=True)]
                db += eta * error * (self.bias == "learned")
                if updated := errors > 0 and position == len(rows) if settings.batch else error != 0:
                    w, b, updates = tuple(a + d for a, d in zip(w, dw, strict=True)), b + db, updates + 1
                yield PlainStep(epoch, row + 1, net, self.y_hat(net), error, updated, w, b)
                if updates == settings.max_updates:
                    return
                if updated and settings.order == "restart":
                    break
            if not errors:
                return
