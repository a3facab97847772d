"""The lesson's exercises."""

import numpy as np
from numpy.random import Generator

from core.theory.bounds import mean_bound, optimum
from lessons.shared.exercises import Exercise
from lessons.shared.figures import flipbook
from lessons.shared.questions import RIGHT, Calculation, Prediction, Task

from . import many_draws, trials
from .settings import RANK, TASK_OVERSAMPLE

GOALS = (25, 30, 40, 75)  # percent above the best


@Exercise
def one_bad_draw(rng: Generator) -> Prediction:
    return Prediction(["never", "rarely", "often"], answer="often")


@Exercise
def ten_times_the_rank(rng: Generator) -> Prediction:
    return Prediction(["logarithm", "linear", "square"], answer="linear")


@Exercise
def bound_the_mean(rng: Generator) -> Calculation:
    k, p, tail = int(rng.integers(4, 21)), int(rng.choice([3, 5, 6, 11])), int(rng.integers(12, 40))
    s = np.append(np.full(k, 10.0), np.ones(tail))
    best, bound = optimum("outside", s, k), mean_bound("outside", s, k, p)
    return Calculation(
        bound,
        {"k": k, "p": p, "tail": tail, "bound": bound},
        mistakes={
            "total": mean_bound("total", s, k, p),
            "root": mean_bound("outside_norm", s, k, p),
            "factor": bound / best,
        },
    )


@Exercise
def count_passes(rng: Generator) -> Calculation:
    q = int(rng.integers(1, 7))
    passes = 2 * q + 2
    mistakes = {"one_each": q + 2, "no_b": passes - 1}
    return Calculation(passes, {"q": q, "passes": passes}, mistakes=mistakes)


@Exercise
def enough_samples(rng: Generator) -> Task:
    k, goal = RANK.default, int(rng.choice(GOALS))
    worst = trials.error_ratios("slow", k, list(trials.OVERSAMPLES), 0).max(axis=1)
    needed = int((worst <= 1 + goal / 100).argmax())

    def judge() -> str:
        if TASK_OVERSAMPLE.value == needed:
            return RIGHT
        return "too_few" if TASK_OVERSAMPLE.value < needed else "too_many"

    return Task(
        judge,
        {"goal": goal, "p": needed, "worst": many_draws.above_best(worst[needed])},
        lambda: flipbook(many_draws.luck("slow", k, 0), TASK_OVERSAMPLE, height=210),
    )
