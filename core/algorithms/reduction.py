"""A matrix on its way to diagonal form, changed by orthogonal moves alone."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..checks import Array

type Side = Literal["rows", "columns"]
type Purpose = Literal["reflect", "shift", "chase", "clear", "deflate"]
type EntryIndex = tuple[int, int]


@dataclass(frozen=True)
class Move:
    """It mixed ``lines`` (rows or columns), pouring the ``cleared`` entries into ``pivot``."""

    purpose: Purpose
    side: Side = "rows"
    lines: tuple[int, ...] = ()
    pivot: EntryIndex | None = None
    cleared: tuple[EntryIndex, ...] = ()


class Reduction:
    """A = U B Vᵀ holds after every move, so B always has the singular values of A."""

    def __init__(self, A: Array) -> None:
        m, n = A.shape
        self.U, self.B, self.V = np.eye(m), A.astype(np.float64), np.eye(n)

    def reflect(self, side: Side, first: int, across: int) -> Move:
        """Zero column (or row) ``across`` after its entry ``first``, by H = I − 2wwᵀ."""
        B, Q = self._facing(side)
        x = B[first:, across]
        if x[1:].any():
            w = x / np.abs(x).max()
            # Adding, with the sign of the first entry, cannot cancel.
            w[0] += math.copysign(np.linalg.norm(w), w[0])
            w /= np.linalg.norm(w)
            B[first:] -= 2 * np.outer(w, w @ B[first:])
            Q[:, first:] -= 2 * np.outer(Q[:, first:] @ w, w)
            x[1:] = 0
        return _move("reflect", side, tuple(range(first, len(B))), across)

    def rotate(self, side: Side, keep: int, clear: int, across: int, purpose: Purpose) -> Move:
        """Turn two rows (or columns) until line ``clear`` has a zero at ``across``."""
        B, _ = self._facing(side)
        self.turn(side, keep, clear, B[keep, across], B[clear, across])
        B[clear, across] = 0
        return _move(purpose, side, (keep, clear), across)

    def turn(self, side: Side, i: int, j: int, x: float, y: float) -> None:
        """Give lines i and j the Givens rotation that takes (x, y) to (±r, 0)."""
        B, Q = self._facing(side)
        r = math.copysign(math.hypot(x, y), x)
        c, s = (x / r, y / r) if r else (1.0, 0.0)
        G = np.array([[c, s], [-s, c]])
        B[[i, j]] = G @ B[[i, j]]
        Q[:, [i, j]] = Q[:, [i, j]] @ G.T

    def _facing(self, side: Side) -> tuple[Array, Array]:
        """A view of B whose rows are the lines to mix, and the factor that records the move."""
        return (self.B, self.U) if side == "rows" else (self.B.T, self.V)


def _move(purpose: Purpose, side: Side, lines: tuple[int, ...], across: int) -> Move:
    pivot, *cleared = [(line, across) if side == "rows" else (across, line) for line in lines]
    return Move(purpose, side, lines, pivot, tuple(cleared))
