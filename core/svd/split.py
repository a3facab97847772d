"""The error-split identity ‖A − QC‖² = ‖(I − P)A‖² + ‖B − C‖², with P = QQᵀ and B = QᵀA."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..checks import Array, as_matrix, require_shape
from ..errors import InputError
from ..formatting import format_number

# Loose enough for a Q that was rounded to float32.
ORTHONORMAL_TOLERANCE = 1e-5


@dataclass(frozen=True)
class ErrorSplit:
    """Squared Frobenius errors. None is derived from the other two."""

    outside: float
    inside: float
    total: float


def error_split(A: ArrayLike, Q: ArrayLike, C: ArrayLike) -> ErrorSplit:
    """The error of QC as a stand-in for A (m × n), for orthonormal Q (m × r) and any C (r × n).

    >>> error_split([[3], [4]], [[1], [0]], [[1]])
    ErrorSplit(outside=16.0, inside=4.0, total=20.0)
    """
    A, Q, C = (
        as_matrix(matrix, name).astype(np.float64, copy=False)
        for matrix, name in ((A, "A"), (Q, "Q"), (C, "C"))
    )
    (m, n), r = A.shape, Q.shape[1]
    require_shape(Q, (m, r), "Q")
    require_shape(C, (r, n), "C")
    with np.errstate(over="ignore", invalid="ignore"):
        distance = np.abs(Q.T @ Q - np.eye(r)).max()
        B = Q.T @ A
        errors = [_sum_of_squares(part) for part in (A - Q @ B, B - C, A - Q @ C)]
    if not distance <= ORTHONORMAL_TOLERANCE:
        raise InputError("svd.not_orthonormal", distance=format_number(distance, 2))
    if not np.isfinite(errors).all():
        raise InputError("matrix.overflow", name="A")
    return ErrorSplit(*errors)


def _sum_of_squares(matrix: Array) -> float:
    return float(np.vdot(matrix, matrix))
