"""An SVD in extended precision, for small matrices whose least singular values LAPACK loses."""

from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import combinations

import numpy as np

from ..svd.exact import SVD, with_fixed_signs
from .surds import Numbers, Surd

# In decimal digits. The matrices that can be typed have condition numbers below 10¹⁰⁰.
PRECISION = 150
# Two columns count as orthogonal once their cosine is below this.
COSINE_TOLERANCE = Decimal("1e-120")
# Convergence is quadratic, so a 5 × 5 matrix needs about ten sweeps.
MAX_SWEEPS = 30


def compute_jacobi_svd(A: Numbers, rank: int) -> SVD:
    """Return the leading ``rank`` terms of a matrix of fractions and surds, rounded to floats.

    Hestenes's one-sided Jacobi method rotates pairs of columns of W = AV until all are orthogonal.
    """
    with localcontext(prec=PRECISION):
        W = np.array([[_convert_to_decimal(x) for x in row] for row in A])
        V = np.eye(A.shape[1], dtype=object) * Decimal(1)
        null_threshold = COSINE_TOLERANCE**2 * (W * W).sum()
        for _ in range(MAX_SWEEPS):
            pairs = combinations(range(len(V)), 2)
            if not sum(_orthogonalize_pair(W, V, list(pair), null_threshold) for pair in pairs):
                break
        s = np.sqrt((W * W).sum(axis=0))
        order = np.argsort(-s, kind="stable")[:rank]
        U = W[:, order] / s[order]
    return with_fixed_signs(U.astype(float), s[order].astype(float), V[:, order].T.astype(float))


def _orthogonalize_pair(W: Numbers, V: Numbers, pair: list[int], null_threshold: Decimal) -> bool:
    """Rotate the columns ``pair`` of W and V in place, and return whether that was necessary."""
    (alpha, gamma), (_, beta) = W[:, pair].T @ W[:, pair]
    if min(alpha, beta) <= null_threshold or gamma**2 <= COSINE_TOLERANCE**2 * alpha * beta:
        return False
    zeta = (beta - alpha) / (2 * gamma)
    tangent = (1 / (abs(zeta) + (1 + zeta**2).sqrt())).copy_sign(zeta)
    rotation = np.array([[1, tangent], [-tangent, 1]]) / (1 + tangent**2).sqrt()
    W[:, pair], V[:, pair] = W[:, pair] @ rotation, V[:, pair] @ rotation
    return True


def _convert_to_decimal(x: Fraction | Surd) -> Decimal:
    if isinstance(x, Surd):
        square = _convert_to_decimal(x.signed_square)
        return abs(square).sqrt().copy_sign(square)
    return Decimal(x.numerator) / x.denominator
