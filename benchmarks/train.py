"""The whole `train` command against a scikit-learn script."""

import os
import sys
from pathlib import Path
from statistics import median

from benchmarks.tools import heading, noisy_rows, row, run
from tests.terminal import APP, ROOT

REPEATS = 7


def _sonar(scratch):
    """The project holds no copy of these data, so SONAR names the user's."""
    if path := os.environ.get("SONAR"):
        rows = Path(path).read_text().replace(",R", ",1").replace(",M", ",-1")
        (scratch / "sonar.csv").write_text(",".join(f"x{i + 1}" for i in range(60)) + ",y\n" + rows)
        yield "sonar to convergence, 275,227 epochs", scratch / "sonar.csv", 275_227


def report(scratch):
    cases = [
        ("BELT", ROOT / "datasets/belt.csv", 11_975),
        ("XOR, 100,000 epochs", ROOT / "datasets/xor.csv", 100_000),
        ("1,400 × 4, 100 epochs", noisy_rows(scratch / "tall.csv", 1_400, 4), 100),
        ("200 × 60, 500 epochs", noisy_rows(scratch / "wide.csv", 200, 60, noise=3), 500),
        ("100,000 × 2, 10 epochs", noisy_rows(scratch / "long.csv", 100_000, 2), 10),
        ("400 × 40, 30,000 epochs", noisy_rows(scratch / "noisy.csv", 400, 40), 30_000),
        ("5,000 × 30, 1,000 epochs", noisy_rows(scratch / "both.csv", 5_000, 30, noise=0.2), 1_000),
        (
            "1,500 × 8, 5,000 epochs, two steps in five a mistake",
            noisy_rows(scratch / "dense.csv", 1_500, 8, noise=1),
            5_000,
        ),
        ("50,000 × 100, 20 epochs", noisy_rows(scratch / "huge.csv", 50_000, 100), 20),
        *_sonar(scratch),
    ]
    heading("`train`, exact", "scikit-learn", "Ours", "Ratio")
    for name, path, epochs in cases:
        theirs = [sys.executable, ROOT / "benchmarks/sklearn_job.py", path, epochs]
        ours = [*APP, "train", path, "--rule", "pm1", "--epochs", epochs, "--json"]
        pairs = [(run(theirs)[0], run(ours)[0]) for _ in range(REPEATS)]
        stock, own = map(median, zip(*pairs, strict=True))
        row(name, f"{1000 * stock:.0f} ms", f"{1000 * own:.0f} ms", f"{stock / own:.1f}×")
