"""What a rank is worth in a task: telling which digit a picture shows."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..checks import Array


def recognition_rates(
    samples: Array, labels: ArrayLike, known: int, Vt: Array, ranks: Sequence[int]
) -> Array:
    """At each rank, the share of later rows whose nearest of the first ``known`` has their label.

    Rows are compared by their coordinates along the first k rows of ``Vt``.
    """
    names, coordinates = np.asarray(labels), samples @ Vt.T

    def rate(k: int) -> float:
        old, new = coordinates[:known, :k], coordinates[known:, :k]
        # ‖old − new‖², less the ‖new‖² that is the same for every candidate.
        nearest = ((old**2).sum(axis=1) - 2 * new @ old.T).argmin(axis=1)
        return float(np.mean(names[nearest] == names[known:]))

    return np.array([rate(k) for k in ranks])
