"""Lanczos bidiagonalisation (Golub and Kahan, 1965): A is only ever multiplied by a vector."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from ..checks import Array, as_count, as_dense_or_sparse, require_finite_entries
from ..svd.exact import SVD, exact_svd, with_fixed_signs


@dataclass(frozen=True, eq=False)
class Lanczos:
    """AV = UB, for orthonormal U (m × j) and V (n × j) and an upper bidiagonal B (j × j)."""

    U: Array
    B: Array
    V: Array

    def estimates(self, steps: int) -> Array:
        """What was known after so many steps. Each value is at most the σ that it estimates."""
        return np.linalg.svdvals(self.B[:steps, :steps])


def lanczos_svd(A: Any, steps: int, seed: int = 0) -> SVD:
    """An SVD of ``steps`` terms. The first converge soonest; min(m, n) steps make all exact."""
    A = as_dense_or_sparse(A)
    require_finite_entries(A)
    if A.shape[0] < A.shape[1]:
        tall = lanczos_svd(A.T, steps, seed)
        return with_fixed_signs(tall.Vt.T, tall.s, tall.U.T)
    run = lanczos(A, steps, seed)
    small = exact_svd(run.B)
    return with_fixed_signs(run.U @ small.U, small.s, small.Vt @ run.V.T)


def lanczos(A: Any, steps: int, seed: int = 0) -> Lanczos:
    """So many steps on a dense or sparse A, each with one product by A and one by Aᵀ."""
    A = as_dense_or_sparse(A)
    require_finite_entries(A)
    m, n = A.shape
    steps = as_count(steps, "steps", 1, min(m, n))
    rng = np.random.default_rng(as_count(seed, "seed", 0))
    us, B, vs = np.zeros((steps, m)), np.zeros((steps, steps)), np.zeros((steps, n))
    _, vs[0] = _next_direction(rng.standard_normal(n), vs[:0], rng)
    for j in range(steps):
        B[j, j], us[j] = _next_direction(A @ vs[j], us[:j], rng)
        if j + 1 < steps:
            B[j, j + 1], vs[j + 1] = _next_direction(A.T @ us[j], vs[: j + 1], rng)
    return Lanczos(us.T, B, vs.T)


def _next_direction(x: Array, earlier: Array, rng: Generator) -> tuple[float, Array]:
    """The length and direction of the part of x that is perpendicular to the earlier rows.

    In exact arithmetic only the last of them matters. With rounding, leaving out the others
    lets converged directions back in, and singular values then appear twice.
    """
    scale = np.abs(x).max() or 1.0
    x = x / scale
    for _ in range(2):
        x = x - (earlier @ x) @ earlier
    length = np.linalg.norm(x)
    if length < 1e-14:
        # Nothing is left that this start can reach. A fresh one finds the repeated values.
        return 0.0, _next_direction(rng.standard_normal(len(x)), earlier, rng)[1]
    return float(scale * length), x / length
