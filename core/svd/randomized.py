"""Randomized SVD: Halko, Martinsson and Tropp (arXiv:0909.4061), Algorithms 4.4 and 5.1."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ..checks import (
    Array,
    as_count,
    as_dense_or_sparse,
    as_matrix,
    require_finite_entries,
    require_shape,
)
from ..errors import InputError
from .basis import factorise, orthonormal_basis
from .exact import SVD, sign_rule

if TYPE_CHECKING:
    from scipy.sparse import sparray, spmatrix

type MatrixLike = "ArrayLike | sparray[Any, Any] | spmatrix[Any]"

# Samples beyond min(m, n) add no direction; a few keep Ω well conditioned.
SPARE_SAMPLES = 10


@dataclass(frozen=True, eq=False)
class Stages:
    """Every stage of one run, for an m × n matrix A and ℓ samples that have rank r."""

    omega: Array  # n × ℓ
    Y: Array  # m × ℓ: AΩ, before any power step
    Q: Array  # m × r
    B: Array  # r × n: QᵀA
    sample_values: Array  # all r singular values of B
    small: SVD  # B's SVD, truncated
    result: SVD  # the same, lifted by Q


def randomized_svd(
    A: MatrixLike,
    rank: int,
    *,
    oversample: int = 10,
    power_steps: int = 2,
    seed: int = 0,
    omega: ArrayLike | None = None,
) -> SVD:
    """An SVD of ``rank`` terms for a dense or SciPy sparse matrix, from random samples of it.

    Ω is Gaussian, drawn from ``seed`` with ``rank + oversample`` columns, unless ``omega``
    (n × ℓ) gives it. The result has fewer terms if the sample AΩ has a lower rank.

    >>> randomized_svd(np.diag([4.0, 3, 2, 1]), 2).s.round(12)
    array([4., 3.])
    """
    return randomized_stages(
        A, rank, oversample=oversample, power_steps=power_steps, seed=seed, omega=omega
    ).result


def randomized_stages(
    A: MatrixLike,
    rank: int,
    *,
    oversample: int = 10,
    power_steps: int = 2,
    seed: int = 0,
    omega: ArrayLike | None = None,
) -> Stages:
    """The run that ``randomized_svd`` makes, with everything it computes on the way."""
    matrix = as_dense_or_sparse(A)
    m, n = matrix.shape
    k = as_count(rank, "rank", 1, min(m, n))
    samples = min(k + as_count(oversample, "oversample", 0), min(m, n) + SPARE_SAMPLES)
    q = as_count(power_steps, "power_steps", 0)
    if omega is None:
        test_matrix = gaussian_omega(n, samples, seed).astype(matrix.dtype, copy=False)
    else:
        test_matrix = as_matrix(omega, "omega").astype(matrix.dtype, copy=False)
        require_shape(test_matrix, (n, test_matrix.shape[1]), "omega")
        require_finite_entries(matrix)  # zeros in a given Ω could hide a NaN

    def checked(product: Array) -> Array:
        # A NaN in A spreads to its samples, which are far quicker to search.
        if not np.isfinite(product).all():
            require_finite_entries(matrix)
            raise InputError("matrix.overflow", name="A")
        return product

    with np.errstate(over="ignore", invalid="ignore"):
        Y = matrix @ test_matrix
        sample = power_iterate(matrix, Y, q, lambda Z: factorise(checked(Z), polish=False)[0])
        Q = orthonormal_basis(checked(sample))
        B = checked(Q.T @ matrix)
        values, small = _svd_of_wide(B, k)
    return Stages(test_matrix, Y, Q, B, checked(values), small, SVD(Q @ small.U, small.s, small.Vt))


def gaussian_omega(n: int, samples: int, seed: int) -> Array:
    """A standard Gaussian n × ℓ matrix. With one seed, more samples extend fewer."""
    generator = np.random.default_rng(as_count(seed, "seed", 0))
    return generator.standard_normal((samples, n), dtype=np.float32).T


def power_iterate[Matrix](
    A: Any, Y: Matrix, steps: int, basis: Callable[[Matrix], Matrix]
) -> Matrix:
    """A sample that spans (AAᵀ)^q Y, taking ``basis`` before each product.

    Any arithmetic with ``@`` and ``.T`` will do, so exact fractions run through here too.
    """
    for _ in range(steps):
        Y = A @ basis(A.T @ basis(Y))
    return Y


def _svd_of_wide(B: Array, k: int) -> tuple[Array, SVD]:
    """B's singular values and its k leading terms. With Bᵀ = WR, only R needs an SVD."""
    W, R = factorise(B.T)
    U, s, Vt = (part.astype(B.dtype) for part in np.linalg.svd(R.T, full_matrices=False))
    U, Vt = U[:, :k], Vt[:k] @ W.T
    signs = sign_rule(Vt)
    Vt *= signs[:, None]
    return s, SVD(U * signs, s[:k], Vt)
