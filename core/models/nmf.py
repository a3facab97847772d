"""Non-negative matrix factorisation, one column at a time, starting from the SVD."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..checks import Array, as_matrix, is_sparse
from ..errors import InputError
from ..svd.exact import SVD
from ..svd.randomized import MatrixLike, randomized_svd
from .convergence import Convergence, Progress, converge

# Each step overshoots by a share of its own length, as in Ang and Gillis (arXiv:1805.06604).
FIRST_OVERSHOOT, OVERSHOOT_GROWTH, OVERSHOOT_CUT = 0.5, 1.05, 1.5
TINY = 1e-30


@dataclass(frozen=True, eq=False)
class NMF:
    """A ≈ WH, with no negative entry. W's columns have length 1 and the heaviest comes first."""

    W: Array
    H: Array
    error: float  # ‖A − WH‖ / ‖A‖
    convergence: Convergence


def nmf(
    A: MatrixLike,
    rank: int,
    *,
    tolerance: float = 1e-5,
    max_steps: int = 500,
    progress: Progress = None,
) -> NMF:
    """A local minimum of ‖A − WH‖ over non-negative W and H, for a dense or sparse A."""
    matrix: Any = A
    matrix = (matrix.tocsr() if is_sparse(A) else as_matrix(matrix)).astype(np.float64, copy=False)
    start = randomized_svd(matrix, rank)
    if matrix.min() < 0:
        raise InputError("models.negative")
    if not len(start.s):
        raise InputError("models.all_zero")
    scale = start.s[0]
    steps = _steps(matrix / scale, *_positive_parts(SVD(start.U, start.s / scale, start.Vt)))
    (Wt, H, error), convergence = converge("NMF", steps, tolerance, max_steps, progress)
    lengths = np.maximum(np.linalg.norm(Wt, axis=1, keepdims=True), TINY)
    Wt, H = Wt / lengths, H * lengths
    order = np.argsort(-np.linalg.norm(H, axis=1), kind="stable")
    return NMF(Wt[order].T, scale * H[order], error, convergence)


def _positive_parts(svd: SVD) -> tuple[Array, Array]:
    """Wᵀ and H from the larger non-negative half of each layer (Boutsidis and Gallopoulos)."""
    root = np.sqrt(svd.s)[:, None]
    Wt, H = svd.U.T * root, svd.Vt * root

    def size(sign: int) -> Array:
        left, right = (np.linalg.norm(np.maximum(sign * X, 0), axis=1) for X in (Wt, H))
        return np.asarray(left * right)

    signs = np.where(size(1) >= size(-1), 1, -1)[:, None]
    return np.maximum(signs * Wt, 0, order="C"), np.maximum(signs * H, 0)


def _steps(A: Any, Wt: Array, H: Array) -> Iterator[tuple[tuple[Array, Array, float], float]]:
    """Each (Wᵀ, H, relative error), with the most that any of the last three steps changed it."""
    energy = float(np.linalg.norm(A.data if is_sparse(A) else A) ** 2)
    Wt_ahead, H_ahead, overshoot, errors = Wt, H, FIRST_OVERSHOOT, [1.0]
    while True:
        last_Wt, Wt = Wt, _improved(Wt_ahead, H_ahead @ H_ahead.T, H_ahead @ A.T)
        Wt_ahead = np.maximum(Wt + overshoot * (Wt - last_Wt), 0)
        gram, cross = Wt_ahead @ Wt_ahead.T, Wt_ahead @ A
        last_H, H = H, _improved(H_ahead, gram, cross)
        H_ahead = H + overshoot * (H - last_H)
        # ‖A − WH‖², without forming WH.
        squared = energy - 2 * np.vdot(cross, H) + np.vdot(gram, H @ H.T)
        errors.append(float(np.sqrt(max(squared, 0) / energy)))
        yield (Wt_ahead, H, errors[-1]), float(np.abs(np.diff(errors[-4:])).max())
        if errors[-1] > errors[-2]:
            Wt_ahead, H_ahead, overshoot = Wt, H, overshoot / OVERSHOOT_CUT
        else:
            overshoot = min(1.0, overshoot * OVERSHOOT_GROWTH)


def _improved(X: Array, gram: Array, cross: Array) -> Array:
    """Each row of X in turn made the best non-negative one, with the others held still."""
    X, pivots = X.copy(), np.maximum(gram.diagonal(), TINY)[:, None]
    others, cross = gram / pivots, np.divide(cross, pivots, order="C")
    np.fill_diagonal(others, 0)
    for row, weights, wanted in zip(X, others, cross, strict=True):
        np.maximum(wanted - weights @ X, 0, out=row)
    return X
