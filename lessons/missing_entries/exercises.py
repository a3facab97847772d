"""The lesson's exercises."""

import numpy as np
from numpy.random import Generator

from core.models.completion import soft_impute
from core.models.one_gap import refilled
from lessons.shared.exercises import Exercise
from lessons.shared.figures import flipbook
from lessons.shared.pictures import sample_picture
from lessons.shared.questions import RIGHT, Calculation, Prediction, Task

from . import restoring
from .settings import PRACTICE_RANK, STUDIED


@Exercise
def zeros(rng: Generator) -> Prediction:
    return Prediction(["five", "zero", "between"], "between", {"back": refilled(0)})


@Exercise
def whole_row(rng: Generator) -> Prediction:
    return Prediction(["nothing", "neighbours", "exact"], answer="nothing")


@Exercise
def one_step(rng: Generator) -> Calculation:
    third, penalty, second, first = sorted(rng.choice(np.arange(1, 13), 4, replace=False).tolist())
    values = np.array([first, second, third])
    shrunk = soft_impute(np.diag(values), penalty, centre=False).model.diagonal().round(9)
    given = {"first": first, "second": second, "third": third, "penalty": penalty}
    return Calculation(
        float(shrunk.sum()),
        given | {"a": shrunk[0], "b": shrunk[1], "total": shrunk.sum()},
        mistakes={"truncated": first + second, "negative": float(values.sum() - 3 * penalty)},
    )


@Exercise
def best_rank(rng: Generator) -> Task:
    photo = sample_picture(STUDIED.default)
    picture = restoring.scattered(photo)
    errors = np.array([picture.errors(fit.model)[1] for fit in restoring.by_rank(photo)])
    best = restoring.RANKS[errors.argmin()]

    def judge() -> str:
        place = np.abs(np.array(restoring.RANKS) - PRACTICE_RANK.value).argmin()
        if errors[place] <= 1.01 * errors.min():
            return RIGHT
        return "low" if best > PRACTICE_RANK.value else "high"

    def draw() -> None:
        flipbook(restoring.ranks(photo, with_curves=False), PRACTICE_RANK, height=240)

    return Task(judge, {"best": best, "error": float(errors.min())}, draw)
