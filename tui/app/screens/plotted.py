"""The keys that change what a plot shows."""

from functools import partial

from core.basics.progress import Tick
from tui.app.attempt import when_given
from tui.app.bindings import key
from tui.app.screens.base import BaseScreen
from tui.app.widgets.plot import Plot
from tui.figures.saving import Figures, of_view
from tui.pictures.camera import Camera
from tui.pictures.picture import View
from tui.wording import rule
from tui.wording.language import _, later
lazy from tui.app.dialogs.prompts import ask_features

VIEW_KEYS = [
    key("z", "zoom", later("Zoom out to the origin and the line, and back")),
    key("Z", "scales", later("Equal scales, where angles are true; or fitted ones")),
    key("f", "feature", later("Plot against the next feature, if there are more than two")),
    key("F", "features", later("Choose the two features to plot, or one against net")),
]
FIGURE_KEY = key("x", "app.export", later("Save the picture as a figure"))


class ShowsPlot[T](BaseScreen[T]):
    camera: Camera

    def figures(self) -> Figures:
        """What is on screen, as it is."""
        title = rule.title(self.camera.cloud.exercise)
        views = [plot.view for plot in self.query(Plot) if plot.view and plot.display]
        return {view.name: partial(_as_it_is, view, title) for view in views}

    def action_zoom(self) -> None:
        if self.camera.up is None:
            self.tell(_("This plot always shows net = 0, so there is nothing to zoom to."))
        else:
            self.camera.toggle_zoom()
            self.changed()

    def action_scales(self) -> None:
        if self.camera.up is None:
            self.tell(_("net has no scale in common with a feature."))
        elif self.camera.toggle_scales():
            self.tell(_("Equal scales: angles are true."))
        else:
            self.tell(_("Fitted scales: angles are not true, so w is not drawn."))

    def action_feature(self) -> None:
        if self.camera.cloud.has_a_plane:
            self.tell(_("The plot already shows both features."))
        else:
            self.camera.next_feature()
            self.changed()

    def action_features(self) -> None:
        def choose(features: tuple[int, int | None]) -> None:
            self.camera.choose(*features)
            self.changed()

        if self.camera.cloud.has_a_plane:
            self.tell(_("The plot already shows both features."))
        else:
            self.app.push_screen(ask_features(self.camera.cloud.exercise), when_given(choose))


def _as_it_is(view: View, title: str, step: int, kind: str, tick: Tick) -> bytes:
    return of_view(view, title, kind)
