"""The lesson's exercises."""

import numpy as np
from numpy.random import Generator

from core import pca
from lessons.shared.exercises import Exercise
from lessons.shared.figures import figure, three_curves
from lessons.shared.notation import percent
from lessons.shared.questions import RIGHT, Calculation, Prediction, Task

from . import digits
from .settings import PRACTICE_POINTS, PRACTICE_RANK

ROUND_SHARE = 0.55


@Exercise
def which_column(rng: Generator) -> Prediction:
    return Prediction(["mass", "bill", "equal"], answer="mass")


@Exercise
def first_variance(rng: Generator) -> Calculation:
    middle, (across, down) = rng.integers(6, 12, 2), rng.integers(1, 5, 2)
    X = middle + np.outer([-1, 0, 1], [across, -down])
    found = pca(X)
    variance, sigma = found.variances[0], found.singular_values[0]
    return Calculation(
        variance,
        {"X": X, "centred": X - middle, "square": sigma**2, "variance": variance},
        mistakes={
            "square": sigma**2,
            "sigma": sigma,
            "divisor": sigma**2 / len(X),
            "uncentred": pca(X, centre=False).variances[0],
        },
    )


@Exercise
def enough_components(rng: Generator) -> Task:
    share = float(rng.choice([0.8, 0.9, 0.95, 0.99]))
    needed = digits.curves().rank_for_energy(share) or PRACTICE_RANK.high

    def judge() -> str:
        return (
            RIGHT
            if PRACTICE_RANK.value == needed
            else "few"
            if PRACTICE_RANK.value < needed
            else "many"
        )

    return Task(
        judge,
        {
            "share": percent(share),
            "needed": needed,
            "kept": percent(digits.curves().energy[needed], 4),
        },
        figure=lambda: three_curves(digits.curves(), rank=PRACTICE_RANK, slider=True, height=190),
    )


@Exercise
def no_direction(rng: Generator) -> Task:
    def judge() -> str:
        first, second = pca(PRACTICE_POINTS.array).variances
        return RIGHT if first < ROUND_SHARE * (first + second) else "long"

    return Task(
        judge,
        {"share": percent(ROUND_SHARE)},
        lambda: figure("points/axes", points=PRACTICE_POINTS),
    )
