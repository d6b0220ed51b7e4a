"""`Rule.learn` over many rows, written out for a given number of features with each weight in a variable of its own.

That is two to three times as fast as a call for each row. The rule still gives every error, and the sums are those of
`basics/vectors.py` in the same order, so floats come out alike too.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, cast

from core.fast.units import Raw
from core.rule import Rule

type Sweep = Callable[
    [Iterable[tuple[tuple[Raw, ...], int]], int, tuple[Raw, ...], Raw], tuple[int, tuple[Raw, ...], Raw]
]
"""From some rows, the step before them, w and b, to the last step and the new w and b."""

_SOURCE = """
def bound(rule, margin, restarts, note):
    error_of, predict, eta, bias_eta, below = rule.error, rule.predict, rule.eta, rule.bias_eta, -margin
    up, down = error_of(1, rule.negative, below - 1), error_of(rule.negative, 1, margin + 1)

    def sweep(rows, step, w, b):
        ({w}) = w
        for ({x}), y in rows:
            step += 1
            net = {dot} + b
            if net > margin if y == 1 else net < below:
                continue
            if error := up if net < below else down if net > margin else error_of(y, predict(net), net):
                k = eta * error
                {update}
                b += bias_eta * error
                note(step)
                if restarts:
                    break
        return step, ({w}), b

    return sweep
"""


def sweep_of(size: int, rule: Rule[Raw], margin: Raw, restarts: bool, note: Callable[[int], None]) -> Sweep:
    """It notes the step of each mistake, and stops after one if the run `restarts`."""
    return cast(Sweep, _written_out(size)(rule, margin, restarts, note))


@cache
def _written_out(size: int) -> Any:
    def each(form: str, between: str) -> str:
        return between.join(form.format(i=i) for i in range(size))

    names: dict[str, Any] = {}
    vectors = {"w": each("w{i},", " "), "x": each("x{i},", " ")}
    exec(_SOURCE.format(dot=each("w{i} * x{i}", " + "), update=each("w{i} += k * x{i}", "; "), **vectors), names)
    return names["bound"]
