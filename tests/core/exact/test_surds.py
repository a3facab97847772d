import math
import operator
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.exact.surds import Surd, split_square, sqrt

ratios = st.fractions(-20, 20, max_denominator=12)
numbers = st.builds(lambda c, r: c * sqrt(Fraction(r)), ratios, st.sampled_from([1, 2, 3, 8, 17]))


@settings(derandomize=True)
@given(
    numbers, numbers, st.sampled_from([operator.add, operator.sub, operator.mul, operator.truediv])
)
def test_arithmetic_agrees_with_floating_point(x, y, operation):
    if y or operation is not operator.truediv:
        assert float(operation(x, y)) == pytest.approx(operation(float(x), float(y)), abs=1e-12)


def test_like_roots_stay_exact_and_unlike_ones_become_decimals():
    two, three, eight = (sqrt(Fraction(n)) for n in (2, 3, 8))
    assert two + eight == sqrt(Fraction(18))
    assert eight - 2 * two == 0
    assert two * eight == 4
    assert isinstance(two * three, Surd)
    assert two + three == math.sqrt(2) + math.sqrt(3)


def test_square_factors_come_out_without_factoring_large_numbers():
    assert [split_square(n) for n in (1, 17, 68, 1025)] == [(1, 1), (1, 17), (2, 17), (5, 41)]
    prime = 2**521 - 1
    assert split_square(12 * prime) == (2, 3 * prime)
    assert split_square(prime**2) == (prime, 1)
