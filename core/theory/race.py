"""Randomized against exact SVD, timed on this machine."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..checks import Array
from ..svd.exact import SVD, exact_svd
from ..svd.randomized import randomized_svd

ROUNDS = 3


@dataclass(frozen=True)
class Heat:
    """Each method's best time in seconds, and the randomized error over the exact one."""

    exact: float
    randomized: float
    error_ratio: float


def heat(A: Array, rank: int, oversample: int, power_steps: int) -> Heat:
    """Both deliver U, s and Vᵀ of this rank from the same matrix, taking turns."""
    methods: list[Callable[[], SVD]] = [
        lambda: exact_svd(A, rank),
        lambda: randomized_svd(A, rank, oversample=oversample, power_steps=power_steps),
    ]
    rounds = [[_timed(method) for method in methods] for _ in range(ROUNDS)]
    exact, randomized = np.min([[seconds for seconds, _ in turn] for turn in rounds], axis=0)
    least, reached = (np.linalg.norm(A - svd.reconstruct()) for _, svd in rounds[0])
    return Heat(float(exact), float(randomized), float(reached / least))


def _timed(method: Callable[[], SVD]) -> tuple[float, SVD]:
    start = time.perf_counter()
    svd = method()
    return time.perf_counter() - start, svd
