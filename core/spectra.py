"""Test matrices whose singular values, or whose truth, are known in advance."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, as_count, as_real, require_finite

type Decay = Literal["fast", "slow", "flat", "gapped"]
DECAYS: tuple[Decay, ...] = ("fast", "slow", "flat", "gapped")


@dataclass(frozen=True, eq=False)
class Noisy:
    """Measured ``data``, and the ``truth`` that it would be without its noise."""

    truth: Array
    data: Array


def spectrum(decay: Decay, count: int = 60) -> Array:
    """σ_j for j = 1 … count: 0.7^(j−1), 1/j, all ones, or five of 1000 above a tail of ones."""
    j = np.arange(1.0, count + 1)
    spectra: dict[Decay, Array] = {
        "fast": 0.7 ** (j - 1),
        "slow": 1 / j,
        "flat": np.ones(count),
        "gapped": np.where(j <= 5, 1000.0, 1.0),
    }
    return spectra[decay]


def with_spectrum(
    singular_values: ArrayLike, shape: tuple[int, int] | None = None, *, seed: int = 0
) -> Array:
    """U diag(σ) Vᵀ with random orthonormal U and V; square, unless ``shape`` gives more room.

    >>> np.linalg.svd(with_spectrum([3, 2], (4, 3)), compute_uv=False).round(12)
    array([3., 2., 0.])
    """
    s = as_real(singular_values, "s").ravel()
    require_finite(s[None], "s")
    m, n = shape or (len(s), len(s))
    generator = np.random.default_rng(as_count(seed, "seed", 0))
    U = random_orthonormal(as_count(m, "m", len(s)), len(s), generator)
    V = random_orthonormal(as_count(n, "n", len(s)), len(s), generator)
    return np.asarray((U * s) @ V.T)


def random_orthonormal(rows: int, columns: int, generator: np.random.Generator) -> Array:
    """Orthonormal columns, with every orientation equally likely."""
    Q, R = np.linalg.qr(generator.standard_normal((rows, columns)))
    # LAPACK's choice of signs favours some orientations (Mezzadri, arXiv:math-ph/0609050).
    Q *= np.copysign(1.0, R.diagonal())
    return Q


def low_rank_plus_noise(
    rank: int = 5, noise: float = 0.5, *, shape: tuple[int, int] = (200, 150), seed: int = 42
) -> Noisy:
    """UVᵀ with Gaussian U and V of ``rank`` columns, plus noise of that standard deviation.

    >>> round(float(np.linalg.norm(low_rank_plus_noise().data)), 4)
    388.8913
    """
    m, n = shape
    k = as_count(rank, "rank", 0, min(m, n))
    # NumPy promises never to change this generator's stream, so the numbers can be quoted.
    generator = np.random.RandomState(as_count(seed, "seed", 0, 2**32 - 1))
    truth = generator.randn(m, k) @ generator.randn(n, k).T
    return Noisy(truth, truth + noise * generator.randn(m, n))
