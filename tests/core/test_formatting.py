"""The Python half of the number format. tests/browser/test_formatting.py has the other half."""

import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from core.formatting import format_number, format_percent, format_values, mark_approximations
from core.roundoff import multiply_without_roundoff, remove_roundoff
from core.words import fill

VECTORS = json.loads((Path(__file__).parents[1] / "number_formats.json").read_text("utf-8"))
PLAIN_DIGITS = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")


def parse_displayed_number(text):
    return float(text.replace("×10", "e").translate(PLAIN_DIGITS))


def generate_values(count):
    """Return (value, digits) pairs, of which half have few digits and so are exact or ties."""
    rng = np.random.default_rng(0)
    values = rng.standard_normal(count) * 10.0 ** rng.integers(-12, 13, count)
    values[::2] = [float(f"{value:.3g}") for value in values[::2]]
    return list(zip(values.tolist(), rng.integers(1, 13, count).tolist(), strict=True))


@pytest.mark.parametrize(
    ("formatter", "vector"),
    [(format_number, vector) for vector in VECTORS["numbers"]]
    + [(format_percent, vector) for vector in VECTORS["percentages"]],
)
def test_number_matches_shared_vector(formatter, vector):
    text = formatter(float(vector["value"]), vector["digits"])
    assert (text, text.is_rounded) == (vector["text"], vector["is_rounded"])


@pytest.mark.parametrize("vector", VECTORS["templates"])
def test_template_matches_shared_vector(vector):
    texts = format_values(vector["template"], vector["values"])
    assert fill(mark_approximations(vector["template"], texts), texts) == vector["text"]


def test_text_is_within_half_a_unit_of_its_last_digit_and_is_never_zero():
    for value, digits in generate_values(4000):
        text = format_number(value, digits)
        displayed = parse_displayed_number(text)
        assert displayed != 0
        assert displayed == pytest.approx(value, rel=0.51 * 10 ** (1 - digits), abs=0)
        assert text.is_rounded or displayed == pytest.approx(value, rel=1e-13, abs=0)
        assert not (text.is_rounded and displayed == value)


def test_fraction_is_compared_exactly():
    assert not format_number(Fraction(21, 4)).is_rounded
    assert format_number(Fraction(21, 4) + Fraction(1, 10**30)).is_rounded


def test_roundoff_is_relative_to_the_scale():
    np.testing.assert_array_equal(remove_roundoff([1e-30, 1e-46, np.inf]), [1e-30, 0, np.inf])
    np.testing.assert_array_equal(remove_roundoff([1e-17], scale=1), [0])


def test_product_drops_cancellation_error_and_keeps_small_entries():
    A = np.array([[0.1, 0.2, -0.3], [1e-20, 0, 0]])
    np.testing.assert_array_equal(multiply_without_roundoff(A, np.ones((3, 1))), [[0], [1e-20]])
