"""What only a real pseudo-terminal shows, since Pilot goes round the driver."""

import getpass
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import termios
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from core.stored import saved, typed_rows
from core.stored.state import unfinished_practice
from tests.terminal import APP, ROOT, Terminal, environment

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's pseudo-terminals and /proc")

SSHD = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
ENDLESS = ["xor", "--order", "shuffle", "--epochs", "1000000000"]


def started(*arguments, **options):
    terminal = Terminal([*APP, *arguments], **options)
    terminal.wait_until(lambda: terminal.screen.display[-1].strip())  # the footer comes last
    return terminal


def cells(terminal):
    """What shows of each cell: a space has no colour of its own."""
    rows = ([terminal.screen.buffer[y][x] for x in range(80)] for y in range(24))
    return [[(cell.bg, cell.reverse) if cell.data == " " else cell for cell in row] for row in rows]


def colours(terminal):
    """The numbers in every escape sequence that sets a style."""
    return {
        code for codes in re.findall(rb"\x1b\[([\d;]+)m", terminal.received) for code in map(int, codes.split(b";"))
    }


@pytest.mark.parametrize("key", ["q", "\x03"])
def test_one_pass_and_quitting_restores_the_terminal(key):
    with started(answers=True) as terminal:
        terminal.press("ssss", "step 4 ·")
        terminal.press("2+++ ", "w = (2, 1), b = −3")
        terminal.press("3G", "A cycle")
        terminal.press("4G", "11,975 epochs")
        terminal.press("cG", "Converged in 2 epochs")
        terminal.type(key)
        assert terminal.exit_status() == 0
        assert termios.tcgetattr(terminal.fd) == terminal.modes_before
        last = terminal.received.rpartition(b"\x1b[?1049l")[2]
        assert b"\x1b[?25h" in last
        assert b"R" not in last  # a late answer about the cursor would be echoed here


def test_partial_repaints_leave_the_screen_as_a_full_one_does():
    with started("belt") as stepped, started("belt") as whole:
        for key, step in zip("nnnzsnmembb", (1, 5, 9, 9, 10, 13, 13, 16, 16, 15, 14), strict=True):
            stepped.press(key, f"step {step} ·")
            whole.press(key, f"step {step} ·")
        whole.press("?", "Keys")
        whole.press("\x1b", "step 14 ·")
        stepped.wait_until(lambda: whole.show(whole.read(0)) or cells(stepped) == cells(whole))


@pytest.mark.parametrize("sighup", [True, False])
def test_losing_the_terminal_ends_it_and_keeps_practice(sighup):
    with started("practice", controlling=sighup) as terminal:
        terminal.press("0\r+1\r−1\r", "What is the new w?")
        terminal.hang_up()
        assert terminal.exit_status() != 0
    assert saved.read(unfinished_practice()[0]).progress.cell == "w"


def test_bytes_that_are_not_utf8():
    with started() as terminal:
        terminal.press(b"\xf1\xff\x1b[M \xc8\xc8s", "step 1 ·")
        assert terminal.process.poll() is None


@pytest.mark.parametrize("brackets", [("", ""), ("\x1b[200~", "\x1b[201~")])
def test_a_large_paste_is_not_taken_for_keys(brackets):
    with started() as terminal:
        terminal.type(("some quick text 1234\n" * 10_000).join(brackets))
        # A key that follows an unannounced paste at once is part of it.
        terminal.wait_until(lambda: terminal.type("?") or "Keys" in terminal.text)
        terminal.wait_until(lambda: terminal.type("\x1b") or (terminal.settle(0.3) and "step 0 ·" in terminal.text))
        assert " OR " in terminal.text


@pytest.mark.parametrize("key", ["s", "\x1b[C"])
def test_a_held_key_builds_no_backlog(key):
    with started("belt") as terminal:
        terminal.press(key * 20_000 + "m", "Mistakes per epoch")
        terminal.wait_until(lambda: "step 0 " not in terminal.text)
        assert 0 < int(re.search(r"step ([\d,]+)", terminal.text)[1].replace(",", "")) < 5_000


@pytest.mark.parametrize(
    "sequence", ["\x1b[27;2;13~", "\x1b[27;5;51~", "\x1b[?62;4c", "\x1b[M 34", "\x1b[52;3u", "\x1b\x1b[D"]
)
def test_an_unknown_sequence_is_not_taken_for_digits(sequence):
    with started() as terminal:
        terminal.press(f"s{sequence}s", "step 2 ·")
        assert " OR " in terminal.text


