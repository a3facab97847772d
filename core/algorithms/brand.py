"""Brand's update (2002): the SVD of [A c] from that of A, without looking at A again."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from ..checks import Array, as_count, as_matrix
from ..svd.exact import SVD, exact_svd, with_fixed_signs


def stream_columns(A: ArrayLike, rank: int) -> Iterator[SVD]:
    """The SVD of A's first column, its first two, and so on, cut to ``rank`` terms each time."""
    A = as_matrix(A).astype(np.float64)
    rank = as_count(rank, "rank", 1, min(A.shape))
    svd = exact_svd(A[:, :1])
    yield svd
    for c in A.T[1:]:
        svd = append_column(svd, c)
        svd = svd.truncate(min(rank, len(svd.s)))
        yield svd


def append_column(svd: SVD, c: Array) -> SVD:
    """[A c] = [U r/ρ] K diag(Vᵀ, 1), where c = Uw + r and ρ = ‖r‖. Only K needs an SVD."""
    U, k = svd.U, len(svd.s)
    w = U.T @ c
    r = c - U @ w
    r -= U @ (U.T @ r)  # again, since rounding leaves a little of U in r
    rho = np.hypot.reduce(r, initial=0)
    K = np.column_stack([np.diag(svd.s), w])
    if rho > 1e-14 * np.hypot.reduce(c, initial=0):
        U = np.column_stack([U, r / rho])
        K = np.vstack([K, np.append(np.zeros(k), rho)])
    left, s, right = np.linalg.svd(K, full_matrices=False)
    Vt = np.column_stack([right[:, :k] @ svd.Vt, right[:, k]])
    return with_fixed_signs(U @ left, s, Vt)
