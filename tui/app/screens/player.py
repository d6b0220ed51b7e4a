"""The keys that move the cursor through a run."""

import time
from collections.abc import Callable

from textual.timer import Timer

from core.basics.progress import Tick
from tui.app.run import SPEEDS, Run
from tui.app.screens.base import CanvasScreen, key
from tui.wording.language import _, count, later

_FRAMES_A_SECOND = 20
_TRAINING_SECONDS = 0.025

STEP_KEYS = [
    key("s,right", "s, →", "step(1)", later("One step"), later("Step")),
    key("b,left", "b, ←", "step(-1)", later("One step back"), later("Back")),
    key("space", later("Space"), "play", later("Run or pause"), later("Run")),
    key("r,home", later("r, Home"), "reset", later("Back to the start"), later("Reset")),
]
JUMP_KEYS = [
    key("G,end", later("G, End"), "end", later("The end of the run"), later("End")),
    key("plus,equals_sign", "+", "speed(1)", later("Run faster")),
    key("minus", "-", "speed(-1)", later("Run slower")),
    key("n", "n", "next_mistake", later("The next mistake")),
    key("e", "e", "epoch_end", later("The end of the epoch")),
    key("g", "g", "go_to", later("Go to a step or an epoch")),
]
FORK_KEY = key("d", "d", "fork", later("Go to the step where floats leave the path on paper"))


class PlayerScreen(CanvasScreen):
    def __init__(self, run: Run) -> None:
        super().__init__()
        self.run = run
        self.speed = SPEEDS[2]
        self._timer: Timer | None = None
        self._played_until = 0.0

    @property
    def playing(self) -> bool:
        return self._timer is not None

    def moved(self) -> None:
        """Called after each move of the cursor."""
        self.canvas.redraw()

    def go(self, number: int) -> None:
        self.pause()
        self.run.go(number)
        self.moved()

    def seek(self, find: Callable[[Tick], int]) -> None:
        self.pause()
        self.perceptron.attempt(_("Training"), find, self.go, self.complain)

    def pause(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None

    def on_screen_suspend(self) -> None:
        self.pause()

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
        if self.playing:
            self.pause()
        elif not self._is_over():
            self._play()

    def action_speed(self, change: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + change))]
        if self.playing:
            self._play()
        else:
            self.tell(_("Speed: {speed} steps a second.", speed=count(self.speed)))

    def action_step(self, steps: int) -> None:
        if steps < 0 or not self._is_over():
            self.go(self.run.cursor + steps)

    def action_reset(self) -> None:
        self.run.reset()
        self.go(0)

    def action_end(self) -> None:
        self.seek(self.run.find_end)

    def action_next_mistake(self) -> None:
        self.seek(self.run.find_next_mistake)

    def action_epoch_end(self) -> None:
        self.seek(self.run.find_end_of_this_epoch)

    async def action_go_to(self) -> None:
        from tui.app.dialogs.prompts import ask_place

        def chosen(is_epoch: bool, number: int) -> None:
            self.seek(lambda tick: (self.run.find_epoch_end if is_epoch else self.run.find_step)(number, tick))

        await self.app.push_screen(ask_place(chosen))
