"""The lesson's exercises."""

import numpy as np
from numpy.random import Generator

from core import spectrum_curves
from core.pictures.layers import layer_numbers
from core.theory import mistakes, rank_rules
from lessons.shared.exercises import Exercise
from lessons.shared.figures import three_curves
from lessons.shared.notation import latex
from lessons.shared.questions import RIGHT, Calculation, Prediction, Task

from . import experiment
from .settings import GUESS

HIDDEN_NOISE = 3.0


@Exercise
def plus_fifty(rng: Generator) -> Prediction:
    return Prediction(["five", "six", "one"], answer="six")


@Exercise
def energy_rank(rng: Generator) -> Calculation:
    large = rng.choice(np.arange(5.0, 13), rng.integers(2, 5), replace=False)
    s = np.append(np.sort(large)[::-1], [2, 2, 1, 1])
    k, energy = rank_rules.by_energy(s, 0.9), 100 * spectrum_curves(s).energy
    values = {
        "values": r",\ ".join(map(latex, s)),
        "total": s @ s,
        "k": k,
        "kept": energy[k],
        "before": energy[k - 1],
    }
    wrong = {"unsquared": mistakes.by_unsquared_energy(s, 0.9), "short": k - 1}
    return Calculation(k, values, mistakes=wrong)


@Exercise
def threshold(rng: Generator) -> Calculation:
    n, noise = int(rng.choice([100, 400, 900, 2500])), float(rng.choice([0.2, 0.5, 2, 3]))
    cut, edge = (
        rank_rules.known_noise_threshold((n, n), noise),
        rank_rules.noise_edge((n, n), noise),
    )
    return Calculation(
        cut,
        {"n": n, "noise": noise, "cut": cut, "edge": edge},
        mistakes={"edge": edge, "no_root": cut * np.sqrt(n)},
    )


@Exercise
def budget(rng: Generator) -> Calculation:
    m, n = (100 * int(side) for side in rng.choice(np.arange(3, 10), 2, replace=False))
    room = 10_000 * int(rng.integers(2, 9))
    cost = layer_numbers(m, n)
    k = room // cost
    values = {"m": m, "n": n, "room": room, "cost": cost, "k": k}
    return Calculation(k, values, mistakes={"over": k + 1, "one_side": room // m})


@Exercise
def read_the_rank(rng: Generator) -> Task:
    true_rank = int(rng.integers(3, 13))
    result = experiment.run(true_rank, HIDDEN_NOISE, seed=7)

    def judge() -> str:
        if GUESS.value == true_rank:
            return RIGHT
        return "too_few" if GUESS.value < true_rank else "too_many"

    values = {"k": true_rank, "energy": 100 * result.curves.energy[true_rank]}
    return Task(judge, values, lambda: three_curves(result.curves, rank=GUESS))
