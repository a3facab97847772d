"""Rows of descriptive statistics below a table, and the row of maximum marks above one."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ..checks import Array

MEAN = r"mean|average|avg\.?|mittelwert|durchschnitt|moyenne|平均[值分数]?|均值"
DEVIATION = r"sd|st(an)?d(ard)?\.?( ?dev(iation)?\.?)?|st\.? ?dev\.?|标准差"
MEDIAN, VARIANCE = r"median|中位数", r"var(iance)?|方差"
MINIMUM = r"min(imum)?|lowest|最[小低][值分]?"
MAXIMUM = r"max(imum)?|highest|最[大高][值分]?"
COUNT = r"count|n|人数|计数|个数"
STATISTIC = rf"({DEVIATION}|{MEDIAN}|{VARIANCE}|{MINIMUM}|{MAXIMUM}|{COUNT}) ?[:：]?"
# These also label data: people, South Dakota, a department of France, nitrogen.
AMBIGUOUS_STATISTIC = r"max|min|sd|var|n"
MAXIMUM_MARKS = (
    r"(points possible|possible points|max(imum|\.)? (points|marks?|score)|out of|满分) ?[:：]?"
)

FUNCTIONS: dict[str, list[Callable[[Array], float | np.floating]]] = {
    MEAN: [np.mean],
    MEDIAN: [np.median],
    DEVIATION: [np.std, partial(np.std, ddof=1)],
    VARIANCE: [np.var, partial(np.var, ddof=1)],
    MINIMUM: [np.min],
    MAXIMUM: [np.max],
    COUNT: [len],
}
MAX_DECIMAL_PLACES = 6


def equals_statistic(row: Array, data: Array, pattern: str) -> bool:
    """Return whether most of ``row`` is the statistic ``pattern`` of ``data``, up to rounding."""
    match_count = 0
    for value, column in zip(row, data.T, strict=True):
        known = column[~np.isnan(column)]
        if np.isnan(value) or len(known) < 2:
            continue
        places = next((n for n in range(MAX_DECIMAL_PLACES) if round(value, n) == value), None)
        tolerance = 0.51 * 10.0 ** -(MAX_DECIMAL_PLACES if places is None else places)
        match_count += any(
            abs(compute(known) - value) <= tolerance for compute in FUNCTIONS[pattern]
        )
    known_count = int((~np.isnan(row)).sum())
    if pattern in (MINIMUM, MAXIMUM):  # on a short scale, most of a row may match by chance
        return 0 < match_count == known_count
    return 3 * match_count > 2 * known_count
