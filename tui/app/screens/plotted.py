"""The keys that change what a plot shows."""

from typing import TypeVar

from tui.app.bindings import key
from tui.app.screens.base import BaseScreen
from tui.pictures.scene import Camera
from tui.wording.language import _, later

T = TypeVar("T")

VIEW_KEYS = [
    key("z", "zoom", later("Zoom out to the origin and the line, and back")),
    key("f", "feature", later("Plot against the next feature, if there are more than two")),
]


class ShowsPlot(BaseScreen[T]):
    camera: Camera

    def action_zoom(self) -> None:
        self.camera.toggle_zoom()
        if self.camera.cloud.flat:
            self.changed()
        else:
            self.tell(_("This plot always shows net = 0, so there is nothing to zoom to."))

    def action_feature(self) -> None:
        self.camera.next_feature()
        if self.camera.cloud.flat:
            self.tell(_("The plot already shows both features."))
        else:
            self.changed()
