"""The rank of a matrix of floats is a decision, and the pseudoinverse depends on it."""

from dataclasses import dataclass

import numpy as np

from ..applications.least_squares import pseudoinverse
from ..checks import Array
from ..svd.exact import exact_svd


@dataclass(frozen=True)
class Decision:
    rank: int
    inverse_norm: float  # ‖A⁺‖₂


def one_to_nine(noise: float = 0.0) -> Array:
    """The 3 × 3 matrix of 1 … 9, which has rank two, with errors of up to ``noise``."""
    errors = noise * np.random.default_rng(0).uniform(-1, 1, (3, 3))
    return np.asarray(np.arange(1.0, 10).reshape(3, 3) + errors)


def decide(A: Array, tolerance: float) -> Decision:
    """What follows from counting each σ ≤ tolerance · σ₁ as zero."""
    s = exact_svd(A).s
    norm = np.linalg.norm(pseudoinverse(A, tolerance), 2)
    return Decision(int(np.sum(s > tolerance * s[0])), float(norm))


def usual_tolerance(A: Array) -> float:
    """That of ``numpy.linalg.matrix_rank``, as a share of σ₁."""
    return float(max(A.shape) * np.finfo(A.dtype).eps)
