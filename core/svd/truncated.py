"""The leading singular triplets of a dense or sparse matrix, converged to a tolerance."""

import numbers
from typing import Any

import numpy as np

from ..checks import Array, as_count, as_dense_or_sparse, is_sparse, require_finite_entries
from ..errors import InputError
from ..roundoff import ROUNDOFF_TOLERANCE
from .exact import SVD, with_fixed_signs
from .randomized import MatrixLike

# Forming AᵀA is faster than Lanczos iteration up to this many columns, or columns per term.
MAX_GRAM_COLUMNS = 300
MAX_GRAM_COLUMNS_PER_TERM = {"dense": 25, "sparse": 4}
QR_BLOCK_ENTRIES = 4_000_000


def compute_truncated_svd(
    A: MatrixLike, rank: int, *, tolerance: float = 1e-6, seed: int = 0
) -> SVD:
    """Compute the leading ``rank`` terms of the SVD, with converged singular values.

    Parameters
    ----------
    A : array-like or SciPy sparse matrix of shape (m, n)
    rank : int
        Number of terms, from 1 to min(m, n).
    tolerance : float
        Each residual ‖Aᵀu − σv‖ or ‖Av − σu‖, which bounds the error of σ, is at most
        ``tolerance`` · σ + 10⁻¹³ σ₁.
    seed : int
        Seed of the starting vectors.

    Returns
    -------
    SVD
        ``U`` is (m, rank), ``s`` is (rank,) and ``Vt`` is (rank, n). They are computed in
        float64, and rounded to float32 if ``A`` is float32.

    Raises
    ------
    InputError
        If ``A`` is not a finite real matrix, or ``rank`` or ``tolerance`` is out of range.

    References
    ----------
    Lehoucq, Sorensen and Yang, "ARPACK Users' Guide", SIAM, 1998.

    Examples
    --------
    >>> compute_truncated_svd(np.diag([1.0, 4, 2, 3]), 2).s.round(12)
    array([4., 3.])
    """
    matrix = as_dense_or_sparse(A)
    require_finite_entries(matrix)
    rank = as_count(rank, "rank", 1, min(matrix.shape))
    generator = np.random.default_rng(as_count(seed, "seed", 0))
    if not isinstance(tolerance, numbers.Real) or not 0 < tolerance < 1:
        raise InputError("svd.tolerance", value=repr(tolerance))

    # Scaling to entries of at most 1 keeps AᵀA from overflowing or underflowing.
    scale = max(float(matrix.max()), -float(matrix.min()), np.finfo(np.float64).tiny)
    is_wide = matrix.shape[0] < matrix.shape[1]
    tall = (matrix.T if is_wide else matrix).astype(np.float64)
    tall /= scale
    columns_per_term = MAX_GRAM_COLUMNS_PER_TERM["sparse" if is_sparse(tall) else "dense"]
    if tall.shape[1] <= max(MAX_GRAM_COLUMNS, columns_per_term * rank):
        svd = _solve_directly(tall, rank, tolerance)
    else:
        svd = _solve_iteratively(tall, rank, tolerance, generator)

    U, Vt = (svd.Vt.T, svd.U.T) if is_wide else (svd.U, svd.Vt)
    with np.errstate(over="ignore"):
        U, s, Vt = (factor.astype(matrix.dtype, copy=False) for factor in (U, scale * svd.s, Vt))
    if not np.isfinite(s[0]):
        raise InputError("matrix.overflow", name="A")
    return with_fixed_signs(U, s, Vt)


def _solve_directly(A: Any, rank: int, tolerance: float) -> SVD:
    """Use the eigenvectors of AᵀA, or a QR factorization where squaring loses too many digits."""
    m, n = A.shape
    V = np.linalg.eigh(_to_dense(A.T @ A)).eigenvectors[:, -rank:]
    svd = _project_onto_subspace(A, V)
    if _count_converged_terms(A, svd, tolerance) == rank:
        return svd
    R, block_rows = np.empty((0, n)), max(4 * n, QR_BLOCK_ENTRIES // n)
    for start in range(0, m, block_rows):
        R = np.linalg.qr(np.vstack([R, _to_dense(A[start : start + block_rows])]), mode="r")
    return _project_onto_subspace(A, np.linalg.svd(R).Vh[:rank].T)


def _solve_iteratively(A: Any, rank: int, tolerance: float, generator: np.random.Generator) -> SVD:
    """Run Lanczos iteration, deflating converged terms until no larger value remains.

    A single run can miss copies of a repeated value, and cannot resolve values below 10⁻⁸ σ₁.
    """
    V: Array = np.empty((A.shape[1], 0))
    # Every run converges at least one more of the leading terms.
    for _ in range(2 * rank):
        candidates = _run_lanczos(A, V, rank, tolerance, generator)
        svd = _project_onto_subspace(A, np.hstack([V, candidates])).truncate(rank)
        V = svd.Vt[: _count_converged_terms(A, svd, tolerance)].T
        if V.shape[1] == rank:
            next_value = np.linalg.norm(A @ _run_lanczos(A, V, 1, tolerance, generator))
            if next_value <= (1 + tolerance) * svd.s[-1] + ROUNDOFF_TOLERANCE * svd.s[0]:
                return svd
    raise InputError("svd.not_converged", tolerance=tolerance)


def _run_lanczos(
    A: Any, V: Array, count: int, tolerance: float, generator: np.random.Generator
) -> Array:
    """Return ``count`` leading eigenvectors of AᵀA in the orthogonal complement of ``V``."""
    from scipy.sparse.linalg import LinearOperator, eigsh

    n, transposed, Vt = A.shape[1], A.T, np.ascontiguousarray(V.T)

    def deflate(x: Array) -> Array:
        # einsum avoids NumPy's BLAS, whose threads would compete with those of ARPACK's.
        return np.asarray(x - np.einsum("ji,j...->i...", Vt, np.einsum("ji,i...->j...", Vt, x)))

    start = deflate(generator.standard_normal(n))
    # ARPACK's stopping test is absolute for small eigenvalues, so the operator is normalised.
    scale = float(np.linalg.norm(A @ start) / np.linalg.norm(start))
    if scale == 0:
        return deflate(np.linalg.qr(generator.standard_normal((n, count))).Q)
    operator = LinearOperator(
        (n, n), lambda x: deflate(transposed @ (A @ deflate(x) / scale) / scale), dtype=np.float64
    )
    basis_size = max(2 * count + 1, 40)
    vectors = eigsh(operator, count, ncv=basis_size, v0=start, tol=tolerance / 10, rng=generator)[1]
    return deflate(vectors)


def _project_onto_subspace(A: Any, V: Array) -> SVD:
    """Return the SVD of A restricted to the column space of ``V`` (Rayleigh–Ritz)."""
    Q = np.linalg.qr(V).Q
    U, s, Wt = np.linalg.svd(A @ Q, full_matrices=False)
    return SVD(U, s, Wt @ Q.T)


def _count_converged_terms(A: Any, svd: SVD, tolerance: float) -> int:
    """Count the leading terms whose residual ‖Aᵀu − σv‖ meets ``tolerance``."""
    residuals = np.linalg.norm(svd.U.T @ A - svd.s[:, None] * svd.Vt, axis=1)
    converged = residuals <= tolerance * svd.s + ROUNDOFF_TOLERANCE * svd.s[0]
    return int(np.logical_and.accumulate(converged).sum())


def _to_dense(A: Any) -> Array:
    return np.asarray(A.toarray() if is_sparse(A) else A)
