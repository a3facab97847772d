"""The default low-rank estimate of a table's missing entries."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..checks import Array, as_matrix
from ..models.completion import mean_fill
from ..models.iterative_pca import IterativePCA
from ..svd.randomized import randomized_svd
from .preprocessing import Scaling, fit_scaling

# Each fold validates on a tenth of the known entries, or on at most this many.
MAX_FOLD_ENTRIES = 10_000
MIN_VALIDATION_ENTRIES = 500
# The means of so few rows are uncertain, so a fit without centring is tried too.
MAX_UNCENTRED_ROWS = 32
THRESHOLD_FACTOR = 0.5
MAX_THRESHOLDS = 20
# Errors are mean absolute errors, as a fraction of a column's scale.
TARGET_ERROR = 1e-4
NEGLIGIBLE_ERROR = 2e-3
STEP_TOLERANCE = 0.02  # as a fraction of the current error

type Indices = NDArray[np.intp]
type ProgressCallback = Callable[[float], object]


class _Fit(NamedTuple):
    filled: Array
    held_out_estimates: Array


def fill_missing_values(A: ArrayLike, *, progress: ProgressCallback | None = None) -> Array:
    """Replace each NaN by a low-rank estimate from the known entries.

    The standardised table is completed by regularized iterative PCA. Its one parameter, the
    noise threshold that sets both rank and shrinkage, is chosen on held-out known entries.

    Parameters
    ----------
    A : array-like of shape (m, n)
        Real numbers, with NaN where an entry is missing.
    progress : callable, optional
        Called with a fraction from 0 to 1 as the search advances.

    Returns
    -------
    ndarray of shape (m, n)
        A float64 copy of ``A`` with no NaN. An empty row gets the column means, and an empty
        column the mean of all known entries.

    Raises
    ------
    InputError
        If ``A`` is not a real matrix, has an infinity, or has no known entry.

    References
    ----------
    Verbanck, Josse and Husson, "Regularised PCA to denoise and visualise data", arXiv:1301.4649.

    Examples
    --------
    >>> A = np.outer(np.arange(1.0, 9), [1, 2, 3, 4])
    >>> A[2, 1] = np.nan
    >>> print(fill_missing_values(A)[2].round(1))
    [ 3.  6.  9. 12.]
    """
    A = as_matrix(A, finite=False).astype(np.float64, copy=False)
    filled, missing = mean_fill(A), np.isnan(A)
    # Empty rows, and empty or constant columns, say nothing about the other entries.
    varies = np.fmax.reduce(A) > np.fmin.reduce(A)
    block = np.ix_(~missing.all(axis=1), varies | ((~missing).sum(axis=0) == 1))
    X = A[block]
    if varies.sum() < 2 or not np.isnan(X).any():
        return filled
    folds = _choose_folds(~np.isnan(X))
    standard = fit_scaling(X, standardise=True)
    fits = [_fit_by_validation(X, standard, folds, progress)]
    if len(X) <= MAX_UNCENTRED_ROWS:
        sizes = np.nanmean(np.abs(X), axis=0)
        uncentred = Scaling(np.zeros_like(sizes), np.where(sizes > 0, sizes, 1))
        fits.insert(0, _fit_by_validation(X, uncentred, folds, None, centre=False))
    truth, scale = np.take(X, folds), standard.scale[folds % X.shape[1]]
    errors = [np.abs((fit.held_out_estimates - truth) / scale).mean() for fit in fits]
    # If both fits are exact, the uncentred one needs fewer known entries in each column.
    best = fits[np.maximum(errors, NEGLIGIBLE_ERROR).argmin()]
    filled[block] = np.where(np.isnan(X), best.filled, X)
    return filled


def _choose_folds(is_known: NDArray[np.bool_]) -> Indices:
    """Return disjoint sets of flat indices as rows: ten for a small table, else fewer.

    One known entry of each column is in no fold, so that no fold empties a column.
    """
    generator, eligible = np.random.default_rng(0), is_known.copy()
    kept_rows = (is_known + generator.random(is_known.shape)).argmax(axis=0)
    eligible[kept_rows, np.arange(len(kept_rows))] = False
    known = np.flatnonzero(eligible)
    size = min(MAX_FOLD_ENTRIES, max(1, len(known) // 10))
    count = min(10, len(known), -(-MIN_VALIDATION_ENTRIES // size))
    return generator.choice(known, (count, size), replace=False)


def _fit_by_validation(
    X: Array,
    scaling: Scaling,
    folds: Indices,
    progress: ProgressCallback | None,
    *,
    centre: bool = True,
) -> _Fit:
    """Halve the threshold, with warm starts, until the entries in ``folds`` are overfitted."""
    missing = np.flatnonzero(np.isnan(X))
    Z = np.nan_to_num(scaling.apply(X), copy=False)
    truth = np.take(Z, folds)
    models = [IterativePCA(Z, np.append(fold, missing), centre=centre) for fold in folds]

    threshold = best_threshold = float(randomized_svd(Z, 1).s[0])
    best_estimates = np.zeros((len(folds), folds.shape[1] + len(missing)))
    errors = best_errors = np.abs(truth)
    for level in range(1, MAX_THRESHOLDS + 1):
        threshold *= THRESHOLD_FACTOR
        tolerance = STEP_TOLERANCE * float(errors.mean())
        estimates = np.array([model.iterate(threshold, tolerance) for model in models])
        errors = np.abs(estimates[:, : folds.shape[1]] - truth)
        increase = errors - best_errors
        if increase.mean() < 0:
            best_threshold, best_errors, best_estimates = threshold, errors, estimates
        is_overfitted = increase.mean() > 3 * increase.std() / np.sqrt(increase.size)
        if errors.mean() < TARGET_ERROR or is_overfitted:
            break
        if progress:
            progress(level / MAX_THRESHOLDS)

    held_out, start = np.split(best_estimates, [folds.shape[1]], axis=1)
    model = IterativePCA(Z, missing, start.mean(axis=0), centre=centre)
    model.iterate(best_threshold, STEP_TOLERANCE * float(best_errors.mean()))
    filled = scaling.undo(model.refine(best_threshold))
    columns = folds % X.shape[1]
    return _Fit(filled, Scaling(scaling.offset[columns], scaling.scale[columns]).undo(held_out))
