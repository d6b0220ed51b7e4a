"""The views of a run, by name. The app and the saved figures both get them here."""

from core.proof.bound import has_the_classic_bound
from core.proof.verdict import Separable
from tui.pictures.camera import Camera
from tui.pictures.extras import Extras
from tui.pictures.picture import View
from tui.pictures.plane import Plane
from tui.pictures.run import Run
from tui.pictures.staircase import Staircase
lazy from tui.pictures.descent import Descent
lazy from tui.pictures.mistakes import FEWEST_BARS, Mistakes
lazy from tui.pictures.over_time import OverTime
lazy from tui.pictures.progress import Progress
lazy from tui.pictures.weights import WeightPath

_GHOST_STEPS = 8
_FEW_TO_COUNT = 20


def needs_verdict(name: str, run: Run) -> bool:
    return name == "progress" and has_the_classic_bound(run.exercise) and not run.is_judged


def truly(name: str, run: Run) -> str:
    """The view that stands in for one that a run does not have."""
    if name == "weights" and not run.cloud.flat:
        return "history"
    has_no_bound = not has_the_classic_bound(run.exercise) or (run.is_judged and not isinstance(run.verdict, Separable))
    return "mistakes" if name == "progress" and has_no_bound else name


def plane_of(run: Run, camera: Camera, cursor: int) -> Plane:
    plane, pocket = _with_the_line_before(run, camera, cursor), run.trace.pocket
    kept = pocket.at(cursor).weights if pocket else None
    counts = run.counts.at(cursor).items() if run.counts and len(run.exercise.data) <= _FEW_TO_COUNT else ()
    return plane._replace(extras=Extras(kept, tuple(sorted(counts)))) if kept or counts else plane


def _with_the_line_before(run: Run, camera: Camera, cursor: int) -> Plane:
    """The line before an update stays for a few steps of its epoch, so that it does not flicker as the run plays."""
    if not cursor:
        return Plane(camera.aim(run.exercise.start), run.exercise.start)
    trace, step = run.trace, run.trace.step(cursor)
    window = camera.aim(step.new)
    if step.updated:
        return Plane(window, step.new, step.old, window.has_arrows)
    earlier = (trace.step(number) for number in range(cursor - 1, max(0, cursor - _GHOST_STEPS), -1))
    return Plane(
        window, step.new, next((each.old for each in earlier if each.updated and each.epoch == step.epoch), None)
    )


def view_of(name: str, run: Run, camera: Camera, cursor: int, seen: int, ahead: int = 0) -> View:
    """At the step `cursor` of a run seen up to another. Its axes have room for the steps up to `ahead`."""
    if name == "plane":
        return plane_of(run, camera, cursor)
    name, trace, history, updates = truly(name, run), run.trace, run.history, run.updates_by(cursor)
    if name in ("staircase", "turning"):
        return Staircase(run.cloud, trace.weights(cursor), camera.across if name == "turning" else None)
    if name == "weights":
        return WeightPath(run.cloud, history, updates)
    if name == "history":
        return OverTime(history, updates, history.stretch(updates, run.updates_by(max(seen, ahead))))
    if name == "progress" and isinstance(run.verdict, Separable):
        ended = trace.end is not None and trace.end.outcome == "converged" and seen >= trace.end.steps
        return Progress(history, run.verdict, updates, run.updates_by(seen), ended)
    if run.exercise.is_adaline:
        return Descent(run.cloud, trace, seen, cursor)
    if (cycle := trace.cycle) and trace.has_looped(seen):
        seen = max(seen, trace.steps_by(max(FEWEST_BARS, cycle.after + 2 * cycle.epochs)))  # the laps to come
    return Mistakes(trace, seen, cursor)
