"""The three curves of a spectrum: decay, cumulative energy and relative error."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..checks import Array, as_matrix, as_real, require_finite, require_shape
from ..roundoff import ROUNDOFF_TOLERANCE
from .exact import SVD

ENERGY_MARKS = (0.90, 0.95, 0.99)


@dataclass(frozen=True, eq=False)
class Curves:
    """``decay`` holds σ₁ … σ_r. ``energy[k]`` and ``error[k]`` belong to rank k = 0 … r.

    Both are shares of the whole matrix, even where only r of its terms are known.
    """

    decay: Array
    energy: Array
    error: Array

    @property
    def is_zero(self) -> bool:
        """Whether the matrix is zero. It has no energy to share, and ``energy`` is 1 throughout."""
        return not self.error[0]

    def rank_for_energy(self, share: float) -> int | None:
        """The smallest rank that keeps this share of the energy, if any known rank does."""
        enough = np.flatnonzero(self.energy >= (share - 1e-14 if share < 1 else share))
        return int(enough[0]) if len(enough) else None


def spectrum_curves(singular_values: ArrayLike, residual: float = 0.0) -> Curves:
    """The curves of descending singular values that leave out a part of norm ``residual``.

    >>> spectrum_curves([4, 3]).error
    array([1. , 0.6, 0. ])
    """
    lengths = np.abs(as_real(np.append(singular_values, residual), "s")).astype(np.float64)
    require_finite(lengths[None], "s")
    decay = lengths[:-1]
    if not lengths.any():
        return Curves(decay, np.ones_like(lengths), np.zeros_like(lengths))
    # Summing from the small end keeps the digits that 1 − energy would cancel.
    tails = np.hypot.accumulate(lengths[::-1])[::-1]
    energy, error = np.append(0, np.cumsum((decay / tails[0]) ** 2)), tails / tails[0]
    # The energy is 1 exactly where nothing is left out, however the sum was rounded.
    is_complete = error <= ROUNDOFF_TOLERANCE
    return Curves(decay, np.where(is_complete, 1, np.minimum(energy, np.nextafter(1, 0))), error)


def approximation_curves(A: ArrayLike, svd: SVD) -> Curves:
    """The curves of a truncated or randomized SVD of A, from the residual itself."""
    A = as_matrix(A)
    require_shape(A, (len(svd.U), svd.Vt.shape[1]), "A")
    residual = np.subtract(A, svd.reconstruct(), dtype=np.float64)
    scale = np.abs(residual).max() or 1.0
    return spectrum_curves(svd.s, float(scale * np.linalg.norm(residual / scale)))
