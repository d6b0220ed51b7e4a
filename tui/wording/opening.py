"""What is said before a run's first step."""

from core.exercise import Exercise
from core.stored.loading import Loaded
from tui.wording import adaline, problems, rule
from tui.wording.language import Paragraph, _


def what_was_read(loaded: Loaded) -> list[Paragraph]:
    if loaded.bundled or not (loaded.source or loaded.table_reading):
        return []
    return [Paragraph(problems.columns_used(loaded.reading), "strong")]


def opening_note(loaded: Loaded) -> list[Paragraph]:
    exercise = loaded.exercise
    start = rule.weights(exercise, exercise.start, 4)
    notes = {
        "or": _("OR is the worked example: each step is one row of the hand trace."),
        "and": _("The exercise: train AND by hand until a whole sweep has no update. Press p to fill it in here."),
        "xor": _("XOR: can one line put both positive corners on the same side, and the other two on the other?"),
        "belt": _("BELT: eight parts, accepted (+1) or rejected (−1). Will it ever finish? Try + for speed, G, and c."),
    }
    is_a_lesson = loaded.bundled and not exercise.is_adaline
    return [
        *([Paragraph(notes[loaded.bundled or ""], "strong")] if is_a_lesson else what_was_read(loaded)),
        Paragraph(_("We start from {weights}. Press s to step, or Space to run.", weights=start)),
        *(Paragraph(text, "note") for text in (adaline.warnings(exercise) if exercise.is_adaline else ())),
        *setting_notes(exercise, 4),
    ]


def setting_notes(exercise: Exercise, most: int | None = None) -> list[Paragraph]:
    notes = [rule.scaling(exercise, most), *(adaline.of_labels(exercise) if exercise.is_adaline else ())]
    return [Paragraph(note, "note") for note in notes if note]
