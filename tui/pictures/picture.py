"""A picture as plain values in its axes' units. It is drawn in a terminal's cells, or saved as a figure."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Literal, NamedTuple, Protocol

from tui.pictures.crowd import Crowd
from tui.pictures.frame import Frame, Page, Spot
from tui.wording.language import Paragraph, _
from tui.wording.spans import Ink


class Tint(IntEnum):
    PAPER = 0
    NEGATIVE = 1
    POSITIVE = 2
    SOLVED = 3
    FILL = 4
    FEWEST = 5
    """The first of four terraces, from few rows wrong to most."""
    FEW = 6
    MANY = 7
    MOST = 8
    BAND = 9


BARE = (0.0, 0.0, Tint.PAPER)
"""A column that `between` leaves untinted."""


type Pen = Literal["thin", "bold", "dotted", "arrow"]
type Shape = Literal[
    "positive", "negative", "both", "now", "dot", "new", "ring", "cross", "open_positive", "open_negative", "open"
]


class Stroke(NamedTuple):
    """It stays within the frame."""

    spots: tuple[Spot, ...]
    ink: Ink
    pen: Pen = "thin"


class Mark(NamedTuple):
    spot: Spot
    shape: Shape
    ink: Ink = "strong"


class Label(NamedTuple):
    """It stands beside its spot, as nearly `towards` as there is room for, or is left out."""

    spot: Spot
    text: str
    ink: Ink = "plain"
    towards: tuple[int, int] = (1, 0)
    on: Tint | None = None
    """The tint that it names, and must lie on."""


class Key(NamedTuple):
    """An entry of the legend."""

    text: str
    ink: Ink = "faint"
    sample: Shape | Pen | Tint | None = None


class Picture(NamedTuple):
    title: str
    frame: Frame
    ground: Sequence[bytes]
    """Each cell's tint, by rows from the bottom."""
    strokes: Sequence[Stroke] = ()
    marks: Sequence[Mark] = ()
    labels: Sequence[Label] = ()
    legend: Sequence[Key] = ()
    """The most needed first."""
    crowd: Crowd | None = None
    wrong: Sequence[int] = ()
    """Rows of the crowd."""
    remarks: Sequence[Paragraph] = ()
    """What to say beside it."""
    heading: int | None = None
    """The compass point towards a line that is out of view."""
    held_out: Sequence[Mark] = ()
    """They lie under the crowd."""

    def pointing_at(self, row: int | None) -> Picture:
        """Most steps change only this, so a view leaves it out and can be kept."""
        if row is None or self.crowd is None:
            return self
        ring, key = Mark(self.crowd.spot(row), "ring"), Key(_("this row"), sample="ring")
        return self._replace(marks=(*self.marks, ring), legend=(*self.legend, key))


class View(Protocol):
    """A frozen value: equal views give equal pictures."""

    @property
    def name(self) -> str:
        """Among `tui.wording.views`."""

    def __hash__(self) -> int: ...

    def picture(self, page: Page) -> Picture: ...


def filled(tint: Tint, cells: int) -> bytes:
    return bytes((tint,)) * cells


def blank(frame: Frame) -> list[bytes]:
    return [filled(Tint.PAPER, frame.x.cells)] * frame.y.cells


def with_band(one: Sequence[bytes], other: Sequence[bytes]) -> list[bytes]:
    """The ground that two parallel boundaries agree on, and a band where they do not."""
    return [
        row if row == twin else bytes(Tint.BAND if a != b else a for a, b in zip(row, twin, strict=True))
        for row, twin in zip(one, other, strict=True)
    ]


def between(frame: Frame, columns: Sequence[tuple[float, float, Tint]]) -> list[bytes]:
    """A ground on which each column is tinted from one value up to another, in one cell at least."""
    rows, stripes = frame.y.cells, []
    for low, high, tint in columns:
        first, last = (
            min(max(round(place), 0), rows) for place in (frame.y.place(low) - 1e-6, frame.y.place(high) + 1e-6)
        )
        if first == last and high > low:
            first = frame.y.cell((low + high) / 2)
            last = first + 1
        stripes.append((filled(Tint.PAPER, first) + filled(tint, last - first)).ljust(rows, b"\0"))
    joined = b"".join(stripes)
    return [joined[row::rows] for row in range(rows)]
