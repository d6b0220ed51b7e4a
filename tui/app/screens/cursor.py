"""A cursor in the plane, with which the keys do all that the mouse does."""

from tui.app.bindings import key
from tui.app.screens.touch import TouchScreen
from tui.pictures import touch
from tui.pictures.frame import Cell, Spot
from tui.pictures.picture import Mark
from tui.pictures.run import Run
from tui.pictures.touch import Grip
from tui.wording import story
from tui.wording.language import Paragraph, _, later
from tui.wording.numbers import vector

_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_MOVES = later("With the cursor: any arrow moves it, further with Shift")

CURSOR_KEY = key("k", "cursor", later("A cursor for the plot: add and move points, move the line"))
WITH_THE_CURSOR = [
    *(key(name, f"hand_move{way}", _MOVES if name == "up" else "") for name, way in _WAYS.items()),
    *(key(f"shift+{name}", f"hand_move{(6 * u, 3 * v)}", "") for name, (u, v) in _WAYS.items()),
    key("escape", "hand_away", later("Put the cursor away"), later("Done")),
    key("escape", "hand_back", "", later("Put back")),
    key("enter", "hand_press", later("With the cursor: add a point; pick up or put down"), later("Add/hold")),
    key("enter", "hand_down", "", later("Put down")),
    key("space", "hand_flip", later("With the cursor: flip the point's class"), later("Flip")),
    key("delete", "hand_remove", later("With the cursor: remove the point"), later("Remove")),
    key("backspace", "hand_remove", ""),
    key("tab", "hand_next", later("With the cursor: go to the next point, or the line"), later("Next")),
]
"""They go before the keys that they borrow."""


class CursorScreen(TouchScreen):
    hand: Spot | None = None

    def take(self, run: Run) -> None:
        self.hand = None
        super().take(run)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if not action.startswith("hand_"):
            return super().check_action(action, parameters)
        if action == "hand_back":
            return self.held is not None
        return self.hand is not None and (action == "hand_move" or (action == "hand_down") == (self.held is not None))

    def hand_marks(self) -> list[Mark]:
        return self.held_marks() or ([Mark(self.hand, "cross", "badge")] if self.hand else [])

    def hand_notes(self) -> list[Paragraph]:
        """What Enter would do, or what the line in hand comes to."""
        run, held = self.run, self.held
        if held:
            score = (
                [story.score_of(run.exercise, held.line, len(run.cloud.scores(held.line).wrong))] if held.line else []
            )
            how = [_("Move it with the arrows. Enter puts it down, and Esc puts it back.")] if self.hand else []
            then = [_("The run will start from this line.")] if held.line else []
            return [*score, *(Paragraph(text, "note") for text in (*then, *how))]
        if not (self.hand and (picture := self.plane)):
            return []
        grip = Grip.at(picture, run.weights, picture.frame.cell(self.hand))
        if grip.row is not None:
            text = story.of_row(run.exercise, run.weights, grip.row)
        elif grip.line:
            text = _("Enter holds the line, to turn it.") if grip.pivot else _("Enter holds the line, to slide it.")
        else:
            x = vector(touch.features_at(run.exercise, picture.frame, grip.start))
            text = _("Enter adds a point at {x}. The arrows move the cursor, and u undoes.", x=x)
        return [Paragraph(text, "note")]

    def _grip(self) -> Grip | None:
        picture = self.plane_or_why_not()
        return Grip.at(picture, self.run.weights, picture.frame.cell(self.hand)) if picture and self.hand else None

    def _put_hand(self, spot: Spot | None) -> None:
        was_there, self.hand = self.hand is not None, spot
        if was_there != (spot is not None):
            self.refresh_bindings()
        self.moved()

    def carry(self, cell: Cell) -> None:
        if self.hand and self.held:
            self.hand = self.held.grip.frame.spot(cell)
        super().carry(cell)

    def action_cursor(self) -> None:
        if self.maximized:
            self.maximized = self.plot
        if self.hand:
            self.action_hand_away()
        elif picture := self.plane_or_why_not():
            self.pause()
            self._put_hand(picture.frame.middle)

    def action_hand_away(self) -> None:
        self._put_hand(None)

    def action_hand_back(self) -> None:
        self.put_back()

    def action_hand_move(self, across: int, up: int) -> None:
        if self.hand and (picture := self.plane):
            frame = picture.frame
            u, v = frame.cell(self.hand)
            cell = frame.cell(frame.spot((u + across, v + up)))
            if self.held:
                self.carry(cell)
            else:
                self._put_hand(frame.spot(cell))

    def action_hand_next(self) -> None:
        if self.hand and (picture := self.plane_or_why_not()) and (crowd := picture.crowd):
            frame, points = picture.frame, crowd.positive | crowd.negative
            stops = list(
                dict.fromkeys([*sorted(points, key=points.__getitem__), *touch.handles(frame, self.run.weights)])
            )
            here = frame.cell(self.hand)
            self._put_hand(frame.spot(stops[(stops.index(here) + 1) % len(stops)] if here in stops else stops[0]))

    async def action_hand_press(self) -> None:
        if (grip := self._grip()) and (grip.line or grip.row is not None):
            self.hold(grip.start)
            self.refresh_bindings()
            self.changed()
        elif grip:
            await self.add(grip.start, self.adds_positive)

    async def action_hand_down(self) -> None:
        await self.let_go()

    async def action_hand_flip(self) -> None:
        if (grip := self._grip()) and grip.row is not None:
            await self.flip(grip.row)

    async def action_hand_remove(self) -> None:
        if (grip := self._grip()) and grip.row is not None:
            await self.take_out(grip.row)
