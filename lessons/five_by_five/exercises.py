"""The lesson's exercises."""

import numpy as np
from numpy.random import Generator

from core.exact import five_by_five
from core.exact.randomized import worked_run
from core.exact.surds import fractions, sum_of_squares
from lessons.shared.exercises import Exercise
from lessons.shared.figures import flipbook
from lessons.shared.questions import RIGHT, Calculation, Prediction, Task
from lessons.shared.working import tex

from . import figures
from .settings import TASK_LEAN

CLOSE_TO_JUMP = 0.25


@Exercise
def is_it_final(rng: Generator) -> Prediction:
    run = figures.example()
    values = {"outside": run.outside, "total": run.total, "best": figures.BEST}
    return Prediction(["yes", "larger", "smaller"], "larger", values)


@Exercise
def total_error(rng: Generator) -> Calculation:
    t = int(rng.choice([1, 3, 4, 5, 6, 8, 10, 12]))
    run = figures.example(float(t))
    outside, inside, total = (float(x) for x in (run.outside, run.inside, run.total))
    values: dict[str, object] = {
        "t": t,
        "outside": run.outside,
        "inside": run.inside,
        "total": run.total,
    }
    mistakes = {
        "rank_four": outside,
        "inside_only": inside,
        "unsquared": outside + float(run.small.s[run.k :].sum()),
        "best": float(figures.BEST),
    }
    values |= {"decimal": total, "first": sum_of_squares(run.B[0])}
    return Calculation(total, values, mistakes=mistakes)


@Exercise
def one_sample(rng: Generator) -> Calculation:
    b, a = sorted(int(x) for x in rng.choice(np.arange(2, 7), 2, replace=False))
    A = fractions([[a, 0], [0, b]])
    run = worked_run(A, fractions([[1], [1]]), 1)
    sigma = run.small.s[0]
    values: dict[str, object] = {
        "a": a,
        "b": b,
        "length": a * a + b * b,
        "square": run.small.squares[0],
    }
    values |= {"first": tex(run.B[0, 0]), "second": tex(run.B[0, 1]), "sigma": float(sigma)}
    mistakes = {"exact": a, "squared": float(sigma * sigma), "sample": float(np.hypot(a, b))}
    return Calculation(float(sigma), values, mistakes=mistakes)


@Exercise
def find_the_jump(rng: Generator) -> Task:
    jump = five_by_five.jump()

    def judge() -> str:
        # The solution prints the jump rounded down, which is the last stop before it.
        if TASK_LEAN.value < figures.STOPS_BESIDE_JUMP[0]:
            return "early"
        return RIGHT if TASK_LEAN.value < jump + CLOSE_TO_JUMP else "late"

    return Task(
        judge,
        {"jump": jump},
        lambda: flipbook(figures.leaning(), TASK_LEAN, height=200, below_height=140),
    )
