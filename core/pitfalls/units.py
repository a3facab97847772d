"""The rank-five matrix, recorded from another zero or with one column in other units."""

from functools import cache

import numpy as np

from ..applications.preprocessing import fit_scaling
from ..checks import Array
from ..spectra import low_rank_plus_noise
from ..svd.curves import Curves, spectrum_curves


def recorded_curves(*, offset: float = 0, factor: float = 1, remedy: str = "none") -> Curves:
    """``remedy`` is "none", "centre" or "standardise"."""
    A = _measured() + offset
    A[:, 0] *= factor
    scaling = fit_scaling(A, centre=remedy != "none", standardise=remedy == "standardise")
    return spectrum_curves(np.linalg.svdvals(scaling.apply(A)))


@cache
def _measured() -> Array:
    return low_rank_plus_noise().data
