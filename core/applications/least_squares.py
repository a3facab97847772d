"""Least squares by the SVD: minimum-norm, truncated, ridge and total."""

import numbers

import numpy as np
from numpy.typing import ArrayLike

from ..checks import Array, as_count, as_matrix, as_real, require_shape
from ..errors import InputError
from ..svd.exact import SVD, exact_svd

EPS = float(np.finfo(np.float64).eps)


def least_squares(A: ArrayLike, b: ArrayLike) -> Array:
    """The shortest x among those that minimise ‖Ax − b‖, for A of any shape and rank.

    b is a vector, or a matrix with a right-hand side in each column.

    >>> least_squares([[1, 1], [1, 1]], [2, 4]).round(12)
    array([1.5, 1.5])
    """
    A, b, eps = _as_system(A, b)
    if len(A) < A.shape[1]:
        svd = exact_svd(A)
        return _solve(svd, _reciprocals(svd, eps), b)
    # Columns in unlike units cost digits, so each is scaled, exactly, by a power of two.
    # One that is mere rounding beside the others is not blown up.
    sizes = np.abs(A).max(axis=0)
    scales = np.ldexp(0.5, np.frexp(np.where(sizes > eps * sizes.max(), sizes, sizes.max()))[1])
    svd = exact_svd(A / scales)
    gains = _reciprocals(svd, eps)
    scaled = SVD(svd.U, svd.s, svd.Vt / scales)
    x = _solve(scaled, gains, b)
    rank = np.count_nonzero(gains)
    if 0 < rank < len(gains):
        # x is the shortest in the scaled units. In the caller's, it has a part that A ignores.
        null = svd.Vt[rank:].T.copy()
        null[np.linalg.norm(null, axis=1) < min(4 * eps * svd.s[0] / svd.s[rank - 1], eps**0.5)] = 0
        basis = np.linalg.qr(null / scales[:, None]).Q
        for _ in range(2):
            x = x - basis @ (basis.T @ x)
    return x


def pseudoinverse(A: ArrayLike, tolerance: float | None = None) -> Array:
    """A⁺ = V Σ⁺ Uᵀ, where each σ ≤ tolerance · σ₁ counts as zero. The default is rounding level."""
    A = as_matrix(A)
    svd = exact_svd(A)
    if tolerance is None:
        gains = _reciprocals(svd, float(np.finfo(A.dtype).eps))
    else:
        gains = _inverted(svd.s, svd.s > _as_weight(tolerance, "tolerance") * svd.s[0])
    return _finite((svd.Vt.T * gains) @ svd.U.T)


def truncated_solution(A: ArrayLike, b: ArrayLike, rank: int) -> Array:
    """The solution that uses only A's leading ``rank`` layers."""
    A, b, eps = _as_system(A, b)
    svd = exact_svd(A)
    return filtered_solution(svd, truncation_filter(svd.s, rank), b, eps)


def ridge_solution(A: ArrayLike, b: ArrayLike, penalty: float) -> Array:
    """The x that minimises ‖Ax − b‖² + λ‖x‖²: each 1/σ becomes σ/(σ² + λ)."""
    A, b, eps = _as_system(A, b)
    svd = exact_svd(A)
    return filtered_solution(svd, ridge_filter(svd.s, penalty), b, eps)


def truncation_filter(s: Array, rank: int) -> Array:
    return (np.arange(len(s)) < as_count(rank, "rank", 0, len(s))).astype(np.float64)


def ridge_filter(s: Array, penalty: float) -> Array:
    """σ²/(σ² + λ), written so that no square overflows."""
    lengths = np.hypot(s, np.sqrt(_as_weight(penalty, "penalty")))
    return np.square(s * _inverted(lengths, lengths > 0))


def filtered_solution(svd: SVD, factors: Array, b: Array, eps: float = EPS) -> Array:
    """x = Σ fᵢ (uᵢᵀb / σᵢ) vᵢ, for filter factors fᵢ from 0 to 1."""
    return _solve(svd, factors * _reciprocals(svd, eps), b)


def total_least_squares(A: ArrayLike, b: ArrayLike) -> Array:
    """The x that solves (A + E)x = b + r with the least ‖[E r]‖, for a vector b.

    The last right singular vector of [A b] is a multiple of (x, −1).
    """
    A, b, eps = _as_system(A, b)
    require_shape(b.reshape(len(b), -1), (len(A), 1), "b")
    n = A.shape[1]
    # Rows of zeros change no fit, and make the thin SVD return all of V.
    svd = exact_svd(np.pad(np.column_stack([A, b]), ((0, max(0, n + 1 - len(A))), (0, 0))))
    # When the smallest σ is repeated, this mix of its vectors gives the shortest x.
    smallest = svd.Vt[svd.s <= svd.s[-1] + _noise(svd, eps)]
    v = smallest[:, n] @ smallest
    if v[n] <= (len(A) * eps) ** 2:
        raise InputError("least_squares.vertical")
    return np.asarray(-v[:n] / v[n])


def condition_number(A: ArrayLike) -> float:
    """σ₁/σₙ; infinite if the columns are dependent as far as rounding can tell."""
    A = as_matrix(A)
    svd = exact_svd(A)
    if len(A) < A.shape[1] or svd.s[-1] <= _noise(svd, float(np.finfo(A.dtype).eps)):
        return np.inf
    return float(svd.s[0] / svd.s[-1])


def _as_system(A: ArrayLike, b: ArrayLike) -> tuple[Array, Array, float]:
    """A and b in float64, and the precision to which A was given."""
    A, b = as_matrix(A), as_real(b, "b")
    columns = as_matrix(b[:, None] if b.ndim == 1 else b, "b")
    require_shape(columns, (len(A), columns.shape[1]), "b")
    eps = float(np.finfo(A.dtype).eps)
    return A.astype(np.float64, copy=False), b.astype(np.float64, copy=False), eps


def _as_weight(value: object, name: str) -> float:
    if not isinstance(value, numbers.Real) or not 0 <= float(value) < np.inf:
        raise InputError("least_squares.weight", name=name, value=repr(value))
    return float(value)


def _noise(svd: SVD, eps: float) -> float:
    """LAPACK's own rounding grows with the size; that of float32 entries does not."""
    size = max(len(svd.U), svd.Vt.shape[1])
    return max(size * EPS, 4 * eps) * float(svd.s[0])


def _reciprocals(svd: SVD, eps: float) -> Array:
    return _inverted(svd.s, svd.s > _noise(svd, eps))


def _inverted(values: Array, keep: np.ndarray) -> Array:
    with np.errstate(over="ignore"):
        return np.divide(1, values, out=np.zeros_like(values), where=keep)


def _solve(svd: SVD, gains: Array, b: Array) -> Array:
    with np.errstate(over="ignore", invalid="ignore"):
        return _finite(svd.Vt.T @ (gains * (svd.U.T @ b).T).T)


def _finite(result: Array) -> Array:
    if not np.isfinite(result).all():
        raise InputError("least_squares.overflow")
    return result
