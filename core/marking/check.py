"""The marks for a hand-made trace."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from core.basics.files import about
from core.basics.problems import InputError, Notice
from core.basics.progress import Tick, unwatched
from core.exercise import Exercise
from core.marking.answers import Answers
from core.marking.batch_lines import with_sums_folded_in
from core.marking.conduct import conduct
from core.marking.follow import follow
from core.marking.grade import Grade, grade
from core.marking.judge import Slip
from core.marking.layout import Layouts
from core.marking.paths import Mark
from core.marking.remarks import remarks
from core.marking.sense import Followed, Sense
from core.marking.sheet import Sheet, find_sheets
from core.marking.slips import main_columns, weight_columns
from core.reading.source import read_grids
from core.settings import FORMS, Settings
from core.trace import Trace

_SMALL = 1000
_OTHER_RULES = {("update", "delta"), ("tie", "zero"), ("batch", "true")}


class Marks(NamedTuple):
    slips: list[Slip]
    complete: bool
    steps_expected: int
    steps_answered: int
    steps_right: int
    """The expected steps that are filled in and have no slip."""
    convention: dict[str, str] | None
    """Settings under which the whole trace is right, if it is wrong under those given."""
    unmarked: list[str]
    """The columns in which nothing is written."""
    gaps: list[int]
    """The steps before the last one answered that lack a cell."""
    notices: tuple[Notice, ...]
    grade: Grade | None
    """None where too few columns are shown."""

    @property
    def attempted(self) -> bool:
        return bool(self.steps_answered or self.gaps)


def check_file(trace: Trace, path: Path, tick: Tick = unwatched) -> Marks:
    with about(path):
        return check(trace, find_sheets(read_grids(path), trace.exercise.size), tick)


def check(trace: Trace, sheets: Iterable[Sheet | InputError], tick: Tick = unwatched) -> Marks:
    """Any subset of the columns will do."""
    exercise, key = trace.exercise, trace.finish(tick)
    sheet, layouts, followed = _best_sheet(sheets, exercise, Sense(exercise, key.steps, tick))
    answers, path, marks = followed.answers, followed.path, followed.path.marks()
    if answers.unreadable:
        raise answers.unreadable[0]
    slips = [slip for mark in marks for slip in mark.slips]
    # Right nets prove the weights behind them. Wrong ones leave them unknown, and 0s and 1s can be guessed.
    proven = not slips and not answers.lacks(["net", "y_hat"])
    gradable = not marks or proven or not answers.lacks(weight_columns(exercise.size))
    return Marks(
        slips,
        followed.complete,
        key.steps,
        len({mark.place.number for mark in marks if mark.filled}),
        sum(number <= key.steps for number in _right_steps(marks)),
        _other_convention(exercise, answers, key.steps) if slips else None,
        answers.lacks(main_columns(exercise.size)),
        [mark.place.number for mark in marks if not mark.filled],
        tuple(remarks(sheet, layouts, followed, marks, exercise.size)),
        grade(list(conduct(exercise, answers, path)), path.own_end(exercise), key) if gradable else None,
    )


def _best_sheet(
    sheets: Iterable[Sheet | InputError], exercise: Exercise, sense: Sense
) -> tuple[Sheet, Layouts, Followed]:
    """Of a workbook's sheets, the one with the most right steps to show."""
    tried, errors = [], []
    for sheet in sheets:
        try:
            if isinstance(sheet, InputError):
                raise sheet
            steps = with_sums_folded_in(sheet) if exercise.settings.batch else sheet
            layouts = Layouts(steps, exercise)
            tried.append((steps, layouts, sense.best(steps, layouts)))
        except InputError as error:
            errors.append(error)
    if not any(followed.path.mark for *_, followed in tried):
        errors.sort(key=lambda error: error.problem == "no_answer_columns")
        if errors and (not tried or errors[0].problem != "no_answer_columns"):
            raise errors[0]
    return max(tried, key=lambda each: _worth(each[2])) if tried[1:] else tried[0]


def _worth(followed: Followed) -> tuple[bool, bool, float]:
    """A sheet with work beats a blank, and a right trace a longer one with slips. Then more cells beat fewer."""
    marks = followed.path.marks()
    right = len(_right_steps(marks)) - sum(bool(mark.slips) for mark in marks)
    return bool(marks), followed.complete and not followed.path.cost, right * len(followed.answers.columns)


def _right_steps(marks: list[Mark]) -> set[int]:
    """A step that the layout leaves out stands or falls with the next line, or with the last."""
    right: set[int] = set()
    wrong: set[int] = set()
    vouched = next((not mark.slips for mark in reversed(marks) if mark.line is not None), False)
    for mark in reversed(marks):
        vouched = vouched if mark.line is None else not mark.slips
        (right if vouched and mark.filled and not mark.slips else wrong).add(mark.place.number)
    return right - wrong


def _other_convention(exercise: Exercise, answers: Answers, steps: int) -> dict[str, str] | None:
    """The fewest options that make the whole trace right."""
    for texts, settings in _conventions(exercise.settings, exercise.data.signed, _floats_differ(exercise)):
        try:
            other = Exercise(exercise.data, settings)
        except InputError:
            continue
        for path in follow(other, answers, steps, limit=0):
            # A batch whose updates cancel would excuse a trace in which nothing was ever done.
            is_idle = settings.batch and all(after.weights == other.start for *_, after in path.back())
            if not is_idle and path.own_end(other) in (None, path.place.number - 1):
                return texts
    return None


def _floats_differ(exercise: Exercise) -> bool:
    """They are exact on small whole numbers, halves and quarters, which most worksheets keep to."""
    points, settings = exercise.points, exercise.settings
    numbers = (settings.eta, settings.b0, *exercise.w0, Fraction(1, points.denominator))
    return (
        exercise.is_adaline
        or any(4 % each.denominator or abs(each) > _SMALL for each in numbers)
        or any(abs(value) > _SMALL for x in exercise.data.numerators for value in x)
    )


@lru_cache(maxsize=8)
def _conventions(own: Settings, signed: bool, floats_differ: bool) -> list[tuple[dict[str, str], Settings]]:
    names = ("rule", "update", "tie", "bias", "batch", *(["arithmetic"] if floats_differ else []))
    choices = {name: FORMS[name].choices for name in names}
    choices["order"] = ("cyclic", "restart")
    options = [
        {name: value for name, value in zip(choices, values, strict=True) if value}
        for values in product(*(("", *each) for each in choices.values()))
    ]
    different: dict[object, tuple[dict[str, str], Settings]] = {}
    for texts in sorted(options, key=lambda texts: (len(texts), "rule" not in texts)):
        settings = own.with_texts(texts)
        # The other rules are rarer, and every candidate takes time.
        if len(texts) > 2 and not _OTHER_RULES.isdisjoint(texts.items()):
            continue
        different.setdefault(
            (settings.convention(signed), settings.arithmetic, settings.order, settings.batch), (texts, settings)
        )
    return list(different.values())[1:]
