"""U and V from two separate eigenproblems, which know nothing of each other's signs."""

from collections.abc import Sequence

import numpy as np

from ..checks import Array
from ..svd.exact import SVD


def unpaired_svd(A: Array, reverse: Sequence[bool]) -> SVD:
    """Eigenvectors of AAᵀ and AᵀA, for a square A, with the chosen u's reversed."""
    squares, V = np.linalg.eigh(A.T @ A)
    U = np.linalg.eigh(A @ A.T).eigenvectors
    return SVD(U[:, ::-1] * np.where(reverse, -1, 1), np.sqrt(squares[::-1]), V.T[::-1])


def mismatched(A: Array, svd: SVD) -> list[int]:
    """The indices at which Av = −σu."""
    return [i for i, (u, v) in enumerate(zip(svd.U.T, svd.Vt, strict=True)) if u @ A @ v < 0]
