"""What small errors do to the singular values, and to the vectors, of diag(1, σ₂)."""

from dataclasses import dataclass

import numpy as np

from ..checks import Array


@dataclass(frozen=True, eq=False)
class Shaken:
    """One row for each disturbed copy of the matrix."""

    moves: Array  # the changes in σ₁ and σ₂
    directions: Array  # v₁, which was (1, 0)

    @property
    def largest_move(self) -> float:
        return float(np.abs(self.moves).max())

    @property
    def largest_second_move(self) -> float:
        return float(np.abs(self.moves[:, 1]).max())

    @property
    def largest_turn(self) -> float:
        """In degrees, between lines: v and −v are the same answer."""
        x, y = np.abs(self.directions.T)
        return float(np.degrees(np.arctan2(y, x)).max())


def shake(second: float, size: float, copies: int = 60) -> Shaken:
    """The SVD of diag(1, second) + E, for the same random E of ‖E‖₂ = ``size`` on every call."""
    E = np.random.default_rng(0).standard_normal((copies, 2, 2))
    E *= size / np.linalg.matrix_norm(E, ord=2, keepdims=True)
    _, s, Vt = np.linalg.svd(np.diag([1, second]) + E)
    return Shaken(s - [1, second], Vt[:, 0])
