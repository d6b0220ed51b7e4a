from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.basics.numbers import exact_text, parse_count, parse_number, parse_vector
from core.basics.problems import InputError
from core.reading.columns import parse_column


@pytest.mark.parametrize("text", ["0.5", "0,5", "1/2", "+.5", "5e-1", " 0.50 ", "5,0E−1", "\uff10.\uff15"])
def test_ways_to_write_a_half(text):
    assert parse_number(text) == Fraction(1, 2)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("nan", "not_finite"),
        ("-Inf", "not_finite"),
        ("1e999999999", "number_too_long"),
        ("1e-61", "number_too_long"),
        ("9" * 5000, "number_too_long"),
        *((text, "not_a_number") for text in ("", ".", "1/0", "1_000", "0x10", "2²", "1.2.3", "--1")),
    ],
)
def test_refused(text, problem):
    with pytest.raises(InputError) as caught:
        parse_number(text)
    assert caught.value.problem == problem


@pytest.mark.parametrize("text", ["-1,0.5", "(−1, 0.5)", "-1 0,5", "-1; 0,5", "[-1, 1/2]"])
def test_ways_to_write_a_vector(text):
    assert parse_vector(text) == parse_vector(text, 2) == (-1, Fraction(1, 2))


@pytest.mark.parametrize("text", ["100000", "100,000", "100.000", "100 000", "1e5"])
def test_ways_to_write_a_count(text):
    assert parse_count(text, 1, 10**6) == 100_000


@given(st.fractions(-(10**9), 10**9, max_denominator=10**6))
def test_text_reads_back_exactly(value):
    assert parse_number(exact_text(value)) == value


@given(
    st.lists(st.text("0123456789.,-+ e", max_size=5) | st.from_regex(r"-?[0-9]\.[0-9]{2}", fullmatch=True), min_size=1)
)
def test_a_column_reads_as_its_cells_do(cells):
    def outcome(read):
        try:
            return read()
        except InputError:
            return None

    def whole_column():
        values, denominator = parse_column(cells)
        return [Fraction(value, denominator) for value in values]

    assert outcome(whole_column) == outcome(lambda: list(map(parse_number, cells)))
