"""Robust PCA: Candès, Li, Ma and Wright (arXiv:0912.3599), solved by ADMM."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..checks import Array, as_matrix
from ..svd.randomized import randomized_svd
from .convergence import Convergence, Progress, converge
from .shrinkage import SpectrumShrinker, as_penalty, shrink

COOLING = 1.5
MEDIAN_SAMPLES = 10_000
# With the default tolerance, this still asks for no more digits of M than there are.
ROUNDING_FLOOR = 1e-7


@dataclass(frozen=True, eq=False)
class RobustPCA:
    """M = ``low_rank`` + ``sparse``, to within the tolerance. ``rank`` is that of the first."""

    low_rank: Array
    sparse: Array
    rank: int
    penalty: float
    convergence: Convergence


def textbook_penalty(shape: tuple[int, ...]) -> float:
    return float(max(shape) ** -0.5)


def robust_pca(
    M: ArrayLike,
    *,
    penalty: float | None = None,
    tolerance: float = 1e-7,
    max_steps: int = 500,
    progress: Progress = None,
) -> RobustPCA:
    """The L and S that minimise ‖L‖_* + λ‖S‖₁ subject to L + S = M.

    The ``penalty`` λ defaults to 1/√max(m, n). ``progress`` is called after each step, and a
    ``StoppedShort`` warning says if the steps run out.

    >>> M = np.ones((9, 9)); M[2, 3] = 50
    >>> float(robust_pca(M).sparse[2, 3].round(3))
    49.0
    """
    M = as_matrix(M, "M").astype(np.float64, copy=False)
    penalty = textbook_penalty(M.shape) if penalty is None else as_penalty(penalty)
    scale = float(np.abs(M).max()) or 1.0
    shrinker = SpectrumShrinker()
    M = M / scale
    steps = admm_steps(M, penalty, tolerance, shrinker)
    (L, S), convergence = converge("ADMM", steps, tolerance, max_steps, progress)
    rank = int((shrinker.values > tolerance * _typical_size(M)).sum())
    return RobustPCA(L * scale, S * scale, rank, penalty, convergence)


def admm_steps(
    M: Array, penalty: float, tolerance: float, shrink_spectrum: Callable[[Array, float], Array]
) -> Iterator[tuple[tuple[Array, Array], float]]:
    """Each (L, S), with the larger of ‖M − L − S‖ and the move of S, as a share of M's size."""
    size = _typical_size(M)
    threshold = 0.8 * float(randomized_svd(M, 1, oversample=3, power_steps=1).s.max(initial=1e-300))
    # Z is the multiplier times the threshold: the running total of what L + S has missed.
    S, Z, work = np.zeros_like(M), np.zeros_like(M), M.copy(order="K")
    while True:
        L = shrink_spectrum(work, threshold)
        np.subtract(M, L, out=work)
        work += Z
        last_S, S = S, shrink(work, penalty * threshold)
        last_Z, Z = Z, np.subtract(work, S, out=work)
        missed = np.linalg.norm(np.subtract(Z, last_Z, out=last_Z))
        moved = np.linalg.norm(np.subtract(S, last_S, out=last_Z))
        yield (L, S), float(max(missed, moved) / size)
        # Thresholds that fall at every step make L + S = M quickly, but freeze L and S short of
        # the minimum. So they fall only while S is nearly at rest.
        if moved < 10 * np.sqrt(tolerance) * np.linalg.norm(Z):
            threshold /= COOLING
            Z /= COOLING
        work = np.subtract(M, S, out=last_Z)
        work += Z


def _typical_size(M: Array) -> float:
    """‖M‖ without its outliers, beside which a huge one would make any L look accurate."""
    sizes = np.abs(M[M != 0])
    if not len(sizes):
        return 1.0
    whole = float(np.linalg.norm(sizes))
    typical = float(np.median(sizes[:: len(sizes) // MEDIAN_SAMPLES | 1]) * np.sqrt(len(sizes)))
    return min(whole, max(typical, ROUNDING_FLOOR * whole))
