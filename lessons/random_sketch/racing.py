"""The race against the exact SVD, and its figure."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import streamlit as st

from core.charts.marks import Axis, Chart, Line
from core.checks import Array
from core.spectra import spectrum, with_spectrum
from core.theory.mistakes import logarithmic_cost
from core.theory.race import Heat, heat
from lessons.shared.cache import cached, heavy_work
from lessons.shared.figures import Frame
from lessons.shared.notation import number
from lessons.shared.text import label

from .many_draws import above_best

OVERSAMPLE, POWER_STEPS = 10, 2
SIZES, FIXED_RANK = (15, 30, 60, 120, 250, 500, 800), 10
RANKS, FIXED_SIZE = (5, 10, 20, 40, 80, 160, 280), 300
HEATS = len(SIZES) + len(RANKS)
QUICK_SIZES, QUICK_RANKS = 4, 2  # so many of each are timed before anyone asks
TIME_LIMITS = (0.03, 1000)

type Heats = tuple[list[Heat], list[Heat]]  # by size, and by rank


def results(race: int) -> Frame:
    """``race`` is new with each click, so that each is really timed, and 0 before the first."""
    bar = st.empty()

    def report(done: int) -> None:
        text = label("race.running", heat=done + 1, all=HEATS)
        bar.progress(done / HEATS, text, width=260)

    by_size, by_rank = _whole_race(race, progress=report) if race else _first_heats()
    bar.empty()
    sizes = _chart("size", SIZES, by_size, label("race.by_size", k=FIXED_RANK))
    ranks = _chart("rank", RANKS, by_rank, label("race.by_rank", n=FIXED_SIZE))
    if not race:
        return Frame([sizes, ranks], caption=label("race.waiting"))
    myth = logarithmic_cost(np.array(RANKS, dtype=float), 1000 * by_rank[0].randomized)
    promised = Line(RANKS, myth, "muted", label=label("race.myth"), width=1.5)
    heats = [*by_size, *by_rank]
    caption = label(
        "race.caption",
        n=SIZES[-1],
        gain=number(by_size[-1].exact / by_size[-1].randomized, 2),
        lost=sum(result.randomized > result.exact for result in heats),
        all=len(heats),
        excess=above_best(max(result.error_ratio for result in heats)),
    )
    return Frame([sizes, replace(ranks, marks=[*ranks.marks, promised])], caption=caption)


@cached
def _first_heats() -> Heats:
    return _run(SIZES[:QUICK_SIZES], RANKS[:QUICK_RANKS], lambda done: None)


@cached
def _whole_race(race: int, *, progress: Callable[[int], None]) -> Heats:
    progress(0)
    with heavy_work():
        return _run(SIZES, RANKS, progress)


def _run(sizes: Sequence[int], ranks: Sequence[int], progress: Callable[[int], None]) -> Heats:
    heats: list[Heat] = []
    for n, k in [*((n, FIXED_RANK) for n in sizes), *((FIXED_SIZE, k) for k in ranks)]:
        progress(len(heats))
        heats.append(heat(_matrix(n), k, OVERSAMPLE, POWER_STEPS))
    return heats[: len(sizes)], heats[len(sizes) :]


@lru_cache(1)
def _matrix(n: int) -> Array:
    return with_spectrum(spectrum("slow", n))


def _chart(varied: str, stops: Sequence[int], heats: list[Heat], title: str) -> Chart:
    exact = [1000 * result.exact for result in heats]
    randomized = [1000 * result.randomized for result in heats]
    run = stops[: len(heats)]
    lines = [
        Line(run, exact, "exact", label=label("race.exact"), dotted=True),
        Line(
            run,
            randomized,
            "randomized",
            label=label("race.randomized"),
            dotted=True,
            dashed=True,
        ),
    ]
    return Chart(
        Axis(label(f"race.{varied}"), (stops[0] / 1.2, stops[-1] * 1.3), log=True),
        Axis(label("race.time"), None if len(run) == len(stops) else TIME_LIMITS, log=True),
        lines,
        title=title,
    )
