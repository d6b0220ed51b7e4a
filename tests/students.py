"""Simulated students, who work a trace by a loop of their own and write it down as people do."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import NamedTuple

from core.basics.numbers import exact_text
from core.dataset import Dataset
from core.exercise import Exercise
from core.settings import Settings

KNOWN_SLIPS = ["tie", "net_without_bias", "bias_not_updated", "sign", "eta", "missed_update", "needless_update"]
SLIPS = [*KNOWN_SLIPS, "net", "weight", "typo"]


class Style(NamedTuple):
    """`places` are the decimals written. `carry` goes on from the rounded weights."""

    places: int | None = None
    carry: bool = False
    eta_places: int | None = None
    drop_zeros: bool = False
    floats: bool = False

    def round(self, value, places=None):
        value = Fraction(value)
        last = Decimal(10) ** -(places or self.places)
        return (Decimal(value.numerator) / value.denominator).quantize(last, ROUND_HALF_UP)

    def write(self, value):
        if self.floats or isinstance(value, int):
            return repr(value)
        if not self.places:
            return exact_text(value)
        text = f"{self.round(value):f}"
        return text.rstrip("0").rstrip(".") if self.drop_zeros else text


def random_exercise(draw):
    size, unit = draw.choice([1, 2, 2, 2, 3]), draw.choice([1, 1, 1, 2, 10])
    points = {tuple(Fraction(draw.randint(-3 * unit, 3 * unit), unit) for _ in range(size)) for _ in range(5)}
    xs = draw.sample(sorted(points), min(len(points), draw.randint(3, 5)))
    settings = Settings(
        rule=draw.choice(["01", "pm1"]),
        tie=draw.choice([None, None, "negative"]),
        eta=Fraction(draw.choice(["1", "1", "1/2", "1/10", "1/3", "2/3", "1/7"])),
        w0=draw.choice([None, tuple(Fraction(draw.randint(-9, 9), 10) for _ in range(size))]),
        b0=draw.choice([Fraction(0), Fraction(draw.randint(-4, 4), 2)]),
        order=draw.choice(["cyclic", "cyclic", "cyclic", "restart"]),
        epochs=draw.randint(3, 5),
    )
    return Exercise(Dataset.of("random", xs, [True, False, *(draw.random() < 0.5 for _ in xs)][: len(xs)]), settings)


def random_style(draw):
    places = draw.choice([2, 2, 3, 4, 5])
    return draw.choice([
        Style(), Style(), Style(floats=True), Style(places, drop_zeros=draw.random() < 0.5),
        Style(places, carry=True, drop_zeros=draw.random() < 0.5), Style(places, eta_places=places),
    ])  # fmt: skip


def work(exercise, style, slip=None, at=0):
    """The steps of someone who makes one slip at one step, and goes on faultlessly to their own end."""
    _, update, tie, _ = exercise.convention
    kind, low = float if style.floats else Fraction, exercise.rule.negative
    eta = kind(style.round(exercise.settings.eta, style.eta_places) if style.eta_places else exercise.settings.eta)
    weights, steps = [kind(value) for value in exercise.start.numbers], []
    for epoch in range(1, exercise.settings.epochs + 1):
        clean = True
        for row in exercise.rows_of(epoch):
            now = slip if len(steps) + 1 == at else None
            x, y = [*map(kind, exercise.x(row)), 1], exercise.labels[row]
            dot = sum(weight * value for weight, value in zip(weights[:-1], x, strict=False)) + (now == "net")
            net = dot + (0 if now == "net_without_bias" else weights[-1])
            y_hat = 1 if net > 0 or (net == 0 and (tie == "negative") == (now == "tie")) else low
            wrong = (
                y_hat != y or (net == 0 and tie == "mistake") or now == "needless_update"
            ) and now != "missed_update"
            error = wrong * (1 if y == 1 else -1) * (1 - low if update == "error" else 1) * (-1 if now == "sign" else 1)
            change = [kind(1 if now == "eta" else eta) * error * value + 0 for value in x]
            change[-1] *= now != "bias_not_updated"
            change[0] += now == "weight" and wrong
            new = [weight + more for weight, more in zip(weights, change, strict=True)]
            shown = [new[0] + 5 * (now == "typo" and wrong), *new[1:]]
            step = {"step": len(steps) + 1, "epoch": epoch, "row": row + 1, "x": x[:-1], "y": y, "dot": dot, "net": net}
            steps.append(step | {"y_hat": y_hat, "error": error, "old": weights, "change": change, "new": shown})
            weights = [Fraction(style.round(value)) for value in new] if style.carry else new
            clean &= not error
            if error and exercise.settings.order == "restart":
                break
        if clean:
            break
    return steps


class Layout(NamedTuple):
    """`columns` are a heading and a field each. A field that holds a list takes a heading for each number."""

    columns: list
    delimiter: str = ","
    updates_only: bool = False
    dittos: bool = False
    prose: bool = False
    shows_weights: bool = True

    def cells(self, step, style):
        for _, field, index in self.columns:
            value = step[field] if isinstance(field, str) else field(step)
            if self.dittos and not step["error"] and field in ("error", "new", "change"):
                yield ""
            elif isinstance(value, list) and index is None:
                yield f"({', '.join(map(style.write, value[: len(step['x'])]))})"
            else:
                yield style.write(value if index is None else value[index])

    def lines(self, steps, style):
        """Each line of work under its step's number."""
        return {s["step"]: list(self.cells(s, style)) for s in steps if s["error"] or not self.updates_only}

    def text(self, steps, style):
        header, epoch = self.delimiter.join(heading for heading, _, _ in self.columns), 1
        text = ["Homework 2: the perceptron", "", "Sweep 1", header] if self.prose else [header]
        for number, cells in self.lines(steps, style).items():
            if self.prose and steps[number - 1]["epoch"] != epoch:
                epoch = steps[number - 1]["epoch"]
                text += ["There was a mistake, so we go on, from w = (1, 2), b = 3", f"Sweep {epoch}", header]
            line = self.delimiter.join(cells)
            text.append(line.replace(".", ",") if self.delimiter == ";" else line)
        return "\n".join([*text, *(["That is all, I think."] if self.prose else [])]) + "\n"


