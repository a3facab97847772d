"""Exact workings on matrices whose entries are irrational or span the allowed magnitudes."""

import math
from fractions import Fraction

import numpy as np
import pytest

from core.exact.by_hand import full_svd
from core.exact.surds import convert_entries
from core.typed.matrices import parse_matrix


def decompose_text(text):
    return full_svd(convert_entries(parse_matrix(text)))


@pytest.mark.parametrize("seed", range(40))
def test_product_of_singular_values_is_the_determinant_of_a_triangular_matrix(seed):
    rng = np.random.default_rng(seed)
    entries = np.array([Fraction(1, 10**6), Fraction(-3, 10**6), Fraction(1), Fraction(1000)])
    A = np.triu(rng.choice(entries, (4, 4))) + Fraction(0)
    svd = full_svd(A)
    U, s, V = (part.astype(float) for part in (svd.U, svd.Sigma.diagonal(), svd.V))
    assert math.prod(s) == pytest.approx(abs(float(A.diagonal().prod())), rel=1e-11, abs=0)
    np.testing.assert_allclose(np.array(svd.eigenvalues, dtype=float), s**2, rtol=1e-11)
    np.testing.assert_allclose(s, np.linalg.svdvals(A.astype(float)), atol=1e-14 * s[0])
    np.testing.assert_allclose(U.T @ U, np.eye(4), atol=1e-13)
    np.testing.assert_allclose(U * s @ V.T, A.astype(float), atol=1e-13 * s[0])


@pytest.mark.parametrize("seed", range(100))
def test_eigenvalues_of_integer_matrices_match_lapack(seed):
    rng = np.random.default_rng(seed)
    A = rng.integers(-1, 3, rng.integers(1, 5, 2))
    svd = full_svd(A.astype(object) + Fraction(0))
    expected = np.linalg.eigvalsh(A.T @ A)[::-1]
    np.testing.assert_allclose(np.array(svd.eigenvalues, dtype=float), expected, atol=1e-12)
    assert svd.compact.rank == np.linalg.matrix_rank(A)


def test_an_irrational_eigenvalue_is_not_taken_for_a_rational_neighbour():
    svd = decompose_text("1000 0 0; 0 1000 1e-6; 0 0 1")
    assert [root for root in svd.eigenvalues if isinstance(root, Fraction)] == [10**6]
    assert not svd.is_repeated(0)


@pytest.mark.parametrize(
    ("text", "expected"),
    [("√2 2; 1 √2", [3]), ("sqrt(3) 2; 0 √3", [3, 1]), ("√2 1; -1 √2", [3**0.5, 3**0.5])],
)
def test_radicals_are_worked_in_floating_point(text, expected):
    svd = decompose_text(text)
    assert svd.compact.s.dtype == float
    np.testing.assert_allclose(svd.compact.s, expected)
    assert svd.is_repeated(0) == (len(set(expected)) < len(expected))
