"""Lanczos on a generated sparse matrix, timed beside SciPy's ``svds`` and, if it fits, LAPACK."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.linalg import svds

from ..checks import Array
from .lanczos import lanczos

ENTRIES_A_ROW = 8
MOST_DENSE_ENTRIES = 500_000


@dataclass(frozen=True, eq=False)
class Trial:
    nonzeros: int
    estimates: Array  # row j holds those of the leading values after j + 1 steps, then NaN
    by_svds: Array
    by_lapack: Array | None
    seconds: dict[str, float]

    @property
    def reference(self) -> Array:
        return self.by_svds if self.by_lapack is None else self.by_lapack

    @property
    def errors(self) -> Array:
        """Relative errors of the estimates. None is reported as less than one rounding."""
        errors = np.abs(self.estimates / self.reference - 1)
        return np.maximum(errors, np.finfo(np.float64).eps)

    def steps_to_reach(self, tolerance: float, index: int) -> int:
        return int(np.argmax(self.errors[:, index] < tolerance)) + 1


def sparse_matrix(m: int, n: int) -> Any:
    """Random entries in random places, with a few columns far busier than the rest."""
    rng = np.random.default_rng(0)
    count = ENTRIES_A_ROW * m
    popularity = 1 / np.arange(1, n + 1) ** 0.7
    places = rng.integers(m, size=count), rng.choice(n, count, p=popularity / popularity.sum())
    return coo_array((rng.standard_normal(count), places), shape=(m, n)).tocsr()


def run_trial(m: int, n: int, steps: int, wanted: int) -> Trial:
    A = sparse_matrix(m, n)
    seconds = {}

    def timed[T](name: str, work: Callable[[], T]) -> T:
        start = time.perf_counter()
        result = work()
        seconds[name] = time.perf_counter() - start
        return result

    run = timed("lanczos", lambda: lanczos(A, steps))
    by_svds = timed("svds", lambda: svds(A, wanted, rng=np.random.default_rng(0))[1])
    by_lapack = None
    if m * n <= MOST_DENSE_ENTRIES:
        by_lapack = timed("lapack", lambda: np.linalg.svdvals(A.toarray()))[:wanted]
    estimates = np.full((steps, wanted), np.nan)
    for j, row in enumerate(estimates, start=1):
        row[:j] = run.estimates(j)[:wanted]
    return Trial(A.nnz, estimates, np.sort(by_svds)[::-1], by_lapack, seconds)
