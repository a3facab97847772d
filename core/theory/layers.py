"""Every way to switch a matrix's leading layers on and off."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..checks import Array
from ..svd.exact import SVD
from .norms import least_error, norm_from_values


@dataclass(frozen=True, eq=False)
class Selections:
    """Entry i is for the selection whose switches are the bits of i, lowest first."""

    ranks: NDArray[np.intp]
    errors: Array  # Frobenius
    least: Array  # the least error at that rank


def switched_layers(svd: SVD, switches: int) -> Array:
    """A matrix for each switch: one layer σ u vᵀ each, and on the last all that remain."""
    owner = _switch_of_each_layer(svd.s, switches)
    return np.stack([(svd.U * (svd.s * (owner == i))) @ svd.Vt for i in range(switches)])


def selections(s: Array, switches: int) -> Selections:
    on = (np.arange(2**switches)[:, None] >> _switch_of_each_layer(s, switches)) & 1 == 1
    ranks = np.count_nonzero(on * s, axis=1)
    least = np.array([least_error(s, k) for k in range(len(s) + 1)])
    return Selections(ranks, norm_from_values(~on * s, "frobenius"), least[ranks])


def _switch_of_each_layer(s: Array, switches: int) -> NDArray[np.intp]:
    return np.minimum(np.arange(len(s)), switches - 1)
