"""Filling in the missing entries of a matrix, marked NaN, from a low-rank fit to the others."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..checks import Array, as_count, as_matrix, require_finite
from ..errors import InputError
from ..svd.randomized import randomized_svd
from .convergence import Convergence, Progress, converge
from .ridge import ridge_rows
from .shrinkage import SpectrumShrinker, as_penalty

Mask = NDArray[np.bool_]

# Soft-Impute crawls at a small penalty, so it starts at a large one and comes down by this factor.
COOLING = 0.7


@dataclass(frozen=True, eq=False)
class Completion:
    """``model`` is the fit at every entry; ``filled`` keeps the known entries as they were."""

    model: Array
    filled: Array
    convergence: Convergence


def mean_fill(A: ArrayLike) -> Array:
    """Each gap filled with its column's mean, or the overall mean if the column is empty."""
    values, known = _with_gaps(A)
    return np.where(known, values, _column_means(values, known))


def interpolate_rows(A: ArrayLike) -> Array:
    """Each gap filled along a straight line between its neighbours in the row."""
    filled, known = mean_fill(A), _with_gaps(A)[1]
    for row, seen in zip(filled, known, strict=True):
        if seen.any():
            row[~seen] = np.interp(np.flatnonzero(~seen), np.flatnonzero(seen), row[seen])
    return filled


def als(
    A: ArrayLike,
    rank: int,
    penalty: float,
    *,
    centre: bool = True,
    tolerance: float = 1e-3,
    max_steps: int = 200,
    progress: Progress = None,
) -> Completion:
    """The PQᵀ of this rank that minimises ‖error on known entries‖² + λ(‖P‖² + ‖Q‖²).

    With ``centre``, the column means are taken out first and put back afterwards.
    """
    steps = als_steps(A, rank, penalty, centre=centre)
    return _completion(A, *converge("ALS", steps, tolerance, max_steps, progress))


def soft_impute(
    A: ArrayLike,
    penalty: float,
    *,
    centre: bool = True,
    tolerance: float = 1e-3,
    max_steps: int = 300,
    progress: Progress = None,
) -> Completion:
    """The X that minimises ½‖error on known entries‖² + λ‖X‖_* (Mazumder et al., 2010).

    >>> soft_impute(np.diag([5, 3, 0]), 1, centre=False).model.diagonal().round(9)
    array([4., 2., 0.])
    """
    steps = soft_impute_steps(A, penalty, centre=centre)
    return _completion(A, *converge("Soft-Impute", steps, tolerance, max_steps, progress))


def als_steps(
    A: ArrayLike, rank: int, penalty: float, *, centre: bool = True
) -> Iterator[tuple[Array, float]]:
    """Each model, and how far it moved as a share of its size."""
    values, known, means, scale = _prepared(A, centre)
    ridge, weights = as_penalty(penalty) / scale, known.astype(np.float64)
    start = randomized_svd(values, as_count(rank, "rank", 1, min(values.shape)))
    Q, X = start.Vt.T * np.sqrt(start.s), np.zeros_like(values)
    while True:
        P = ridge_rows(values, weights, Q, ridge)
        Q = ridge_rows(values.T, weights.T, P, ridge)
        last, X = X, P @ Q.T
        yield scale * X + means, _change(X, last, values)


def soft_impute_steps(
    A: ArrayLike, penalty: float, *, centre: bool = True
) -> Iterator[tuple[Array, float]]:
    """Each model, and how far it moved as a share of its size."""
    values, known, means, scale = _prepared(A, centre)
    target, shrinker = as_penalty(penalty) / scale, SpectrumShrinker()
    threshold = COOLING * float(randomized_svd(values, 1).s.max(initial=0))
    X = guess = np.zeros_like(values)
    run = 0
    while True:
        threshold = max(target, COOLING * threshold)
        last, X = X, shrinker(np.where(known, values, guess), threshold)
        yield scale * X + means, max(_change(X, last, values), 1 - target / threshold)
        # Nesterov's momentum, dropped whenever it points uphill.
        run = 0 if np.vdot(guess - X, X - last) > 0 else run + 1
        guess = X + run / (run + 3) * (X - last)


def held_out(count: int, share: float = 0.2, seed: int = 0) -> Mask:
    """A random choice of this share of ``count`` things, to be hidden from a fit."""
    return np.random.default_rng(seed).permutation(count) < max(1, round(share * count))


def hide(A: ArrayLike, share: float = 0.2, seed: int = 0) -> tuple[Array, Mask]:
    """A with this share of its known entries made NaN, and where they were."""
    values, known = _with_gaps(A)
    hidden = np.zeros_like(known)
    hidden[known] = held_out(int(known.sum()), share, seed)
    return np.where(known & ~hidden, values, np.nan), hidden


def hide_ends(A: ArrayLike, length: int, seed: int = 0) -> tuple[Array, Mask]:
    """The same, hiding the last ``length`` entries in a fifth of the complete rows."""
    values, known = _with_gaps(A)
    hidden = np.zeros_like(known)
    hidden[held_out(len(known), seed=seed) & known.all(axis=1), -length:] = True
    return np.where(known & ~hidden, values, np.nan), hidden


def rmse(estimate: ArrayLike, truth: ArrayLike, where: Mask | None = None) -> float:
    """The root of the mean square error, over some entries or all; 0 over none."""
    errors = np.asarray(estimate, np.float64) - np.asarray(truth, np.float64)
    errors = errors if where is None else errors[where]
    return float(np.sqrt(np.square(errors).sum() / max(1, errors.size)))


def _change(X: Array, last: Array, values: Array) -> float:
    return float(np.linalg.norm(X - last) / (np.linalg.norm(values) or 1))


def _completion(A: ArrayLike, model: Array, convergence: Convergence) -> Completion:
    values, known = _with_gaps(A)
    return Completion(model, np.where(known, values, model), convergence)


def _prepared(A: ArrayLike, centre: bool) -> tuple[Array, Mask, Array, float]:
    """The entries centred and scaled to at most 1, zero in the gaps, and how to undo that."""
    values, known = _with_gaps(A)
    means = _column_means(values, known) if centre else np.zeros(1)
    values = np.where(known, values - means, 0)
    scale = float(np.abs(values).max()) or 1.0
    return values / scale, known, means, scale


def _column_means(values: Array, known: Mask) -> Array:
    counts, overall = known.sum(axis=0), values.sum() / known.sum()
    return np.asarray(np.where(counts, values.sum(axis=0) / np.maximum(counts, 1), overall))


def _with_gaps(A: ArrayLike) -> tuple[Array, Mask]:
    matrix = as_matrix(A, finite=False).astype(np.float64, copy=False)
    known = ~np.isnan(matrix)
    if not known.any():
        raise InputError("models.all_missing")
    values = np.where(known, matrix, 0)
    require_finite(values)
    return values, known
