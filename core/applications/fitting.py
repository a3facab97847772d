"""Fitting a line to points, and the terms and digits of a least-squares solution."""

from dataclasses import dataclass

import numpy as np

from ..checks import Array
from ..errors import InputError
from ..svd.exact import SVD
from ..theory.norms import cleaned_svd
from .least_squares import (
    filtered_solution,
    least_squares,
    total_least_squares,
    truncation_filter,
)
from .preprocessing import complete_rows

FLOAT_DIGITS = 15


@dataclass(frozen=True)
class FittedLine:
    intercept: float
    slope: float

    def at(self, x: Array) -> Array:
        return self.intercept + self.slope * x


@dataclass(frozen=True, eq=False)
class Terms:
    """x⁺ as a sum. Row k of ``sums`` and ``misfits`` is for its first k terms, from none to all."""

    svd: SVD
    along: Array  # uᵢᵀb
    amounts: Array  # uᵢᵀb / σᵢ, or 0 where σᵢ is
    sums: Array
    misfits: Array


def term_by_term(A: Array, b: Array) -> Terms:
    svd = cleaned_svd(A)
    filters = [truncation_filter(svd.s, k) for k in range(len(svd.s) + 1)]
    sums = np.array([filtered_solution(svd, factors, b) for factors in filters])
    return Terms(svd, svd.U.T @ b, svd.Vt @ sums[-1], sums, np.linalg.norm(sums @ A.T - b, axis=1))


def fit_line(points: Array, *, total: bool = False) -> FittedLine:
    """The ordinary or total least-squares line. Both pass through the mean of the points."""
    mean = points.mean(axis=0)
    centred = points - mean
    solve = total_least_squares if total else least_squares
    slope = float(solve(centred[:, :1], centred[:, 1])[0])
    return FittedLine(float(mean[1] - slope * mean[0]), slope)


def linear_model(table: Array, target: int) -> tuple[Array, Array]:
    """A, which is a column of ones and the other columns, and b. Rows with gaps are left out."""
    rows = table[complete_rows(table)]
    if len(rows) < 2 or table.shape[1] < 2:
        raise InputError("least_squares.too_small")
    return np.column_stack([np.ones(len(rows)), np.delete(rows, target, axis=1)]), rows[:, target]


def by_normal_equations(A: Array, b: Array) -> Array:
    """The textbook way, kept to show what it loses: AᵀA has the square of A's condition number."""
    return np.linalg.solve(A.T @ A, A.T @ b)


def correct_digits(computed: Array, certified: Array) -> Array:
    error = np.abs(computed / certified - 1)
    return np.floor(-np.log10(np.maximum(error, 10.0**-FLOAT_DIGITS)))
