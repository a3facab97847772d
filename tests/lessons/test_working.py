from fractions import Fraction

import numpy as np
import pytest

from core.exact.surds import fractions, sqrt
from core.exact.svd import QuadraticRoot
from lessons.shared.working import equals, grid, product, tex, tex_equals


def root(top, bottom=1):
    return sqrt(Fraction(top, bottom))


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (Fraction(-105, 17), r"-\frac{105}{17}"),
        (root(45), r"3\sqrt{5}"),
        (-root(1, 68), r"-\frac{1}{2\sqrt{17}}"),
        (root(2, 3), r"\frac{2}{\sqrt{6}}"),
        (root(1025, 68), r"\sqrt{\frac{1025}{68}}"),
        (QuadraticRoot(Fraction(3, 2), -root(5, 4)), r"\frac{3}{2} - \frac{\sqrt{5}}{2}"),
        (Fraction(10**30 + 1, 3 * 10**30), "0.3333"),
    ],
)
def test_numbers_are_written_as_books_write_them(value, expected):
    assert tex(value) == expected


def test_only_an_exact_decimal_gets_an_equals_sign():
    assert equals(Fraction(21, 4))[-1] == " = 5.25"
    assert equals(Fraction(20, 17))[-1] == " ≈ 1.176"
    assert tex_equals(Fraction(21, 4) + Fraction(1, 10**15)) == r"\approx 5.250"
    assert equals(2**0.5) == [" ≈ 1.414"]


def test_a_matrix_says_when_it_is_rounded():
    typed = grid(fractions([[Fraction("0.13"), Fraction("-1.5")]]), "Ω")
    assert (typed.rows, typed.rounded) == ([[["0.13"], ["−1.5"]]], False)
    computed = grid(np.array([[2**0.5, 1e-17]]), "Q")
    assert (computed.rows, computed.rounded) == ([[["1.41"], ["0"]]], True)


def test_the_sum_behind_an_entry_leaves_out_zero_terms():
    row, column = fractions([[2, 0, -1]]), fractions([[3], [5], [4]])
    sheet = product(grid(row, "A"), grid(column, "Ω"), grid(row @ column, "Y"))
    assert "".join(sheet.sums[0][0]) == "Y₁ = 2 ⋅ 3 + (−1) ⋅ 4 = 2"


@pytest.mark.parametrize("largest", [0.00999, 0.01, 0.9999, 998.9, np.nextafter(1000, 0), 1e12])
def test_decimals_of_any_size_keep_three_digits(largest):
    (text,) = grid(np.array([[largest, largest / 7]]), "A").rows[0][0]
    assert text == "1×10¹²" or float(text) == pytest.approx(largest, rel=0.005)


def test_a_rounded_operand_makes_a_sum_approximate():
    assert tex_equals(Fraction(69, 4), Fraction(1, 4)) == r"= \frac{69}{4}"
    assert tex_equals(Fraction(69, 4), 2**0.5) == r"\approx \frac{69}{4}"


def test_an_exact_entry_is_never_taken_for_roundoff():
    matrix = grid(fractions([[10**6, Fraction(1, 10**12)]]), "AᵀA")
    assert (matrix.rows, matrix.rounded) == ([[["1,000,000"], ["1×10⁻¹²"]]], False)
