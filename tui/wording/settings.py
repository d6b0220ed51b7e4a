"""What each setting is called and what it does, for the form and for --help."""

import shlex
from typing import NamedTuple

from core.settings import FORMS, SWITCH
from core.stored.loading import Loaded
from tui.wording.language import later


class Words(NamedTuple):
    label: str
    help: str
    example: str = ""


SETTINGS = {
    "rule": Words(
        later("Rule"),
        later(
            "01: labels 0/1, as in the practical. pm1: labels ±1, as in the chapter. By default, as the data have it."
        ),
    ),
    "update": Words(
        later("Update by"),
        later("error: e = y − ŷ. label: e = ±1, the row's class, on a mistake. delta: Adaline, e = y − net."),
    ),
    "tie": Words(
        later("At net = 0"),
        later("ŷ is positive or negative; or the row counts as a mistake; or ŷ is zero, all through the margin."),
    ),
    "eta": Words(later("Rate η"), later("The learning rate, such as 1, 0.1 or 1/3."), "N"),
    "w0": Words(
        later("Start w"),
        later("One weight for each feature, such as -1,0.5; or random. By default, zeros."),
        "W1,W2,...",
    ),
    "b0": Words(later("Start b"), later("The bias at the start. A threshold θ is the bias −θ."), "N"),
    "bias": Words(later("Bias"), later("Learned like a weight, or fixed at its start.")),
    "order": Words(
        later("Row order"),
        later("cyclic; restart (an update ends the epoch); shuffle (each epoch); or a list of rows such as 2,3,1."),
        "ORDER",
    ),
    "seed": Words(later("Seed"), later("The same seed gives the same shuffles, and the same random start."), "N"),
    "centre": Words(later("Centre"), later("Subtract each feature's mean.")),
    "arithmetic": Words(later("Arithmetic"), later("exact, as on paper, or float, as in a plain Python loop.")),
    "epochs": Words(
        later("Epoch limit"),
        later("Stop after so many epochs, even in a cycle. By default, at a cycle or after about a million steps."),
        "N",
    ),
    "threshold": Words(later("Show θ"), later("Show the bias as a threshold θ = −b.")),
    "margin": Words(later("Margin"), later("Also update a right row whose net is within this of 0."), "M"),
    "batch": Words(
        later("Batch"), later("Judge a whole epoch by its starting weights, and add its updates at the end.")
    ),
    "keep": Words(later("Keep"), later("The last weights, or the best: the pocket, with the fewest wrong rows.")),
    "counts": Words(later("Counts"), later("Count each row's mistakes, and show w as their sum: the dual form.")),
    "max_updates": Words(
        later("Update limit"), later("Stop after so many updates. The order may then leave rows out."), "N"
    ),
    "terms": Words(later("Terms"), later("More features, made from the others, such as x1*x2,x1^2."), "TERMS"),
    "scale": Words(later("Scale"), later("range: (x − min)/(max − min). sd: (x − mean)/σ.")),
    "test": Words(later("Test file"), later("Rows to classify without training on them. Labels are optional."), "FILE"),
}

# What the form shows for a setting that is left open.
LEFT_OPEN = {
    "rule": later("the data's"),
    "update": later("the rule's"),
    "tie": later("the rule's"),
    "w0": later("zeros"),
    **dict.fromkeys(("epochs", "margin", "max_updates", "terms", "test"), later("none")),
}

SELECTION = {
    "label": Words(later("Label"), later("The column of labels, by name or number. By default, the last."), "COLUMN"),
    "features": Words(
        later("Features"),
        later("The feature columns, with commas between. By default, the other numeric ones."),
        "COLUMNS",
    ),
    "positive": Words(later("Positive"), later("The positive class. Alone, it stands against all the rest."), "CLASS"),
    "negative": Words(later("Negative"), later("The negative class. Rows of other classes are left out."), "CLASS"),
    "decimal": Words(
        later("Decimals"), later("The decimal mark, where a number such as 1,234 leaves it in doubt."), "point|comma"
    ),
    "sheet": Words(later("Sheet"), later("The sheet of a workbook. By default, the first with a table."), "NAME"),
}

CHOICES = {
    "error": later("error"),
    "label": later("label"),
    "positive": later("positive"),
    "negative": later("negative"),
    "mistake": later("mistake"),
    "delta": later("Adaline"),
    "zero": later("zero"),
    "last": later("last"),
    "best": later("best"),
    "none": later("none"),
    "range": later("range"),
    "sd": later("σ"),
    "random": later("random"),
    "learned": later("learned"),
    "fixed": later("fixed"),
    "cyclic": later("cyclic"),
    "restart": later("restart"),
    "shuffle": later("shuffle"),
    "exact": later("exact"),
    "float": later("float"),
    "false": later("no"),
    "true": later("yes"),
    "point": later("point"),
    "comma": later("comma"),
}

THEME_NAMES = {"terminal": later("the terminal's own"), "dark": later("dark"), "light": later("light")}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def flags(texts: dict[str, str]) -> list[str]:
    words = []
    for name, text in texts.items():
        switch = FORMS.get(name) is SWITCH
        words += [flag(name if text == "true" else f"no-{name}")] if switch else [flag(name), text]
    return words


def command_line(loaded: Loaded) -> str | None:
    """The command that gives this very run, if there is one."""
    if loaded.source is None:
        return None
    exercise, stored = loaded.exercise, loaded.stored.texts()
    own, spelt = exercise.settings.texts(), exercise.as_settings_spell_it().texts()
    if "epochs" in stored and "epochs" not in own:
        return None
    changed = {name: text for name, text in spelt.items() if own.get(name) != stored.get(name)}
    changed |= {name: "none" for name in ("margin", "max_updates", "test") if name in stored and name not in own}
    if "rule" in changed:
        changed |= {name: own[name] for name in ("update", "tie") if name in own}
    selection = {name: value for name, value in loaded.selection._asdict().items() if value is not None}
    source = f"./{loaded.source}" if loaded.source.startswith("-") else loaded.source
    return shlex.join(["perceptron", source, *flags(selection | changed)])