def random_layout(draw, size):
    def maybe(share, columns):
        return columns if draw.random() < share else []

    bias = draw.choice(["b", "b", "bias", "sesgo", "w0"])
    as_vectors = bias != "w0" and size > 1 and draw.random() < 0.25

    def weights(field, form):
        each = (
            [(form.format("w"), field, None)]
            if as_vectors
            else [(form.format(f"w{i + 1}"), field, i) for i in range(size)]
        )
        return [(form.format(bias), field, -1), *each] if bias == "w0" else [*each, (form.format(bias), field, -1)]

    target, output = draw.choice(
        [
            ("y", "ŷ"),
            ("y", "y_hat"),
            ("t", "y"),
            ("d", "Y"),
            ("Target", "Output"),
            ("Salida deseada", "Salida obtenida"),
        ]
    )
    xs = [("x", "x", None)] if as_vectors else [(f"x{i + 1}", "x", i) for i in range(size)]
    inputs = maybe(0.75, [*maybe(bias == "w0", [("x0", lambda step: 1, None)]), *xs, (target, "y", None)])
    numbers = maybe(0.3, [("epoch", "epoch", None)]) + maybe(0.4, [(draw.choice(["step", "Paso", "k"]), "step", None)])
    numbers += maybe(0.2, [("row", draw.choice(["row", "step", lambda step: step["row"] - 1]), None)])
    net = draw.choice(
        [("net", "net"), ("Yin", "net"), ("w·x", "net"), ("w·x", "dot"), ("w·x + b", "net"), ("z", "net")]
    )
    net = ("net", "net") if (net[0], output.lower()) == ("z", "y") else net
    working = [(*net, None), (output, "y_hat", None), *maybe(0.6, [(draw.choice(["error", "e"]), "error", None)])]
    changes = weights("change", draw.choice(["Δ{}", "delta {}"]))
    after = weights("new", draw.choice(["{}", "{}", "new {}", "{} nuevo"]))
    before = weights("old", "{}")
    shape = draw.choice(["after", "after", "changes", "only changes", "before", "both", "hidden", "only weights"])
    columns = {
        "after": inputs + working + after,
        "changes": inputs + working + changes + after,
        "only changes": inputs + working + changes,
        "before": draw.choice([before + inputs + working, inputs + before + working]),
        "both": inputs + before + working + after,
        "hidden": inputs + working,
        "only weights": inputs + after,
    }[shape]
    updates_only = draw.random() < 0.2 and shape != "hidden"
    dittos = draw.random() < 0.25 and shape != "only weights"
    return Layout(
        numbers + columns, draw.choice(",,;\t"), updates_only, dittos, draw.random() < 0.25, shape != "hidden"
    )
