"""Power steps with and without re-orthonormalising."""

from dataclasses import dataclass

import numpy as np

from ..checks import Array
from ..spectra import spectrum, with_spectrum
from ..svd.exact import SVD, exact_svd
from ..svd.randomized import gaussian_omega, power_iterate, randomized_svd

RANK = OVERSAMPLE = 10
SIZE = 60


@dataclass(frozen=True, eq=False)
class Outcome:
    values: Array
    excess: float  # the error, as a multiple of the least possible


def careless_svd(A: Array, power_steps: int) -> SVD:
    """Randomized SVD that orthonormalises only once, after all the products."""
    omega = gaussian_omega(A.shape[1], RANK + OVERSAMPLE, seed=0)
    Q = np.linalg.qr(power_iterate(A, A @ omega, power_steps, lambda Y: Y)).Q
    small = exact_svd(Q.T @ A, RANK)
    return SVD(Q @ small.U, small.s, small.Vt)


def true_values(kind: str) -> Array:
    """1/j if ``kind`` is "slow"; otherwise 10^(−(j−1)/2)."""
    return spectrum("slow", SIZE) if kind == "slow" else 10 ** (-np.arange(SIZE) / 2)


def with_and_without(kind: str, power_steps: int) -> tuple[Outcome, Outcome]:
    """Both methods on one Ω. U and V are random, unless ``kind`` is "diagonal"."""
    s = true_values(kind)
    A = np.diag(s) if kind == "diagonal" else with_spectrum(s)

    def outcome(svd: SVD) -> Outcome:
        error = np.linalg.norm(A - svd.reconstruct())
        return Outcome(svd.s, float(error / np.linalg.norm(s[RANK:])))

    careful = randomized_svd(A, RANK, oversample=OVERSAMPLE, power_steps=power_steps)
    return outcome(careful), outcome(careless_svd(A, power_steps))
