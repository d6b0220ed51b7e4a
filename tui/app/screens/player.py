"""The keys that move the cursor through a run."""

import time
from collections.abc import Callable

from textual.binding import Binding
from textual.timer import Timer

from core.basics.progress import Tick
from tui.app.attempt import when_given
from tui.app.bindings import key
from tui.app.screens.base import BaseScreen
from tui.pictures.run import SPEEDS, Run
from tui.wording.language import Paragraph, _, count, later
lazy from tui.app.dialogs.prompts import ask_place

_FRAMES_A_SECOND = 20
_TRAINING_SECONDS = 0.025

RUN_KEYS = [
    key("space", "play", later("Run, or pause"), later("Run")),
    key("space", "pause", "", later("Pause")),
    key("r,home", "reset", later("Reset: back to the start"), later("Reset")),
]
JUMP_KEYS = [
    key("G,end", "end", later("The end of the run"), later("End")),
    key("plus,equals_sign", "speed(1)", later("Speed: run faster")),
    key("minus", "speed(-1)", later("Speed: run slower")),
    key("n", "next_mistake", later("The next mistake")),
    key("e", "epoch_end", later("The end of the epoch")),
    key("g", "go_to", later("Go to a step or an epoch")),
]
FORK_KEY = key("d", "fork", later("Go to the step where floats leave the path on paper"))


def step_keys(forward: str, backward: str) -> list[Binding]:
    return [
        key(forward, "step", later("One step"), later("Step")),
        key(backward, "step_back", later("One step back"), later("Back")),
    ]


class PlayerScreen(BaseScreen[None]):
    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run = run
        self.speed = SPEEDS[2]
        self._timer: Timer | None = None
        self._played_until = 0.0
        self._footer_state = (False, not run.cursor, not run.seen)

    @property
    def playing(self) -> bool:
        return self._timer is not None

    def moved(self, *notice: Paragraph) -> None:
        """Called after each move of the cursor."""
        self.changed(*notice)
        if (state := (self.playing, not self.run.cursor, not self.run.seen)) != self._footer_state:
            self._footer_state = state
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """None leaves a key in the footer, dimmed, so that the others keep their places."""
        if action in ("play", "pause"):
            return self.playing == (action == "pause")
        is_idle = not self.playing and {"step_back": self.run.cursor, "reset": self.run.seen}.get(action) == 0
        return None if is_idle else super().check_action(action, parameters)

    def go(self, number: int) -> None:
        self.pause()
        self.run.go(number)
        self.moved()

    async def seek(self, find: Callable[[Tick], int]) -> None:
        self.pause()
        await self.attempt(_("Training"), find, self.go)

    def pause(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None

    def on_screen_suspend(self) -> None:
        if self.playing:
            self.action_pause()

    def _play(self) -> None:
        self.pause()
        self._played_until = time.monotonic()
        self._timer = self.set_interval(1 / min(self.speed, _FRAMES_A_SECOND), self._next_frame)

    def _next_frame(self) -> None:
        if not self.playing:
            return
        now = time.monotonic()
        steps = max(1, round(min(now - self._played_until, 1) * self.speed))
        self._played_until = max(self._played_until + steps / self.speed, now - 1 / _FRAMES_A_SECOND)
        if not self.run.advance(steps, _TRAINING_SECONDS):
            self.pause()
        self.moved()

    def _is_over(self) -> bool:
        over = self.run.ended and not self.run.trace.cycle
        if over:
            self.tell(_("The run is over. Press r to start again, or b to step back."))
        return over

    def action_play(self) -> None:
        if not self._is_over():
            self._play()
            self.moved()

    def action_pause(self) -> None:
        self.pause()
        self.moved()

    def action_speed(self, change: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + change))]
        if self.playing:
            self._play()
            self.changed()
        else:
            self.tell(_("Speed: {speed} steps a second.", speed=count(self.speed)))

    def action_step(self) -> None:
        if not self._is_over():
            self.go(self.run.cursor + 1)

    def action_step_back(self) -> None:
        self.go(self.run.cursor - 1)

    def action_reset(self) -> None:
        self.run.reset()
        self.go(0)

    async def action_end(self) -> None:
        await self.seek(self.run.find_end)

    async def action_next_mistake(self) -> None:
        await self.seek(self.run.find_next_mistake)

    async def action_epoch_end(self) -> None:
        await self.seek(self.run.find_end_of_this_epoch)

    def action_go_to(self) -> None:
        async def go_to(place: tuple[bool, int]) -> None:
            is_epoch, number = place
            await self.seek(lambda tick: (self.run.find_epoch_end if is_epoch else self.run.find_step)(number, tick))

        self.app.push_screen(ask_place(), when_given(go_to))
