"""A view of a run, saved: one step as a figure, or the steps up to it as a film."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from core.basics.problems import InputError
from core.basics.progress import Tick
from tui.pictures.camera import Camera
from tui.pictures.neuron import Neuron
from tui.pictures.picture import View
from tui.pictures.run import Run
from tui.pictures.views import needs_verdict, view_of
from tui.wording import rule, story
from tui.wording.language import _
lazy from tui.figures import diagram, drawing, paper
lazy from tui.figures.paper import Sheet

KINDS = ("png", "svg", "pdf", "gif")
MOST_FRAMES = 50

type Figures = Mapping[str, Callable[[int, str, Tick], bytes]]
"""By the view's name, what makes a file of it for a step and a kind."""


def kind_of(path: Path) -> str:
    if (kind := path.suffix[1:].lower()) not in KINDS:
        raise InputError("bad_suffix", choices=[f".{each}" for each in KINDS]).at(file=str(path))
    return kind


def of_run(run: Run, camera: Camera, name: str, step: int, kind: str, tick: Tick) -> bytes:
    if needs_verdict(name, run):
        run.prove(tick)
    if kind != "gif":
        return paper.still(_sheet(run, camera, name, step, step), kind)

    def sheets(steps: list[int]) -> Iterator[Sheet]:
        for index, each in enumerate(steps):
            tick(index / len(steps))
            yield _sheet(run, camera, name, each, step)

    return paper.film(sheets(frames_of(run, step)))


def of_view(view: View, caption: str, kind: str) -> bytes:
    """One that is no step of a run, and so a film of one frame."""
    sheet = (picture := view.picture(drawing.PAGE)), picture.title, caption
    return paper.film([sheet]) if kind == "gif" else paper.still(sheet, kind)


def frames_of(run: Run, last: int) -> list[int]:
    """Every step if they are few; else those that update, or a sample of those that starts slowly."""
    if last < MOST_FRAMES:
        return list(range(last + 1))
    updates, room = run.updates_by(last), MOST_FRAMES - 2
    spare = max(0, updates - room)
    chosen = (k + round(spare * (k / room) ** 4) for k in range(1, min(updates, room) + 1))
    return sorted({0, *(run.history.at(update).step for update in chosen), last})


def _sheet(run: Run, camera: Camera, name: str, number: int, last: int) -> Sheet:
    exercise, step = run.exercise, run.trace.step(number) if number else None
    counters = story.counters(step, len(run.cloud.scores(run.trace.weights(number)).wrong), exercise)
    caption = " · ".join((rule.title(exercise, 30), *counters))
    if name == "neuron":
        return Neuron.of(exercise, step, diagram.MOST_WIRES, 7), story.heading(step), caption
    picture = view_of(name, run, camera, number, number, last).picture(drawing.PAGE)
    title = picture.title if picture.heading is None else _("{line}, out of view", line=picture.title)
    return picture.pointing_at(step.row - 1 if step and step.error else None), title, caption