def test_alt_left_leaves_the_editor_open_and_quitting_keeps_its_rows():
    with started(size=(200, 24)) as terminal:
        terminal.press("i7,\x1b[1;3D8,1\x1b[27;2;13~9,9,0", "9,9,0")
        terminal.type("\x03")
        assert terminal.exit_status() == 0
        (kept,) = typed_rows.earlier()
        assert (kept.read_text().endswith("\n7,8,1\n9,9,0"), kept.name.encode() in terminal.received) == (True, True)


def test_a_click_arrives():
    with started() as terminal:
        terminal.press("\x1b[<0;3;24M\x1b[<0;3;24m", "step 1 ·")
        assert terminal.process.poll() is None


def test_redirected_output_leaves_the_size_alone():
    with Terminal(["sh", "-c", f"{shlex.join(APP)} > out"], size=(100, 30)) as terminal:
        terminal.wait_for("q Quit")
        assert ("q Quit" in terminal.screen.display[29], terminal.screen.display[1][99]) == (True, "╮")


def test_another_driver_is_given_way_to():
    env = environment(TEXTUAL_DRIVER="textual.drivers.headless_driver:HeadlessDriver", TEXTUAL_PRESS="s,q")
    done = subprocess.run(APP, env=env, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")


def test_keys_that_arrive_together_keep_their_order_in_a_form():
    with started() as terminal:
        terminal.press(",\t\t\t0.55\x7f\t1 2\rs", "step 1 ·")
        assert "η = 0.5 from w = (1, 2)" in " ".join(terminal.text.split())


def test_on_a_slow_link_frames_are_dropped():
    """The link takes whatever it is given at once, as sshd does, but carries only 5 KB a second."""
    with started(*ENDLESS, size=(120, 36), answers=True) as terminal:
        terminal.type("+++++ ")
        queue = b""
        for _ in range(40):
            time.sleep(0.05)
            queue += terminal.read(0)
            terminal.show(queue[:250])
            queue = queue[250:]
        assert len(queue) < 10_000
        terminal.show(queue)
        terminal.wait_for("running")
        terminal.press(" ", "paused")


def test_a_terminal_that_stops_reading_gets_no_backlog():
    with started(*ENDLESS, size=(120, 36)) as terminal:
        terminal.press("+++++ ", "running")
        time.sleep(1.5)  # thirty frames, if nothing held them back
        terminal.type(" ")
        before = len(terminal.received)
        terminal.wait_for("paused")
        assert len(terminal.received) - before < 40_000


def test_idle_writes_nothing_and_uses_no_cpu():
    """However slowly they start, each comes to a silence longer than a cursor's blink."""
    signs = {"": "step 0", "g": "Go to", "i": "Ctrl+S", "o": "pick a file", "p": "What is net", ":": "One step"}
    with ExitStack() as stack:
        terminals = [stack.enter_context(started()) for _ in signs]
        for terminal, (key, sign) in zip(terminals, signs.items(), strict=True):
            terminal.press(key, sign)
        for _ in range(20):
            for terminal in terminals:
                terminal.settle(0.01)
            before = [terminal.cpu_seconds() for terminal in terminals]
            time.sleep(1.1)
            spent = [terminal.cpu_seconds() - cpu for terminal, cpu in zip(terminals, before, strict=True)]
            if not b"".join(terminal.read(0) for terminal in terminals) and max(spent) < 0.025:
                return
    pytest.fail(f"never idle: {spent}")


def test_sixteen_colours_on_the_terminals_own_background():
    with started(env={"TERM": "xterm"}) as terminal:
        terminal.press("s", "step 1 ·")
        terminal.press(",", "Settings")
        used = colours(terminal)
    assert {35, 94} <= used
    # No 256 colours, no black or white text, and no background but the user's.
    assert not used & {38, 48, 30, 37, 97, *range(40, 48), *range(100, 108)}


def test_no_color_still_shows_the_cursor():
    with started(env={"NO_COLOR": "1"}) as terminal:
        terminal.press("s", "step 1 ·")
        assert terminal.screen.buffer[4][10].reverse
        terminal.press(",", "Settings")
        assert max(colours(terminal) - {39, 49}) < 10


@pytest.mark.parametrize(("arguments", "env"), [(["--ascii"], {}), ([], {"LC_ALL": "C"})])
def test_ascii_mode(arguments, env):
    with started("and", "--lang", "es", *arguments, env=env) as terminal:
        terminal.press("ssssssss", "2*x1 + x2 - 1 = 0")
        terminal.press(",", "Ajustes")
        assert terminal.received.isascii()


def test_too_small_says_so_and_recovers():
    with started() as terminal:
        terminal.press("ss", "step 2 ·")
        terminal.resize(40, 10)
        terminal.wait_for("too small")
        terminal.resize(100, 30)
        terminal.wait_until(lambda: "step 2 ·" in terminal.text and "too small" not in terminal.text)


def test_without_a_terminal_it_says_what_to_do():
    done = subprocess.run(APP, env=environment(), stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stdout) == (2, "")
    assert "ssh -t" in done.stderr


def test_a_crash_exits_non_zero_and_restores_the_terminal():
    code = "from tui.pictures.run import Run; Run.reset = None; from tui.commands.cli import main; main()"
    with Terminal([sys.executable, "-c", code]) as terminal:
        terminal.wait_for("net")
        terminal.type("sr")
        assert terminal.exit_status() == 1
        assert termios.tcgetattr(terminal.fd) == terminal.modes_before


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_restores_the_terminal(number):
    with started() as terminal:
        terminal.process.send_signal(number)
        assert terminal.exit_status() == 128 + number
        assert b"\x1b[?1049l" in terminal.received
        assert termios.tcgetattr(terminal.fd) == terminal.modes_before


def test_a_long_command_shows_progress_and_can_be_cancelled():
    with Terminal([*APP, "train", *ENDLESS]) as terminal:
        terminal.wait_for("Working")
        terminal.type("\x03")
        assert terminal.exit_status() == 130
        assert "Traceback" not in terminal.text


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_inside_tmux():
    tmux = ["tmux", "-u", "-f", os.devnull, "-S", "tmux.socket"]
    try:
        with Terminal([*tmux, "new-session", shlex.join(APP)], size=(80, 25)) as terminal:
            terminal.wait_for("net")
            terminal.press("2\x1b[F", "w = (2, 1), b = −3")
            terminal.wait_for("2·x1 + x2 − 3 = 0")
    finally:
        subprocess.run([*tmux, "kill-server"], capture_output=True)


@pytest.fixture
def ssh(tmp_path):
    """The start of an ssh command line, for a server of our own on loopback."""
    for name in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / name], check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(exist_ok=True)
    Path("known").write_text(f"[127.0.0.1]:{port} {Path('host.pub').read_text()}")
    Path("config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {tmp_path}/host\nAuthorizedKeysFile {tmp_path}/user.pub\n"
        "AuthenticationMethods publickey\nStrictModes no\nPidFile none\nUsePAM yes\n"
    )
    with subprocess.Popen([SSHD, "-D", "-e", "-f", tmp_path / "config"], stderr=subprocess.PIPE) as server:
        try:
            assert any(b"listening" in line for line in server.stderr)
            options = ["-F", os.devnull, "-i", "user", "-o", "UserKnownHostsFile=known", "-o", "IdentitiesOnly=yes"]
            yield ["ssh", *options, "-p", str(port), f"{getpass.getuser()}@127.0.0.1"]
        finally:
            server.terminate()


@pytest.mark.skipif(not SSHD or not shutil.which("ssh"), reason="OpenSSH's server and client are not installed")
def test_through_openssh(ssh, tmp_path):
    words = ["env", f"PYTHONPATH={ROOT}", f"XDG_STATE_HOME={tmp_path}/state", "LC_ALL=C.UTF-8", *APP]
    remote = f"echo $$ > {shlex.quote(str(tmp_path / 'pid'))}; exec {shlex.join(words)}"
    refused = subprocess.run([*ssh, remote], stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60)
    assert (refused.returncode, "ssh -t" in refused.stderr) == (2, True)

    with Terminal([ssh[0], "-t", *ssh[1:], remote], answers=True) as terminal:
        terminal.wait_for("net")
        terminal.press("2G", "w = (2, 1), b = −3")
        terminal.press("p0\r", "What is ŷ?")
        process = Path("/proc", Path("pid").read_text().strip())
        terminal.process.kill()
    deadline = time.monotonic() + 30
    while is_alive(process) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not is_alive(process)
    assert saved.read(unfinished_practice()[0]).progress.cell == "y_hat"


def is_alive(process):
    try:
        return "zombie" not in (process / "status").read_text()
    except OSError:
        return False
