import io
from fractions import Fraction
from string import Formatter
from typing import get_args

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import read_mo, write_mo
from babel.messages.pofile import read_po
from hypothesis import given
from hypothesis import strategies as st

from core.basics.problems import Problem, Remark
from core.exercise import Weights
from core.marking.slips import Kind
from core.reading.selection import Selection
from core.settings import FORMS
from core.stored.part import Part
from core.trace import Trace
from tests.examples import bundled
from tests.terminal import ROOT
from tui.wording import problems, settings, slips, working
from tui.wording.charset import cell_for_cell, set_ascii_only, spell
from tui.wording.escaping import for_spreadsheet, for_terminal
from tui.wording.exports import FORMATS, export
from tui.wording.numbers import equation, number, number_within, vector, vector_within

CATALOGUE = ROOT / "tui/wording/locale/es/LC_MESSAGES/messages.po"
values = st.fractions(-(10**12), 10**12, max_denominator=10**9) | st.floats(-1e30, 1e30)


def catalogue():
    with CATALOGUE.open("rb") as file:
        return read_po(file)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_every_message_has_spanish_with_the_same_fields_and_none_is_stale():
    used = {found[2] for found in extract_from_dir(ROOT / "tui", keywords={"_": None, "_n": (1, 2), "later": None})}
    spanish = {message.id: message.string for message in catalogue() if message.id}
    assert set(spanish) == used
    for english, translated in spanish.items():
        for pair in zip(forms(english), forms(translated), strict=True):
            fields = [{field for _, field, _, _ in Formatter().parse(text)} - {None} for text in pair]
            assert pair[1]
            assert fields[0] == fields[1], english


def test_the_compiled_catalogue_is_up_to_date():
    write_mo(fresh := io.BytesIO(), catalogue())
    compiled = (read_mo(io.BytesIO(data)) for data in (fresh.getvalue(), CATALOGUE.with_suffix(".mo").read_bytes()))
    expected, found = ({str(message.id): message.string for message in each if message.id} for each in compiled)
    assert found == expected


def test_everything_in_core_has_words():
    assert set(problems.PROBLEMS) == set(get_args(Problem))
    assert set(problems.REMARKS) == set(get_args(Remark))
    assert set(slips.NAMES) == set(get_args(Kind))
    assert list(settings.SETTINGS) == list(FORMS)
    assert tuple(settings.SELECTION) == Selection._fields


def test_ascii_mode_has_a_stand_in_for_every_character_that_we_use():
    set_ascii_only(True)
    for message in catalogue():
        for text in forms(message.id) + forms(message.string):
            plain = cell_for_cell(spell(text))
            assert plain.isascii()
            assert plain.count("?") == text.count("?"), text


@given(values, st.integers(7, 20))
def test_a_number_is_whole_or_marked_as_rounded(value, width):
    text = number_within(value, width)
    assert len(text) <= width
    assert text == number(value) or text[0] in "≈…"


@given(st.lists(values, min_size=1, max_size=8), st.integers(6, 40))
def test_a_vector_is_whole_or_marked(values, width):
    text = vector_within(values, width)
    assert len(text) <= width
    assert text == vector(values) or "≈" in text or "…" in text


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ((2, 1, -1), "2·x1 + x2 − 1 = 0"),
        ((-1, 0, 22), "−x1 + 22 = 0"),
        ((0, "1/3", 0), "(1/3)·x2 = 0"),
        ((0, 0, 1), "w = 0: no line"),
    ],
)
def test_equations(line, text):
    *w, b = map(Fraction, line)
    assert equation(Weights(tuple(w), b)) == text


def test_a_steps_arithmetic():
    exercise = bundled("and")
    assert [paragraph.text for paragraph in working.arithmetic(exercise, Trace(exercise).step(8))] == [
        "net = 1·1 + 0·1 − 2 = −1 < 0, so ŷ = 0. It should be 1: error = y − ŷ = +1.",
        "w = (1, 0) + 1·(+1)·(1, 1) = (2, 1)",
        "b = −2 + 1·(+1) = −1",
        "This point's net rises from −1 to 2.",
    ]


@given(st.text())
def test_text_cannot_drive_a_terminal(text):
    assert for_terminal(text).isprintable()


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@x", " =1", "\t=1"])
def test_text_cannot_be_a_formula(text):
    assert for_spreadsheet(text).startswith("'")


@pytest.mark.parametrize("kind", FORMATS)
def test_part_of_a_run_does_not_give_away_its_end(kind):
    assert "3772" not in "".join(export(kind, Trace(bundled("belt")), Part(last=3)))
    assert "".join(export(kind, Trace(bundled("belt")), Part(last=0))).count("47") == 0
    assert "".join(export("csv", Trace(bundled("xor")), Part(last=10))).count("\n") == 11
