"""The lesson's exercises."""

import numpy as np
from numpy.random import Generator

from core.applications.least_squares import condition_number
from core.pitfalls import memory, tolerance
from lessons.shared.exercises import Exercise
from lessons.shared.figures import flipbook
from lessons.shared.notation import number
from lessons.shared.questions import RIGHT, Calculation, Prediction, Task

from . import rounding
from .settings import TASK_TOLERANCE

MEASURING_ERROR = 0.001


@Exercise
def which_decay(rng: Generator) -> Prediction:
    return Prediction(["fast", "slow", "neither"], answer="fast")


@Exercise
def ill_conditioned(rng: Generator) -> Prediction:
    return Prediction(["bounded", "magnified", "relative"], answer="bounded")


@Exercise
def squared_condition(rng: Generator) -> Calculation:
    first, second = float(rng.integers(3, 10)), float(rng.choice([0.1, 0.2, 0.05, 0.02]))
    A = np.diag([first, second])
    plain, squared = condition_number(A), condition_number(A.T @ A)
    return Calculation(
        squared,
        {"first": first, "second": second, "plain": plain, "squared": squared},
        mistakes={"plain": plain, "doubled": 2 * plain},
    )


@Exercise
def full_size(rng: Generator) -> Calculation:
    m, n = 1000 * int(rng.integers(3, 30)), 10 * int(rng.integers(1, 6))
    full, thin = (memory.megabytes(m, n, full=choice) for choice in (True, False))
    return Calculation(
        full,
        {"m": m, "n": n, "full": number(full, 3), "thin": number(thin, 2)},
        mistakes={"thin": thin, "numbers": full / 8},
        tolerance=0.02,
    )


@Exercise
def measured_rank(rng: Generator) -> Task:
    def judge() -> str:
        rank = tolerance.decide(
            tolerance.one_to_nine(MEASURING_ERROR), 10**TASK_TOLERANCE.value
        ).rank
        return {2: RIGHT, 3: "low"}.get(rank, "high")

    return Task(
        judge,
        {"noise": MEASURING_ERROR},
        figure=lambda: flipbook(rounding.threshold(MEASURING_ERROR), TASK_TOLERANCE, height=250),
    )
