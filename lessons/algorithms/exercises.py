"""The lesson's exercises."""

import numpy as np
from numpy.random import Generator

from core.algorithms.blocks import block_svds, merge
from core.algorithms.recording import bidiagonal_form
from lessons.shared.exercises import Exercise
from lessons.shared.figures import flipbook
from lessons.shared.questions import RIGHT, Calculation, Prediction, Task

from . import sparse
from .settings import SPARSE, TASK_STEPS


@Exercise
def whole_row(rng: Generator) -> Prediction:
    return Prediction(["stay", "fill", "values"], answer="fill")


@Exercise
def merge_error(rng: Generator) -> Prediction:
    return Prediction(["exact", "approximate", "union"], answer="exact")


@Exercise
def first_entry(rng: Generator) -> Calculation:
    x = rng.integers(2, 9, 3) * [1, -1, 1]
    length = abs(bidiagonal_form(x[:, None].astype(float))[0, 0])
    return Calculation(
        length,
        {"x": x, "length": length, "square": length**2},
        mistakes={"unchanged": float(x[0]), "squared": length**2, "sum": float(np.abs(x).sum())},
    )


@Exercise
def two_blocks(rng: Generator) -> Calculation:
    a, b = sorted(rng.choice(np.arange(2, 10), 2, replace=False))
    A = np.array([[a, b], [0, 0]])
    merged = merge(block_svds(A, 2)).s[0]
    return Calculation(
        merged,
        {"a": a, "b": b, "merged": merged},
        mistakes={"larger": float(b), "sum": float(a + b)},
    )


@Exercise
def enough_steps(rng: Generator) -> Task:
    run = sparse.trial(SPARSE.default)
    needed = run.steps_to_reach(sparse.WANTED_ERROR, index=2)

    def judge() -> str:
        if TASK_STEPS.value == needed:
            return RIGHT
        return "early" if TASK_STEPS.value < needed else "late"

    return Task(
        judge,
        {"needed": needed, "first": run.steps_to_reach(sparse.WANTED_ERROR, index=0)},
        figure=lambda: flipbook(sparse.convergence(SPARSE.default), TASK_STEPS, height=250),
    )
