"""When the dual form is worth it. Times are measured ones, in units of one product in the plain loop."""

from core.exercise import Exercise
from core.family.combinations import has_two_sizes_of_update

_STEP, _UPDATE = 3, 12
_SKIPPED_STEP, _SKIPPED_UPDATE, _EPOCH, _BLOCK_TURN = 0.8, 24, 30, 350
_ROW_SET_UP, _FEATURE_SET_UP, _LOADING_NUMPY = 100, 8, 7_000_000
# Most runs are over sooner than this, and must not wait for NumPy.
_BEFORE_SKIPPING = 1_500_000

_ONE_BLOCK, _BLOCK, _LEAST_BLOCK, _MOST_CELLS = 1_200, 256, 16, 12_000_000


def block_to_skip_in(exercise: Exercise, steps: int, mistakes: int) -> int | None:
    """The rows whose nets to keep at once, for the rest of a run that has come so far. None to go on plainly."""
    settings, size, length = exercise.settings, exercise.size, exercise.epoch_length
    is_possible = exercise.exact and settings.order not in ("restart", "shuffle")
    if not is_possible or has_two_sizes_of_update(settings, exercise.convention):
        return None
    block = length if length <= _ONE_BLOCK else min(_BLOCK, _MOST_CELLS // length - size)
    if steps * (_STEP + size) < _BEFORE_SKIPPING or block < min(length, _LEAST_BLOCK):
        return None
    rate = mistakes / steps
    plain = _STEP + size + rate * (_UPDATE + size)
    skipping = _SKIPPED_STEP + rate * _SKIPPED_UPDATE + (_EPOCH if block == length else _BLOCK_TURN) / block
    setting_up = _LOADING_NUMPY + length * (_ROW_SET_UP + _FEATURE_SET_UP * size)
    return block if (plain - skipping) * (exercise.most_steps - steps) > setting_up else None
