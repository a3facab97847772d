"""Regularized iterative PCA: missing entries are replaced by those of a shrunken SVD, repeatedly.

A singular value s above the noise threshold τ becomes s − τ²/s, its posterior mean in
probabilistic PCA. Unlike Soft-Impute's s − τ, this leaves large values almost unbiased.
"""

import numpy as np
from numpy.typing import NDArray

from ..checks import Array
from .shrinkage import SpectrumShrinker

MAX_RANK = 256
MAX_STEPS = 60
MAX_REFINED_SIDE = 40
REFINEMENT_STEPS = 2


class IterativePCA:
    """Estimates the entries of ``Z`` at the flat ``indices``, starting from ``start``."""

    def __init__(
        self, Z: Array, indices: NDArray[np.intp], start: Array | float = 0.0, *, centre: bool
    ) -> None:
        self._Z, self._indices, self._centre = np.array(Z, order="C"), indices, centre
        self._Z.put(indices, start)
        self._shrinker = SpectrumShrinker(lambda s, tau: s - tau**2 / s, MAX_RANK)

    def iterate(self, threshold: float, tolerance: float) -> Array:
        """Return the estimates once a step's mean absolute change is at most ``tolerance``."""
        columns, momentum_steps = self._indices % self._Z.shape[1], 0
        current = extrapolated = self._Z.take(self._indices)
        for _ in range(MAX_STEPS):
            self._Z.put(self._indices, extrapolated)
            means = self._compute_means()
            model = self._shrinker(self._Z - means, threshold)
            previous, current = current, model.take(self._indices) + means[columns]
            step = current - previous
            if np.abs(step).mean() <= tolerance:
                break
            # Nesterov's momentum, restarted when it opposes the gradient.
            momentum_steps = 0 if (extrapolated - current) @ step > 0 else momentum_steps + 1
            extrapolated = current + momentum_steps / (momentum_steps + 3) * step
        self._Z.put(self._indices, current)
        return current

    def refine(self, threshold: float) -> Array:
        """Return the completed matrix, with each short row or column solved exactly.

        The iteration converges slowly for a row with few more known entries than the rank.
        """
        if min(self._Z.shape) > MAX_REFINED_SIDE:
            return self._Z
        missing = np.zeros(self._Z.shape, dtype=bool)
        missing.put(self._indices, True)
        is_wide = self._Z.shape[0] < self._Z.shape[1]
        for _ in range(REFINEMENT_STEPS):
            centred = self._Z - self._compute_means()
            Z, X = (self._Z.T, centred.T) if is_wide else (self._Z, centred)
            squares, V = np.linalg.eigh(X.T @ X)
            # X minus its shrunken SVD is X times this matrix.
            precision = (V * threshold**2 / np.maximum(squares, threshold**2)) @ V.T
            if is_wide and self._centre:
                precision -= 1 / len(precision)
            _solve_rows(Z, X @ precision, precision, missing.T if is_wide else missing)
        return self._Z

    def _compute_means(self) -> Array:
        row_count, column_count = self._Z.shape
        return (
            np.full(row_count, 1 / row_count) @ self._Z if self._centre else np.zeros(column_count)
        )


def _solve_rows(Z: Array, gradient: Array, hessian: Array, missing: NDArray[np.bool_]) -> None:
    """Take a Newton step on the ``missing`` entries of each row of ``Z``, in place."""
    counts = missing.sum(axis=1)
    for count in np.unique(counts[counts > 0]):
        rows = np.flatnonzero(counts == count)[:, None]
        columns = np.nonzero(missing[rows[:, 0]])[1].reshape(-1, count)
        blocks = hessian[columns[:, :, None], columns[:, None, :]]
        Z[rows, columns] -= np.linalg.solve(blocks, gradient[rows, columns][..., None])[..., 0]
