"""The lesson's exercises."""

from collections.abc import Sequence

from numpy.random import Generator

from core.exact.by_hand import full_svd
from core.exact.surds import fractions
from lessons.shared import controls
from lessons.shared.exercises import Exercise
from lessons.shared.figures import figure
from lessons.shared.questions import RIGHT, Calculation, Prediction, Task
from lessons.shared.settings import Switch
from lessons.shared.working import tex

from . import figures
from .settings import TASK_REVERSED


def sign_switches(switches: Sequence[Switch]) -> None:
    with controls.row():
        for switch in switches:
            controls.switch(switch)
    figure("working/sheets", figures.signs(*_reversals(switches)))


def _reversals(switches: Sequence[Switch]) -> tuple[tuple[bool, ...], tuple[bool, ...]]:
    """Of the two u's, and of the two v's."""
    on = tuple(switch.value for switch in switches)
    return on[:2], on[2:]


@Exercise
def the_other_product(rng: Generator) -> Prediction:
    return Prediction(["with_zero", "same", "unrelated"], "with_zero")


@Exercise
def largest_value(rng: Generator) -> Calculation:
    a, b = int(rng.integers(2, 6)), int(rng.integers(1, 5))
    svd = full_svd(fractions([[a, 0], [0, a], [b, b]]))
    first, second = svd.compact.s
    values = {"A": svd.A, "gram": svd.gram, "sigma": tex(first), "decimal": float(first)}
    values |= dict(zip(("large", "small"), svd.eigenvalues, strict=True))
    mistakes = {
        "squared": float(svd.eigenvalues[0]),
        "second": float(second),
        "diagonal": float(svd.gram[0, 0]) ** 0.5,
    }
    return Calculation(float(first), values, mistakes=mistakes)


@Exercise
def null_space(rng: Generator) -> Calculation:
    r = int(rng.integers(2, 5))
    m = r + int(rng.integers(1, 3))
    n = m + r + int(rng.integers(1, 5))
    values = {"m": m, "n": n, "r": r, "answer": n - r}
    return Calculation(n - r, values, mistakes={"zeros": m - r, "shape": n - m})


@Exercise
def another_svd(rng: Generator) -> Task:
    def judge() -> str:
        u, v = _reversals(TASK_REVERSED)
        if figures.outcome(figures.signed(u, v)[2]) != "same":
            return "not_a"
        return RIGHT if v == (True, False) else "other_v"

    return Task(judge, figure=lambda: sign_switches(TASK_REVERSED))
