"""A command on a real pseudo-terminal, with the screen that its user would see. The benchmarks use it too."""

import contextlib
import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

ROOT = Path(__file__).parents[1]
APP = [sys.executable, "-m", "tui"]
USUAL = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "LC_ALL": "C.UTF-8", "PYTHONPATH": str(ROOT)}
UNSET = ("COLUMNS", "LINES", "COLORTERM", "NO_COLOR", "LANGUAGE", "LC_CTYPE", "LC_MESSAGES", "TMUX")
UNSET += ("TEXTUAL_FPS", "TEXTUAL_DISABLE_KITTY_KEY")


def environment(**changes):
    return {name: value for name, value in os.environ.items() if name not in UNSET} | USUAL | changes


class Terminal:
    def __init__(self, command, size=(80, 24), env=None, *, controlling=True, answers=False, cwd=None):
        """Only a `controlling` terminal sends SIGHUP. One that `answers` reports its cursor, as real ones do."""
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.received = b""
        self.fd, child = pty.openpty()
        if answers:
            self.screen.write_process_input = lambda text: self.type(text)
        self.resize(*size)
        self.modes_before = termios.tcgetattr(self.fd)
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=child,
            stdout=child,
            stderr=child,
            env=environment(**env or {}),
            cwd=cwd,
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if controlling else None,
        )
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def type(self, keys):
        data = keys if isinstance(keys, bytes) else keys.encode()
        while data:
            data = data[os.write(self.fd, data[:1024]) :]

    def read(self, seconds, most=1 << 20):
        """What arrives within that time, if anything. It is not yet on the screen."""
        with contextlib.suppress(OSError):
            if select.select([self.fd], [], [], seconds)[0]:
                return os.read(self.fd, most)
        return b""

    def show(self, data):
        self.received += data
        self.stream.feed(data)

    def settle(self, quiet=0.15, first=None):
        """Read until the program falls silent. Gives the time of its last byte, and the number of bytes."""
        data, last, deadline = b"", None, time.perf_counter() + 10
        while time.perf_counter() < deadline and (more := self.read(quiet if data or not first else first)):
            data, last = data + more, time.perf_counter()
        self.show(data)
        return last, len(data)

    def wait_for(self, text, seconds=30):
        """Gives the time at which the bytes that complete `text` arrived."""
        return self.wait_until(lambda: text in self.text, seconds)

    def wait_until(self, done, seconds=30):
        arrived, deadline = time.perf_counter(), time.perf_counter() + seconds
        while not done():
            if time.perf_counter() > deadline:
                raise TimeoutError(f"it never came to that:\n{self.text}")
            if data := self.read(0.1):
                arrived = time.perf_counter()
                self.show(data)
        return arrived

    def press(self, keys, then):
        self.type(keys)
        return self.wait_for(then)

    def exit_status(self, seconds=30):
        deadline = time.perf_counter() + seconds
        while self.fd is not None and self.process.poll() is None and time.perf_counter() < deadline:
            self.show(self.read(0.02))
        status = self.process.wait(max(0.1, deadline - time.perf_counter()))
        if self.fd is not None:
            self.settle(0.02)
        return status

    def peak_mb(self):
        return int(Path(f"/proc/{self.process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
