"""Writes a named set, and its answers as a course platform zips them: `python -m benchmarks.homework FOLDER N`.

It is a process of its own because a child's peak memory starts from its parent's.
"""

import sys
from itertools import islice, product
from pathlib import Path

from benchmarks.tools import run
from tests.commands.classes import filled, traces, zipped
from tests.terminal import APP

WORDS = ["".join(letters).title() for letters in product("bkrtz", "aeiou", "lnsx", "a")]

folder, students = Path(sys.argv[1]), int(sys.argv[2])
names = [f"{first} {last}" for first, last in islice(product(WORDS[:50], WORDS[50:]), students)]
(folder / "class.txt").write_text("\n".join(names))
run([*APP, "worksheet", "--students", folder / "class.txt", "--seed", 1, "--out", folder / "named"])
blanks = sorted((folder / "named/students").glob("*.xlsx"))
answers = {
    f"{name}_{i}_assignsubmission_file/{blank.name}": filled(blank, trace, slip=i % 4 == 0)
    for i, (name, blank, trace) in enumerate(zip(names, blanks, traces(folder / "named"), strict=True))
}
zipped(answers, folder / "answers.zip")
