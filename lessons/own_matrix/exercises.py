"""The lesson's exercises. They use a sample, so that they mean the same with any upload."""

import numpy as np
from numpy.random import Generator

from core.applications.preprocessing import Scaling
from lessons.shared.exercises import Exercise
from lessons.shared.figures import three_curves
from lessons.shared.notation import percent
from lessons.shared.questions import RIGHT, Calculation, Prediction, Task
from lessons.shared.tables import sample_data

from . import figures
from .settings import PRACTICE_RANK


@Exercise
def stray_column(rng: Generator) -> Prediction:
    return Prediction(["takes_over", "ignored", "last"], answer="takes_over")


@Exercise
def original_units(rng: Generator) -> Calculation:
    mean, deviation = 10 * rng.integers(15, 19), rng.integers(6, 13)
    entry = rng.choice([-1.5, -0.5, 0.5, 1.5, 2.5])
    height = Scaling(np.array([mean]), np.array([deviation])).undo(np.array([entry]))[0]
    return Calculation(
        height,
        {"mean": mean, "deviation": deviation, "entry": entry, "height": height},
        mistakes={
            "no_mean": entry * deviation,
            "no_scale": mean + entry,
            "order": (entry + mean) * deviation,
        },
        tolerance=0.001,
    )


@Exercise
def error_budget(rng: Generator) -> Task:
    curves = figures.decomposition(sample_data("fertility"), figures.Preparation()).curves
    budget = float(rng.choice([0.02, 0.05, 0.1]))
    needed = curves.rank_for_energy(1 - budget**2) or PRACTICE_RANK.high

    def judge() -> str:
        k = PRACTICE_RANK.value
        if k == needed:
            return RIGHT
        return "many" if k > needed else "energy" if curves.energy[k] >= 1 - budget else "few"

    return Task(
        judge,
        {"budget": percent(budget), "needed": needed, "energy": percent(1 - budget**2, 4)},
        figure=lambda: three_curves(curves, rank=PRACTICE_RANK, slider=True, height=190),
    )
