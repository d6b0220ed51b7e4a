"""Random exercises, and a plain trainer to check the real one against."""

import shutil
import subprocess
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest
from hypothesis import strategies as st

from core.dataset import Dataset
from core.exercise import Exercise
from core.settings import Settings
from core.stored.loading import load

numbers = st.builds(Fraction, st.integers(-30, 30), st.sampled_from([1, 1, 2, 3, 10]))
needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")


def bundled(name, **texts):
    return load(name, texts=texts).exercise


def written(text, name="data.csv", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


def saved_book(sheets, name="book.xlsx"):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(name)
    return name


def compiles(path):
    done = subprocess.run(["pdflatex", "-halt-on-error", "-interaction=batchmode", path], capture_output=True)
    return done.returncode == 0 and Path(Path(path).stem + ".pdf").stat().st_size > 0


@st.composite
def datasets(draw, values=numbers, features=None, most_rows=6):
    size = features or draw(st.integers(1, 3))
    xs = draw(st.lists(st.tuples(*[values] * size), min_size=2, max_size=most_rows))
    positive = [True, False, *(draw(st.booleans()) for _ in xs[2:])]
    return replace(Dataset.of("random", xs, positive), signed=draw(st.booleans()))


@st.composite
def exercises(draw, arithmetic=("exact", "float"), most_epochs=12):
    data = draw(datasets())
    listed = st.permutations([1, *range(1, len(data) + 1)]).map(tuple)
    settings = Settings(
        rule=draw(st.sampled_from([None, "01", "pm1"])),
        update=draw(st.sampled_from([None, "error", "label"])),
        tie=draw(st.sampled_from([None, "positive", "negative", "mistake"])),
        eta=abs(draw(numbers)) or Fraction(1),
        w0=draw(st.none() | st.tuples(*[numbers] * len(data.features))),
        b0=draw(st.just(Fraction(0)) | numbers),
        bias=draw(st.sampled_from(["learned", "learned", "fixed"])),
        order=draw(st.sampled_from(["cyclic", "cyclic", "restart", "shuffle"]) | listed),
        seed=draw(st.integers(0, 99)),
        centre=draw(st.booleans()),
        arithmetic=draw(st.sampled_from(arithmetic)),
        epochs=draw(st.integers(1, most_epochs)),
        threshold=draw(st.booleans()),
    )
    return Exercise(data, settings)


def plain_run(exercise):
    """Each step as (epoch, row, net, ŷ, error, w, b), by the obvious loop."""
    settings, data = exercise.settings, exercise.data
    rule, update, tie, bias = exercise.convention
    kind = float if settings.arithmetic == "float" else Fraction
    xs = [[kind(value) for value in data.x(row)] for row in range(len(data))]
    for feature in range(exercise.size if settings.centre else 0):
        total = kind(0)
        for x in xs:
            total += x[feature]
        for x in xs:
            x[feature] -= total / len(xs)
    low = -1 if rule == "pm1" else 0
    w, b, eta = [kind(value) for value in settings.w0 or [0] * exercise.size], kind(settings.b0), kind(settings.eta)
    for epoch in range(1, settings.epochs + 1):
        clean = True
        for row in exercise.rows_of(epoch):
            y, net = 1 if data.positive[row] else low, kind(0)
            for weight, value in zip(w, xs[row], strict=True):
                net += weight * value
            net += b
            y_hat = low if net < 0 or (net == 0 and tie == "negative") else 1
            error = 0
            if y_hat != y or (net == 0 and tie == "mistake"):
                error = (1 if y == 1 else -1) * (1 - low if update == "error" else 1)
                w = [weight + eta * error * value for weight, value in zip(w, xs[row], strict=True)]
                b += eta * error * (bias == "learned")
                clean = False
            yield epoch, row + 1, net, y_hat, error, tuple(w), b
            if error and settings.order == "restart":
                break
        if clean:
            return
