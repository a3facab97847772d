"""How far an algorithm's answer is from LAPACK's."""

from dataclasses import dataclass

import numpy as np

from ..checks import Array
from ..svd.curves import Curves, spectrum_curves
from ..svd.exact import SVD


@dataclass(frozen=True, eq=False)
class Comparison:
    exact: Curves  # of all the singular values
    found: Curves  # of the answer, cut to each rank in turn
    gap: float  # the largest difference in a value that was found, as a share of σ₁

    @property
    def error(self) -> float:
        """‖A − UΣVᵀ‖/‖A‖."""
        return float(self.found.error[-1])

    @property
    def best_error(self) -> float:
        """The least that so many terms allow."""
        return float(self.exact.error[len(self.found.decay)])


def compare(A: Array, svd: SVD) -> Comparison:
    """The answer must be a projection of A, as those of updating and merging are."""
    s, k = np.linalg.svdvals(A), len(svd.s)
    gap = np.abs(svd.s - s[:k]).max() / (s[0] or 1)
    residual = float(np.linalg.norm(A - svd.reconstruct()))
    return Comparison(spectrum_curves(s), spectrum_curves(svd.s, residual), float(gap))
