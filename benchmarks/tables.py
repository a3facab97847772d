"""Filling missing entries, and converged singular values, each beside a library baseline."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import scipy.sparse
from scipy.sparse.linalg import svds
from sklearn.impute import SimpleImputer

from core import compute_truncated_svd, fill_missing_values

from .harness import print_table

MISSING_SHARE = 0.05
FILL_SIZES = [
    (3001, 20, 3),
    (1_000_000, 5, 2),
    (250_000, 20, 3),
    (50, 100_000, 5),
    (2236, 2236, 10),
    (2236, 2236, 50),
    (2236, 2236, 200),
]


def main() -> None:
    generator = np.random.default_rng(0)
    time_filling(generator)
    time_truncated_svd(generator)


def time_call[Result](call: Callable[[], Result]) -> tuple[Result, float]:
    """Return the result of one call, and its duration in seconds."""
    start = time.perf_counter()
    result = call()
    return result, time.perf_counter() - start


def time_filling(generator: np.random.Generator) -> None:
    rows = []
    for m, n, rank in FILL_SIZES:
        A = generator.normal(size=(m, rank)) @ generator.normal(size=(rank, n))
        missing = generator.random(A.shape) < MISSING_SHARE
        row: list[object] = [f"{m:,} × {n:,}", rank]
        for fill in (fill_missing_values, SimpleImputer().fit_transform):
            filled, seconds = time_call(partial(fill, np.where(missing, np.nan, A)))
            row += [seconds, float(100 * np.linalg.norm(filled - A) / np.linalg.norm(A[missing]))]
        rows.append(row)
    headings = ["Table", "Rank", "Time (s)", "Error (%)", "Column means (s)", "Their error (%)"]
    print_table("fill_missing_values", headings, rows)


def time_truncated_svd(generator: np.random.Generator) -> None:
    def make_sparse(side: int, entry_count: int) -> Any:
        density = entry_count / side**2
        return scipy.sparse.random_array((side, side), density=density, format="csr", rng=generator)

    cases = [
        ("Gaussian, 2,236 × 2,236", generator.normal(size=(2236, 2236)), 200),
        ("Sparse, 20,000², 100,000 entries", make_sparse(20_000, 100_000), 50),
        ("Sparse, 20,000², a million entries", make_sparse(20_000, 1_000_000), 50),
        ("Sparse, 200,000², a million entries", make_sparse(200_000, 1_000_000), 50),
    ]
    rows = []
    for name, A, rank in cases:
        svd, seconds = time_call(partial(compute_truncated_svd, A, rank))
        baseline, baseline_seconds = time_call(partial(svds, A, rank, tol=1e-3, rng=0))
        difference = np.abs(svd.s / np.sort(baseline[1])[::-1] - 1).max()
        rows.append([name, rank, seconds, baseline_seconds, float(difference)])
    headings = ["Matrix", "Rank", "Ours (s)", "svds (s)", "Largest relative difference"]
    print_table("compute_truncated_svd", headings, rows)
