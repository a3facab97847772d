"""The largest eigenvalue of diag(d) − BᵀB, for hundreds of short, wide B at once."""

import numpy as np
from numpy.typing import NDArray

from ..checks import Array

LANCZOS_STEPS = 20
# An estimate has settled if this many last steps raised it by less than this share.
LAST_STEPS, SETTLED = 3, 1e-8
HALVINGS = 34


def largest_after_downdate(d: Array, B: Array) -> Array:
    """B is draws × rows × len(d), and no diag(d) − BᵀB has a negative eigenvalue.

    A few Lanczos steps settle nearly every draw, and LAPACK is asked about the rest.
    """
    alpha, beta = _tridiagonal(d, B)
    low = alpha.max(axis=0)
    high = low + 2 * beta.max(axis=0)
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        exceeded = _has_eigenvalue_above(middle, alpha, beta)
        low, high = np.where(exceeded, middle, low), np.where(exceeded, high, middle)
    unsettled = ~_has_eigenvalue_above((1 - SETTLED) * low, alpha[:-LAST_STEPS], beta)
    rest = B[unsettled]
    low[unsettled] = np.linalg.eigvalsh(np.diag(d) - rest.mT @ rest)[:, -1]
    return np.asarray(low)


def _tridiagonal(d: Array, B: Array) -> tuple[Array, Array]:
    """Each draw's Lanczos matrix, as a column of its diagonal and one of the entries before it."""
    alpha, beta = np.zeros((2, LANCZOS_STEPS + 1, len(B)))
    start = np.random.default_rng(0).standard_normal(len(d))
    v = np.tile(start / np.linalg.norm(start), (len(B), 1))
    before = np.zeros_like(v)
    for j in range(LANCZOS_STEPS):
        w = d * v - ((B @ v[..., None]).mT @ B)[:, 0] - beta[j, :, None] * before
        alpha[j] = np.vecdot(v, w)
        w -= alpha[j, :, None] * v
        beta[j + 1] = np.sqrt(np.vecdot(w, w))
        before, v = v, w / np.where(beta[j + 1], beta[j + 1], 1)[:, None]
    return alpha[:-1], beta[:-1]


def _has_eigenvalue_above(x: Array, alpha: Array, beta: Array) -> NDArray[np.bool_]:
    """T − xI has as many positive eigenvalues as its elimination has positive pivots."""
    pivots, squares = alpha - x, beta**2
    with np.errstate(all="ignore"):
        for j in range(1, len(pivots)):
            pivots[j] -= squares[j] / pivots[j - 1]
    return np.asarray((pivots > 0).any(axis=0))
