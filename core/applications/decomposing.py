"""The SVD of any table: its columns prepared, and the result in the original units."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..checks import Array
from ..roundoff import ROUNDOFF_TOLERANCE
from ..svd.curves import ENERGY_MARKS, Curves, approximation_curves, spectrum_curves
from ..svd.exact import SVD, exact_svd
from ..svd.truncated import compute_truncated_svd
from ..tables.table import Table, spread_rows
from ..theory.norms import without_rounding
from ..theory.rank_rules import by_elbow, by_gavish_donoho
from .gaps import Treated
from .preprocessing import Scaling, fit_scaling, require_nonzero

MOST_TERMS = 200
MOST_SPARSE_TERMS = 50
# Past this many singular values, finding them all would keep a visitor waiting.
EXACT_UP_TO = 1000
VALUES_FOR_NOISE = 10
VIEW_SHAPE = (120, 80)


@dataclass(frozen=True, eq=False)
class View:
    """A part of the prepared table small enough to draw, and the same part of its factors.

    Its rows are sorted by u₁, which brings alike rows together.
    """

    values: Array  # NaN in the gaps
    scores: Array  # UΣ
    directions: Array  # Vᵀ
    limit: float  # the size of a large entry


@dataclass(frozen=True, eq=False)
class Decomposition:
    """``svd`` holds the leading terms of the table's ``rows``, after ``scaling``."""

    rows: np.ndarray
    scaling: Scaling
    svd: SVD
    curves: Curves
    view: View

    @property
    def has_all_values(self) -> bool:
        """Whether ``curves`` hold every singular value, and not only the leading ones."""
        return len(self.curves.decay) == min(len(self.rows), self.svd.Vt.shape[1])

    def suggested_ranks(self) -> dict[str, int | None]:
        """By each rule that applies; None where the known terms do not reach its mark."""
        ranks = {f"energy{100 * m:.0f}": self.curves.rank_for_energy(m) for m in ENERGY_MARKS}
        s, shape = self.curves.decay, (len(self.rows), self.svd.Vt.shape[1])
        if len(s) > 2:
            ranks["elbow"] = by_elbow(s)
        # The noise level is read from the median of all the values, so there must be many.
        if self.has_all_values and len(s) >= VALUES_FOR_NOISE:
            ranks["noise"] = by_gavish_donoho(s, shape)
        return ranks

    def approximation(self, rank: int, rows: slice = slice(None)) -> Array:
        kept = self.svd.truncate(rank)
        return self.scaling.undo((kept.U[rows] * kept.s) @ kept.Vt)


def decompose(table: Table, treated: Treated, *, centre: bool, standardise: bool) -> Decomposition:
    """A sparse matrix is taken as it is, since centring would fill it."""
    if table.is_sparse:
        return _decompose_sparse(table.values)
    rows, scaling = (
        treated.rows,
        fit_scaling(treated.values, centre=centre, standardise=standardise),
    )
    A = scaling.apply(treated.values)
    require_nonzero(A, centre=centre)
    if min(A.shape) <= EXACT_UP_TO:
        whole = exact_svd(A)
        curves = spectrum_curves(without_rounding(whole.s))
        k = min(len(whole.s), MOST_TERMS)
        svd = SVD(whole.U[:, :k].copy(), whole.s[:k], whole.Vt[:k].copy())
    else:
        svd = _compute_leading_terms(A, MOST_TERMS)
        curves = approximation_curves(A, svd)
    down, across = map(spread_rows, A.shape, VIEW_SHAPE, strict=True)
    gaps = np.isnan(table.values[np.ix_(rows[down], across)])
    view = _view(np.where(gaps, np.nan, A[np.ix_(down, across)]), svd, down, across)
    return Decomposition(rows, scaling, svd, curves, view)


def _decompose_sparse(A: Any) -> Decomposition:
    m, n = A.shape
    require_nonzero(A.data, centre=False)
    svd = _compute_leading_terms(A, min(m, n, MOST_SPARSE_TERMS))
    # The residual itself would be dense, so its norm comes from what the energy lacks.
    size = np.hypot.reduce(A.data, initial=0)
    lacking = 1 - np.sum(np.square(svd.s / size))
    curves = spectrum_curves(svd.s, size * np.sqrt(lacking) if lacking > ROUNDOFF_TOLERANCE else 0)
    # Evenly spaced rows would be nearly empty, so the view takes those that carry most.
    down, across = (
        np.sort(np.argsort(-np.linalg.norm(factor * (svd.s / size), axis=1))[:most])
        for factor, most in zip((svd.U, svd.Vt.T), VIEW_SHAPE, strict=True)
    )
    view = _view(A[down][:, across].toarray(), svd, down, across)
    return Decomposition(np.arange(m), Scaling(np.zeros(n), np.ones(n)), svd, curves, view)


def _compute_leading_terms(A: Any, rank: int) -> SVD:
    svd = compute_truncated_svd(A, rank)
    return SVD(svd.U, without_rounding(svd.s), svd.Vt)


def _view(values: Array, svd: SVD, down: np.ndarray, across: np.ndarray) -> View:
    sizes = np.abs(values[np.abs(values) > 0])
    limit = float(np.quantile(sizes, 0.98)) if len(sizes) else 1.0
    order = np.argsort(-svd.U[down, 0], kind="stable")
    return View(values[order], svd.U[down[order]] * svd.s, svd.Vt[:, across], limit)
