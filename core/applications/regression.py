"""Fitting one column of a table to the others, by ordinary, ridge or total least squares."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..checks import Array
from ..errors import InputError
from ..roundoff import remove_roundoff
from ..svd.exact import exact_svd
from .fitting import linear_model
from .least_squares import (
    condition_number,
    filtered_solution,
    least_squares,
    ridge_filter,
    total_least_squares,
)
from .preprocessing import complete_rows, fit_scaling

# With the largest table allowed, this many columns take a few seconds.
MAX_COLUMNS = 300


@dataclass(frozen=True, eq=False)
class LinearFit:
    """``coefficients`` are in the table's units, with the intercept first.

    ``r_squared`` is None for a constant target, which has no variance to explain.
    """

    coefficients: Array
    r_squared: float | None


class Regression:
    """The column ``target`` of ``table`` against the others, on the ``rows`` with no NaN.

    Ridge and total least squares centre the columns, so that the intercept is neither penalised
    nor treated as a measurement. With ``standardise`` they also scale them to unit variance.
    """

    def __init__(self, table: Array, target: int) -> None:
        if table.shape[1] > MAX_COLUMNS:
            raise InputError("least_squares.too_wide", limit=MAX_COLUMNS)
        self.rows = complete_rows(table)
        self.A, self.b = linear_model(table, target)
        self.condition = condition_number(self.A)
        self._column_sizes = np.abs(self.A).max(axis=0)
        self._target_scaling = fit_scaling(self.b[:, None], standardise=True)

    def fit_ordinary(self) -> LinearFit:
        return self._evaluate(least_squares(self.A, self.b))

    def fit_ridge(self, penalties: Iterable[float], *, standardise: bool) -> list[LinearFit]:
        """Return one fit for each λ in ``penalties``, all from one SVD."""
        X, y, scale = self._prepare(standardise)
        svd = exact_svd(X)
        solutions = (filtered_solution(svd, ridge_filter(svd.s, each), y) for each in penalties)
        return [self._restore_units(x * scale) for x in solutions]

    def fit_total(self, *, standardise: bool) -> LinearFit:
        X, y, scale = self._prepare(standardise)
        # A constant predictor would make the closest hyperplane vertical.
        x, varies = np.zeros(len(scale)), X.any(axis=0)
        if varies.any():
            x[varies] = total_least_squares(X[:, varies], y)
        return self._restore_units(x * scale)

    def _prepare(self, standardise: bool) -> tuple[Array, Array, Array]:
        """Return the predictors, the target, and the factors that restore the slopes' units."""
        columns = np.column_stack([self.A[:, 1:], self.b])
        scaling = fit_scaling(columns, standardise=standardise)
        prepared = np.where(np.ptp(columns, axis=0) > 0, scaling.apply(columns), 0)
        return prepared[:, :-1], prepared[:, -1], scaling.scale[-1] / scaling.scale[:-1]

    def _restore_units(self, slopes: Array) -> LinearFit:
        return self._evaluate(np.append(np.mean(self.b - self.A[:, 1:] @ slopes), slopes))

    def _evaluate(self, coefficients: Array) -> LinearFit:
        if not np.ptp(self.b):
            return LinearFit(np.append(self.b[0], np.zeros(len(coefficients) - 1)), None)
        # A coefficient is roundoff if its term is negligible beside the other terms and the target.
        terms = remove_roundoff(coefficients * self._column_sizes, float(np.abs(self.b).max()))
        coefficients = np.where(terms == 0, 0, coefficients)
        residuals = (self.b - self.A @ coefficients) / self._target_scaling.scale
        deviations = self._target_scaling.apply(self.b)
        r_squared = float(1 - (residuals @ residuals) / (deviations @ deviations))
        return LinearFit(coefficients, float(remove_roundoff(r_squared, scale=1)))
