"""The lesson's exercises."""

import numpy as np
from numpy.random import Generator

from core import error_split
from core.exact import splitting
from lessons.shared.exercises import Exercise
from lessons.shared.figures import figure
from lessons.shared.questions import RIGHT, WRONG, Calculation, Prediction, Task

from . import figures
from .settings import TASK_GUESS

LOOSE_FIT = 0.1


@Exercise
def cancel_it(rng: Generator) -> Prediction:
    return Prediction(["never", "large", "full_rank"], "never")


@Exercise
def more_samples(rng: Generator) -> Prediction:
    return Prediction(["trade", "both", "outside_only"], "trade")


@Exercise
def two_legs(rng: Generator) -> Calculation:
    x, y, z = (int(entry) for entry in rng.integers(3, 10, 3))
    first, second = x - int(rng.integers(1, 4)), y + int(rng.integers(1, 4))
    split = error_split([[x], [y], [z]], np.eye(3, 2), [[first], [second]])
    values = {"x": x, "y": y, "z": z, "first": first, "second": second, **vars(split)}
    mistakes = {"outside": split.outside, "inside": split.inside, "length": split.total**0.5}
    return Calculation(split.total, values, mistakes=mistakes)


@Exercise
def least_error(rng: Generator) -> Calculation:
    s = np.sort(rng.choice(np.arange(2, 10), 4, replace=False))[::-1]
    missed = int(rng.integers(2, 5))
    A, Q = np.diag([*s, missed]), np.eye(5, 4)
    split = error_split(A, Q, np.diag([*s[:2], 0, 0]) @ Q.T)
    values = dict(zip("abcd", s, strict=True)) | vars(split)
    mistakes = {
        "outside": split.outside,
        "inside": split.inside,
        "unsquared": split.outside + s[2:].sum(),
        "kept": split.outside + (s[:2] ** 2).sum(),
    }
    return Calculation(split.total, values, mistakes=mistakes)


@Exercise
def reach_the_floor(rng: Generator) -> Task:
    A, Q = splitting.A, splitting.Q
    floor = error_split(A, Q, splitting.B).total

    def judge() -> str:
        return RIGHT if error_split(A, Q, TASK_GUESS.array).total < floor + LOOSE_FIT else WRONG

    return Task(
        judge,
        {"floor": floor, "slack": LOOSE_FIT},
        lambda: figure("error_split/whole", figures.plane(), C=TASK_GUESS),
    )
