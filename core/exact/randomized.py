"""Randomized SVD on a small matrix, with every stage and error kept exact where it can be."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..checks import Array
from ..roundoff import multiply_without_roundoff, remove_roundoff
from ..svd.curves import Curves, spectrum_curves
from ..svd.randomized import power_iterate, randomized_stages
from .rational import gram_schmidt
from .surds import Number, Numbers, is_rational, sqrt, sum_of_squares, unit_columns
from .svd import WorkedSVD, worked_svd

# Past this size nobody could read the fractions, and the work on them would grow.
LARGEST_BASIS_ENTRY = 10**10


@dataclass(frozen=True, eq=False)
class WorkedRun:
    """One run on an m × n matrix A, with ℓ samples of rank r. Errors are squared."""

    A: Numbers
    omega: Numbers  # n × ℓ
    rank: int
    k: int  # the terms kept: ``rank``, or fewer if B has fewer
    power_steps: int
    Y: Numbers  # m × ℓ: AΩ
    Q: Numbers  # m × r
    B: Numbers  # r × n
    small: WorkedSVD  # of B, whole
    B_k: Numbers
    U: Numbers  # m × k, lifted
    answer: Numbers  # QB_k
    missed: Numbers  # A − QB
    outside: Number
    inside: Number
    total: Number

    @cached_property
    def best(self) -> Numbers:
        """A_k, the truncated SVD of A itself."""
        return self.svd.truncated(self.rank)

    @cached_property
    def svd(self) -> WorkedSVD:
        """The SVD of A itself."""
        return worked_svd(self.A)

    @cached_property
    def least(self) -> Number:
        """‖A − A_k‖², the least error that any matrix of this rank can have."""
        return _error(self.A - self.best, self.A)

    def curves(self) -> Curves:
        """The three curves of QB, cut to each rank in turn."""
        return spectrum_curves(self.small.s.astype(float), float(self.outside) ** 0.5)

    def excess(self) -> float:
        """By what share ‖A − Â‖ exceeds the least possible, which must not be zero."""
        return float(sqrt(self.total / self.least)) - 1

    def powered_sample(self) -> Numbers:
        """(AAᵀ)^q AΩ itself, which a run never forms."""
        return power_iterate(self.A, self.Y, self.power_steps, lambda Z: Z)


def worked_run(A: Numbers, omega: Numbers, rank: int, power_steps: int = 0) -> WorkedRun:
    """A and Ω hold fractions or floats. The three errors are each computed on their own."""
    Y = multiply_without_roundoff(A, omega)
    if is_rational(Y):
        Q = _compute_basis(power_iterate(A, Y, power_steps, lambda Z: Z))
    else:
        Q = remove_roundoff(randomized_stages(A, rank, power_steps=power_steps, omega=omega).Q)
    B = multiply_without_roundoff(Q.T, A)
    small = worked_svd(B)
    k = min(rank, small.rank)
    B_k = small.truncated(k)
    U, answer, missed = Q @ small.U[:, :k], Q @ B_k, A - Q @ B
    outside, inside, total = (_error(part, A) for part in (missed, B - B_k, A - answer))
    return WorkedRun(
        A,
        omega,
        rank,
        k,
        power_steps,
        Y,
        Q,
        B,
        small,
        B_k,
        U,
        answer,
        missed,
        outside,
        inside,
        total,
    )


def householder_basis(Y: Numbers) -> Array:
    """What ``numpy.linalg.qr`` returns: a column for each sample, whatever their rank."""
    return np.linalg.qr(Y.astype(float)).Q


def _compute_basis(sample: Numbers) -> Numbers:
    """Return an orthonormal basis of the exact rank of ``sample``, in floats if it is too long."""
    W = gram_schmidt(sample)
    if all(abs(x) <= LARGEST_BASIS_ENTRY for x in W.flat):
        return unit_columns(W)
    scaled = (W / np.abs(W).max(axis=0)).astype(float)
    return np.asarray(scaled / np.linalg.norm(scaled, axis=0))


def _error(difference: Numbers, A: Numbers) -> Number:
    """A squared error. One that is only rounding is given as zero."""
    error = sum_of_squares(difference)
    rounding = isinstance(error, float) and error < 1e-28 * float(sum_of_squares(A))
    return 0.0 if rounding else error
