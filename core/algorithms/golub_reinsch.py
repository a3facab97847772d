"""The dense SVD of Golub and Reinsch (1970): reflect to two diagonals, then rotate to one.

The stages are generators that change a ``Reduction`` and yield each move, so they can be watched.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from ..checks import Array, as_matrix
from ..errors import InputError
from ..svd.exact import SVD, with_fixed_signs
from .reduction import Move, Reduction

# An entry this small beside ‖B‖ is no more than the rounding of the moves before it.
NEGLIGIBLE = 4 * float(np.finfo(np.float64).eps)


def golub_reinsch(A: ArrayLike) -> SVD:
    """The thin SVD of a small real matrix, without LAPACK.

    >>> golub_reinsch([[3, 0], [4, 5]]).s ** 2
    array([45.,  5.])
    """
    A = as_matrix(A).astype(np.float64)
    m, n = A.shape
    if m < n:
        tall = golub_reinsch(A.T)
        return with_fixed_signs(tall.Vt.T, tall.s, tall.U.T)
    scale = float(np.abs(A).max()) or 1.0
    work = Reduction(A / scale)
    for _ in diagonalise(work):
        pass
    d = work.B.diagonal()
    if math.isinf(scale * float(np.abs(d).max())):
        raise InputError("matrix.overflow", name="A")
    order = np.argsort(-np.abs(d), kind="stable")
    U = work.U[:, :n] * np.where(d < 0, -1, 1)
    return with_fixed_signs(U[:, order], scale * np.abs(d[order]), work.V.T[order])


def diagonalise(work: Reduction) -> Iterator[Move]:
    yield from bidiagonalise(work)
    yield from sweep_until_diagonal(work)


def bidiagonalise(work: Reduction) -> Iterator[Move]:
    """Householder reflections, from the left and the right in turn. B must not be wide."""
    m, n = work.B.shape
    for j in range(n):
        if j < m - 1:
            yield work.reflect("rows", first=j, across=j)
        # Leaving column j out of the mix is what saves its zeros.
        if j < n - 2:
            yield work.reflect("columns", first=j + 1, across=j)


def sweep_until_diagonal(work: Reduction, *, shifted: bool = True) -> Iterator[Move]:
    """QR sweeps on a bidiagonal B. Without shifts there may be no end to them."""
    B = work.B
    d, e = B.diagonal(), B.diagonal(1)  # views, which follow B
    tiny = NEGLIGIBLE * np.linalg.norm(B)
    while e.any():
        if spent := [(i, i + 1) for i in range(len(e)) if 0 < abs(e[i]) <= tiny]:
            for place in spent:
                B[place] = 0
            yield Move("deflate", cleared=tuple(spent))
            continue
        # Rows low … high are the last block that zeros in e have not yet cut apart.
        low = high = int(np.flatnonzero(e)[-1]) + 1
        while low > 0 and e[low - 1]:
            low -= 1
        if zeros := [i for i in range(low, high + 1) if abs(d[i]) <= tiny]:
            yield from _isolate_zero(work, zeros[-1], low, high)
        else:
            yield from qr_sweep(work, low, high, wilkinson_shift(B, low, high) if shifted else 0)


def qr_sweep(work: Reduction, low: int, high: int, shift: float) -> Iterator[Move]:
    """One QR step on BᵀB − shift·I, taken without forming BᵀB."""
    d, e = work.B[low, low], work.B[low, low + 1]
    # Only the first rotation knows the shift. It makes a bulge, which the others chase out.
    work.turn("columns", low, low + 1, d * d - shift, d * e)
    yield Move("shift", "columns", (low, low + 1))
    for i in range(low, high):
        yield work.rotate("rows", keep=i, clear=i + 1, across=i, purpose="chase")
        if i + 2 <= high:
            yield work.rotate("columns", keep=i + 1, clear=i + 2, across=i, purpose="chase")


def wilkinson_shift(B: Array, low: int, high: int) -> float:
    """The eigenvalue of the last 2 × 2 corner of BᵀB that is nearer to its last entry."""
    last_columns = B[low : high + 1, high - 1 : high + 1]
    (a, b), (_, c) = last_columns.T @ last_columns
    half_gap = (a - c) / 2
    return float(c - b * b / (half_gap + math.copysign(math.hypot(half_gap, b), half_gap)))


def _isolate_zero(work: Reduction, i: int, low: int, high: int) -> Iterator[Move]:
    """A zero on the diagonal would stop the bulge, so its row (or last column) is emptied."""
    work.B[i, i] = 0
    if i < high:
        for j in range(i + 1, high + 1):
            yield work.rotate("rows", keep=j, clear=i, across=j, purpose="clear")
    else:
        for j in reversed(range(low, high)):
            yield work.rotate("columns", keep=j, clear=i, across=j, purpose="clear")
