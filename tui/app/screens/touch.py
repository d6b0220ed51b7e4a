"""Changing the run by hand, in its plane: with the mouse, or with a cursor that the keys move."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from textual.message import Message

from core.basics.numbers import exact_text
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
from tui.pictures.camera import Camera
from tui.pictures.frame import Cell
from tui.pictures.picture import Mark
from tui.pictures.run import Run
from tui.pictures.touch import Grip
from tui.wording import rule, story
from tui.wording.language import Paragraph, _, count, later
from tui.wording.numbers import vector

_UNDOS = 100
_QUICK_ROWS, _QUICK_STEPS = 200, 1_000
"""A run within both is made anew at each move of a point, and any other once the point is let go."""

_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}

CURSOR_KEYS = [
    *(key(name, f"hand_move{way}", "") for name, way in _WAYS.items()),
    *(key(f"shift+{name}", f"hand_move{(6 * u, 3 * v)}", "") for name, (u, v) in _WAYS.items()),
    key("escape", "hand_away", later("Put the cursor away"), later("Done")),
    key("enter", "hand_press", later("With the cursor: add a point; pick up or put down"), later("Add/hold")),
    key("space", "hand_flip", later("With the cursor: flip the point's class"), later("Flip")),
    key("delete,x,backspace", "hand_remove", later("With the cursor: remove the point"), later("Remove")),
    key("tab", "hand_next", later("With the cursor: go to the next point, or the line"), later("Next")),
]
TOUCH_KEYS = [
    key("k", "cursor", later("A cursor for the plot: add and move points, move the line")),
    key("u,ctrl+z", "undo", later("Undo a change made in the plot")),
]


class TouchScreen(PlayerScreen, ShowsPlot[None]):
    @dataclass
    class Edited(Message):
        kept_in: Path

    def __init__(self, run: Run) -> None:
        super().__init__(run)
        self.camera, self.plot = run.camera(), Plot()
        self.hand: Cell | None = None
        """The keyboard's cursor."""
        self.held_line: Weights | None = None
        self._held: tuple[Grip, Run, Camera, Cell] | None = None
        """With the run and the camera as they were, and where the hand is."""
        self._chosen: int | None = None
        self._adds_positive = True
        self._earlier: deque[tuple[Loaded, int, Camera]] = deque(maxlen=_UNDOS)
        self._draft: Draft | None = None

    def use(self, run: Run, camera: Camera) -> None:
        self.run, self.camera = run, camera

    def take(self, run: Run) -> None:
        """A run that was not made here. Undo goes back through other settings, but not to other data."""
        if run.exercise.data is not self.run.exercise.data:
            self._earlier.clear()
            self._draft = None
        elif self._earlier and run.exercise != self.run.exercise:
            self._earlier.append((self.run.loaded, self.run.cursor, self.camera))
        self.hand = self.held_line = self._held = self._chosen = None
        self._settle_on(run, run.camera())

    def _settle_on(self, run: Run, camera: Camera, *notice: Paragraph) -> None:
        self.pause()
        self.use(run, camera)
        self.refresh_bindings()
        self.moved(*notice)

    def go(self, number: int) -> None:
        if not self._held:
            super().go(number)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "hand_away":
            return self.hand is not None or self.is_holding
        if action.startswith("hand_"):
            return self.hand is not None and not (self._held and action in ("hand_flip", "hand_remove", "hand_next"))
        return not self._held and super().check_action(action, parameters)

    @property
    def is_holding(self) -> bool:
        """Until the hand lets go, the run on screen is only a preview."""
        return self._held is not None

    def hand_marks(self) -> list[Mark]:
        if not (picture := self.plot.picture):
            return []
        if self._held and (row := self._held[0].row) is not None:
            spot = picture.frame.spot(self._held[3])
            mark = Mark(spot, "positive" if self.run.exercise.data.positive[row] else "negative", "badge")
            return [mark, Mark(spot, "ring", "key")]
        return [Mark(picture.frame.spot(self.hand), "cross", "badge")] if self.hand else []

    @property
    def can_be_touched(self) -> bool:
        return self.run.cloud.flat and self.plot.picture is not None and self.plot.picture.crowd is not None

    def _row_at(self, cell: Cell | None) -> int | None:
        picture = self.plot.picture
        return picture.crowd.row_near(cell) if cell and picture and picture.crowd else None

    # The mouse

    async def on_plot_tapped(self, event: Plot.Tapped) -> None:
        self.show()
        if event.plot is not self.plot:
            return
        if self._held:
            self._carry(event.cell)
            await self._let_go()
            return
        row, self.hand = self._row_at(event.cell), self.hand and event.cell
        if row is None:
            await self._add(event.cell, self._adds_positive != event.secondary)
        elif self.can_be_touched and event.secondary:
            await self._remove(row)
        elif self.can_be_touched and row == self._chosen and self.notice:
            await self._flip(row)
        else:
            self._chosen = row
            how = _("Click it again to flip its class, drag it, or right-click to remove it.")
            told = Paragraph(story.of_row(self.run.exercise, self.run.weights, row), "note")
            self.pause()
            self.moved(told, *([Paragraph(how, "faint")] if self.can_be_touched else []))

    async def on_plot_dragged(self, event: Plot.Dragged) -> None:
        if self._held and self._held[0].start != event.start:
            self._put_back()
        if event.plot is self.plot and (self._held or self._hold(event.start)):
            self.hand = self.hand and event.cell
            self._carry(event.cell)
            if event.done:
                await self._let_go()

    # The cursor

    def action_cursor(self) -> None:
        self.maximized = self.maximized and self.plot
        self.show()
        if self.hand:
            self.action_hand_away()
        elif self._is_allowed() and (picture := self.plot.picture):
            self.hand = picture.frame.cell(picture.frame.middle)
            self.pause()
            self.refresh_bindings()
            self.moved()

    def hand_notes(self) -> list[Paragraph]:
        if self.held_line:
            wrong = len(self.run.cloud.scores(self.held_line).wrong)
            return [
                story.score_of(self.run.exercise, self.held_line, wrong),
                Paragraph(_("Let go to start the run from it.")),
            ]
        if self._held or not (self.hand and (picture := self.plot.picture)):
            return []
        if (row := self._row_at(self.hand)) is not None:
            return [Paragraph(story.of_row(self.run.exercise, self.run.weights, row), "note")]
        grip = Grip.at(picture, self.run.weights, self.hand)
        if grip.line:
            return [
                Paragraph(
                    _("Enter holds the line, to turn it.") if grip.pivot else _("Enter holds the line, to slide it."),
                    "note",
                )
            ]
        x = touch.features_at(self.run.exercise, picture.frame, self.hand)
        return [
            Paragraph(_("Enter adds a point at {x}. The arrows move the cursor, and u undoes.", x=vector(x)), "note")
        ]

    def action_hand_move(self, across: int, up: int) -> None:
        if self.hand and (picture := self.plot.picture):
            self.hand = picture.frame.cell(picture.frame.spot((self.hand[0] + across, self.hand[1] + up)))
            self._carry(self.hand) if self._held else self.changed()

    def action_hand_next(self) -> None:
        self.show()
        if self.hand and self.can_be_touched and (picture := self.plot.picture) and (crowd := picture.crowd):
            points = sorted((crowd.positive | crowd.negative).items(), key=lambda point: point[1])
            stops = list(
                dict.fromkeys([*(cell for cell, _row in points), *touch.handles(picture.frame, self.run.weights)])
            )
            self.hand = stops[(stops.index(self.hand) + 1) % len(stops)] if self.hand in stops else stops[0]
            self.changed()

    async def action_hand_press(self) -> None:
        self.show()
        if self._held:
            await self._let_go()
        elif self.hand and self._is_allowed() and (picture := self.plot.picture):
            grip = Grip.at(picture, self.run.weights, self.hand)
            if grip.line or grip.row is not None:
                self._hold(self.hand)
                self.tell(_("Move it with the arrows. Enter puts it down, and Esc puts it back."))
            else:
                await self._add(self.hand, self._adds_positive)

    async def action_hand_flip(self) -> None:
        self.show()
        if (row := self._row_at(self.hand)) is not None:
            await self._flip(row)

    async def action_hand_remove(self) -> None:
        self.show()
        if (row := self._row_at(self.hand)) is not None:
            await self._remove(row)

    def action_hand_away(self) -> None:
        if self._held:
            self._put_back()
        else:
            self.hand = None
        self.refresh_bindings()
        self.changed()

    # What either does

    def _is_allowed(self) -> bool:
        if not self.run.cloud.flat:
            self.tell(_("Points and lines can be moved only where there are two features."))
        return self.can_be_touched

    def _hold(self, cell: Cell) -> bool:
        self.show()
        if not (self._is_allowed() and (picture := self.plot.picture)):
            return False
        self.pause()
        self._held = Grip.at(picture, self.run.weights, cell), self.run, self.camera, cell
        self.camera = self.camera.holding(self.run.cloud, picture.frame)
        if self.hand:
            self.refresh_bindings()
        return True

    def _carry(self, cell: Cell) -> None:
        assert self._held
        grip, run, camera, _before = self._held
        self._held = grip, run, camera, cell
        if grip.row is None:
            self.held_line = grip.line_at(cell, run.cloud)
        elif len(run.exercise.data) <= _QUICK_ROWS:
            moved = Run(self._with_point_at(grip, run, cell))
            if not moved.trace.reach(_QUICK_STEPS) or (run.cursor < _QUICK_STEPS and not run.ended):
                moved.follow(run)
                self.use(moved, camera.holding(moved.cloud, grip.frame))
            elif self.run is not run:
                self.use(run, camera.holding(run.cloud, grip.frame))
        self.changed()

    def _with_point_at(self, grip: Grip, run: Run, cell: Cell) -> Loaded:
        assert grip.row is not None
        x = run.exercise.data.x(grip.row) if cell == grip.start else touch.features_at(run.exercise, grip.frame, cell)
        return touch.with_point(run.loaded, grip.row, x, run.exercise.data.positive[grip.row])

    def _put_back(self) -> None:
        assert self._held
        self.use(self._held[1], self._held[2])
        self._held = self.held_line = None

    async def _let_go(self) -> None:
        assert self._held
        (grip, run, _camera, cell), line = self._held, self.held_line
        self._put_back()
        self.refresh_bindings()
        if cell == grip.start:
            self.changed()
        elif grip.row is not None:
            await self._change(
                lambda: self._with_point_at(grip, run, cell), grip.row, later("Row {row} is now at {x}.")
            )
        elif line:
            *w, b = (Fraction(exact_text(value)) for value in line.numbers)
            settings = run.exercise.settings._replace(w0=tuple(w), b0=b)
            await self._change(
                lambda: run.loaded.with_settings(settings), None, later("The run now starts from your line.")
            )

    async def _add(self, cell: Cell, positive: bool) -> None:
        if self._is_allowed() and (picture := self.plot.picture):
            loaded, row = self.run.loaded, len(self.run.exercise.data)
            x = touch.features_at(loaded.exercise, picture.frame, cell)
            await self._change(
                lambda: touch.with_point(loaded, row, x, positive), row, later("Added row {row}: x = {x}, y = {y}.")
            )

    async def _flip(self, row: int) -> None:
        loaded, data = self.run.loaded, self.run.exercise.data
        self._adds_positive = positive = not data.positive[row]
        await self._change(
            lambda: touch.with_point(loaded, row, data.x(row), positive), row, later("Row {row} now has y = {y}.")
        )

    async def _remove(self, row: int) -> None:
        if len(self.run.exercise.data) == 1:
            self.tell(_("The last row cannot be removed."))
        else:
            loaded = self.run.loaded
            await self._change(lambda: touch.with_point(loaded, row, None), row, later("Removed row {row}."))

    async def _change(self, make: Callable[[], Loaded], row: int | None, news: str) -> None:
        """A changed `row` keeps the place in the run; a new line starts it again."""
        before, camera, picture = self.run, self.camera, self.plot.picture

        def prepare(tick: Tick) -> Run:
            run = Run(make())
            if row is not None:
                run.follow(before, tick)
            return run

        def done(run: Run) -> None:
            self._earlier.append((before.loaded, before.cursor, camera))
            data, values = run.exercise.data, {}
            self._chosen = row if len(data) >= len(before.exercise.data) else None
            if row is not None and row < len(data):
                values = {"x": vector(data.x(row)), "y": rule.label(run.exercise, run.exercise.labels[row])}
            told = Paragraph(_(news, row=count((row or 0) + 1), **values) + " " + _("u undoes it."), "note")
            held = camera.holding(run.cloud, picture.frame) if picture else run.camera()
            self._settle_on(run, held, told, *(self._keep(run.loaded) if row is not None else ()))

        self.pause()
        self.changed()
        await self.attempt(_("Training"), prepare, done)

    def _keep(self, loaded: Loaded) -> list[Paragraph]:
        """Like typed rows, so that no way of leaving loses them."""
        from tui.wording.problems import cause
        from tui.wording.rows_text import as_typed

        if (text := as_typed(loaded.exercise.data)) is None:
            return [Paragraph(_("These rows are too many to be kept for you: x saves them as an exercise."), "faint")]
        self._draft = self._draft or Draft()
        try:
            self._draft.save(text)
        except InputError as error:
            return [Paragraph(_("Your work could not be saved: {cause}.", cause=cause(error)), "faint")]
        self.post_message(self.Edited(self._draft.path))
        return []

    async def action_undo(self) -> None:
        if not self._earlier:
            self.tell(_("There is nothing to undo."))
            return
        loaded, cursor, camera = self._earlier[-1]

        def prepare(tick: Tick) -> Run:
            run = Run(loaded)
            run.go(run.find_step(cursor, tick))
            return run

        def done(run: Run) -> None:
            self._earlier.pop()
            self._chosen = None
            kept = self._keep(loaded) if self._draft and loaded.source is None else ()
            self._settle_on(run, camera.on(run.cloud), Paragraph(_("Undone."), "note"), *kept)

        await self.attempt(_("Training"), prepare, done)
