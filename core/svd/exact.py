"""The SVD as a value, and the exact one from LAPACK."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..checks import Array, as_count, as_matrix
from ..errors import InputError


@dataclass(frozen=True, eq=False)
class SVD:
    """A thin SVD of r terms: ``U`` is m × r, ``s`` descends and ``Vt`` is r × n.

    The arrays are read-only, since one result may be shared by a whole class.
    """

    U: Array
    s: Array
    Vt: Array

    def __post_init__(self) -> None:
        for factor in (self.U, self.s, self.Vt):
            factor.flags.writeable = False

    def truncate(self, rank: int) -> SVD:
        """The leading ``rank`` terms, or all of them if there are fewer."""
        k = as_count(rank, "rank", 0, min(len(self.U), self.Vt.shape[1]))
        return SVD(self.U[:, :k], self.s[:k], self.Vt[:k])

    def reconstruct(self, rank: int | None = None) -> Array:
        """The m × n sum of the leading ``rank`` layers σ u vᵀ; by default, of all."""
        kept = self if rank is None else self.truncate(rank)
        return np.asarray((kept.U * kept.s) @ kept.Vt)


def exact_svd(A: ArrayLike, rank: int | None = None) -> SVD:
    """The thin SVD of a real m × n matrix, cut to ``rank`` terms if given.

    >>> exact_svd([[3, 0], [0, -4]]).s
    array([4., 3.])
    """
    A = as_matrix(A)
    k = min(A.shape) if rank is None else as_count(rank, "rank", 1, min(A.shape))
    with np.errstate(over="ignore"):
        U, s, Vt = np.linalg.svd(A, full_matrices=False)
    if not np.isfinite(s[0]):
        raise InputError("matrix.overflow", name="A")
    return with_fixed_signs(U[:, :k], s[:k], Vt[:k])


def with_fixed_signs(U: Array, s: Array, Vt: Array) -> SVD:
    """The sign rule: each v's largest entry is positive (the first, in a tie); u follows v."""
    signs = sign_rule(Vt)
    return SVD(U * signs, s, Vt * signs[:, None])


def sign_rule(Vt: Array) -> Array:
    """The ±1 by which each row, and its u, must be multiplied to obey the sign rule."""
    size = np.abs(Vt)
    # Entries equal but for rounding count as tied, so that every machine picks the same one.
    leader = (size >= 0.99999 * size.max(axis=1, keepdims=True)).argmax(axis=1)
    return np.where(Vt[np.arange(len(Vt)), leader] < 0, -1, 1).astype(Vt.dtype)
