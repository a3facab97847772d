"""The smallest completion problem: [[5, 5], [5, ?]], whose gap is 5 at rank one."""

import numpy as np

from ..checks import Array
from ..svd.exact import exact_svd


def guessed(corner: float) -> Array:
    return np.array([[5, 5], [5, corner]], dtype=float)


def refilled(corner: float, times: int = 1) -> float:
    """What the best approximation of rank one puts in the gap, each time told its last answer."""
    for _ in range(times):
        corner = float(exact_svd(guessed(corner), 1).reconstruct()[1, 1])
    return corner
