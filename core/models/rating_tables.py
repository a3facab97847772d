"""Finding the columns of a wide table that hold ratings, and those that describe its rows."""

import re

import numpy as np

from ..checks import Array
from ..tables.missing_codes import detect_missing_codes
from .rating_columns import SAMPLE_ROWS, RatingColumn

ATTRIBUTE_NAME = re.compile(r"age|gender|sex|year|class|timestamp|年龄|性别|年份|年级|班级")
# Columns share a scale if their largest magnitudes differ by at most this factor.
MAX_SCALE_RATIO = 2.5
MIN_ROWS_FOR_PATTERN = 5


def find_descriptive_columns(
    columns: list[RatingColumn], values: Array, codes: list[float] | None
) -> list[str]:
    """Return the names of the numeric ``columns`` that are row numbers, attributes or summaries.

    ``values`` holds their numbers, among which ``codes`` mean unrated; None detects them.
    """
    if len(columns) < 3:
        return []
    values = _mask_codes(values, codes)
    lows, highs = np.fmin.reduce(values, axis=0), np.fmax.reduce(values, axis=0)
    if np.isnan(highs[1:]).all():
        return []
    high = np.nanmedian(highs[1:])
    is_complete = ~np.isnan(values).any(axis=0)
    is_descriptive = is_complete & (lows > high) & (highs > MAX_SCALE_RATIO * abs(high))
    is_descriptive |= [bool(ATTRIBUTE_NAME.fullmatch(c.normalized_name)) for c in columns]
    is_descriptive |= [bool(c.score_name("user")) and c.is_unique for c in columns]
    first = values[:, 0]
    if is_complete[0] and (first % 1 == 0).all():
        is_unique = len(np.unique(first)) == len(first)
        is_named = columns[0].score_name("user") or columns[0].score_name("item")
        is_sorted = len(first) >= MIN_ROWS_FOR_PATTERN and (np.diff(first) > 0).all()
        is_large = highs[0] > MAX_SCALE_RATIO * abs(high)
        is_descriptive[0] |= (is_unique and (is_sorted or is_large)) or (
            bool(is_named) and (is_unique or highs[0] > high)
        )
    # A count, sum or mean of each row's ratings stands at either end, as in the Jester files.
    for order in (np.arange(len(columns))[::-1], np.arange(len(columns))):
        remaining = order[~is_descriptive[order]]
        for start in range(min(3, len(remaining) - 2)):
            if _is_row_summary(values, remaining[start], remaining[start + 1 :]):
                is_descriptive[remaining[start]] = True
    return [column.name for column, flag in zip(columns, is_descriptive, strict=True) if flag]


def has_shared_scale(columns: list[RatingColumn]) -> bool:
    """Return whether the numeric ``columns`` could be ratings of two or more items."""
    arrays = [column.numbers for column in columns if column.numbers is not None]
    if len(arrays) < 2:
        return False
    highs = [np.abs(array).max() for array in arrays if not np.isnan(array).any()]
    return len(highs) < 2 or bool(max(highs) <= MAX_SCALE_RATIO * min(highs))


def _mask_codes(values: Array, codes: list[float] | None) -> Array:
    """Return ``values`` with NaN for ``codes``, except in the first column, a possible key."""
    if codes is None:
        blocks = values[:, 1:], values[:, 1:].reshape(-1, 1)
        codes = [code.value for block in blocks for code in detect_missing_codes(block)]
    is_code = np.isin(values, codes)
    is_code[:, 0] = False
    return np.where(is_code, np.nan, values)


def _is_row_summary(values: Array, index: int, other_indices: np.ndarray) -> bool:
    column, others = values[:SAMPLE_ROWS, index], values[:SAMPLE_ROWS, other_indices]
    if len(column) < MIN_ROWS_FOR_PATTERN or len(np.unique(column)) < 2:
        return False
    counts, sums = (~np.isnan(others)).sum(axis=1), np.nansum(others, axis=1)
    is_mean = (np.abs(column - sums / np.maximum(counts, 1)) <= 0.051)[counts > 0].all()
    is_mean &= (column % 1 > 0).any()
    return bool((column == counts).all() or np.allclose(column, sums) or is_mean)
