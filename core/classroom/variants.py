"""Fresh exercises of a given difficulty."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, islice
from math import ceil, sumprod
from typing import NamedTuple

from core.basics.limits import MAX_EPOCHS
from core.basics.problems import InputError
from core.basics.progress import Tick, unwatched
from core.basics.span import Span
from core.dataset import Dataset
from core.exercise import Exercise
from core.proof.verdict import Inseparable, Separable, decide
from core.settings import Settings
from core.trace import Trace

LARGEST_COORDINATE = 3
MAX_ROWS = 20
LONGEST_RUN = 400
_ADALINE_SWEEPS = 2

# The search gives up after this many steps of training with no new exercise: about a second.
_PATIENCE = 1_500_000
_COST_OF_A_TRY = 60


type Rows = frozenset[tuple[tuple[int, ...], bool]]


class Brief(NamedTuple):
    """What every exercise of a set has in common."""

    settings: Settings
    rows: int
    sweeps: Span
    updates: Span
    with_tie: bool
    inseparable: bool

    @classmethod
    def of(
        cls,
        settings: Settings,
        rows: int | None = None,
        sweeps: Span | None = None,
        updates: Span | None = None,
        with_tie: bool = False,
        inseparable: bool = False,
    ) -> Brief:
        """Fill in what is not asked for with what suits the rest."""
        rows = rows or (max(settings.order) if isinstance(settings.order, tuple) else 4)
        restarts = settings.order == "restart"
        if settings.update == "delta":
            # No sweep is clean, so the length is simply set.
            epochs = settings.epochs or (sweeps.most if sweeps else _ADALINE_SWEEPS)
            per_sweep = 1 if settings.batch else len(settings.order) if isinstance(settings.order, tuple) else rows
            made = min(epochs * per_sweep, settings.max_updates or MAX_EPOCHS)
            sweeps, updates = sweeps or Span(ceil(made / per_sweep), epochs), updates or Span(made, made)
            settings = settings._replace(epochs=epochs)
        once_a_sweep = restarts or settings.batch
        if most := settings.max_updates:
            sweeps, updates = sweeps or Span(1, most if once_a_sweep else most // 2 + 2), updates or Span(most, most)
        if sweeps is None:
            least = max(2, (updates.least + 1) // 2) if updates else 3
            sweeps = Span(least, least + 1)
            if once_a_sweep:
                sweeps = Span(updates.least + 1, updates.most + 1) if updates else Span(5, 7) if restarts else sweeps
            if settings.epochs:
                sweeps = Span(min(sweeps.least, settings.epochs), min(sweeps.most, settings.epochs))
            if inseparable and settings.epochs:
                sweeps = Span(settings.epochs, settings.epochs)
        if updates is None:
            updates = Span(max(1, 2 * sweeps.least - 2), 2 * sweeps.most - 2 if sweeps.most > 2 else sweeps.most + 1)
            if inseparable:
                updates = Span(2 * sweeps.least, 2 * sweeps.most + 2)
            if once_a_sweep:
                updates = Span(max(1, sweeps.least - 1), sweeps.most)
        return cls(settings, rows, sweeps, updates, with_tie, inseparable)

    @property
    def sweeps_to_print(self) -> int:
        return self.sweeps.most + 1

    @property
    def epoch_length(self) -> int:
        return len(self.settings.order) if isinstance(self.settings.order, tuple) else self.rows


def variants(
    brief: Brief, seed: int | str, tick: Tick = unwatched, seen: set[Rows] | None = None
) -> Iterator[Exercise]:
    """Exercises with rows not yet `seen`, always the same ones for a seed. Raises when no more turn up."""
    _refuse_if_impossible(brief)
    draw = random.Random(seed).random
    w0, terms = brief.settings.w0, brief.settings.terms
    size = max(1, len(w0) - len(terms)) if isinstance(w0, tuple) else max([2, *(term[-1] + 1 for term in terms)])
    seen = set() if seen is None else seen
    spent = 0
    for tries in count():
        if spent > _PATIENCE:
            raise InputError("too_few_variants", found=len(seen), sweeps=brief.sweeps, updates=brief.updates)
        if tries % 64 == 0:
            tick(None)
        spent += _COST_OF_A_TRY + brief.sweeps.most * brief.epoch_length
        data = _random_rows(draw, brief, size)
        rows = rows_of(data)
        if len(set(data.positive)) == 2 and rows not in seen and suits(Exercise(data, brief.settings), brief):
            seen.add(rows)
            spent = 0
            yield Exercise(replace(data, signed=brief.settings.rule == "pm1"), brief.settings)


def rows_of(data: Dataset) -> Rows:
    return frozenset(zip(data.numerators, data.positive, strict=True))


def _random_rows(draw: Callable[[], float], brief: Brief, size: int) -> Dataset:
    reach = max(LARGEST_COORDINATE, brief.rows if size == 1 else 0)

    def coordinates(length: int) -> tuple[int, ...]:
        return tuple([int(draw() * (2 * reach + 1)) - reach for _ in range(length)])

    xs: dict[tuple[int, ...], None] = {}
    while len(xs) < brief.rows:
        xs[coordinates(size)] = None
    # Labelling by a hidden line keeps many rows separable; flipping one label keeps the cycle of the rest short.
    *w, b = coordinates(size + 1)
    positive = [sumprod(w, x) + b >= 0 for x in xs]
    if brief.inseparable:
        positive[int(draw() * brief.rows)] ^= True
    return Dataset("", tuple(f"x{i + 1}" for i in range(size)), tuple(xs), 1, tuple(positive))


def suits(exercise: Exercise, brief: Brief) -> bool:
    asked = exercise.settings.epochs
    trace = Trace(exercise.with_settings(epochs=min(asked or LONGEST_RUN, brief.sweeps.most)))
    outcome, epochs, steps, updates = trace.finish()
    if trace.cycle and not exercise.has_a_set_length:
        epochs = trace.cycle.after + trace.cycle.epochs
        steps, updates = trace.steps_by(epochs), trace.updates_by(epochs)
    is_as_long_as_set = (epochs == asked or updates == exercise.settings.max_updates) and outcome != "diverged"
    ends_well = is_as_long_as_set or outcome == ("cycle" if brief.inseparable else "converged")
    if not (ends_well and brief.sweeps.holds(epochs) and brief.updates.holds(updates)):
        return False
    # From zero weights the first net is always 0, so that tie does not count.
    if brief.with_tie and not any(step.net == 0 and any(step.old.w) for step in islice(trace.steps(), steps)):
        return False
    return isinstance(decide(exercise.points), Inseparable if brief.inseparable else Separable)


def _refuse_if_impossible(brief: Brief) -> None:
    settings, sweeps, updates = brief.settings, brief.sweeps, brief.updates
    if brief.rows > MAX_ROWS:
        raise InputError("too_many_rows", most=MAX_ROWS)
    if brief.inseparable and settings.order == "shuffle" and not (settings.epochs or settings.max_updates):
        raise InputError("shuffle_needs_epochs")
    if settings.epochs and (settings.epochs < sweeps.least or (brief.inseparable and settings.epochs > sweeps.most)):
        raise InputError("sweeps_against_epochs", sweeps=sweeps, epochs=settings.epochs)
    is_cut_short = settings.max_updates or (settings.epochs and sweeps.holds(settings.epochs))
    ends_clean = not brief.inseparable and not is_cut_short
    least = max(0, sweeps.least - (not brief.inseparable))
    most = (sweeps.most - ends_clean) * (1 if settings.order == "restart" or settings.batch else brief.epoch_length)
    if updates.most < least or updates.least > most:
        raise InputError("impossible_ranges", sweeps=sweeps, updates=updates, least=least, most=most)
