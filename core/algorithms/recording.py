"""A run of orthogonal moves, with the matrix as it stood after each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from ..checks import Array, as_matrix
from .golub_reinsch import bidiagonalise, sweep_until_diagonal
from .reduction import Move, Reduction


@dataclass(frozen=True, eq=False)
class Recording:
    """``states[i]`` is B after i moves, so there is one more state than there are moves."""

    moves: list[Move]
    states: Array

    @cached_property
    def sweeps(self) -> list[int]:
        """How many sweeps have begun by each state."""
        return [0, *np.cumsum([move.purpose == "shift" for move in self.moves]).tolist()]

    @cached_property
    def sweep_ends(self) -> list[int]:
        """The state before any sweep, then that at the end of each, before anything is dropped."""
        purposes = [*(move.purpose for move in self.moves), ""]
        ends = [i for i in range(1, len(purposes)) if purposes[i - 1] == "chase" != purposes[i]]
        return [0, *ends]

    @cached_property
    def diagonals(self) -> Array:
        """The sizes of each state's diagonal entries, largest first."""
        return np.asarray(-np.sort(-np.abs(self.states.diagonal(axis1=1, axis2=2))))

    @cached_property
    def superdiagonals(self) -> Array:
        """The sizes of the entries just above the diagonal, at each of ``sweep_ends``."""
        return np.asarray(np.abs(self.states[self.sweep_ends].diagonal(1, axis1=1, axis2=2)))

    @cached_property
    def largest(self) -> float:
        """The size of the largest entry in any state, or 1 if all are zero."""
        return float(np.abs(self.states).max()) or 1.0

    @cached_property
    def zeros(self) -> list[int]:
        return list((self.states == 0).sum(axis=(1, 2)).tolist())

    @cached_property
    def strays(self) -> NDArray[np.bool_]:
        """Entries that have been zero, should be, and are not: the bulge, or work undone."""
        m, n = self.states.shape[1:]
        unwanted = np.zeros(self.states.shape, bool) | (np.eye(m, n) + np.eye(m, n, 1) == 0)
        for index, move in enumerate(self.moves, start=1):
            for i, j in move.cleared:
                unwanted[index:, i, j] = True
        been_zero = np.logical_or.accumulate(self.states == 0)
        return np.asarray(unwanted & been_zero & (self.states != 0))

    @cached_property
    def settled(self) -> NDArray[np.bool_]:
        """Diagonal entries alone in their row and column: singular values, but for the sign."""
        present = self.states != 0
        company = present.sum(axis=1, keepdims=True) + present.sum(axis=2, keepdims=True)
        return np.asarray(present & (company == 2) & (np.eye(*present.shape[1:]) == 1))

    @cached_property
    def drift(self) -> Array:
        """How far any singular value has moved by each state, according to LAPACK."""
        s = np.linalg.svdvals(self.states)
        return np.asarray(np.abs(s - s[0]).max(axis=1))

    def first_within(self, diagonals: int) -> int | None:
        """The first state that is diagonal (1) or bidiagonal (2), if any is."""
        outside = np.tril(self.states, -1) + np.triu(self.states, diagonals)
        return next((i for i, rest in enumerate(outside) if not rest.any()), None)


def record(
    A: Array, method: Callable[[Reduction], Iterator[Move]], most_sweeps: int | None = None
) -> Recording:
    """Watch ``method`` work on A, or on Aᵀ if A is wide."""
    A = as_matrix(A)
    work = Reduction(A if len(A) >= A.shape[1] else A.T)
    moves, states, sweeps = [], [work.B.copy()], 0
    for move in method(work):
        sweeps += move.purpose == "shift"
        if most_sweeps is not None and sweeps > most_sweeps:
            break
        moves.append(move)
        states.append(work.B.copy())
    return Recording(moves, np.array(states))


def bidiagonal_form(A: Array) -> Array:
    """The square part of what the reflections leave."""
    B = record(A, bidiagonalise).states[-1]
    return np.asarray(B[: B.shape[1]])


def record_sweeps(A: Array, *, shifted: bool, most_sweeps: int) -> Recording:
    return record(bidiagonal_form(A), partial(sweep_until_diagonal, shifted=shifted), most_sweeps)
