"""The lesson's exercises."""

import numpy as np
from numpy.random import Generator

from core.checks import Array
from core.theory.norms import least_error
from core.theory.rivals import best_pair, pair_errors
from lessons.shared.exercises import Exercise
from lessons.shared.figures import figure
from lessons.shared.notation import latex
from lessons.shared.questions import RIGHT, WRONG, Calculation, Prediction, Task

from . import figures
from .settings import DIAGONAL, ENTRY_PAIR

ENTRY_GOAL = 0.75


@Exercise
def other_norms(rng: Generator) -> Prediction:
    return Prediction(["same", "own", "spectral"], answer="same")


@Exercise
def find_the_gap(rng: Generator) -> Prediction:
    return Prediction(["turning", "erasing", "choosing"], answer="erasing")


@Exercise
def frobenius_error(rng: Generator) -> Calculation:
    s = _singular_values(rng)
    error = least_error(s, 2)
    return Calculation(
        error,
        {"values": _listed(s), "third": s[2], "fourth": s[3], "fifth": s[4], "error": error},
        mistakes={
            "squared": error**2,
            "spectral": least_error(s, 2, "spectral"),
            "nuclear": least_error(s, 2, "nuclear"),
        },
    )


@Exercise
def rank_needed(rng: Generator) -> Calculation:
    s, k = _singular_values(rng), int(rng.integers(1, 5))
    error = least_error(s, k, "spectral")
    return Calculation(
        k,
        {"values": _listed(s), "allowed": error + 0.5, "k": k, "next": k + 1, "error": error},
        mistakes={"one_more": k + 1},
    )


@Exercise
def beat_it(rng: Generator) -> Task:
    def judge() -> str:
        error = pair_errors(DIAGONAL, ENTRY_PAIR.array)["entry"]
        if error < ENTRY_GOAL:
            return RIGHT
        return (
            "nearly"
            if error < pair_errors(DIAGONAL, best_pair(DIAGONAL))["entry"] - 1e-9
            else WRONG
        )

    def draw() -> None:
        data = figures.rival(DIAGONAL, "frobenius", "entry")
        figure("best_approximation/rival", data, pair=ENTRY_PAIR)

    return Task(judge, {"goal": ENTRY_GOAL}, draw)


def _singular_values(rng: Generator) -> Array:
    return np.sort(rng.choice(np.arange(1.0, 13), 5, replace=False))[::-1]


def _listed(s: Array) -> str:
    return r",\ ".join(map(latex, s))
