"""The lesson's exercises."""

from numpy.random import Generator

from core.pictures.layers import break_even_rank, layer_numbers
from lessons.shared.exercises import Exercise
from lessons.shared.notation import percent
from lessons.shared.picture_layers import at_working_size, layers_figure
from lessons.shared.pictures import picture_title, sample_picture
from lessons.shared.questions import RIGHT, Calculation, Prediction, Task

from .settings import TASK_PICTURES, TASK_RANK, TASK_TOP


@Exercise
def easiest_picture(rng: Generator) -> Prediction:
    return Prediction(["tartan", "rocket", "grass"], answer="tartan")


@Exercise
def count_bytes(rng: Generator) -> Calculation:
    m, n = (100 * int(side) for side in sorted(rng.choice(range(3, 13), 2, replace=False)))
    k = 10 * int(rng.integers(2, 7))
    numbers = k * layer_numbers(m, n)
    return Calculation(
        4 * numbers,
        {"m": m, "n": n, "k": k, "numbers": numbers, "size": 4 * numbers, "raw": m * n},
        mistakes={"numbers": numbers, "no_sigma": 4 * (numbers - k), "whole": 4 * m * n},
    )


@Exercise
def break_even(rng: Generator) -> Calculation:
    m, n = (100 * int(side) for side in sorted(rng.choice(range(2, 13), 2, replace=False)))
    k = break_even_rank(m, n)
    return Calculation(
        k,
        {"m": m, "n": n, "k": k, "ratio": m * n / layer_numbers(m, n)},
        mistakes={"rounded_up": k + 1, "full": m},
    )


@Exercise
def keep_99(rng: Generator) -> Task:
    picture = sample_picture(str(rng.choice(TASK_PICTURES)))
    subject = at_working_size(picture, "grey")
    curves = subject.layers.curves
    k = curves.rank_for_energy(0.99) or TASK_TOP

    def judge() -> str:
        return RIGHT if TASK_RANK.value == k else "short" if TASK_RANK.value < k else "spare"

    def draw() -> None:
        stops, title = range(1, TASK_TOP + 1), picture_title(picture)
        layers_figure(subject, "task", title=title, height=250, stops=stops, rank=TASK_RANK)

    before, after = (percent(energy, 5) for energy in curves.energy[k - 1 : k + 1])
    return Task(judge, {"k": k, "before": before, "after": after}, draw)
