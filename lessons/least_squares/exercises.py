"""The lesson's exercises."""

import numpy as np
from numpy.random import Generator

from core import least_squares
from core.applications.least_squares import ridge_solution
from lessons.shared.exercises import Exercise
from lessons.shared.figures import flipbook
from lessons.shared.notation import percent
from lessons.shared.questions import RIGHT, Calculation, Prediction, Task

from . import filters
from .settings import PRACTICE_RANK

# Other noise than the lesson opens with.
PRACTICE_SEED = 1000


@Exercise
def other_units(rng: Generator) -> Prediction:
    return Prediction(["ordinary", "total", "both"], answer="ordinary")


@Exercise
def shortest_solution(rng: Generator) -> Calculation:
    first, second = rng.choice(np.arange(2, 7), 2, replace=False)
    multiple = rng.integers(2, 6)
    right = multiple * (first**2 + second**2)
    x = least_squares([[first, second]], [right])
    return Calculation(
        x[0],
        {"first": first, "second": second, "right": right, "multiple": multiple, "x": x.round(9)},
        mistakes={"alone": right / first, "equal": right / (first + second), "other": x[1]},
    )


@Exercise
def ridge_gain(rng: Generator) -> Calculation:
    sigma, penalty = rng.integers(2, 6) / 10, rng.integers(1, 4) / 100
    gain = ridge_solution([[sigma]], [1], penalty)[0]
    return Calculation(
        gain,
        {"sigma": sigma, "penalty": penalty, "gain": gain, "plain": 1 / sigma},
        mistakes={"plain": 1 / sigma, "factor": sigma * gain, "unsquared": 1 / (sigma + penalty)},
    )


@Exercise
def best_cut(rng: Generator) -> Task:
    errors = [filters.truncation_error(PRACTICE_SEED, int(k)) for k in filters.RANKS]
    best, goal = int(np.argmin(errors)) + 1, float(np.ceil(125 * min(errors)) / 100)

    def judge() -> str:
        if errors[PRACTICE_RANK.value - 1] <= goal:
            return RIGHT
        return "few" if PRACTICE_RANK.value < best else "many"

    return Task(
        judge,
        {"goal": percent(goal), "best": best, "least": percent(min(errors))},
        figure=lambda: flipbook(filters.truncation(PRACTICE_SEED), PRACTICE_RANK, height=240),
    )
