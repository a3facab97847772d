"""Principal component analysis: the SVD of a table whose columns have been centred."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..checks import Array, as_count, as_matrix, require_finite
from ..errors import InputError
from ..svd.exact import exact_svd, sign_rule
from .preprocessing import Scaling, fit_scaling

# Below this many entries LAPACK's SVD is instant, and nothing is gained by going round it.
SMALL_ENTRIES = 10_000
# An eigenvalue of XᵀX that is at least this share of the largest keeps about 11 digits.
TRUSTED_SHARE = 1e-5


@dataclass(frozen=True, eq=False)
class PCA:
    """r = min(m, n) components of m samples. The prepared table is ``scores @ directions``."""

    singular_values: Array  # r, descending
    directions: Array  # r × n, one a row: Vᵀ
    scores: Array  # m × r: UΣ
    scaling: Scaling

    @property
    def variances(self) -> Array:
        return np.square(self.singular_values) / (len(self.scores) - 1)

    def reconstruct(self, rank: int | None = None, rows: np.ndarray | slice = slice(None)) -> Array:
        """The samples, or some ``rows``, from ``rank`` components, in the original units."""
        r = len(self.directions)
        k = r if rank is None else as_count(rank, "rank", 0, r)
        return self.scaling.undo(self.scores[rows, :k] @ self.directions[:k])


def pca(X: ArrayLike, *, centre: bool = True, standardise: bool = False) -> PCA:
    """The principal components of X, which has a sample in each row. Variances divide by m − 1.

    >>> pca([[9, 11], [10, 10], [11, 9]]).variances.round(12)
    array([2., 0.])
    """
    X = as_matrix(X, "X", finite=False).astype(np.float64, copy=False)
    if len(X) < 2:
        raise InputError("pca.one_sample")
    with np.errstate(over="ignore", invalid="ignore"):
        # A NaN or an infinity spreads to its column's sum, which is far quicker to search.
        if not np.isfinite(np.ones(len(X)) @ X).all():
            require_finite(X, "X")
    scaling = fit_scaling(X, centre=centre, standardise=standardise)
    s, Vt, scores = _components(scaling.apply(X))
    if s[0] > np.sqrt(np.finfo(np.float64).max):
        raise InputError("matrix.overflow", name="X")
    return PCA(s, Vt, scores, scaling)


def _components(X: Array) -> tuple[Array, Array, Array]:
    """σ, Vᵀ and UΣ."""
    if len(X) >= X.shape[1]:
        return _tall_components(X, 0.0)
    # LAPACK is quicker on the tall transpose.
    svd = exact_svd(X.T)
    signs = sign_rule(svd.U.T)
    return svd.s, (svd.U * signs).T, svd.Vt.T * (svd.s * signs)


def _tall_components(X: Array, noise: float) -> tuple[Array, Array, Array]:
    """XᵀX gives the large components quickly, but squaring drowns the small ones.

    So those are found again from their own scores, where nothing large is left to drown them,
    until what remains is below the ``noise`` of rounding.
    """
    with np.errstate(over="ignore", invalid="ignore"):
        gram = X.T @ X
    if X.size < SMALL_ENTRIES or not 1e-200 < gram.trace() < 1e200:
        svd = exact_svd(X)
        return svd.s, svd.Vt, svd.U * svd.s
    squares, V = np.linalg.eigh(gram)
    s, Vt = np.sqrt(np.maximum(squares[::-1], 0)), V.T[::-1]
    Vt = Vt * sign_rule(Vt)[:, None]
    scores = (Vt @ X.T).T
    k = np.count_nonzero(s >= np.sqrt(TRUSTED_SHARE) * s[0])
    if k < len(s) and s[k - 1] > noise:
        small, turn, turned = _tall_components(scores[:, k:], noise or 1e-13 * s[0])
        s[k:], Vt[k:] = np.minimum(small, s[k - 1]), turn @ Vt[k:]
        signs = sign_rule(Vt[k:])
        Vt[k:] *= signs[:, None]
        np.multiply(turned, signs, out=scores[:, k:])
    return s, Vt, scores
