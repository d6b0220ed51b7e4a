"""The perceptron's learning rule.

    x       a row's features            w, b    the weights and the bias
    y       its label, 0/1 or ±1        net     w·x + b
    y_hat   the label predicted, ŷ      error   the e of the update: w += η·e·x, b += η·e

It works on any kind of number: fractions, floats, or integers that stand for fractions. Its relatives, with a margin,
in batches and Adaline, are in `family/rules.py`.
"""

from typing import Any

from core.basics.vectors import add_scaled_of, dot_of
from core.settings import Convention


class Rule[N: Any]:
    def __init__(self, convention: Convention, features: int, eta: N, bias_eta: N) -> None:
        """`eta` and `bias_eta` are both η, unless w and b are counted in different units."""
        self.convention = convention
        self.negative = convention.negative
        self.eta = eta
        self.bias_eta = bias_eta if convention.bias == "learned" else 0
        self.dot = dot_of(features)
        self.add_scaled = add_scaled_of(features)

    def net(self, w: tuple[N, ...], b: N, x: tuple[N, ...]) -> N:
        net: N = self.dot(w, x) + b
        return net

    def predict(self, net: N | int) -> int:
        return 1 if net > 0 or (net == 0 and self.convention.tie != "negative") else self.negative

    def error(self, y: int, y_hat: int, net: N | int) -> N | int:
        if net == 0 and self.convention.tie == "mistake":
            y_hat = self.negative if y == 1 else 1
        if self.convention.update == "error" or y == y_hat:
            return y - y_hat
        return 1 if y == 1 else -1

    def update(self, w: tuple[N, ...], b: N, x: tuple[N, ...], error: N | int) -> tuple[tuple[N, ...], N]:
        return self.add_scaled(w, self.eta * error, x), b + self.bias_eta * error

    def learn(self, w: tuple[N, ...], b: N, x: tuple[N, ...], y: int) -> tuple[N, N | int, tuple[N, ...], N]:
        """Show one row. Gives net, the error, and the new w and b."""
        net = self.dot(w, x) + b  # as `net` has it; the call would make a long run a tenth slower
        if net > 0 if y == 1 else net < 0:  # on its own side, which is right in every convention
            return net, 0, w, b
        error = self.error(y, self.predict(net), net)
        if error:
            w, b = self.update(w, b, x, error)
        return net, error, w, b
