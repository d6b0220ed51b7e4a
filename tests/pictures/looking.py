"""Pictures of runs, and the cells that they are painted in."""

from hypothesis import strategies as st

from core.basics.progress import unwatched
from core.stored.loading import load
from tui.app.widgets.painting import Painting
from tui.pictures.frame import Page
from tui.pictures.run import Run
from tui.pictures.views import view_of

PAGE = Page(58, 22)
pages = st.builds(Page, st.integers(16, 90), st.integers(4, 24), st.just((1, 1)))


def run_of(data, **texts):
    return Run(load(data, texts=texts))


def at_step(data, step, view="plane", page=PAGE, **texts):
    run = run_of(data, **texts)
    run.trace.finish()
    run.prove(unwatched)
    return view_of(view, run, run.camera(), step, step).picture(page)


def cells_of(picture, stippled=False):
    """Each cell's letter, ink and tint."""
    cells = {}
    for v, line in enumerate(reversed(Painting(picture, stippled).lines(picture.marks)[:-1])):
        letters = [
            (letter, *(ink if isinstance(ink, tuple) else (ink, None))) for text, ink in line[1:] for letter in text
        ]
        cells |= {(u, v): letter for u, letter in enumerate(letters)}
    return cells
