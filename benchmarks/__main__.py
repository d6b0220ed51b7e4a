"""python -m benchmarks [screen] [views] [train] [features]: each pair is measured in the same run. Linux only."""

import compileall
import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import features, screen, train, views
from tests.terminal import ROOT

PARTS = {"screen": screen, "views": views, "train": train, "features": features}

# An installed program has its bytecode, and so do the yardsticks' libraries.
for package in ("core", "tui"):
    compileall.compile_dir(ROOT / package, quiet=1)
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
with tempfile.TemporaryDirectory() as scratch:
    os.environ["XDG_STATE_HOME"] = scratch
    for name in sys.argv[1:] or PARTS:
        print()
        PARTS[name].report(Path(scratch))
