"""The leading terms of a large image channel, by block Lanczos iteration on its Gram matrix."""

import numpy as np
from numpy.typing import DTypeLike

from ..checks import Array
from ..svd.exact import SVD, with_fixed_signs
from ..svd.truncated import compute_truncated_svd
from .pixels import bands

BLOCK_SIZE = 24
# Iteration stops when each residual ‖AᵀAv − σ²v‖ is at most TOLERANCE · σ² + ROUNDOFF · σ₁².
TOLERANCE, ROUNDOFF = 1e-4, 1e-14
# The basis grows by this factor between convergence tests, each of which is an eigenproblem.
TEST_INTERVAL = 1.15
# Blocks after these are orthogonal to the dominant directions, so float32 products suffice for
# singular values down to MIN_FLOAT32_RATIO · σ₁.
FLOAT64_BLOCK_COUNT, MIN_FLOAT32_RATIO = 2, 5e-4


def compute_leading_terms(A: Array, rank: int) -> SVD:
    """Return the leading ``rank`` terms of the float32 channel ``A``, converged, in float64.

    ``compute_truncated_svd`` is several times slower on a photograph and copies it to float64. This
    needs no such copy, and squares the condition number, which 8-bit samples can afford.
    """
    is_wide = A.shape[0] < A.shape[1]
    tall = A.T if is_wide else A
    V = _compute_eigenvectors(tall, rank)
    if V is None:
        svd = compute_truncated_svd(A, rank)
        return SVD(*(factor.astype(np.float64) for factor in (svd.U, svd.s, svd.Vt)))
    # The lengths of the columns of AV keep the digits that the eigenvalues lose.
    W = np.vstack([tall[band].astype(np.float64) @ V for band in bands(*tall.shape)])
    s = np.linalg.norm(W, axis=0)
    order = np.argsort(-s)
    left, right = W[:, order] / np.where(s > 0, s, 1)[order], V[:, order]
    U, V = (right, left) if is_wide else (left, right)
    return with_fixed_signs(U, s[order], V.T)


def _compute_eigenvectors(A: Array, rank: int, dtype: DTypeLike = np.float32) -> Array | None:
    """Return ``rank`` leading eigenvectors of AᵀA, or None if a block cannot be trusted to.

    That is so if A has too few columns, or an eigenvalue is repeated ``BLOCK_SIZE`` times.
    """
    n, generator = A.shape[1], np.random.default_rng(0)
    Qt, GQt = np.empty((0, n)), np.empty((0, n))
    block: Array = np.zeros((BLOCK_SIZE, n))
    next_test = 2 * rank
    while len(Qt) + BLOCK_SIZE <= n:
        # The noise supplies new directions at the start and when the Krylov space is exhausted.
        block = block / (np.linalg.norm(block) or 1) + 1e-15 * generator.normal(size=block.shape)
        for _ in range(2):
            block = np.linalg.qr((block - block @ Qt.T @ Qt).T).Q.T
        block_dtype = np.float64 if len(Qt) < FLOAT64_BLOCK_COUNT * BLOCK_SIZE else dtype
        Qt, block = np.vstack([Qt, block]), _multiply_by_gram(block.astype(block_dtype), A)
        GQt = np.vstack([GQt, block])
        if len(Qt) < next_test:
            continue
        next_test = int(TEST_INTERVAL * len(Qt))
        values, vectors = np.linalg.eigh(Qt @ GQt.T)
        values, Yt = values[::-1][:rank], vectors.T[::-1][:rank]
        if dtype == np.float32 and values[-1] < MIN_FLOAT32_RATIO**2 * values[0]:
            return _compute_eigenvectors(A, rank, np.float64)
        # Within the basis the residuals are zero by construction, apart from roundoff.
        products, limits = Yt @ GQt, TOLERANCE * values + ROUNDOFF * values[0]
        if (np.linalg.norm(products - products @ Qt.T @ Qt, axis=1) <= limits).all():
            gaps = values[: 1 - BLOCK_SIZE] - values[BLOCK_SIZE - 1 :]
            is_nonzero = values[BLOCK_SIZE - 1 :] > ROUNDOFF * values[0]
            return None if (is_nonzero & (gaps <= limits[: len(gaps)])).any() else (Yt @ Qt).T
    return None


def _multiply_by_gram(rows: Array, A: Array) -> Array:
    """Return ``rows`` · AᵀA as float64, computed in the precision of ``rows``."""
    product = np.zeros(rows.shape)
    for band in bands(*A.shape):
        samples = A[band].astype(rows.dtype, copy=False)
        product += rows @ samples.T @ samples
    return product
