"""Separating a computed zero from the floating-point error around it."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .checks import Array

# Relative to the scale of the computation: about 450 times the machine epsilon of float64.
ROUNDOFF_TOLERANCE = 1e-13


def remove_roundoff(values: ArrayLike, scale: float = 0.0) -> Array:
    """Return ``values`` with 0 for each entry that is negligible beside ``scale`` or the largest.

    >>> remove_roundoff([1e-9, 0.1 + 0.2 - 0.3], scale=0.3).tolist()
    [1e-09, 0.0]
    """
    array = np.asarray(values, dtype=np.float64)
    magnitudes = np.abs(array)
    tolerance = ROUNDOFF_TOLERANCE * magnitudes.max(initial=scale, where=np.isfinite(array))
    return np.where(magnitudes <= tolerance, 0.0, array)


def multiply_without_roundoff(A: NDArray[Any], B: NDArray[Any]) -> NDArray[Any]:
    """Return AB with 0 for each float entry that is negligible beside the terms of its own sum.

    Entries may be exact numbers. A small entry that no cancellation produced is kept.
    """
    product = np.asarray(A @ B)
    tolerances = ROUNDOFF_TOLERANCE * (np.abs(A.astype(float)) @ np.abs(B.astype(float)))
    for index, entry in np.ndenumerate(product):
        if isinstance(entry, float) and abs(entry) <= tolerances[index]:
            product[index] = 0.0
    return product
