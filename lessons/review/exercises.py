"""The quiz."""

import numpy as np
from numpy.random import Generator

from core import error_split, exact_svd, pca
from core.applications.least_squares import ridge_filter, ridge_solution
from core.models.recommenders import Model
from core.theory.norms import least_error, rank_for_spectral_error
from lessons.shared.exercises import Exercise
from lessons.shared.figures import three_curves
from lessons.shared.notation import latex
from lessons.shared.questions import RIGHT, Calculation, Prediction, Task
from lessons.shared.settings import Whole

from . import figures
from .settings import ENERGY_RANK, STRETCH_RANK


@Exercise
def always_exists(rng: Generator) -> Prediction:
    return Prediction(["svd", "eigen", "same"], answer="svd")


@Exercise
def symmetric_stretch(rng: Generator) -> Calculation:
    a, b = sorted(int(x) for x in rng.choice(np.arange(1, 9), 2, replace=False))
    A = np.array([[-a, b], [b, -a]])
    low, high = np.linalg.eigvalsh(A)
    first = exact_svd(A).s[0]
    return Calculation(
        first,
        {"A": A, "low": low, "high": high, "first": first},
        mistakes={"largest": high, "negative": low, "squared": first**2},
    )


@Exercise
def settled_by_truncation(rng: Generator) -> Prediction:
    return Prediction(["closest", "gaps", "outliers"], answer="closest")


@Exercise
def best_error(rng: Generator) -> Calculation:
    s = np.sort(rng.choice(np.arange(2.0, 13), 4, replace=False))[::-1]
    error = least_error(s, 2)
    return Calculation(
        error,
        {"s": r",\ ".join(map(latex, s)), "third": s[2], "fourth": s[3], "error": error},
        mistakes={
            "spectral": least_error(s, 2, "spectral"),
            "nuclear": least_error(s, 2, "nuclear"),
            "squared": error**2,
        },
    )


@Exercise
def keep_energy(rng: Generator) -> Task:
    return _smallest_rank(ENERGY_RANK, figures.curves().rank_for_energy(0.99) or 0)


@Exercise
def bound_the_stretch(rng: Generator) -> Task:
    s, limit = figures.svd().s, 150
    needed = rank_for_spectral_error(s, limit)
    return _smallest_rank(STRETCH_RANK, needed, limit=limit, dropped=s[needed])


@Exercise
def twice_the_size(rng: Generator) -> Prediction:
    return Prediction(["eight_four", "four_four", "eight_two"], answer="eight_four")


@Exercise
def total_error(rng: Generator) -> Calculation:
    missed, dropped, kept = sorted(float(x) for x in rng.choice(np.arange(2, 10), 3, replace=False))
    A, Q = np.diag([kept, dropped, missed]), np.eye(3, 2)
    split = error_split(A, Q, exact_svd(Q.T @ A).reconstruct(1))
    return Calculation(
        split.total,
        {"kept": kept, "dropped": dropped, "outside": split.outside, "total": split.total},
        mistakes={
            "outside": split.outside,
            "inside": split.inside,
            "unsquared": split.outside + dropped,
        },
    )


@Exercise
def first_variance(rng: Generator) -> Calculation:
    m, sigma = int(rng.choice([5, 6, 9, 11])), float(rng.integers(4, 13))
    centred = np.zeros((m, 1))
    centred[:2, 0] = sigma / np.sqrt(2), -sigma / np.sqrt(2)
    variance = pca(centred).variances[0]
    return Calculation(
        variance,
        {"m": m, "sigma": sigma, "variance": variance},
        mistakes={"energy": sigma**2, "unsquared": sigma / (m - 1), "divisor": sigma**2 / m},
    )


@Exercise
def ridge_gain(rng: Generator) -> Calculation:
    sigma, penalty = float(rng.choice([0.1, 0.2, 0.5])), float(rng.choice([0.01, 0.04, 0.25]))
    gain = ridge_solution([[sigma]], [1], penalty)[0]
    factor = ridge_filter(np.array([sigma]), penalty)[0]
    return Calculation(
        gain,
        {"sigma": sigma, "penalty": penalty, "gain": gain, "plain": 1 / sigma},
        mistakes={"plain": 1 / sigma, "filter": factor, "shifted": 1 / (sigma + penalty)},
    )


@Exercise
def not_an_svd(rng: Generator) -> Prediction:
    return Prediction(["fitted", "zeros", "orthogonal"], answer="fitted")


@Exercise
def predicted_rating(rng: Generator) -> Calculation:
    mean, user, item = 3.5, -int(rng.integers(4, 9)) / 10, int(rng.integers(1, 4)) / 10
    p, q = rng.integers(1, 4, 2) / 2, np.array([int(rng.integers(4, 7)) / 5, -0.2])
    model = Model(mean, np.array([[user, *p]]), np.array([[item, *q]]))
    first = np.zeros(1, dtype=np.intp)
    rating, match = model.at(first, first)[0], float(p @ q)
    values = {"mean": mean, "user": user, "item": item, "p": p, "q": q, "match": match}
    return Calculation(
        rating,
        values | {"rating": rating},
        mistakes={"factors": match, "biases": rating - match},
    )


@Exercise
def what_was_rated(rng: Generator) -> Prediction:
    return Prediction(["plus", "bias", "funk"], answer="plus")


def _smallest_rank(rank: Whole, needed: int, **values: object) -> Task:
    def judge() -> str:
        if rank.value == needed:
            return RIGHT
        return "low" if rank.value < needed else "high"

    return Task(
        judge,
        {"needed": needed, **values},
        figure=lambda: three_curves(figures.curves(), rank=rank, slider=True, height=190),
    )
