"""What a small matrix does to the plane and to space."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array, as_matrix, require_shape
from .roundoff import ROUNDOFF_TOLERANCE, remove_roundoff
from .svd.exact import SVD, exact_svd

NEGLIGIBLE = 1e-12


@dataclass(frozen=True, eq=False)
class Sweep:
    """A perpendicular pair turned through half a circle. Angles are in degrees."""

    turns: Array
    pairs: Array  # for each turn, the two vectors as rows
    images: Array
    between: Array  # the angle between the images, NaN where one of them is zero
    square: Array  # True at the turns whose images are perpendicular


def rotation(radians: float) -> Array:
    cos, sin = np.cos(radians), np.sin(radians)
    return np.array([[cos, -sin], [sin, cos]])


def angle_of(vector: Array) -> float:
    return float(np.arctan2(vector[1], vector[0]))


def plane_svd(A: ArrayLike) -> SVD:
    """The SVD of a 2 × 2 matrix in which V is the smallest turn, so only U can be a flip."""
    A = as_matrix(A)
    require_shape(A, (2, 2), "A")
    svd, determinant = exact_svd(A), _compute_determinant(A)
    largest = svd.s[0]
    # σ₂ = |det A| / σ₁ keeps its digits however small it is.
    smallest = abs(determinant) / largest if determinant else 0.0
    if largest - smallest <= ROUNDOFF_TOLERANCE * largest:  # any V will do
        return SVD(A / largest if largest else np.eye(2), np.full(2, largest), np.eye(2))
    v = svd.Vt[0] if svd.Vt[0, 0] > NEGLIGIBLE or svd.Vt[0, 1] > 1 - NEGLIGIBLE else -svd.Vt[0]
    V = rotation(angle_of(v))
    U = rotation(angle_of(A @ v))
    if determinant < 0:
        U[:, 1] *= -1
    return SVD(remove_roundoff(U), np.array([largest, smallest]), remove_roundoff(V.T))


def flips(svd: SVD) -> bool:
    return bool(np.linalg.det(svd.U) < 0)


def map_at_stage(svd: SVD, stage: float) -> Array:
    """The map part-way from I (stage 0) through Vᵀ (1) and ΣVᵀ (2) to UΣVᵀ (3)."""
    turned, stretched, finished = np.clip(stage - np.arange(3), 0, 1)
    first = rotation(-turned * angle_of(svd.Vt[0]))
    second = np.diag(1 + stretched * (svd.s - 1))
    third: Array
    if flips(svd):  # no turn leads to a reflection: the plane folds through its mirror line
        third = (1 - finished) * np.eye(2) + finished * svd.U
    else:
        third = rotation(finished * angle_of(svd.U[:, 0]))
    return np.asarray(third @ second @ first)


def mirror_line(svd: SVD) -> Array:
    """A unit vector along the line that a reflecting U leaves in place."""
    return rotation(angle_of(svd.U[:, 0]) / 2)[:, 0]


def sweep(A: ArrayLike) -> Sweep:
    """A degree at a time, with the nearest stops moved onto the singular vectors."""
    A, svd = as_matrix(A), plane_svd(A)
    turns = np.arange(181.0)
    for answer in np.degrees(angle_of(svd.Vt[0])) % 90 + np.array([0, 90]):
        turns[round(answer)] = answer
    pairs = np.array([rotation(turn).T for turn in np.radians(turns)])
    images = pairs @ A.T / (svd.s[0] or 1)
    dots = np.einsum("ij,ij->i", images[:, 0], images[:, 1])
    between = np.degrees(np.arctan2(svd.s[1] / (svd.s[0] or 1), dots))
    between[np.linalg.norm(images, axis=2).min(axis=1) < NEGLIGIBLE] = np.nan
    return Sweep(turns, pairs, pairs @ A.T, between, np.abs(dots) < NEGLIGIBLE)


def eigenvalues(A: ArrayLike) -> list[complex]:
    """Return those of a 2 × 2 matrix, largest in size first.

    The closed form finds a double eigenvalue to full precision, where LAPACK keeps half the digits.
    """
    A = as_matrix(A)
    require_shape(A, (2, 2), "A")
    (a, b), (c, d) = A.tolist()
    mean = _add_without_roundoff(a, d) / 2
    discriminant = _add_without_roundoff((_add_without_roundoff(a, -d) / 2) ** 2, b * c)
    offset = math.sqrt(abs(discriminant))
    if discriminant < 0:
        return [complex(mean, offset), complex(mean, -offset)]
    largest = mean + math.copysign(offset, mean)
    return [complex(largest), complex(_compute_determinant(A) / largest if largest else 0)]


def principal_axes(A: ArrayLike) -> tuple[Array, Array]:
    """Every v as a row, those that A sends to zero too, and each one's image σu."""
    A = as_matrix(A)
    Vt = exact_svd(np.vstack([A, np.zeros((A.shape[1], A.shape[1]))])).Vt
    return Vt, Vt @ A.T


def sphere_wires(axes: Array) -> Array:
    """Circles (count × points × dimension) that outline the unit sphere about these axes."""
    around = np.linspace(0, 2 * np.pi, 49)
    cos, sin = np.cos(around), np.sin(around)
    if len(axes) == 2:
        return np.array([np.column_stack([cos, sin]) @ axes])
    parallels = [
        np.column_stack(
            [np.full_like(cos, np.sin(height)), np.cos(height) * cos, np.cos(height) * sin]
        )
        for height in np.radians([-60, -30, 0, 30, 60])
    ]
    meridians = [
        np.column_stack([cos, np.cos(turn) * sin, np.sin(turn) * sin])
        for turn in np.radians(np.arange(0, 180, 30))
    ]
    return np.array([circle @ axes for circle in parallels + meridians])


def wires_and_images(A: ArrayLike) -> tuple[Array, Array]:
    """The outline of the unit sphere, and of the ellipsoid that A makes of it."""
    wires = sphere_wires(principal_axes(A)[0])
    return wires, wires @ as_matrix(A).T


def _compute_determinant(A: Array) -> float:
    return _add_without_roundoff(A[0, 0] * A[1, 1], -A[0, 1] * A[1, 0])


def _add_without_roundoff(x: float, y: float) -> float:
    return float(remove_roundoff(x + y, abs(x)))
