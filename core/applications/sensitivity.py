"""Small systems that show what a zero or a tiny singular value does to a solution."""

from dataclasses import dataclass

import numpy as np

from ..checks import Array
from ..geometry import rotation
from ..svd.exact import SVD, exact_svd
from .least_squares import filtered_solution, least_squares


@dataclass(frozen=True, eq=False)
class Family:
    """Solutions x⁺ + t·v₂ of a 2 × 2 system of rank one, one in each row."""

    svd: SVD
    shortest: Array
    solutions: Array
    lengths: Array
    misfits: Array


@dataclass(frozen=True, eq=False)
class Wobble:
    """b and x of length 1, and where they go as b is nudged in each direction, one a row."""

    svd: SVD
    b: Array
    x: Array
    nudged: Array
    solutions: Array
    changes: Array  # of x, relative to its length


@dataclass(frozen=True, eq=False)
class Blur:
    """b is the ``signal``, blurred by A, with noise added."""

    svd: SVD
    signal: Array
    b: Array

    def restore(self, factors: Array) -> tuple[Array, float]:
        """The filtered solution, and its error relative to the signal."""
        x = filtered_solution(self.svd, factors, self.b)
        return x, float(np.linalg.norm(x - self.signal) / np.linalg.norm(self.signal))


def solution_family(A: Array, b: Array, shifts: Array) -> Family:
    svd, shortest = exact_svd(A), least_squares(A, b)
    solutions = shortest + np.outer(shifts, svd.Vt[1])
    misfits = np.linalg.norm(solutions @ A.T - b, axis=1)
    return Family(svd, shortest, solutions, np.linalg.norm(solutions, axis=1), misfits)


def wobble(condition: float, size: float, degrees: Array) -> Wobble:
    """σ = 1 and 1/``condition``, with b = u₁, the worst case. The angles start from u₁."""
    U, V = rotation(np.radians(30)), rotation(np.radians(60))
    svd = SVD(U, np.array([1, 1 / condition]), V.T)
    angles = np.radians(degrees)
    nudged = U[:, 0] + size * np.column_stack([np.cos(angles), np.sin(angles)]) @ U.T
    solutions = least_squares(svd.reconstruct(), nudged.T).T
    changes = np.linalg.norm(solutions - V[:, 0], axis=1)
    return Wobble(svd, U[:, 0], V[:, 0], nudged, solutions, changes)


def blurred_signal(length: int, noise: float, seed: int) -> Blur:
    """Two close peaks and a low hill, which a Gaussian blur runs together."""
    t = np.arange(length)

    def bell(centre: float | Array, width: float) -> Array:
        return np.asarray(np.exp(-0.5 * ((t - centre) / width) ** 2))

    peaks = bell(0.25 * length, 1.7) + 0.8 * bell(0.38 * length, 1.7)
    signal = peaks + 0.5 * bell(0.72 * length, 4)
    A = bell(t[:, None].astype(np.float64), 2.2)
    A /= A.sum(axis=1).max()
    b = A @ signal + noise * np.random.default_rng(seed).standard_normal(length)
    return Blur(exact_svd(A), signal, b)
