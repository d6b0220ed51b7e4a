"""Which view is shown beside the plane."""

from tui.pictures.run import Run
from tui.pictures.views import truly


class ViewChoice:
    def __init__(self) -> None:
        self.chosen: str | None = None
        self.default = "plane"
        """What the terminal has room for unasked; "plane" is no other view."""
        self.neuron_has_room = False

    @property
    def name(self) -> str:
        return self.chosen or self.default

    @property
    def needs_a_pane(self) -> bool:
        return self.name not in ("plane", "neuron")

    def pick(self, name: str, again: str | None, run: Run) -> None:
        """The same key then gives `again`, and then goes back."""
        now = truly(self.name, run)
        if now == truly(name, run):
            self.chosen = again if again and again != now else None
        elif now == again and self.chosen and self.default == "plane":
            self.chosen = None
        elif not (name == "neuron" and self.neuron_has_room):
            self.chosen = name

    def turn(self, change: int, run: Run) -> None:
        skipped = {"plane": self.default != "plane", "neuron": self.neuron_has_room, "weights": not run.cloud.flat}
        order = ("plane", "neuron", "weights", "history", "progress", "staircase", "turning")
        turns = [name for name in order if not skipped.get(name)]
        now = "history" if self.name == "weights" and not run.cloud.flat else self.name
        name = turns[((turns.index(now) if now in turns else 0) + change) % len(turns)]
        self.chosen = None if name == "plane" else name
