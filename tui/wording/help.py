"""The help: a screen's own keys, and then the notation."""

from collections.abc import Iterable

from tui.wording.charset import spell
from tui.wording.language import Paragraph, _, later

_MOUSE = (
    (later("click"), later("Add a point; twice on a point, flip its class")),
    (later("right click"), later("Add one of the other class, or remove a point")),
    (later("drag"), later("Move a point, slide or turn the line, or draw one")),
)
_NOTATION = (
    ("x, y", later("A row's features, and its true label")),
    ("w, b", later("The weights and the bias; θ = −b is the threshold")),
    ("net", later("w·x + b; the decision line is where net = 0")),
    ("ŷ", later("The label predicted from the sign of net")),
    ("error", later("The e of the update, 0 if there is none")),
    ("η", later("The learning rate: w ← w + η·e·x, b ← b + η·e")),
    (later("epoch"), later("One sweep over the rows; a step shows one row")),
    (later("tie"), later("net = 0, where conventions differ; it is coloured")),
    ("≈", later("Rounded to fit; a shows every digit")),
    ("● ▲ ◆", later("Positive, negative, or both in one cell of the plot")),
    ("○ △ ◇", later("Held out: positive, negative, or with no label")),
    (later("blue"), later("The positive side, to which w points; + without colour")),
    ("[ ]", later("This step's row; the dotted line is the one before the update")),
    ("R, γ", later("The radius of the data, and the margin of a line")),
)


def _section(heading: str, rows: Iterable[tuple[str, str]]) -> list[Paragraph]:
    return [
        Paragraph(heading, "note"),
        *(Paragraph(f"  {spell(name):<12} {_(about)}", "table") for name, about in rows),
    ]


def help_text(keys: Iterable[tuple[str, str]], can_be_touched: bool) -> list[Paragraph]:
    """`keys` has the name of each, and what it does."""
    return [
        *_section(_("Keys"), keys),
        Paragraph(""),
        *(
            [*_section(_("The mouse, in the plot"), ((_(name), about) for name, about in _MOUSE)), Paragraph("")]
            if can_be_touched
            else []
        ),
        *_section(_("Notation"), ((_(name), about) for name, about in _NOTATION)),
    ]
