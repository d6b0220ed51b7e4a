"""How long Adaline runs. It has no clean epoch to wait for, and its exact numbers grow at every update."""

from math import ceil, floor, inf, log10

from core.basics.limits import ADALINE_EPOCHS, DEFAULT_STEPS, MAX_EPOCHS, MAX_EXACT_DIGITS, MAX_WHOLE_DIGITS
from core.basics.numbers import Vector
from core.basics.problems import InputError
from core.dataset import Dataset
from core.settings import Settings


def runaway(start: Vector, points: Dataset) -> float:
    """An error of this size ends the run as diverged, well before floats overflow. A far start does not reach it."""
    largest = max(max(map(abs, x)) for x in points.numerators) / points.denominator if any(start) else 0
    return max(10.0**MAX_WHOLE_DIGITS, 1e6 * max(1, largest) * sum(abs(float(value)) for value in start))


def exact_updates(settings: Settings, points: Dataset) -> float:
    """How many stay within the digits allowed. Each multiplies the weights' denominator by those of η and of x·x."""
    digits = log10(settings.eta.denominator * points.denominator**2)
    return floor(MAX_EXACT_DIGITS / digits) if digits and settings.arithmetic == "exact" else inf


def length(settings: Settings, points: Dataset, epoch_length: int) -> tuple[int | None, int | None]:
    """The last epoch and the last update. The default is cut to fit the digits; a length asked for must fit."""
    updates, per_epoch = exact_updates(settings, points), 1 if settings.batch else epoch_length
    epochs, most = settings.epochs, settings.max_updates
    if not (epochs or most):
        epochs = floor(min(ADALINE_EPOCHS, ceil(DEFAULT_STEPS / epoch_length), updates / per_epoch))
        epochs, most = (epochs, None) if epochs else (1, max(1, int(updates)))
    if min(epochs * per_epoch if epochs else inf, most or inf) > updates:
        raise InputError("too_many_digits", digits=MAX_EXACT_DIGITS, updates=updates).at(setting="arithmetic")
    return epochs, most


def is_cut_short(settings: Settings, points: Dataset, epoch_length: int) -> bool:
    """Whether floats would give a longer run."""
    return length(settings, points, epoch_length) != length(settings._replace(arithmetic="float"), points, epoch_length)


def longer(settings: Settings, points: Dataset, epochs: int, epoch_length: int) -> Settings:
    """Ten times as long, in floats if it has to be."""
    fits = 10 * epochs * (1 if settings.batch else epoch_length) <= exact_updates(settings, points)
    return settings._replace(epochs=min(MAX_EPOCHS, 10 * epochs), arithmetic=settings.arithmetic if fits else "float")
