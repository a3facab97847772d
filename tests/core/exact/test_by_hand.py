from fractions import Fraction

import numpy as np
import pytest
import scipy.linalg
import scipy.sparse.linalg
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from core.exact import by_hand
from core.exact.by_hand import full_svd
from core.exact.surds import fractions, sqrt
from core.exact.svd import QuadraticRoot

small = arrays(int, array_shapes(min_dims=2, max_dims=2, max_side=4), elements=st.integers(-3, 3))


def root(n):
    return sqrt(Fraction(n))


def is_exact(svd):
    return not any(isinstance(x, float) for M in (svd.U, svd.Sigma, svd.V) for x in M.flat)


def assert_is_an_svd(svd):
    A, U, Sigma, V = (M.astype(float) for M in (svd.A, svd.U, svd.Sigma, svd.V))
    s = np.linalg.svd(A, compute_uv=False)
    np.testing.assert_allclose(Sigma.diagonal(), s, atol=1e-13 * s[0])
    np.testing.assert_allclose(U @ Sigma @ V.T, A, atol=1e-13 * s[0])
    squares = [float(x) for x in svd.eigenvalues[: len(s)]]
    np.testing.assert_allclose(squares, s**2, atol=1e-13 * s[0] ** 2)
    for basis in (U, V):
        np.testing.assert_allclose(basis.T @ basis, np.eye(len(basis)), atol=1e-12)


def test_the_three_by_two_example_comes_out_in_radicals():
    svd = full_svd(fractions([[1, 0], [0, 1], [1, 1]]))
    assert svd.gram.tolist() == [[2, 1], [1, 2]]
    assert svd.polynomial == [1, -4, 3]
    assert svd.compact.s.tolist() == [root(3), 1]
    assert (svd.V * root(2)).T.tolist() == [[1, 1], [1, -1]]
    assert (svd.U * [root(6), root(2), root(3)]).T.tolist() == [[1, 1, 2], [1, -1, 0], [1, 1, -1]]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(small)
def test_any_small_matrix_agrees_with_lapack(A):
    svd = full_svd(fractions(A))
    assert_is_an_svd(svd)
    assert svd.compact.rank == np.linalg.matrix_rank(A)
    np.testing.assert_allclose(np.array(svd.polynomial, float), np.poly(A.T @ A), atol=1e-6)
    squares = np.linalg.eigvalsh(A.T @ A)
    assert is_exact(svd) == np.allclose(squares, squares.round(), rtol=0, atol=1e-9)
    if is_exact(svd):
        assert (svd.U @ svd.Sigma @ svd.V.T).tolist() == A.tolist()


def test_a_shear_has_the_golden_ratio_as_a_quadratic_root():
    first, second = full_svd(fractions([[1, 1], [0, 1]])).eigenvalues
    assert first == QuadraticRoot(Fraction(3, 2), root(5) / 2)
    assert float(second) == pytest.approx((2 / (1 + 5**0.5)) ** 2)


def test_roots_that_floating_point_cannot_tell_apart_are_not_called_equal():
    close = 1 + Fraction(1, 10**20)
    svd = full_svd(fractions([[1, 0], [0, close]]))
    assert_is_an_svd(svd)
    assert not is_exact(svd) or svd.eigenvalues == [close**2, 1]


def test_a_value_too_small_for_floating_point_still_gives_whole_bases():
    assert_is_an_svd(full_svd(fractions([[1, 1], [1, 1 + Fraction(1, 10**23)]])))


def test_the_longest_fractions_that_can_be_typed():
    rng = np.random.default_rng(0)
    digits = [int("".join(map(str, rng.integers(1, 10, 48)))) for _ in range(32)]
    A = np.array([Fraction(*digits[i : i + 2]) for i in range(0, 32, 2)]).reshape(4, 4)
    assert_is_an_svd(full_svd(A))
    assert_is_an_svd(full_svd(np.outer(A[0], A[1])))


def test_the_full_form_takes_a_hundred_times_the_memory_of_the_thin():
    forms = by_hand.forms(2000, 20, 20, 5)
    for name, full in (("full", True), ("thin", False)):
        factors = np.linalg.svd(np.ones((2000, 20)), full_matrices=full)
        assert forms[name].numbers(2000, 20) == sum(factor.size for factor in factors)


def test_going_through_the_gram_matrix_loses_lauchlis_small_value():
    assert by_hand.smallest_value_two_ways(1e-9) == (0, pytest.approx(1e-9))


def test_the_libraries_return_the_shapes_that_the_lesson_lists():
    A = np.random.default_rng(0).normal(size=(8, 5))

    def shapes(factors):
        return [factor.shape for factor in factors]

    for svd in (np.linalg.svd, scipy.linalg.svd):
        assert shapes(svd(A)) == [(8, 8), (5,), (5, 5)]
        assert shapes(svd(A, full_matrices=False)) == [(8, 5), (5,), (5, 5)]
    assert np.linalg.svdvals(A).shape == (5,)
    assert shapes(scipy.sparse.linalg.svds(A, 2)) == [(8, 2), (2,), (2, 5)]
