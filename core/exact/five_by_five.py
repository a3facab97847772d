"""The five-by-five example, and what becomes of it as its first sample leans towards e₅."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..checks import Array
from ..svd.randomized import gaussian_omega, randomized_stages
from ..svd.split import ErrorSplit, error_split
from .randomized import WorkedRun, worked_run
from .surds import Numbers, diagonal, fractions

DIAGONAL = (Fraction(4), Fraction(3), Fraction(2), Fraction(1), Fraction(1, 2))
A = diagonal(np.array(DIAGONAL))
RANK, SAMPLES = 2, 4
USUAL_LEAN = Fraction(2)
_FLOATS = A.astype(float)


@dataclass(frozen=True, eq=False)
class Lean:
    """The run whose first sample is e₁ + t·e₅, in floating point."""

    t: float
    direction: Array  # the first column of Q, along e₁ and e₅
    row_lengths: Array  # of B, whose rows are perpendicular: its singular values, unsorted
    answer: Array
    split: ErrorSplit

    @property
    def degrees(self) -> float:
        return float(np.degrees(np.arctan2(self.direction[1], self.direction[0])))

    @property
    def dropped(self) -> bool:
        """Whether truncation has thrown the mixed direction away."""
        return bool((self.row_lengths > self.row_lengths[0]).sum() >= RANK)


def omega(t: Fraction = USUAL_LEAN) -> Numbers:
    """(e₁ + t·e₅, e₂, e₃, e₄)."""
    columns = fractions(np.eye(len(A), SAMPLES, dtype=int))
    columns[-1, 0] = t
    return columns


def example(t: Fraction = USUAL_LEAN, power_steps: int = 0) -> WorkedRun:
    return worked_run(A, omega(t), RANK, power_steps)


def lean(t: float, power_steps: int = 0) -> Lean:
    run = randomized_stages(_FLOATS, RANK, power_steps=power_steps, omega=omega(Fraction(t)))
    split = error_split(_FLOATS, run.Q, run.small.reconstruct())
    lengths = np.linalg.norm(run.B, axis=1)
    return Lean(t, np.abs(run.Q[[0, -1], 0]), lengths, run.result.reconstruct(), split)


def jump() -> float:
    """The t at which, with no power steps, the mixed singular value of B falls to σ₃."""
    first, _, third, _, last = (sigma**2 for sigma in DIAGONAL)
    return math.sqrt(first * (first - third) / (last * (third - last)))


def weights(power_steps: int) -> Array:
    """How much of each direction survives in (AAᵀ)^q AΩ, as a share of the first."""
    return np.asarray((_FLOATS.diagonal() / _FLOATS[0, 0]) ** (2 * power_steps + 1))


def rounded_gaussian(n: int, samples: int, seed: int) -> Numbers:
    """A Gaussian Ω to two decimal places, so that it can be read and edited."""
    hundredths = np.rint(100 * gaussian_omega(n, samples, seed)).astype(int)
    return np.asarray(fractions(hundredths) / 100)


def gaussian_totals(draws: int) -> Array:
    """The example's squared error under each of so many Gaussian Ω."""
    runs = (
        randomized_stages(_FLOATS, RANK, oversample=SAMPLES - RANK, power_steps=0, seed=seed)
        for seed in range(draws)
    )
    return np.array([np.sum((_FLOATS - run.result.reconstruct()) ** 2) for run in runs])


def with_rows(matrix: Numbers, count: int) -> Numbers:
    """The matrix cut, or padded with zeros, to so many rows."""
    padding = fractions(np.zeros((count, matrix.shape[1]), dtype=int))
    return np.vstack([matrix, padding])[:count]
