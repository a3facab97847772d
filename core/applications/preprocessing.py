"""Centring and standardising columns, and undoing it."""

from dataclasses import dataclass

import numpy as np

from ..checks import Array
from ..errors import InputError

# A column that varies by fewer roundings than this is constant, and is not stretched.
CONSTANT_ROUNDINGS = 8


@dataclass(frozen=True, eq=False)
class Scaling:
    """Each column has ``offset`` taken from it, and is then divided by ``scale``."""

    offset: Array
    scale: Array

    def apply(self, X: Array) -> Array:
        prepared = X - self.offset
        if (self.scale != 1).any():
            prepared /= self.scale
        return prepared

    def undo(self, prepared: Array) -> Array:
        return prepared * self.scale + self.offset


def fit_scaling(X: Array, *, centre: bool = True, standardise: bool = False) -> Scaling:
    """The means and standard deviations (divisor m − 1) of the entries that are not NaN."""
    n = X.shape[1]
    with np.errstate(over="ignore", invalid="ignore"):
        means = np.ones(len(X)) @ X / len(X)
        gappy = np.isnan(means)
        means[gappy] = np.nansum(X[:, gappy], axis=0) / np.maximum(_known(X[:, gappy]), 1)
        scale = _deviations(X, means) if standardise else np.ones(n)
    if not (np.isfinite(means).all() and np.isfinite(scale).all()):
        raise InputError("matrix.overflow", name="X")
    return Scaling(means if centre else np.zeros(n), scale)


def complete_rows(X: Array) -> np.ndarray:
    """The indices of the rows that have no gap."""
    return np.flatnonzero(~np.isnan(X).any(axis=1))


def require_nonzero(X: Array, *, centre: bool) -> None:
    """Raise ``InputError`` if ``X`` is zero or, with ``centre``, has only constant columns."""
    if not (np.ptp(X, axis=0) if centre else X).any():
        raise InputError("decompose.nothing_left")


def _known(X: Array) -> Array:
    return np.asarray(len(X) - np.isnan(X).sum(axis=0))


def _deviations(X: Array, means: Array) -> Array:
    spread = np.fmax.reduce(X, axis=0) - np.fmin.reduce(X, axis=0)
    varies = spread > CONSTANT_ROUNDINGS * np.finfo(np.float64).eps * np.abs(means)
    # Dividing by the spread first keeps the squares of huge and tiny entries in range.
    unit = np.where(varies, spread, 1)
    squares = np.nansum(np.square((X - means) / unit), axis=0)
    return np.asarray(np.where(varies, unit * np.sqrt(squares / np.maximum(_known(X) - 1, 1)), 1))
