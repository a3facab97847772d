"""Half a step of alternating least squares."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..checks import Array

# Rows are solved a batch at a time, so that their k × k systems hold at most this many numbers.
BATCH_NUMBERS = 4_000_000


def ridge_rows(
    values: Any, known: Any, Q: Array, penalty: ArrayLike, prior: Array | None = None
) -> Array:
    """For each row of ``values``, the p that minimises ‖row − Qp‖² + penalty · ‖p − prior‖².

    Only entries where ``known`` is 1 count, and ``values`` is 0 at the others. Both may be sparse.
    The ``penalty`` may differ for each column of Q.
    """
    k = Q.shape[1]
    ridge = np.broadcast_to(penalty, k)
    products = (Q[:, :, None] * Q[:, None, :]).reshape(len(Q), k * k)
    wanted = values @ Q + (0 if prior is None else ridge * prior)
    P, batch = np.empty(wanted.shape), BATCH_NUMBERS // (k**2 or 1) + 1
    for start in range(0, len(P), batch):
        rows = slice(start, start + batch)
        grams = (known[rows] @ products).reshape(len(P[rows]), k, k) + np.diag(ridge)
        P[rows] = np.linalg.solve(grams, wanted[rows, :, None])[:, :, 0]
    return P
