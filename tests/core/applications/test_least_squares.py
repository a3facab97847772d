import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from core import InputError, least_squares
from core.applications.least_squares import (
    condition_number,
    pseudoinverse,
    ridge_solution,
    total_least_squares,
    truncated_solution,
)

sizes = st.integers(1, 7)


def longley(reference):
    data = np.array(reference["nist_longley"]["data"])
    return np.column_stack([np.ones(len(data)), data[:, 1:]]), data[:, 0]


def test_longley_gives_the_certified_coefficients(reference):
    certified = reference["nist_longley"]["coefficients_intercept_first"]
    assert_allclose(least_squares(*longley(reference)), certified, rtol=1e-10)


def test_a_repeated_column_shares_its_coefficient_by_size(reference):
    A, b = longley(reference)
    expected = [*reference["nist_longley"]["coefficients_intercept_first"], 0]
    expected[2], expected[7] = expected[2] / 10, expected[2] * 3 / 10
    assert_allclose(least_squares(np.column_stack([A, 3 * A[:, 2]]), b), expected, rtol=1e-9)


@given(sizes, sizes, st.integers(0, 4), st.integers(0, 999))
def test_the_solution_is_that_of_the_exact_pseudoinverse(m, n, rank, seed):
    chance = np.random.default_rng(seed)
    A = chance.integers(-3, 4, (m, rank)) @ chance.integers(-3, 4, (rank, n))
    A *= 10 ** chance.integers(0, 3, n)
    b = chance.normal(size=(m, 2))
    exact = np.array(sympy.Matrix(A).pinv(), dtype=float)
    assert_allclose(least_squares(A, b), exact @ b, atol=1e-10)
    assert_allclose(least_squares(A, b[:, 0]), exact @ b[:, 0], atol=1e-10)
    assert_allclose(pseudoinverse(A), exact, atol=1e-10)


@pytest.mark.parametrize("scale", [1e-150, 1e150])
def test_extreme_scales(scale):
    assert_allclose(least_squares(np.ones((2, 2)) * scale, [2 * scale, 4 * scale]), [1.5, 1.5])


def test_a_column_of_mere_rounding_is_not_fitted():
    x = least_squares([[1, 1e-17], [1, -2e-17], [1, 0]], [1, 2, 3])
    assert_allclose(x, [2, 0], atol=1e-12)


def test_the_pseudoinverse_needs_its_tolerance():
    A = np.arange(1, 10).reshape(3, 3)
    assert np.linalg.norm(pseudoinverse(A), 2) == pytest.approx(0.936, abs=5e-4)
    assert np.linalg.norm(pseudoinverse(A, tolerance=0), 2) > 1e14
    assert condition_number(A) == np.inf


@given(sizes, sizes, st.floats(1e-3, 1e3))
def test_ridge_solves_its_normal_equations(m, n, penalty):
    chance = np.random.default_rng(0)
    A, b = chance.normal(size=(m, n)), chance.normal(size=m)
    expected = np.linalg.solve(A.T @ A + penalty * np.eye(n), A.T @ b)
    assert_allclose(ridge_solution(A, b, penalty), expected, atol=1e-9)


def test_truncation_drops_the_small_singular_values():
    assert_allclose(truncated_solution(np.diag([1e-3, 2, 4]), [1, 1, 1], 2), [0, 0.5, 0.25])


def test_pearsons_slope(reference):
    pearson = reference["pearson_1901"]
    x, y = (np.subtract(pearson[name], np.mean(pearson[name])) for name in "xy")
    assert total_least_squares(x[:, None], y) == pytest.approx([pearson["tls_slope"]], abs=1e-9)
    assert least_squares(x[:, None], y) == pytest.approx([pearson["ols_slope"]], abs=1e-9)


@pytest.mark.parametrize(
    ("solve", "arguments", "words"),
    [
        (least_squares, ([[1], [2]], [1, 2, 3]), "b is 3 × 1"),
        (least_squares, ([[1], [2]], [1, np.nan]), "b has NaN"),
        (least_squares, ([[np.inf]], [1]), "infinity"),
        (least_squares, ([[1e-300]], [1e300]), "too large"),
        (ridge_solution, ([[1]], [1], -1), "not negative"),
        (total_least_squares, ([[1], [0]], [0, 2]), "vertical"),
    ],
)
def test_bad_input(solve, arguments, words):
    with pytest.raises(InputError, match=words):
        solve(*arguments)
