"""The rules that differ from the classic one in what the error is, or in when it is applied."""

from typing import Any

from core.rule import Rule
from core.settings import Convention

type Line = tuple[tuple[Any, ...], Any]
"""w and b."""


class MarginRule[N: Any](Rule[N]):
    """A row that is right must also be more than `margin` into its side. With the tie "zero", nearer is ŷ = 0."""

    def __init__(self, convention: Convention, features: int, eta: N, bias_eta: N, margin: N) -> None:
        super().__init__(convention, features, eta, bias_eta)
        self.margin = margin

    def predict(self, net: N | int) -> int:
        return 0 if self.convention.tie == "zero" and abs(net) <= self.margin else super().predict(net)

    def error(self, y: int, y_hat: int, net: N | int) -> N | int:
        is_too_near = abs(net) <= self.margin and self.convention.tie != "zero"  # there, ŷ says so
        return super().error(y, y_hat, net) or is_too_near * (1 if y == 1 else -1)

    def learn(self, w: tuple[N, ...], b: N, x: tuple[N, ...], y: int) -> tuple[N, N | int, tuple[N, ...], N]:
        net = self.dot(w, x) + b
        if (net if y == 1 else -net) > self.margin:
            return net, 0, w, b
        error = self.error(y, self.predict(net), net)
        return net, error, *self.update(w, b, x, error)


class DeltaRule[N: Any](Rule[N]):
    """Adaline learns from net itself, so a right row moves the weights too."""

    def error(self, y: int, y_hat: int, net: N | int) -> N | int:
        return y - net

    def learn(self, w: tuple[N, ...], b: N, x: tuple[N, ...], y: int) -> tuple[N, N | int, tuple[N, ...], N]:
        net = self.net(w, b, x)
        error = self.error(y, 0, net)
        return net, error, *self.update(w, b, x, error)


def rule_for[N: Any](convention: Convention, features: int, eta: N, bias_eta: N, margin: N | None) -> Rule[N]:
    if convention.update == "delta":
        return DeltaRule(convention, features, eta, bias_eta)
    if margin is None and convention.tie != "zero":
        return Rule(convention, features, eta, bias_eta)
    return MarginRule(convention, features, eta, bias_eta, eta - eta if margin is None else margin)


def put_aside[N: Any](rule: Rule[N], pending: Line | None, x: tuple[N, ...], error: N | int) -> Line | None:
    """A batch's sum of updates, with this row's. It is None until some row has an error."""
    zero = rule.eta - rule.eta
    return rule.update(*(pending or ((zero,) * len(x), zero)), x, error) if error else pending


def apply[N: Any](rule: Rule[N], w: tuple[N, ...], b: N, pending: Line) -> Line:
    return rule.add_scaled(w, 1, pending[0]), b + pending[1]
