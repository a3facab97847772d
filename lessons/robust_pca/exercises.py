"""The lesson's exercises."""

import numpy as np
from numpy.random import Generator

from core.models.robust_pca import textbook_penalty
from core.models.shrinkage import shrink
from lessons.shared.exercises import Exercise
from lessons.shared.figures import flipbook
from lessons.shared.notation import number
from lessons.shared.questions import RIGHT, Calculation, Prediction, Task

from . import figures
from .playing import USUAL_MULTIPLE
from .settings import PRACTICE_PENALTY

CLEAN_ERROR = 1


@Exercise
def parked(rng: Generator) -> Prediction:
    return Prediction(["low_rank", "sparse", "neither"], answer="low_rank")


@Exercise
def shrink_entries(rng: Generator) -> Calculation:
    small, threshold, middle, large = sorted(
        rng.choice(np.arange(1, 15), 4, replace=False).tolist()
    )
    entries = np.array([large, -middle, small])
    shrunk = shrink(entries.astype(float), threshold)
    total = np.abs(shrunk).sum()
    given = {"large": large, "middle": middle, "small": small, "threshold": threshold}
    return Calculation(
        float(total),
        given | {"first": shrunk[0], "second": shrunk[1], "total": total},
        mistakes={"cut": large + middle, "signed": float(shrunk.sum())},
    )


@Exercise
def usual_penalty(rng: Generator) -> Calculation:
    height, frames = int(rng.choice([30, 60, 90, 120])), int(rng.integers(4, 10)) * 10
    width = height * int(rng.choice([4, 5, 6])) // 3
    answer = textbook_penalty((height * width, frames))
    given = {"height": height, "width": width, "frames": frames}
    return Calculation(
        answer,
        given | {"pixels": height * width, "answer": answer},
        mistakes={"frames": frames**-0.5, "side": width**-0.5, "no_root": answer**2},
        tolerance=0.02,
    )


@Exercise
def clean_background(rng: Generator) -> Task:
    errors = dict(zip(figures.MULTIPLES, (s.error for s in figures.by_penalty()), strict=True))

    def judge() -> str:
        multiple = min(errors, key=lambda stop: abs(stop - PRACTICE_PENALTY.value))
        if errors[multiple] < CLEAN_ERROR:
            return RIGHT
        return "high" if multiple > USUAL_MULTIPLE else "low"

    values = {"limit": CLEAN_ERROR, "error": number(errors[USUAL_MULTIPLE], 2)}
    return Task(judge, values, lambda: flipbook(figures.penalties(), PRACTICE_PENALTY, height=200))
