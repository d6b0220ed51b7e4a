"""Textual's POSIX driver, mended for what happens over SSH: a hang-up, bad bytes and a slow link."""

import asyncio
import os
import select
import signal
import time
from codecs import getincrementaldecoder
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NoReturn

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from tui.app.key_bytes import FLOOD_BYTES, UNFINISHED, Sieve

_LONGEST_FLOOD = 4_000_000
# An export needs a moment to take its half-written file away.
_CLEAN_UP_SECONDS = 0.3

# sshd takes output long before the link has carried it. To learn what has arrived, the terminal is asked where its
# cursor is.
_WHERE_IS_THE_CURSOR = "\x1b[6n"
_ASK_EVERY_BYTES = 1_500
_MOST_UNDER_WAY = 3_000
_ANSWER_SECONDS = 3.0
_FIRST_ANSWER_SECONDS = 0.15


class SshDriver(LinuxDriver):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._unasked = 0
        self._under_way: deque[tuple[float, int]] = deque(maxlen=64)
        self._terminal_answers = self._stopping = False
        self._parser, self._sieve = XTermParser(), Sieve()
        self._decode = getincrementaldecoder("utf-8")("replace").decode
        self._holding: asyncio.Task[None] | None = None

    # A slow link

    def write(self, data: str) -> None:
        self._unasked += len(data)
        if self._unasked >= _ASK_EVERY_BYTES and not self._stopping:
            self._under_way.append((time.monotonic(), self._unasked))
            data, self._unasked = data + _WHERE_IS_THE_CURSOR, 0
        super().write(data)

    def flush(self) -> None:
        """Textual calls this after each frame."""
        if not (self._holding or self._stopping) and self._is_behind():
            self._holding = self._loop.create_task(self._hold_frames())

    def _bytes_under_way(self) -> int:
        oldest = time.monotonic() - (_ANSWER_SECONDS if self._terminal_answers else _FIRST_ANSWER_SECONDS)
        return sum(size for sent, size in self._under_way if sent > oldest)

    def _is_behind(self) -> bool:
        """Whether another frame would only queue up behind the last ones."""
        in_the_link = self._terminal_answers and self._bytes_under_way() >= _MOST_UNDER_WAY
        return in_the_link or not select.select([], [2], [], 0)[1]

    async def _hold_frames(self) -> None:
        """The app goes on, and all that changes meanwhile makes one frame."""
        app = self._app
        sizes = [screen.outer_size for screen in app.screen_stack]
        with app.batch_update():
            while self._is_behind():
                await asyncio.sleep(0.005)
        self._holding = None
        for screen in app.screen_stack[-1:]:
            screen.refresh(repaint=screen.outer_size not in sizes)  # Textual drops the frame of a resize

    def process_message(self, message: Message) -> None:
        if isinstance(message, events.CursorPosition):
            self._terminal_answers = True
            with suppress(IndexError):
                self._under_way.popleft()
        else:
            super().process_message(message)

    def _enable_mouse_support(self) -> None:
        """Clicks, drags and the wheel only: reporting every movement would fill a slow link."""
        self.write("\x1b[?1002h\x1b[?1006h")

    def start_application_mode(self) -> None:
        self._stopping = False
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._loop.add_reader(self.fileno, self._take_input)

    def stop_application_mode(self) -> None:
        self._stopping = True
        self._loop.remove_reader(self.fileno)
        self.write("\x1b[?1002l")
        # An answer that came after the end would be typed into the shell.
        while self._bytes_under_way():
            if self._has_input(0.01):
                self._take_input()
        super().stop_application_mode()

    # A hang-up, and bad bytes

    def run_input_thread(self) -> None:
        """Textual's own spins for ever once the terminal is gone. This one only watches for that."""
        while not self.exit_event.wait(1):
            if not os.isatty(self.fileno):
                self._hang_up()

    def _hang_up(self) -> NoReturn:
        """Whatever was typed is saved already, and there is no terminal left to restore."""
        try:
            self._app.workers.cancel_all()
            time.sleep(_CLEAN_UP_SECONDS)
        finally:
            os._exit(128 + signal.SIGHUP)

    def _take_input(self) -> None:
        """Textual's reading dies on a byte that is not UTF-8. On the event loop, a key also arrives 0.6 ms sooner."""
        if text := self._sieve(self._decode(self._read())):
            self._pass_on(self._parser.feed(text))
            self._loop.call_later(constants.ESCAPE_DELAY + 0.01, lambda: self._pass_on(self._parser.tick()))

    def _pass_on(self, messages: Iterable[Message]) -> None:
        for message in messages:
            self.process_message(message)

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)  # there is no thread to cross

    def _has_input(self, seconds: float) -> bool:
        return bool(select.select([self.fileno], [], [], seconds)[0])

    def _read(self) -> bytes:
        """What has arrived; and if that is a flood or half a sequence, the rest of it."""
        data = bytearray()
        while not data or ((len(data) >= FLOOD_BYTES or UNFINISHED.search(data)) and self._has_input(0.03)):
            try:
                more = os.read(self.fileno, 65536)
            except OSError:
                more = b""
            if not more:
                self._hang_up()
            data += more
            if len(data) > _LONGEST_FLOOD:
                del data[_LONGEST_FLOOD // 2 : -FLOOD_BYTES]
        return bytes(data)
