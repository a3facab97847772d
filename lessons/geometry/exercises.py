"""The lesson's exercises."""

import numpy as np
from numpy.random import Generator

from core import exact_svd, geometry, spectrum_curves
from lessons.shared.exercises import Exercise
from lessons.shared.figures import figure
from lessons.shared.questions import RIGHT, WRONG, Calculation, Prediction, Task

from . import figures
from .settings import TASK_MATRIX


@Exercise
def after_a_turn(rng: Generator) -> Prediction:
    return Prediction(["same", "swapped", "depends"], answer="same")


@Exercise
def largest_stretch(rng: Generator) -> Calculation:
    small, large = sorted(rng.choice(np.arange(2, 10), 2, replace=False))
    A = np.array([[0, -large], [small, 0]])
    first, second = exact_svd(A).s
    eigenvalue = abs(geometry.eigenvalues(A)[0])
    return Calculation(
        first,
        {"A": A, "first": first, "second": second},
        mistakes={"negative": -first, "second": second, "squared": first**2, "eigen": eigenvalue},
    )


@Exercise
def flatten_it(rng: Generator) -> Task:
    def judge() -> str:
        first, second = exact_svd(TASK_MATRIX.array).s
        if first < 1:
            return "shrunk"
        return RIGHT if second < 0.05 else WRONG

    return Task(
        judge,
        figure=lambda: figure(
            "geometry/circle", figures.circle(TASK_MATRIX.array), matrix=TASK_MATRIX
        ),
    )


@Exercise
def energy_kept(rng: Generator) -> Calculation:
    second, first = sorted(rng.choice(np.arange(1, 9), 2, replace=False))
    kept = 100 * spectrum_curves([first, second]).energy[1]
    return Calculation(
        kept,
        {"first": first, "second": second, "kept": kept},
        mistakes={"unsquared": 100 * first / (first + second), "lost": 100 - kept},
        tolerance=0.01,
    )
