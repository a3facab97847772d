"""The figures of a blurred signal, restored by truncation and by ridge."""

from collections.abc import Sequence

import numpy as np

from core.applications.least_squares import ridge_filter, truncation_filter
from core.applications.sensitivity import Blur, blurred_signal
from core.charts.marks import Axis, Bars, Chart, Dots, Line, Mark
from core.checks import Array
from lessons.shared.cache import cached, drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import number, percent
from lessons.shared.text import label

from .settings import PENALTY, RANK

LENGTH, NOISE = RANK.high, 0.005
RANKS = np.arange(1.0, LENGTH + 1)
POWERS = np.arange(PENALTY.low, PENALTY.high + 0.1, 0.25)


@cached
def problem(seed: int) -> Blur:
    return blurred_signal(LENGTH, NOISE, seed)


def truncation_error(seed: int, rank: int) -> float:
    blur = problem(seed)
    return blur.restore(truncation_filter(blur.svd.s, rank))[1]


@drawing
def truncation(seed: int) -> list[Frame]:
    blur = problem(seed)
    filters = [truncation_filter(blur.svd.s, int(k)) for k in RANKS]
    return _frames(blur, filters, RANKS, RANKS, Axis(label("blur.rank"), whole=True))


@drawing
def ridge(seed: int) -> list[Frame]:
    blur = problem(seed)
    filters = [ridge_filter(blur.svd.s, 10**power) for power in POWERS]
    return _frames(blur, filters, POWERS, 10**POWERS, Axis(label("blur.penalty"), log=True))


def _frames(
    blur: Blur, filters: Sequence[Array], stops: Array, positions: Array, axis: Axis
) -> list[Frame]:
    solutions, shares = zip(*map(blur.restore, filters), strict=True)
    errors = 100 * np.array(shares)
    best = int(errors.argmin())
    given: list[Mark] = [
        Line(RANKS, blur.signal, "ink", label=label("blur.truth"), dashed=True, width=1.6),
        Dots(RANKS, blur.b, "muted", label=label("blur.measured"), size=2.5),
    ]
    error_axis = Axis(label("blur.error"), (1, 1e4), log=True)
    across, heights = Axis(label("blur.position")), Axis(label("blur.height"), (-0.4, 1.3))
    index = Axis(label("blur.index"), (0, LENGTH + 1), whole=True)
    factor, solution = Axis(label("blur.factor"), (0, 1.05)), label("blur.restored")

    def frame(i: int) -> Frame:
        restored = Line(RANKS, solutions[i], "accent", label=solution, width=3)
        here = Dots([positions[i]], [errors[i]], "accent", size=6)
        panels = [
            Chart(across, heights, [*given, restored], weight=1.7),
            Chart(index, factor, [Bars(RANKS, filters[i], "sigma")]),
            Chart(axis, error_axis, [Line(positions, errors, "accent"), here]),
        ]
        too_few = filters[i].sum() < filters[best].sum()
        verdict = "good" if errors[i] < 1.25 * errors[best] else "smooth" if too_few else "noisy"
        caption = label(f"blur.{verdict}", error=percent(shares[i]))
        return Frame(panels, stop=stops[i], name=number(positions[i], 2), caption=caption)

    return [frame(i) for i in range(len(stops))]
