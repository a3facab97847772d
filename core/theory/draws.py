"""Hundreds of runs of randomized SVD at once, for their errors alone."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..checks import Array
from ..errors import InputError
from ..svd.exact import SVD
from ..svd.randomized import gaussian_omega
from ..svd.split import ErrorSplit
from .downdates import largest_after_downdate
from .norms import least_error

type Sampling = Literal["gaussian", "signs", "columns"]
SAMPLINGS: tuple[Sampling, ...] = ("gaussian", "signs", "columns")

# Errors here are differences of energies, so one below this share of σ₁ has too few digits.
RESOLUTION = 1e-5


@dataclass(frozen=True, eq=False)
class Draws:
    """Each draw's B = QᵀA, in the coordinates where A is diag(s): draws × samples × len(s).

    A run with fewer samples has the leading rows of the same B, so one batch serves every p.
    """

    s: Array
    B: Array

    def outside(self, samples: int) -> Array:
        """‖(I − P)A‖² for each draw."""
        B = self.B[:, :samples]
        return np.asarray(np.maximum(self.s @ self.s - np.einsum("dij,dij->d", B, B), 0))

    def total(self, samples: int, rank: int) -> Array:
        """‖A − Â_k‖² for each draw."""
        if samples <= rank:
            return self.outside(samples)
        B = self.B[:, :samples]
        kept = np.linalg.eigvalsh(B @ B.mT)[:, -rank:].sum(axis=1)
        return np.asarray(np.maximum(self.s @ self.s - kept, 0))

    def ratios(self, samples: int, rank: int) -> Array:
        """‖A − Â_k‖ over the least possible, for each draw."""
        return np.asarray(np.sqrt(self.total(samples, rank)) / least_error(self.s, rank))

    def spectral(self, samples: int) -> Array:
        """‖(I − P)A‖₂ for each draw."""
        largest = largest_after_downdate(self.s**2, self.B[:, :samples])
        return np.asarray(np.sqrt(np.maximum(largest, 0)))

    def shares(self, samples: int, rank: int) -> ErrorSplit:
        """The first draw's squared errors, as percentages of ‖A‖²."""
        to_percent = 100 / (float(self.s @ self.s) or 1)
        outside = to_percent * float(self.outside(samples)[0])
        total = to_percent * float(self.total(samples, rank)[0])
        return ErrorSplit(outside, max(total - outside, 0), total)


def gaussian_omegas(n: int, samples: int, count: int, seed: int) -> Array:
    """``count`` × n × ℓ. More samples extend fewer, and a lone Ω is ``randomized_svd``'s."""
    return gaussian_omega(n, samples * count, seed).T.reshape(samples, count, n).transpose(1, 2, 0)


def draws(svd: SVD, samples: int, power_steps: int, count: int, seed: int = 0) -> Draws:
    """The runs that ``randomized_svd`` makes from ``gaussian_omegas``, given the matrix's SVD."""
    omegas = gaussian_omegas(svd.Vt.shape[1], samples, count, seed)
    # Here each direction has a row to itself, largest first, so the power steps round none away
    # and need no basis between them.
    weights = (svd.s / (svd.s[0] or 1)) ** (2 * power_steps + 1)
    Y = np.tensordot(omegas, weights[:, None] * svd.Vt, (1, 1)).mT
    # A direction that Householder QR invents holds none of A, so it changes no error.
    return Draws(svd.s, np.multiply(np.linalg.qr(Y).Q.mT, svd.s, order="C"))


def require_an_error(s: Array, rank: int) -> None:
    """Draws are compared with the truncated SVD's error, so it must not vanish."""
    if rank >= len(s) or s[rank] <= RESOLUTION * s[0]:
        raise InputError("draws.exact", rank=rank)


def sample_ranks(
    A: Array, sampling: Sampling, samples: int, count: int, seed: int = 0
) -> NDArray[np.intp]:
    """The rank of AΩ in each draw: Ω is Gaussian, is all ±1, or picks columns of A at random."""
    generator, n = np.random.default_rng(seed), A.shape[1]
    omegas: Array
    match sampling:
        case "gaussian":
            omegas = generator.standard_normal((count, n, samples))
        case "signs":
            omegas = generator.choice([-1.0, 1.0], (count, n, samples))
        case "columns":
            omegas = np.eye(n)[generator.integers(n, size=(count, samples))].mT
    return np.asarray(np.linalg.matrix_rank(A @ omegas))
