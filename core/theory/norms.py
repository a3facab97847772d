"""Ways to measure an error, and the least error that a rank allows."""

from typing import Literal

import numpy as np

from ..checks import Array
from ..svd.exact import SVD, exact_svd

type Norm = Literal["spectral", "frobenius", "nuclear"]
# Each is a vector norm of the singular values, of this order.
NORMS: dict[Norm, float] = {"spectral": np.inf, "frobenius": 2, "nuclear": 1}
ROUNDING = 1e-14  # as a share of σ₁


def norm_from_values(s: Array, norm: Norm) -> Array:
    """A matrix's norm from its singular values, which run along the last axis."""
    # The extra zero gives a norm to a matrix with no values left.
    values = np.concatenate([s, np.zeros((*s.shape[:-1], 1))], axis=-1)
    return np.asarray(np.linalg.norm(values, NORMS[norm], axis=-1))


def least_error(s: Array, rank: int, norm: Norm = "frobenius") -> float:
    """‖A − A_k‖, which no matrix of that rank improves on (Eckart–Young–Mirsky)."""
    return float(norm_from_values(s[rank:], norm))


def rank_for_spectral_error(s: Array, limit: float) -> int:
    """The least rank whose spectral error is below ``limit``."""
    return int(np.count_nonzero(s >= limit))


def largest_entry(matrices: Array) -> Array:
    """The norm that singular values do not decide, over the last two axes."""
    return np.asarray(np.abs(matrices).max(axis=(-2, -1)))


def without_rounding(s: Array) -> Array:
    """Zero for each singular value that is only rounding, and would stretch a log axis."""
    return np.where(s > ROUNDING * s.max(initial=0), s, 0)


def cleaned_svd(A: Array) -> SVD:
    svd = exact_svd(A)
    return SVD(svd.U, without_rounding(svd.s), svd.Vt)
