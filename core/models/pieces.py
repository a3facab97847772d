"""One column of a matrix, built up from the pieces that a factorisation has learnt."""

from dataclasses import dataclass

import numpy as np

from ..checks import Array
from ..svd.exact import SVD
from .nmf import NMF


@dataclass(frozen=True, eq=False)
class Pieces:
    """Row j of ``weighted`` is piece j times its weight, and of ``sums`` the total so far."""

    weighted: Array
    sums: Array


def pieces_of(factors: SVD | NMF, column: int) -> Pieces:
    if isinstance(factors, SVD):
        weighted = (factors.U * factors.s * factors.Vt[:, column]).T
    else:
        weighted = (factors.W * factors.H[:, column]).T
    return Pieces(weighted, np.cumsum(weighted, axis=0))
