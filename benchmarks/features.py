"""Every other feature at two sizes, ten times apart."""

import sys
import time

from benchmarks.tools import heading, noisy_rows, row, run
from tests.terminal import APP, Terminal


def commands(folder, rows):
    data, wide = noisy_rows(folder / "data.csv", rows, 2), noisy_rows(folder / "wide.csv", rows // 10, 60)
    once, answers, sheets = [data, "--epochs", 1], folder / "answers.csv", folder / "sheets"
    run([*APP, "trace", *once, "--format", "csv"], answers)
    run([sys.executable, "-m", "benchmarks.homework", folder, rows // 50])
    return {
        "load and train one epoch": ["train", *once, "--json"],
        "the same, 60 features, a tenth of the rows": ["train", wide, "--epochs", 1, "--json"],
        "`explain --json`": ["explain", data, "--json"],
        "`explain --json`, 60 features, a tenth of the rows": ["explain", wide, "--json"],
        "`explain`, with its runs of a million steps": ["explain", data],
        **{
            f"`trace` one epoch as {kind}": ["trace", *once, "--format", kind]
            for kind in ("csv", "jsonl", "table", "md", "latex")
        },
        "a term, scaled, and as many test rows": ["train", *once, "--terms", "x1x2", "--scale", "sd", "--test", data],
        "the pocket, one epoch": ["train", *once, "--keep", "best"],
        "a batch, ten epochs": ["train", data, "--epochs", 10, "--batch", "--json"],
        "Adaline in floats, ten epochs": ["train", data, "--update", "delta", "--eta", "1e-6", "--arithmetic", "float"],
        "`check` one epoch": ["check", *once, answers],
        "`worksheet`, 200 and 2,000": ["worksheet", "--count", rows // 50, "--seed", 1, "--out", sheets],
        "`grade`, 200 and 2,000": ["grade", sheets, sheets / "keys"],
        "the same as a zip of workbooks, one in four with a slip": ["grade", folder / "named", folder / "answers.zip"],
    }


def keys(folder, name):
    """Seconds from each key to its result, and to the first sign of life."""
    times = {}
    with Terminal([*APP, folder / name], (120, 36), cwd=folder, answers=True) as terminal:
        times["open the app"] = (terminal.wait_for("▲") - terminal.started, None)
        opened = terminal.peak_mb()
        for action, before, typed, result in [
            ("`n`, a step that updates", "", "n", "step 1 "),
            ("`g`, go to step 500,000", "g500000", "\r", "step 500,000"),
            ("`G`", "", "G", "Stopped at the limit"),
            ("`v`", "", "v", "Not separable"),
            ("`t`", "\x1b", "t", "Every row"),
            ("turn the line", "", "\x1b[D", ""),
            ("`x`, the exercise", "\x1b|x|\x1b[D\x1b[D", "\r", "Saved as"),
            ("`c`", "", "c", "centred"),
            ("`p`", "", "p", "What is net"),
        ]:
            for part in before.split("|"):
                terminal.type(part)
                while terminal.settle(0.6)[1]:  # an answer about the cursor may let a held frame go
                    pass
            sent = time.perf_counter()
            terminal.type(typed)
            first = terminal.read(30)
            answered = time.perf_counter() - sent
            terminal.show(first)
            times[action] = (terminal.wait_for(result, 120) - sent, answered)
    return times, opened


def report(scratch):
    folders = {rows: scratch / str(rows) for rows in (10_000, 100_000)}
    for folder in folders.values():
        folder.mkdir()
    small, large = (commands(folder, rows) for rows, folder in folders.items())
    heading("Command", "10,000 rows", "100,000 rows")
    for name in small:
        row(name, *("{:.2f} s, {:.0f} MB".format(*run([*APP, *sizes[name]])) for sizes in (small, large)))
    print()
    noisy_rows(scratch / "huge.csv", 50_000, 100)
    runs = [*(keys(folder, "data.csv") for folder in folders.values()), keys(scratch, "huge.csv")]
    heading("In the app: done (first answer)", "10,000 rows", "100,000 rows", "50,000 × 100")
    row("memory once open", *(f"{megabytes:.0f} MB" for _, megabytes in runs))
    for name in runs[0][0]:
        cells = (times[name] for times, _ in runs)
        row(name, *(f"{1000 * done:,.0f} ms" + (f" ({1000 * first:.0f})" if first else "") for done, first in cells))
