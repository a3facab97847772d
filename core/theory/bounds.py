"""What is proved about randomized SVD: Halko, Martinsson and Tropp (arXiv:0909.4061v2)."""

from typing import Literal

import numpy as np

from ..checks import Array
from ..errors import InputError
from ..svd.exact import SVD
from .draws import Draws
from .norms import least_error

# ‖(I − P)A‖², ‖(I − P)A‖, ‖A − Â_k‖² and ‖(I − P)A‖₂
type Quantity = Literal["outside", "outside_norm", "total", "spectral"]
QUANTITIES: tuple[Quantity, ...] = ("outside", "outside_norm", "total", "spectral")

PROBE_SAFETY = 10


def mean_bound(quantity: Quantity, s: Array, k: int, p: int, q: int = 0) -> float:
    """A bound on the quantity's mean over Gaussian Ω, for a matrix with all these singular values.

    Outside the theorem's conditions there is no bound, and ``InputError`` says why.
    """
    if k < 2:
        raise InputError("bound.rank")
    if p < 2:
        raise InputError("bound.oversample")
    if k + p > len(s):
        raise InputError("bound.samples", samples=k + p, limit=len(s))
    if quantity == "spectral":
        return _spectral_bound(s, k, p, q)
    if q:
        raise InputError("bound.power_steps")
    # Theorem 10.5 and its proof. Truncating B adds at most τ², as σ_j(B) ≤ σ_j(A).
    outside, optimum = 1 + k / (p - 1), least_error(s, k) ** 2
    if quantity == "outside_norm":
        return float(np.sqrt(outside * optimum))
    return (outside + (quantity == "total")) * optimum


def observed(quantity: Quantity, draws: Draws, k: int, p: int) -> Array:
    """The quantity in each draw."""
    if quantity == "total":
        return draws.total(k + p, k)
    if quantity == "spectral":
        return draws.spectral(k + p)
    outside = draws.outside(k + p)
    return outside if quantity == "outside" else np.sqrt(outside)


def optimum(quantity: Quantity, s: Array, k: int) -> float:
    """The same measure of the truncated SVD's error."""
    error = least_error(s, k, "spectral" if quantity == "spectral" else "frobenius")
    return error**2 if quantity in ("outside", "total") else error


def probe_lengths(A: Array, answer: SVD, probes: int, seed: int) -> Array:
    """‖Rω‖ for fresh Gaussian vectors ω, where R = A − answer is never formed."""
    # A stream apart from Ω's: the probes must be independent of the answer that they check.
    generator = np.random.default_rng(seed).spawn(1)[0]
    omega = generator.standard_normal((probes, A.shape[1])).T
    images = A @ omega - (answer.U * answer.s) @ (answer.Vt @ omega)
    return np.asarray(np.linalg.norm(images, axis=0))


def certified_error(lengths: Array, safety: float = PROBE_SAFETY) -> float:
    """Lemma 4.1: ‖R‖₂ exceeds this with probability at most safety^(−number of probes)."""
    return float(safety * np.sqrt(2 / np.pi) * lengths.max())


def _spectral_bound(s: Array, k: int, p: int, q: int) -> float:
    """Corollary 10.10, which at q = 0 is Theorem 10.6."""
    if not s[k]:
        return 0.0
    power = 2 * q + 1
    tail = np.linalg.norm((s[k:] / s[k]) ** power)
    return float(
        s[k] * (1 + np.sqrt(k / (p - 1)) + np.e * np.sqrt(k + p) / p * tail) ** (1 / power)
    )
