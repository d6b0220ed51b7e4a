"""perceptron plot"""

from pathlib import Path

import click

from core.basics.files import write_atomically
from core.basics.limits import MAX_STEP
from core.basics.numbers import parse_count
from core.basics.problems import InputError
from core.settings import one_of
from tui.commands.options import Command, Options, UsageError, open_data, parsed, refuse_given, run_options
from tui.commands.output import progress
from tui.figures import saving
from tui.pictures.camera import Camera, parse_features
from tui.pictures.proof import proof_of
from tui.pictures.run import Run
from tui.wording import rule
from tui.wording.language import _, later
from tui.wording.views import VIEWS


def command() -> Command:
    own = [
        click.Option(
            ["--out"], required=True, metavar="FILE", help=_("A figure (.svg, .pdf, .png), or the run as a .gif.")
        ),
        click.Option(["--step"], metavar="N", help=_("By default, the last. A .gif runs up to it.")),
        click.Option(["--view"], metavar="|".join(VIEWS), help=_("By default, the plane.")),
        click.Option(["--axes"], metavar="A,B", help=_("The two features to plot, or one to plot net against.")),
        click.Option(
            ["--scales"], metavar="equal|fitted", help=_("By default, equal where the features' ranges are alike.")
        ),
        click.Option(["--zoom"], is_flag=True, help=_("Bring the origin and the line into view.")),
        click.Option(["--force"], is_flag=True, help=_("Replace the file if it exists.")),
    ]
    return Command("plot", _run, [*run_options(), *own])


def _run(options: Options) -> None:
    path, name = Path(options["out"]), parsed(options, "view", one_of(*VIEWS).parse) or "plane"
    kind = saving.kind_of(path)
    step = parsed(options, "step", lambda text: parse_count(text, 0, MAX_STEP))
    scales = parsed(options, "scales", one_of("equal", "fitted").parse)
    if name == "proof":
        refuse_given(options, ["step"], later("the proof is not of one step, so it takes no {option}"))
    if not options["force"] and path.is_file():
        raise InputError("figure_exists").at(file=str(path))
    run = Run(open_data(options))
    camera = Camera(run.cloud) if name == "proof" else run.camera()
    if features := parsed(options, "axes", lambda text: parse_features(text, run.exercise)):
        if run.cloud.has_a_plane and features != (0, 1):
            raise UsageError(_("--axes is for data with more than two features"))
        camera.choose(*features)
    if scales and camera.aim(None).equal != (scales == "equal"):
        camera.toggle_scales()
    if options["zoom"]:
        camera.toggle_zoom()
    with progress() as tick:
        if name == "proof":
            run.prove(tick)
            content = saving.of_view(proof_of(run.findings, camera), rule.title(run.exercise), kind)
        else:
            run.go(run.find_end(tick) if step is None else run.find_step(step, tick))
            if step is not None and run.cursor != step:
                raise InputError("not_a_count", value=options["step"], least=0, most=run.cursor).at(setting="step")
            content = saving.of_run(run, camera, name, run.cursor, kind, tick)
    write_atomically(path, [content], overwrite=options["force"])
