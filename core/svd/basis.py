"""An orthonormal basis for the columns of a matrix, with no invented directions."""

import numpy as np

from ..checks import Array

# A direction shorter than this many roundings of ‖Y‖ is noise.
NOISE_ROUNDINGS = 4
# Cholesky QR loses orthogonality as the square of the condition number. Up to this condition,
# one pass is as good as Householder's.
ONE_PASS_CONDITION = 2
# A second pass repairs the first as long as condition² × rounding stays below this.
REPAIRABLE_LOSS = 1e-4


def orthonormal_basis(Y: Array) -> Array:
    """Q (m × r) with orthonormal columns that span those of Y; r is Y's numerical rank."""
    return factorise(Y)[0]


def factorise(Y: Array, *, polish: bool = True) -> tuple[Array, Array]:
    """Q (m × r) and R (r × ℓ, in float64) with Y = QR.

    Without ``polish``, Q is orthonormal to a few digits, which is all that a power step needs.
    """
    first = _cholesky_qr(Y, Y)
    if first is None and Y.dtype != np.float64:
        first = _cholesky_qr(Y, Y.astype(np.float64))
    if first is None:
        return _revealing_qr(Y)
    Q, R, condition = first
    if polish and condition > ONE_PASS_CONDITION:
        Q, correction = factorise(Q, polish=False)
        R = correction @ R
    return Q, R


def _cholesky_qr(Y: Array, precise: Array) -> tuple[Array, Array, float] | None:
    """Q, R and a condition estimate, or None where the Gram matrix of ``precise`` is not safe."""
    limits = np.finfo(precise.dtype)
    with np.errstate(over="ignore", invalid="ignore"):
        gram = (precise.T @ precise).astype(np.float64, copy=False)
        energy = gram.trace()
    if not float(limits.tiny) ** 0.5 < energy < float(limits.max) ** 0.8:
        return None
    try:
        R = np.linalg.cholesky(gram, upper=True)
    except np.linalg.LinAlgError:
        return None
    inverse = np.linalg.inv(R)
    row_squares = np.einsum("ij,ij->i", inverse, inverse)
    # Cholesky is blind to the lengths of the columns, so the estimate scales them to one.
    condition = np.sqrt(row_squares @ gram.diagonal() / len(R))
    shortest = 1 / np.sqrt(row_squares.sum())
    floor = max(_noise(Y) * np.sqrt(energy), np.sqrt(np.finfo(Y.dtype).tiny))
    if not (condition**2 * limits.eps < REPAIRABLE_LOSS and shortest > floor):
        return None
    return Y @ inverse.astype(Y.dtype), R, condition


def _revealing_qr(Y: Array) -> tuple[Array, Array]:
    """Householder QR, then the SVD of its small triangle to find and drop the noise."""
    Q, R = np.linalg.qr(Y.astype(np.float64, copy=False))
    U, s, _ = np.linalg.svd(R, full_matrices=False)
    real = s > _noise(Y) * np.hypot.reduce(s, initial=0)
    if not real.all():
        Q, R = Q @ U[:, real], U[:, real].T @ R
    return Q.astype(Y.dtype, copy=False), R


def _noise(Y: Array) -> float:
    return NOISE_ROUNDINGS * float(np.finfo(Y.dtype).eps)
