"""What the SVDs of parts of a matrix say about the whole."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..checks import Array, as_count, as_matrix
from ..svd.exact import SVD, exact_svd, with_fixed_signs


def block_svds(A: ArrayLike, blocks: int) -> list[SVD]:
    """The SVD of each of so many blocks of columns. None needs to see another."""
    A = as_matrix(A)
    count = as_count(blocks, "blocks", 1, A.shape[1])
    return [exact_svd(block) for block in np.array_split(A, count, axis=1)]


def merge(parts: Sequence[SVD]) -> SVD:
    """The SVD of blocks side by side: [A₁ A₂ …] = [U₁Σ₁ U₂Σ₂ …] diag(V₁ᵀ, V₂ᵀ, …).

    The last factor has orthonormal rows, so the SVD of the first finishes the job exactly.
    """
    joined = exact_svd(np.hstack([part.U * part.s for part in parts]))
    pieces = np.hsplit(joined.Vt, np.cumsum([len(part.s) for part in parts[:-1]], dtype=int))
    Vt = np.hstack([piece @ part.Vt for piece, part in zip(pieces, parts, strict=True)])
    return with_fixed_signs(joined.U, joined.s, Vt)


def preview(A: Array, rows: int, columns: int) -> tuple[Array, Array]:
    """The singular values of A's top left block, as they are and scaled up by its share.

    The scaled ones estimate A's leading values if the block is typical of the whole.
    """
    block = as_matrix(A)[:rows, :columns]
    s = np.linalg.svdvals(block)
    return s, s * np.sqrt(A.size / block.size)
