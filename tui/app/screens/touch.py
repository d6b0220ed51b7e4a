"""Changing the run by hand, in its plane."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from textual.message import Message

from core.basics.problems import InputError
from core.basics.progress import Tick
from core.exercise import Weights
from core.stored.loading import Loaded
from core.stored.typed_rows import Draft
from tui.app.bindings import key
from tui.app.screens.player import PlayerScreen
from tui.app.screens.plotted import ShowsPlot
from tui.app.widgets.plot import Plot
from tui.pictures import touch
from tui.pictures.camera import Camera, Pin
from tui.pictures.frame import Cell
from tui.pictures.picture import Mark, Picture
from tui.pictures.run import Run
from tui.pictures.touch import Grip
from tui.wording import rule, story
from tui.wording.language import Paragraph, _, count, later
from tui.wording.numbers import vector
lazy from tui.wording.problems import cause
lazy from tui.wording.rows_text import as_typed

_UNDOS = 50
_QUICK_ROWS, _QUICK_STEPS = 200, 1_000
"""A run within both is made anew at each move of a point, and any other once the point is let go."""

UNDO_KEY = key("u,ctrl+z", "undo", later("Undo a change made in the plot"))


class Hold(NamedTuple):
    grip: Grip
    cell: Cell
    """Where the hand is now."""
    run: Run
    camera: Camera
    """Both as they were before."""
    line: Weights | None = None

    def moved_point(self) -> Loaded:
        grip, data = self.grip, self.run.exercise.data
        assert grip.row is not None
        x = data.x(grip.row) if self.cell == grip.start else touch.features_at(self.run.exercise, grip.frame, self.cell)
        return touch.with_point(self.run.loaded, grip.row, x, data.positive[grip.row])


class TouchScreen(PlayerScreen, ShowsPlot[None]):
    @dataclass
    class Edited(Message):
        kept_in: Path

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.camera, self.plot = run.camera(), Plot()
        self.held: Hold | None = None
        """Until the hand lets go, the run on screen is only a preview."""
        self.adds_positive = True
        self._clicked: int | None = None
        self._earlier: deque[tuple[Loaded, int, Pin | None]] = deque(maxlen=_UNDOS)
        self._draft = Draft()

    def use(self, run: Run, camera: Camera) -> None:
        self.run, self.camera = run, camera

    def settle_on(self, run: Run, pin: Pin | None, *notice: Paragraph) -> None:
        self.pause()
        self.use(run, run.camera(pin))
        self.refresh_bindings()
        self.moved(*notice)

    def take(self, run: Run) -> None:
        """A run that was not made here. Undo goes back through other settings, but not to other data."""
        if run.exercise.data is not self.run.exercise.data:
            self._earlier.clear()
            self._draft = Draft()
        elif self._earlier and run.exercise != self.run.exercise:
            self._earlier.append((self.run.loaded, self.run.cursor, self.camera.pin))
        self.held = None
        self.settle_on(run, None)

    def changed(self, *notice: Paragraph) -> None:
        self._clicked = None
        super().changed(*notice)

    def go(self, number: int) -> None:
        if not self.held:
            super().go(number)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return not self.held and super().check_action(action, parameters)

    def on_resize(self) -> None:
        self.put_back()

    @property
    def plane(self) -> Picture | None:
        """As it stands on screen, if it can be touched."""
        picture = self.plot.picture
        return picture if self.run.cloud.can_be_touched and picture and picture.crowd else None

    def plane_or_why_not(self) -> Picture | None:
        self.show()  # what an earlier key of this burst has changed
        if not self.run.cloud.can_be_touched:
            self.tell(_("Points and lines can be moved only where there are two features."))
        return self.plane

    def held_marks(self) -> list[Mark]:
        if not self.held or (row := self.held.grip.row) is None:
            return []
        spot, is_positive = self.held.grip.frame.spot(self.held.cell), self.run.exercise.data.positive[row]
        return [Mark(spot, "ring", "key"), Mark(spot, "positive" if is_positive else "negative", "badge")]

    # The mouse

    async def on_plot_tapped(self, event: Plot.Tapped) -> None:
        if not ((picture := event.plot.picture) and picture.crowd):
            return
        row = picture.crowd.row_near(event.cell)
        if self.held:
            self.carry(event.cell)
            await self.let_go()
        elif row is None:
            await self.add(event.cell, self.adds_positive != event.secondary)
        elif self.plane and event.secondary:
            await self.take_out(row)
        elif self.plane and row == self._clicked:
            await self.flip(row)
        else:
            how = _("Click it again to flip its class, drag it, or right-click to remove it.")
            told = Paragraph(story.of_row(self.run.exercise, self.run.weights, row), "note")
            self.pause()
            self.moved(told, *([Paragraph(how, "faint")] if self.plane else []))
            self._clicked = row

    async def on_plot_dragged(self, event: Plot.Dragged) -> None:
        if self.held and self.held.grip.start != event.start:
            self.put_back()
        if event.plot is self.plot and (self.held or self.hold(event.start)):
            self.carry(event.cell)
            if event.done:
                await self.let_go()

    # Holding

    def hold(self, cell: Cell) -> bool:
        if picture := self.plane_or_why_not():
            self.pause()
            self.held = Hold(Grip.at(picture, self.run.weights, cell), cell, self.run, self.camera)
            self.camera = self.run.camera(self.camera.pin_at(picture.frame))
        return picture is not None

    def carry(self, cell: Cell) -> None:
        assert self.held
        grip, before = self.held.grip, self.held.run
        self.held = self.held._replace(cell=cell, line=grip.line_at(cell, before.cloud) if grip.row is None else None)
        if grip.row is not None and len(before.exercise.data) <= _QUICK_ROWS:
            run = self._preview(self.held)
            if run is not self.run:
                self.use(run, run.camera(self.camera.pin))
        self.changed()

    @staticmethod
    def _preview(held: Hold) -> Run:
        """The run with the point moved, if that is quick. If it cannot be made, letting go will say why."""
        before = held.run
        with suppress(InputError):
            run = Run(held.moved_point())
            if not run.trace.reach(_QUICK_STEPS) or (before.cursor < _QUICK_STEPS and not before.ended):
                run.follow(before)
                return run
        return before

    def put_back(self) -> None:
        if self.held:
            self.use(self.held.run, self.held.camera)
            self.held = None
            self.refresh_bindings()
            self.changed()

    async def let_go(self) -> None:
        assert self.held
        held, pin = self.held, self.camera.pin
        self.put_back()
        if held.cell == held.grip.start:
            return
        if held.grip.row is not None:
            await self._change(held.moved_point, held.grip.row, later("Row {row} is now at {x}."), pin)
        elif held.line:
            loaded = held.run.loaded.with_settings(held.run.exercise.starting_from(held.line))
            await self._change(lambda: loaded, None, later("The run now starts from your line."), pin)

    # Changes

    async def add(self, cell: Cell, positive: bool) -> None:
        if picture := self.plane_or_why_not():
            x, news = (
                touch.features_at(self.run.exercise, picture.frame, cell),
                later("Added row {row}: x = {x}, y = {y}."),
            )
            await self._change_row(len(self.run.exercise.data), x, positive, news)

    async def flip(self, row: int) -> None:
        data = self.run.exercise.data
        self.adds_positive = not data.positive[row]
        await self._change_row(row, data.x(row), self.adds_positive, later("Row {row} now has y = {y}."))

    async def take_out(self, row: int) -> None:
        if len(self.run.exercise.data) == 1:
            self.tell(_("The last row cannot be removed."))
        else:
            await self._change_row(row, None, True, later("Removed row {row}."))

    async def _change_row(self, row: int, x: tuple[Fraction, ...] | None, positive: bool, news: str) -> None:
        loaded, pin = self.run.loaded, self.plane and self.camera.pin_at(self.plane.frame)
        await self._change(lambda: touch.with_point(loaded, row, x, positive), row, news, pin)

    async def _change(self, make: Callable[[], Loaded], row: int | None, news: str, pin: Pin | None) -> None:
        """A changed `row` keeps the place in the run; a new line starts it again."""
        before = self.run

        def prepare(tick: Tick) -> tuple[Run, list[Paragraph]]:
            run = Run(make())
            if row is None:
                return run, []
            run.follow(before, tick)
            return run, self._keep(run.loaded, tick)

        def done(result: tuple[Run, list[Paragraph]]) -> None:
            (run, trouble), values = result, {}
            self._earlier.append((before.loaded, before.cursor, self.camera.pin))
            data = run.exercise.data
            stays = row if len(data) >= len(before.exercise.data) else None
            if stays is not None:
                values = {"x": vector(data.x(stays)), "y": rule.label(run.exercise, run.exercise.labels[stays])}
            told = _(news, row=count((row or 0) + 1), **values) + " " + _("u undoes it.")
            self.settle_on(run, pin, Paragraph(told, "note"), *trouble)
            self._clicked = stays

        self.pause()
        await self.attempt(_("Training"), prepare, done)

    def _keep(self, loaded: Loaded, tick: Tick) -> list[Paragraph]:
        """Like typed rows, so that no way of leaving loses them. Gives what to say if that fails."""
        try:
            self._draft.save(as_typed(loaded.exercise.data, tick))
        except InputError as error:
            return [Paragraph(_("Your work could not be saved: {cause}.", cause=cause(error)), "faint")]
        self.post_message(self.Edited(self._draft.path))
        return []

    async def action_undo(self) -> None:
        if not self._earlier:
            self.tell(_("There is nothing to undo."))
            return
        loaded, cursor, pin = self._earlier[-1]
        is_edited = loaded.source is None and loaded.exercise.data is not self.run.exercise.data

        def prepare(tick: Tick) -> tuple[Run, list[Paragraph]]:
            run = Run(loaded)
            run.go(run.find_step(cursor, tick))
            return run, self._keep(loaded, tick) if is_edited else []

        def done(result: tuple[Run, list[Paragraph]]) -> None:
            self._earlier.pop()
            self.settle_on(result[0], pin, Paragraph(_("Undone."), "note"), *result[1])

        await self.attempt(_("Training"), prepare, done)
