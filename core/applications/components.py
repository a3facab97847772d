"""Principal components at work: the spread along any line, and a table made ready to draw."""

from dataclasses import dataclass

import numpy as np

from ..checks import Array
from ..errors import InputError
from ..geometry import angle_of, rotation
from ..svd.curves import Curves, spectrum_curves
from ..theory.norms import without_rounding
from .imputation import fill_missing_values
from .pca import PCA, pca
from .preprocessing import complete_rows, require_nonzero

# Rows with gaps are dropped if that leaves at least this share of them.
LEAST_KEPT = 0.8


@dataclass(frozen=True, eq=False)
class Shadows:
    """Points cast onto lines through their mean, with a row for each line.

    The variances along and across a line have a constant sum.
    """

    mean: Array
    directions: Array  # lines × 2
    feet: Array  # lines × points × 2
    along: Array
    across: Array


@dataclass(frozen=True, eq=False)
class Analysis:
    """``values`` are the table's ``rows``, with low-rank estimates in place of ``filled`` gaps."""

    rows: np.ndarray
    values: Array
    filled: int
    components: PCA

    @property
    def curves(self) -> Curves:
        return spectrum_curves(without_rounding(self.components.singular_values))


def cast_shadows(points: Array, degrees: Array) -> Shadows:
    mean, axes = points.mean(axis=0), np.array([rotation(x) for x in np.radians(degrees)])
    turned, directions = (points - mean) @ axes, axes[:, :, 0]
    along, across = turned.var(axis=1, ddof=1).T
    return Shadows(mean, directions, mean + turned[:, :, :1] * directions[:, None], along, across)


def angle_of_first_axis(points: Array) -> float:
    """In degrees, from 0 up to 180."""
    return float(np.degrees(angle_of(pca(points).directions[0])) % 180)


def moved_along(found: PCA, deviations: float, count: int) -> Array:
    """A row for each leading direction: the mean, moved so many standard deviations along it."""
    steps = deviations * np.sqrt(found.variances[:count, None])
    return found.scaling.undo(steps * found.directions[:count])


def analyse(table: Array, *, centre: bool, standardise: bool) -> Analysis:
    """PCA of a table that may have gaps, and has at least two columns."""
    if min(table.shape) < 2:
        raise InputError("pca.too_small")
    rows = complete_rows(table)
    if len(rows) < LEAST_KEPT * len(table):
        rows = np.arange(len(table))
    filled = int(np.isnan(table[rows]).sum())
    values = fill_missing_values(table[rows]) if filled else table[rows]
    require_nonzero(values, centre=centre)
    return Analysis(rows, values, filled, pca(values, centre=centre, standardise=standardise))
