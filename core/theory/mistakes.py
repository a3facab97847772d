"""Popular methods and claims that are wrong. They are here only to be seen failing."""

import numpy as np
from numpy.typing import NDArray

from ..checks import Array
from ..svd.exact import exact_svd
from .cross_validation import Validation, validation_of


def unsquared_energy(s: Array) -> Array:
    """The running share of Σσ at rank 1, 2, …, where energy is that of Σσ²."""
    return np.asarray(np.cumsum(s) / (s.sum() or 1))


def by_unsquared_energy(s: Array, share: float) -> int:
    return int((unsquared_energy(s) >= share).argmax()) + 1


def zero_filled_validation(A: Array, hidden: NDArray[np.bool_], most: int) -> Validation:
    """Cross-validation that writes zero in each hidden entry, and so fits those zeros."""
    svd = exact_svd(np.where(hidden, 0, A), most)
    return validation_of(A, hidden, (svd.reconstruct(k) for k in range(1, most + 1)))


def logarithmic_cost(ranks: Array, first_cost: float) -> Array:
    """The costs that O(mn log k) would predict from the first. A Gaussian sketch is O(mnℓ)."""
    return np.asarray(first_cost * np.log(ranks) / np.log(ranks[0]))
