from hypothesis import given
from hypothesis import strategies as st

from core.trace import Trace
from tests.examples import exercises
from tui.app.widgets.lines import width_of
from tui.app.widgets.prose import wrap
from tui.wording.trace_rows import TraceRows


def text_of(line):
    return "".join(text for text, _ in line)


@given(st.text("ab (1,)=中", max_size=80), st.integers(3, 30))
def test_wrapping_loses_nothing(text, width):
    lines = wrap(text, "plain", width)
    assert max(map(width_of, lines)) <= width
    assert "".join(map(text_of, lines)).replace(" ", "") == text.replace(" ", "")


@given(exercises(), st.sampled_from([67, 77, 117]))
def test_the_table_never_cuts_a_cell(exercise, width):
    rows = TraceRows(trace := Trace(exercise))
    last = trace.finish().steps
    rows.widen_for(page := range(max(0, last - 8), last + 1))
    lines = rows.page(page, width, last)
    assert text_of(lines[0]).endswith(("new b", "new θ"))
    assert (len(lines), max(map(width_of, lines))) == (len(page) + 1, width)
