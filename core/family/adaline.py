"""How long Adaline runs. It has no clean epoch to wait for, and its exact numbers grow at every update."""

from math import ceil, floor, inf, log10

from core.basics.limits import ADALINE_EPOCHS, DEFAULT_STEPS, MAX_EPOCHS, MAX_EXACT_DIGITS, MAX_WHOLE_DIGITS
from core.basics.problems import InputError
from core.dataset import Dataset
from core.settings import Settings

RUNAWAY = 10**MAX_WHOLE_DIGITS
"""An error of this size ends the run as diverged, well before floats overflow."""


def exact_updates(settings: Settings, points: Dataset) -> float:
    """How many stay within the digits allowed. Each multiplies the weights' denominator by those of η and of x·x."""
    digits = log10(settings.eta.denominator * points.denominator**2)
    return floor(MAX_EXACT_DIGITS / digits) if digits and settings.arithmetic == "exact" else inf


def last_epoch(settings: Settings, points: Dataset, epoch_length: int) -> int | None:
    """Raises if exact arithmetic cannot go as far as was asked, or through one epoch."""
    updates, per_epoch = exact_updates(settings, points), 1 if settings.batch else epoch_length
    epochs = settings.epochs
    if not (epochs or settings.max_updates):
        epochs = max(1, floor(min(ADALINE_EPOCHS, ceil(DEFAULT_STEPS / epoch_length), updates / per_epoch)))
    if min(epochs * per_epoch if epochs else inf, settings.max_updates or inf) > updates:
        error = InputError("too_many_digits", digits=MAX_EXACT_DIGITS, updates=updates, epochs=updates // per_epoch)
        raise error.at(setting="arithmetic")
    return epochs


def longer(settings: Settings, points: Dataset, epochs: int, updates: int) -> Settings:
    """Ten times as long, in floats if it has to be."""
    fits = 10 * updates <= exact_updates(settings, points)
    return settings._replace(epochs=min(MAX_EPOCHS, 10 * epochs), arithmetic=settings.arithmetic if fits else "float")
