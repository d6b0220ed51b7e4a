"""The settings that do not go together."""

from core.basics.problems import InputError, Problem
from core.settings import Convention, Settings


def refuse_senseless(settings: Settings, convention: Convention) -> None:
    delta, restarts, dead_zone = convention.update == "delta", settings.order == "restart", convention.tie == "zero"
    conflicts: list[tuple[bool, str, Problem]] = [
        (delta and settings.margin is not None, "margin", "delta_has_no_margin"),
        (delta and dead_zone, "tie", "delta_has_no_margin"),
        (delta and restarts, "order", "delta_never_restarts"),
        (delta and settings.counts, "counts", "delta_has_no_mistakes"),
        (dead_zone and convention.rule != "pm1", "tie", "zero_is_a_label"),
        (settings.batch and restarts, "order", "batch_never_restarts"),
        (settings.counts and has_two_sizes_of_update(settings, convention), "counts", "counts_of_two_sizes"),
    ]
    for clashes, setting, problem in conflicts:
        if clashes:
            raise InputError(problem).at(setting=setting)


def has_two_sizes_of_update(settings: Settings, convention: Convention) -> bool:
    """y − ŷ is ±2 on the wrong side, while a row that is merely too near moves by ±1."""
    return convention[:2] == ("pm1", "error") and (settings.margin is not None or convention.tie == "zero")
