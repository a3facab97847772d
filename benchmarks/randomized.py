"""``randomized_svd`` beside scikit-learn and fbpca, at equal settings."""

import os
import statistics
import tracemalloc

import fbpca
import numpy as np
from sklearn.utils import extmath

from core import randomized_svd
from core.checks import Array

from .harness import milliseconds, print_table
from .photos import photo

RANK, OVERSAMPLE, POWER_STEPS = 100, 10, 2
SIZES = ((768, 512), (2000, 1500), (4000, 3000))
DOUBLING_SIZES = ((2880, 2160), (4080, 3060), (5760, 4320), (8160, 6120))
Factors = tuple[Array, Array, Array]


def ours(A: Array) -> Factors:
    svd = randomized_svd(A, RANK, oversample=OVERSAMPLE, power_steps=POWER_STEPS)
    return svd.U, svd.s, svd.Vt


def scikit_learn(A: Array) -> Factors:
    settings = {"n_oversamples": OVERSAMPLE, "n_iter": POWER_STEPS, "random_state": 0}
    U, s, Vt = extmath.randomized_svd(A, RANK, power_iteration_normalizer="LU", **settings)
    return U, s, Vt


def facebook(A: Array) -> Factors:
    U, s, Vt = fbpca.pca(A, RANK, raw=True, n_iter=POWER_STEPS, l=RANK + OVERSAMPLE)
    return U, s, Vt


def main() -> None:
    rows = [compare(grey(size, kind)) for size in SIZES for kind in ("float32", "float64")]
    headings = ["Photo", "Ours (ms)", "scikit-learn", "fbpca", "Speed-up", "Ours ÷ six products"]
    threads = os.environ.get("OPENBLAS_NUM_THREADS", "all")
    title = f"randomized_svd, rank {RANK}, BLAS threads: {threads}"
    print_table(title, [*headings, "Error ÷ best rival's"], rows)
    mean = statistics.geometric_mean(row[4] for row in rows)
    print(f"\nGeometric mean of the speed-ups: {mean:.2f}")
    rows_by_size = [scaling(grey(size, "float32")) for size in DOUBLING_SIZES]
    print_table("Doubling the pixels", ["Photo", "Time (ms)", "Extra memory (MB)"], rows_by_size)


def compare(A: Array) -> tuple[str, float, float, float, float, float, str]:
    right, left = (np.ones((side, RANK + OVERSAMPLE), A.dtype) for side in A.shape[::-1])
    products = milliseconds(lambda: [(A @ right, A.T @ left) for _ in range(POWER_STEPS + 1)], 15)
    time = milliseconds(lambda: ours(A), 15)
    first, second = milliseconds(lambda: scikit_learn(A)), milliseconds(lambda: facebook(A))
    own, *rivals = (error(A, method(A)) for method in (ours, scikit_learn, facebook))
    speed_up = min(first, second) / time
    return name(A), time, first, second, speed_up, time / products, f"{own / min(rivals):.4f}"


def scaling(A: Array) -> tuple[str, float, float]:
    tracemalloc.start()
    ours(A)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return name(A), milliseconds(lambda: ours(A), 5), peak / 1e6


def error(A: Array, factors: Factors) -> float:
    U, s, Vt = factors
    return float(np.linalg.norm(A.astype(float) - (U * s) @ Vt))


def grey(size: tuple[int, int], kind: str) -> Array:
    return np.asarray(photo(*size).convert("L"), dtype=kind)


def name(A: Array) -> str:
    return f"{A.size / 1e6:.1f} MP, {A.dtype}"
