"""Matrices of rank k that try to beat the truncated SVD."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..checks import Array
from ..svd.exact import exact_svd
from .norms import Norm, largest_entry, least_error, norm_from_values

type Measure = Norm | Literal["entry"]

# A rival must win by more than rounding.
MARGIN = 1 - 1e-10
# The boldest rival moves each entry of its factors by about this share of √σ₁.
BOLDEST = 0.15


@dataclass(frozen=True, eq=False)
class Contest:
    """A_k against rivals B, which run along the first axis from the timid to the bold."""

    s: Array  # A's singular values
    rank: int
    distances: Array  # ‖B − A_k‖
    residual_values: Array  # the singular values of A − B
    entry_errors: Array  # the largest entry of A − B
    svd_entry_error: float

    def errors(self, measure: Measure) -> Array:
        if measure == "entry":
            return self.entry_errors
        return norm_from_values(self.residual_values, measure)

    def record(self, measure: Measure) -> float:
        """The error of A_k."""
        if measure == "entry":
            return self.svd_entry_error
        return least_error(self.s, self.rank, measure)

    def winners(self, measure: Measure) -> NDArray[np.bool_]:
        return self.errors(measure) < MARGIN * self.record(measure)


def small_matrix(seed: int) -> Array:
    """A 6 × 5 matrix of whole numbers: small enough for random rivals to come close."""
    return np.random.default_rng(seed).integers(-9, 10, (6, 5)).astype(np.float64)


def contest(A: Array, rank: int, count: int = 1000, seed: int = 0) -> Contest:
    """Each rival is the product of A_k's two factors, both shaken, so its rank is at most k."""
    svd = exact_svd(A)
    best, roots = svd.reconstruct(rank), np.sqrt(svd.s[:rank])
    generator = np.random.default_rng(seed)
    shakes = np.linspace(0, BOLDEST * roots[0], count + 1)[1:, None, None]
    left, right = (
        factor + shakes * generator.standard_normal((count, *factor.shape))
        for factor in (svd.U[:, :rank] * roots, roots[:, None] * svd.Vt[:rank])
    )
    rivals = left @ right
    return Contest(
        svd.s,
        rank,
        np.linalg.norm(rivals - best, axis=(1, 2)),
        np.linalg.svd(A - rivals, compute_uv=False),
        largest_entry(A - rivals),
        float(largest_entry(A - best)),
    )


def best_pair(A: Array) -> Array:
    """The rows x and y, equally long, for which xyᵀ = A₁. A is square."""
    svd = exact_svd(A, 1)
    return np.asarray(np.stack([svd.U[:, 0], svd.Vt[0]]) * float(np.sqrt(svd.s[0])))


def pair_errors(A: Array, pair: Array) -> dict[str, float]:
    """The error of xyᵀ in the Frobenius norm and in its largest entry."""
    residual = A - np.outer(*pair)
    return {"frobenius": float(np.linalg.norm(residual)), "entry": float(largest_entry(residual))}
