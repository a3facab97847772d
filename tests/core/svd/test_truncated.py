import numpy as np
import pytest
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from core import InputError, compute_truncated_svd, exact_svd

SPECTRA = {
    "flat": lambda n: np.linspace(1, 0.9, n),
    "slow": lambda n: 1 / np.sqrt(np.arange(1, n + 1)),
    "graded": lambda n: 10.0 ** -np.arange(n).clip(max=40),
    "dominant": lambda n: np.append(1e9, np.linspace(1, 0.5, n - 1)),
    "repeated": lambda n: np.append([2.0] * 9, np.linspace(1, 0.5, n - 9)),
    "rank_three": lambda n: np.append([3.0, 2, 1], np.zeros(n - 3)),
    "identity": np.ones,
    "zero": np.zeros,
}


def make_matrix(shape, s):
    generator = np.random.default_rng(0)
    U, V = (np.linalg.qr(generator.standard_normal((size, len(s)))).Q for size in shape)
    return (U * s) @ V.T


def assert_converged(A, svd, expected, tolerance=1e-6):
    rank, floor = len(svd.s), 1e-12 * expected[0]
    assert_allclose(svd.s, expected[:rank], rtol=tolerance, atol=floor)
    assert_allclose(svd.U.T @ svd.U, np.eye(rank), atol=1e-10)
    assert_allclose(svd.Vt @ svd.Vt.T, np.eye(rank), atol=1e-10)
    for residual in (A @ svd.Vt.T - svd.U * svd.s, A.T @ svd.U - svd.Vt.T * svd.s):
        assert (np.linalg.norm(residual, axis=0) <= tolerance * svd.s + floor).all()


@pytest.mark.parametrize("spectrum", SPECTRA)
@pytest.mark.parametrize("shape", [(60, 40), (40, 60), (450, 400), (400, 450)])
def test_dense_matrix_has_its_prescribed_spectrum(shape, spectrum):
    s = SPECTRA[spectrum](min(shape))
    A = make_matrix(shape, s)
    assert_converged(A, compute_truncated_svd(A, 12), s)


@pytest.mark.parametrize("spectrum", SPECTRA)
@pytest.mark.parametrize("size", [50, 1000])
def test_sparse_permuted_diagonal_has_its_prescribed_spectrum(size, spectrum):
    s, generator = SPECTRA[spectrum](size), np.random.default_rng(0)
    indices = generator.permutation(size + 7)[:size], generator.permutation(size)
    A = scipy.sparse.coo_array((s, indices), shape=(size + 7, size))
    assert_converged(A, compute_truncated_svd(A, 12), s)


def test_sparse_random_matrix_agrees_with_lapack():
    A = scipy.sparse.random_array((900, 1000), density=0.005, rng=0)
    assert_converged(A, compute_truncated_svd(A, 50), np.linalg.svdvals(A.toarray()))


def test_grid_laplacian_has_its_closed_form_with_double_values():
    side = 40
    path = scipy.sparse.diags_array([-1.0, 2, -1], offsets=[-1, 0, 1], shape=(side, side))
    eigenvalues = 2 - 2 * np.cos(np.pi * np.arange(1, side + 1) / (side + 1))
    expected = np.sort(np.add.outer(eigenvalues, eigenvalues), axis=None)[::-1]
    A = scipy.sparse.kronsum(path, path)
    assert_converged(A, compute_truncated_svd(A, 20), expected)


@given(st.integers(1, 12), st.integers(1, 12), st.integers(0, 1000), st.booleans())
def test_every_rank_agrees_with_lapack(m, n, seed, sparse):
    A = np.random.default_rng(seed).integers(-2, 3, (m, n))
    for rank in range(1, min(m, n) + 1):
        svd = compute_truncated_svd(scipy.sparse.csr_matrix(A) if sparse else A, rank)
        assert_converged(A, svd, np.linalg.svdvals(A))


@pytest.mark.parametrize("scale", [1e-300, 1e300])
def test_extreme_scales_neither_overflow_nor_underflow(scale):
    s = SPECTRA["slow"](400)
    assert_allclose(compute_truncated_svd(scale * make_matrix((400, 400), s), 3).s, scale * s[:3])


def test_conventions_match_exact_svd_and_input_is_unchanged():
    A = make_matrix((30, 20), SPECTRA["slow"](20)).astype(np.float32)
    original, svd = A.copy(), compute_truncated_svd(A, 4)
    assert svd.U.dtype == svd.s.dtype == svd.Vt.dtype == np.float32
    assert_allclose(svd.Vt, exact_svd(A, 4).Vt, atol=1e-5)
    assert_array_equal(A, original)


@pytest.mark.parametrize(
    ("A", "options", "cause"),
    [
        ([[1, np.nan]], {"rank": 1}, "NaN in row 1, column 2"),
        (scipy.sparse.csr_array([[np.inf, 0]]), {"rank": 1}, "infinity"),
        (np.eye(2), {"rank": 3}, "from 1 to 2"),
        (np.eye(2), {"rank": 1, "tolerance": 0}, "between 0 and 1"),
        (np.full((2, 2), 1e308), {"rank": 1}, "overflows"),
    ],
)
def test_invalid_input_names_the_cause(A, options, cause):
    with pytest.raises(InputError, match=cause):
        compute_truncated_svd(A, **options)
