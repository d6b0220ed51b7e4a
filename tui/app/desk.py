"""An exercise made ready for practice, which for large data is a worker's job."""

import random
from dataclasses import replace

from core.basics.progress import Tick
from core.classroom.variants import Brief, variants
from core.exercise import Exercise
from core.marking.practice import Practice
from core.stored.loading import Loaded
from core.stored.saved import Saved, Slot
from tui.pictures.run import Run
from tui.wording.language import _


class Desk:
    def __init__(self, run: Run, tick: Tick, resumes: Saved | None = None) -> None:
        self.run = run
        self.slot = Slot(run.exercise, tick, resumes)
        self.practice = Practice(run.trace, resumes.progress if resumes else None)

    def resumed(self, saved: Saved, tick: Tick) -> Desk:
        return Desk(self.run if self.slot.has_the_exercise_of(saved.path) else Run(Loaded(saved.exercise)), tick, saved)

    def another(self, tick: Tick) -> Desk:
        """New rows under the same rule."""
        settings = self.run.exercise.as_settings_spell_it().for_other_rows()._replace(epochs=None, max_updates=None)
        found = next(variants(Brief.of(settings), random.getrandbits(32), tick))
        return Desk(Run(Loaded(Exercise(replace(found.data, name=_("New exercise")), settings))), tick)

    def save(self) -> None:
        if self.practice.finished:
            self.slot.clear()
        else:
            self.slot.save(self.practice.progress)
