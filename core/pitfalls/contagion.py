"""How one entry that is not finite spreads. Such a matrix is never handed to LAPACK."""

import numpy as np

from ..algorithms.golub_reinsch import bidiagonalise
from ..algorithms.reduction import Reduction
from ..checks import Array

CLEAN = ((4, 1, 2, 3), (2, 5, 1, 1), (1, 2, 6, 2), (2, 1, 3, 7), (3, 4, 1, 2))


def spoiled(entry: float) -> Array:
    A = np.array(CLEAN, dtype=float)
    A[3, 2] = entry
    return A


def reflected_unchecked(A: Array, moves: int) -> list[Array]:
    """A, then what each of the first reflections makes of it, with no check at the door."""
    work, states = Reduction(A), [A]
    with np.errstate(invalid="ignore"):
        states += [work.B.copy() for _ in zip(range(moves), bidiagonalise(work), strict=False)]
    return states
