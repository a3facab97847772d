"""The error split on a 3 × 3 matrix and a plane, on a picture, and in the spectral norm."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..checks import Array
from ..svd.exact import exact_svd
from ..svd.randomized import gaussian_omega, power_iterate
from ..svd.split import ErrorSplit, error_split
from .surds import Numbers, fractions

# The plane's slope is 3 in 4, so every entry of B is a short decimal that a drag can land on.
A = fractions([[2, -2, 1], [0, 1, -2], [3, 2, 1]])
Q = fractions([[1, 0], [0, Fraction(4, 5)], [0, Fraction(3, 5)]])
B = Q.T @ A


@dataclass(frozen=True, eq=False)
class Parts:
    """A − QC = (A − QB) + Q(B − C), as matrices."""

    whole: Numbers
    outside: Numbers
    inside: Numbers

    def shares(self, matrix: Array) -> ErrorSplit:
        """The squared errors as percentages of ‖A‖². An all-zero matrix has none."""
        energy = float(np.vdot(matrix, matrix)) or 1
        errors = self.outside, self.inside, self.whole
        return ErrorSplit(*(100 * float(np.vdot(part, part)) / energy for part in errors))


@dataclass(frozen=True, eq=False)
class Tilt:
    """A plane that holds u₂, seen edge-on: points are in coordinates along u₁ and u₃."""

    direction: Array
    columns: Array  # 2 × 3
    shadows: Array  # 2 × 3
    split: ErrorSplit  # of the best approximation of rank one within the plane


def parts(A: Numbers, Q: Numbers, C: Numbers) -> Parts:
    B = Q.T @ A
    return Parts(A - Q @ C, A - Q @ B, Q @ (B - C))


def tilt(degrees: float) -> Tilt:
    """The plane of u₁ and u₂, turned about u₂ towards u₃."""
    U, angle = exact_svd(A).U, np.radians(degrees)
    edge_on, direction = U[:, [0, 2]], np.array([np.cos(angle), np.sin(angle)])
    plane = np.column_stack([edge_on @ direction, U[:, 1]])
    matrix = A.astype(float)
    coordinates = plane.T @ matrix
    split = error_split(matrix, plane, exact_svd(coordinates, 1).reconstruct())
    return Tilt(direction, edge_on.T @ matrix, edge_on.T @ plane @ coordinates, split)


def spectral_split(split: Parts) -> ErrorSplit:
    """The squares of the three spectral norms, which do not add up."""
    matrices = split.outside, split.inside, split.whole
    return ErrorSplit(*(float(np.linalg.norm(M.astype(float), 2)) ** 2 for M in matrices))


def sketches(
    matrix: Array, ranks: Sequence[int], oversample: int, power_steps: int, seed: int
) -> Iterator[tuple[Array, Parts]]:
    """The singular values and the errors of ``randomized_svd``'s answer at each rank.

    Fewer samples give the leading columns of the same Q, so one basis serves every rank.
    """

    def basis(Y: Array) -> Array:
        # Householder QR keeps the columns in order, and those it invents hold none of A.
        return np.linalg.qr(Y).Q

    Y = matrix @ gaussian_omega(matrix.shape[1], max(ranks) + oversample, seed)
    Q = basis(power_iterate(matrix, Y, power_steps, basis))
    B = Q.T @ matrix
    for k in ranks:
        plane, rows = Q[:, : k + oversample], B[: k + oversample]
        V, s, Ut = np.linalg.svd(rows.T, full_matrices=False)
        outside, inside = matrix - plane @ rows, plane @ (Ut[k:].T * s[k:]) @ V[:, k:].T
        yield s[:k], Parts(outside + inside, outside, inside)


def shortcut_and_residual(matrix: Array, rank: int) -> tuple[float, float]:
    """One squared error in two ways: as ‖A‖² − Σσ², which cancels, and from A − Â itself."""
    svd = exact_svd(matrix, rank)
    shortcut = np.sum(matrix**2) - np.sum(svd.s**2)
    return float(shortcut), float(np.sum((matrix - svd.reconstruct()) ** 2))
