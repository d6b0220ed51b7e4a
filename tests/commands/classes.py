"""A class that gets its sheets, works them and hands them in."""

import csv
import io
import os
import zipfile
from pathlib import Path

import openpyxl

from core.stored.loading import load
from core.trace import Trace
from tui.wording import trace_table


def gradebook(result):
    assert result.status == 0, result.err
    return list(csv.DictReader(result.out.splitlines()))


def outcomes(result):
    return [(row["student"], row["status"], row["grade"]) for row in gradebook(result)]


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*.*")}


def traces(folder):
    return [Trace(load(str(path)).exercise) for path in sorted(Path(folder).rglob("*.toml"))]


def key(number, lines=None, folder="w"):
    """The right answer to a sheet as CSV, or its first lines."""
    text = sorted(Path(folder, "keys").glob("*.csv"))[number - 1].read_text()
    return "".join(text.splitlines(keepends=True)[: lines and lines + 1])


def filled(blank, trace, steps=None, name=None, slip=False):
    """A blank workbook with the trace typed into it. The slip is a wrong net on the last line."""
    book = openpyxl.load_workbook(blank)
    page = book.active
    top = next(row[0].row for row in page.iter_rows() if row[3].value == "net")
    for step in list(trace.steps())[:steps]:
        wrong = slip and step.number == trace.finish().steps
        cells = trace_table.cells(
            trace.exercise, step._replace(net=step.net + (5 if step.net >= 0 else -5)) if wrong else step
        )
        for column, text in enumerate(cells, 2):
            page.cell(top + step.number, column, text.replace("−", "-"))
    if name:
        page["B2"] = name
    book.save(content := io.BytesIO())
    return content.getvalue()


def handed_in(uploads, folder="in"):
    """Each upload is its content, or that and its age in hours."""
    for name, upload in uploads.items():
        content, hours = upload if isinstance(upload, tuple) else (upload, 0)
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        os.utime(path, (1_800_000_000 - 3600 * hours,) * 2)
    return folder


def zip_of(uploads):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, upload in uploads.items():
            archive.writestr(zipfile.ZipInfo(name, (2027, 1, 4, 12, 0, 0)), upload, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def zipped(uploads, name="in.zip"):
    Path(name).write_bytes(zip_of(uploads))
    return name
