"""Choosing the rank by hiding some entries and predicting them from the rest."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..checks import Array
from ..svd.randomized import gaussian_omega

HIDDEN_SHARE = 0.2
# A fit has settled when a sweep takes less than this share off its squared error.
SETTLED = 1e-3
MOST_SWEEPS = 100
POWER_STEPS = 6


@dataclass(frozen=True, eq=False)
class Validation:
    """Root-mean-square errors of the fits of rank 1, 2, …"""

    seen: Array
    hidden: Array

    @property
    def rank(self) -> int:
        return int(self.hidden.argmin()) + 1


def hide_entries(shape: tuple[int, ...], seed: int = 0) -> NDArray[np.bool_]:
    return np.random.default_rng(seed).random(shape) < HIDDEN_SHARE


def cross_validate(A: Array, hidden: NDArray[np.bool_], most: int) -> Validation:
    """How well each rank up to ``most`` predicts the hidden entries, which no fit is shown."""
    return validation_of(A, hidden, observed_fits(np.where(hidden, np.nan, A), most))


def validation_of(A: Array, hidden: NDArray[np.bool_], fits: Iterable[Array]) -> Validation:
    weights = np.stack([~hidden.ravel(), hidden.ravel()]).astype(A.dtype)
    sums = np.array([weights @ ((A - fit) ** 2).ravel() for fit in fits])
    return Validation(*np.sqrt(sums / weights.sum(axis=1)).T)


def observed_fits(A: Array, most: int) -> Iterator[Array]:
    """Fits of rank 1 … ``most`` to the entries of A that are not NaN, each begun from the last.

    A sweep fills the gaps from the fit and refits by one subspace iteration. Neither step can
    raise the error on the observed entries, which is all that is being minimised.
    """
    observed = (~np.isnan(A)).astype(A.dtype)
    known = np.nan_to_num(A)
    fit, B = np.zeros_like(known), known[:0]
    misfit = known
    for start in gaussian_omega(A.shape[1], most, seed=0).T:
        B = np.vstack([B, _strong_direction(misfit, start)])
        error = np.inf
        for _ in range(MOST_SWEEPS):
            filled = fit + misfit
            Q = np.linalg.qr(filled @ B.T).Q
            B = Q.T @ filled
            fit = np.dot(Q, B)
            misfit = known - fit
            misfit *= observed
            before, error = error, float(np.vdot(misfit, misfit))
            if error >= (1 - SETTLED) * before:
                break
        yield fit


def _strong_direction(M: Array, v: Array) -> Array:
    """A unit vector near M's first right singular vector, by power steps from v."""
    for _ in range(POWER_STEPS):
        v = (M @ v) @ M
        v /= np.hypot.reduce(v) or 1
    return v
