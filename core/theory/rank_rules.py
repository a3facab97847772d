"""Rules that choose a rank from descending singular values alone."""

from functools import lru_cache

import numpy as np

from ..checks import Array
from ..svd.curves import spectrum_curves

QUADRATURE_POINTS = 2000


def by_energy(s: Array, share: float = 0.95) -> int:
    """The smallest rank that keeps this share of Σσ²."""
    rank = spectrum_curves(s).rank_for_energy(share)
    return len(s) if rank is None else rank


def by_elbow(s: Array) -> int:
    """The values before the one that lies furthest below the chord from first to last."""
    return int((np.linspace(s[0], s[-1], len(s)) - s).argmax())


def by_relative_threshold(s: Array, share: float = 0.01) -> int:
    """The values above this share of σ₁."""
    return int((s > share * s[0]).sum())


def by_gavish_donoho(s: Array, shape: tuple[int, ...], noise: float | None = None) -> int:
    return int((s > gavish_donoho_threshold(s, shape, noise)).sum())


def gavish_donoho_threshold(s: Array, shape: tuple[int, ...], noise: float | None = None) -> float:
    """The best hard threshold for a large matrix of low rank plus white noise (arXiv:1305.5870).

    ``s`` holds all min(m, n) values. Their median stands in for an unknown ``noise``.
    """
    if noise is None:
        return unknown_noise_factor(min(shape) / max(shape)) * float(np.median(s))
    return known_noise_threshold(shape, noise)


def known_noise_threshold(shape: tuple[int, ...], noise: float) -> float:
    return known_noise_factor(min(shape) / max(shape)) * float(np.sqrt(max(shape))) * noise


def known_noise_factor(beta: float) -> float:
    """The paper's λ(β), for sides in the ratio β ≤ 1. It is 4/√3 for a square matrix."""
    return float(np.sqrt(2 * (beta + 1) + 8 * beta / (beta + 1 + np.sqrt(beta**2 + 14 * beta + 1))))


def unknown_noise_factor(beta: float) -> float:
    """The paper's ω(β)."""
    return known_noise_factor(beta) / float(np.sqrt(_marchenko_pastur_median(beta)))


def noise_edge(shape: tuple[int, ...], noise: float) -> float:
    """About the largest singular value of pure noise of this standard deviation."""
    return noise * float(np.sqrt(shape).sum())


@lru_cache
def _marchenko_pastur_median(beta: float) -> float:
    # In the angle θ, where x = 1 + β − 2√β cos θ, the density is smooth at both edges.
    edges = np.linspace(0, np.pi, QUADRATURE_POINTS + 1)
    middles = (edges[:-1] + edges[1:]) / 2
    mass = np.cumsum(np.sin(middles) ** 2 / (1 + beta - 2 * np.sqrt(beta) * np.cos(middles)))
    halfway = np.interp(mass[-1] / 2, mass, edges[1:])
    return float(1 + beta - 2 * np.sqrt(beta) * np.cos(halfway))
