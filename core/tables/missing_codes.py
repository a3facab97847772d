"""Missing-value codes: numbers such as -999 or 99 that stand for a missing entry."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from ..checks import Array
from ..errors import InputError
from .spelling import Kind, spell, tidy

type Codes = float | str | Iterable[float | str]
type Mask = NDArray[np.bool_]

_NINES = [
    float("9" * digit_count + fraction)
    for digit_count in range(2, 10)
    for fraction in ("", ".9", ".99", ".999")
]
# One occurrence of these is evidence. The last are fill values of LAS, int16 and NetCDF files.
DISTINCTIVE_CODES = (*_NINES, *(-code for code in _NINES), -999.25, -32768, 9.96921e36)
# These are also common as values, so they must repeat.
ROUND_CODES = (
    *(sign * code for sign in (1, -1) for code in (77, 88, 97, 98, 777, 888, 997, 998)),
    *(sign * code for sign in (1, -1) for code in (7777, 8888, 9998, 1e20, 1e30)),
    *(-100, -200, -300, -500, -1000),
)
SMALL_CODES = (-1, -7, -8, -9, 9)
KNOWN_CODES = (*DISTINCTIVE_CODES, *ROUND_CODES, *SMALL_CODES)
# Distance from a code to the other values of its column, in multiples of their range.
MIN_RELATIVE_GAP = 3
MAX_SURVEY_VALUE = 10
MAX_UNLISTED_CODES = 4
# A code is rejected if it is an ordinary value in this many times as many columns.
MAX_ORDINARY_RATIO = 4


@dataclass(frozen=True, eq=False)
class DetectedCode:
    """``value`` is a code in ``columns``; unless ``is_certain``, it may be a measurement."""

    value: float
    columns: NDArray[np.intp]
    is_certain: bool


@dataclass(frozen=True, eq=False)
class _Statistics:
    """Per column: the count and the range of the values that are not known codes."""

    count: NDArray[np.intp]
    low: Array
    high: Array
    zero_count: NDArray[np.intp]
    large_code_count: NDArray[np.intp]

    def compute_gap(self, code: float) -> Array:
        """Return the distance from ``code`` to each range, negative inside it."""
        return np.maximum(self.low - code, code - self.high)


def parse_codes(codes: Codes, parameter: str) -> tuple[list[float], list[str]]:
    """Split ``codes`` into numbers and words. ``parameter`` names the keyword in an error."""
    numbers, words = [], []
    for code in codes if isinstance(codes, Iterable) and not isinstance(codes, str) else [codes]:
        if isinstance(code, str) and (cell := spell(code)).kind == Kind.NUMBER:
            numbers.append(cell.with_comma if math.isnan(cell.with_point) else cell.with_point)
        elif isinstance(code, str):
            words.append(tidy(code))
        elif isinstance(code, Real) and not isinstance(code, bool):
            numbers.append(float(code))
        else:
            raise InputError("table.option", name=parameter, value=repr(code))
    return numbers, words


def format_code(code: float) -> str:
    return f"{code:.15g}"


def detect_missing_codes(values: Array) -> list[DetectedCode]:
    """Return the conventional codes that lie apart from the other values of their columns."""
    extremes = np.array([np.fmin.reduce(values, axis=0), np.fmax.reduce(values, axis=0)])
    candidates = [*KNOWN_CODES, *_find_repeated_minima(values, extremes[0])]
    columns = np.flatnonzero(np.isin(extremes, candidates).any(axis=0))
    if not len(columns):
        return []
    block = values[:, columns]
    is_code = np.isin(block, candidates)
    is_large = is_code & (np.abs(block) > MAX_SURVEY_VALUE)
    others = np.where(is_code, np.nan, block)
    statistics = _Statistics(
        count=(~np.isnan(others)).sum(axis=0),
        low=np.fmin.reduce(others, axis=0),
        high=np.fmax.reduce(others, axis=0),
        zero_count=(others == 0).sum(axis=0),
        large_code_count=is_large.sum(axis=0),
    )
    detected = []
    for code in np.unique(block[is_code]).tolist():
        counts = (block == code).sum(axis=0)
        assess = _assess_small_code if code in SMALL_CODES else _assess_large_code
        with np.errstate(over="ignore"):
            is_suspect, is_apart, is_certain = assess(code, counts, statistics)
        is_suspect &= counts > 0
        if not is_suspect.any():
            continue
        is_apart = is_suspect | (is_apart & (counts > 0))
        ordinary_count = (values == code).any(axis=0).sum() - is_apart.sum()
        max_ratio = 0.5 if code in SMALL_CODES else MAX_ORDINARY_RATIO
        if is_certain or ordinary_count <= max_ratio * is_suspect.sum():
            detected.append(DetectedCode(code, columns[is_apart], is_certain))
    # Surveys use several codes together, such as 98 for "don't know" beside 99.
    is_coded = any(code.is_certain for code in detected)
    return [
        DetectedCode(code.value, code.columns, is_coded and code.value not in SMALL_CODES)
        for code in detected
    ]


def _find_repeated_minima(values: Array, minima: Array) -> list[float]:
    """Return whole numbers, such as -555, that repeat as the only negative value of a column."""
    with np.errstate(invalid="ignore"):
        columns = np.flatnonzero((minima < -MAX_SURVEY_VALUE) & (minima % 1 == 0))
    block, minima = values[:, columns], minima[columns]
    counts = (block == minima).sum(axis=0)
    is_code = (counts > 2) & (counts == (block < 0).sum(axis=0))
    return list(np.unique(minima[is_code])[:MAX_UNLISTED_CODES].tolist())


def _assess_large_code(
    code: float, counts: NDArray[np.intp], others: _Statistics
) -> tuple[Mask, Mask, bool]:
    """Return where ``code`` is suspect, where it is out of range, and whether it is certain."""
    gap, spread = others.compute_gap(code), others.high - others.low
    magnitude = np.maximum(np.abs(others.low), np.abs(others.high))
    is_distinctive = code in DISTINCTIVE_CODES
    is_only_negative = (code < 0) & (others.low >= 0)
    is_far = (gap > MIN_RELATIVE_GAP * spread) & (
        is_only_negative | (MIN_RELATIVE_GAP * magnitude <= abs(code))
    )
    is_survey = is_far & (magnitude <= MAX_SURVEY_VALUE) & (counts > 0)
    is_repeated = is_far & (spread > 0) & (others.large_code_count > 1) & (counts > 0)
    is_repeated &= others.count >= np.where(is_survey | (code < 0) | (gap > 20 * spread), 3, 5)
    is_spike = (counts > 2) & (others.count >= 10) & (spread > 0) & (gap > spread / 2)
    is_suspect = is_repeated | (is_spike & (magnitude < abs(code)))
    is_suspect |= is_only_negative & (counts > 2) & (others.count >= 5) & (spread > 0)
    is_certain = (is_repeated & (counts > 1)).sum() > 1 and (is_distinctive or code == -200)
    if is_distinctive and code < 0:
        is_suspect |= (is_far | is_only_negative) & (others.count > 1)
        is_certain |= (is_suspect & (counts > 1) & (is_far | (code <= -999))).any()
        is_certain |= (is_far & (counts > 0) & (others.count >= 5) & (code <= -999)).any()
    elif is_distinctive:
        is_suspect |= is_far & (spread > 0) & (others.count >= 8) & (is_survey | (code >= 999))
        if is_survey.sum() > 1 and others.count[is_survey].sum() >= 6:
            is_suspect |= is_survey
        is_certain |= (is_survey & (counts > 2) & (others.count >= 10) & (spread > 1)).any()
    elif code == -200:
        is_suspect |= is_far & (others.count >= 10)
        is_certain |= is_suspect.any() and (is_only_negative & (counts > 1)).sum() > 1
    is_apart = is_only_negative | (others.count == 0) | ((gap > spread / 2) & (code > others.high))
    return is_suspect, is_apart | is_far, bool(is_certain)


def _assess_small_code(
    code: float, counts: NDArray[np.intp], others: _Statistics
) -> tuple[Mask, Mask, bool]:
    """As ``_assess_large_code``, for a one-digit code, which is never certain."""
    gap, spread = others.compute_gap(code), others.high - others.low
    is_frequent = (counts > 2) & (others.count >= 20)
    if code > 0:
        is_apart = (others.low >= 0) & (others.high <= 5)
        return is_apart & is_frequent & (spread >= 1), is_apart, False
    is_apart = others.low >= 0
    if code == -1:
        # A scale that really reaches -1 passes through 0.
        is_apart &= (others.zero_count == 0) | ((counts > 3 * others.zero_count) & (spread >= 10))
    is_distant = (others.count >= 8) & (counts > 1) & (gap >= spread / np.where(counts > 2, 2, 1))
    return is_apart & (spread >= 2) & (is_frequent | is_distant), is_apart, False
