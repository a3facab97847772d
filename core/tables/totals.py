"""Rows that aggregate other rows: totals, subtotals and means, found by label and by value."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..checks import Array
from .cells import Cells
from .grid import Grid, Indices, Mask
from .spelling import Kind
from .statistics import (
    AMBIGUOUS_STATISTIC,
    COUNT,
    FUNCTIONS,
    MAXIMUM_MARKS,
    MEAN,
    STATISTIC,
    equals_statistic,
)

SUBTOTAL = (
    r"(.* )?(sub[ -]?totals?|zwischensumme|sous-total)([ :].*)?|grand[ -]totals?"
    r"|.*小 ?[计計]|[合总總] ?[计計]"
)
TOTAL = rf"{SUBTOTAL}|totals?|totale|totaal|sum|summe|gesamt|insgesamt|итого|总和|汇总"
SUMMARY = re.compile(rf"({TOTAL}|{MEAN}) ?[:：]?", re.IGNORECASE)
# Labels that suggest a total, and need the values to confirm it.
POSSIBLE_TOTAL = (
    r".*(\b(sub)?total|\bsum\b|summe|gesamt|итого|[合总總小][计計]|汇总).*"
    r"|all\b.*|overall|world|both sexes|全国|全部|全体"
)
POSSIBLE_MEAN = rf"(.*[ _-])?({MEAN}) ?[:：]?|.*平均[值分数]?"

MAX_LABEL_COLUMNS, MAX_COMPARED_COLUMNS = 4, 24
# A total may span this many smaller groups, or else the whole table.
MAX_NESTED_GROUPS = 12
# Relative tolerances of a sum of rounded values, with and without a label that suggests it.
LABELLED_TOLERANCE, UNLABELLED_TOLERANCE = 5e-3, 1e-3
# In a single column, a sum below this matches too often by chance.
MIN_DISTINCTIVE_SUM = 20
# Unlabelled sums must hold this many bits in all: small counts match by chance.
MIN_EVIDENCE_BITS = 7
MAX_UNLABELLED_GROUP = 4096
MAX_CLOSING_ROWS = 20


def find_total_rows(grid: Grid, cells: Cells, rows: Indices) -> tuple[Mask, Mask]:
    """Return which of ``rows`` are totals, and which could be either totals or data."""
    kinds = cells.kinds[rows]
    text_counts, number_counts = ((kinds == kind).sum(axis=0) for kind in (Kind.TEXT, Kind.NUMBER))
    label_columns = np.flatnonzero(text_counts)[:MAX_LABEL_COLUMNS]
    columns = np.flatnonzero(number_counts > text_counts)[:MAX_COMPARED_COLUMNS]
    is_total, is_ambiguous = np.zeros((2, len(rows)), bool)
    if len(rows) < 2 or not len(columns):
        return is_total, is_ambiguous
    labels = _Labels(grid, rows, label_columns)
    is_blank = (kinds[:, label_columns] == Kind.BLANK).all(axis=1)
    if not len(label_columns):
        # Below a column of years or identifiers, a closing total may have an empty first cell.
        is_blank = kinds[:, columns[0]] == Kind.BLANK
        is_blank &= is_blank[-1] and is_blank.sum() == 1 and len(rows) > 3
        if not is_blank.any():
            return is_total, is_ambiguous
    point, comma = (
        values[np.ix_(rows, columns)] for values in (cells.with_point, cells.with_comma)
    )
    readings = [np.where(np.isnan(point), comma, point)]
    if (np.abs(point - comma) > 0).any():
        readings.append(np.where(np.isnan(comma), point, comma))
    results = [_classify_rows(values, labels, is_blank) for values in readings]
    return max(results, key=lambda result: (result[0].sum(), -result[1].sum()))


class _Labels:
    """The label cells of each row, factorized so that each distinct label is matched once."""

    def __init__(self, grid: Grid, rows: Indices, columns: Indices) -> None:
        self.row_count = len(rows)
        self.columns = [pd.factorize(grid.cells.take(grid.places[rows, j])) for j in columns]

    def match(self, pattern: str) -> Indices:
        """Return for each row a code of its first label that matches ``pattern``, or -1."""
        matched = np.full(self.row_count, -1)
        for index, (codes, distinct) in reversed(list(enumerate(self.columns))):
            is_match = np.asarray(distinct.str.fullmatch(f"(?:{pattern})", case=False), bool)
            matched = np.where(is_match[codes], codes * len(self.columns) + index, matched)
        return matched

    def is_one_series(self, rows: Indices) -> bool:
        """Return whether ``rows`` are labelled alike, as a, b, c or as r1, r2, r3.

        A sum among such rows is a linear dependence, and no total.
        """
        return all(
            len(distinct[codes[rows]].str.replace(r"\d+|^[a-zA-Z]$", "#", regex=True).unique()) == 1
            for codes, distinct in self.columns
        )


def _classify_rows(values: Array, labels: _Labels, is_blank: Mask) -> tuple[Mask, Mask]:
    label_codes = labels.match(f"{POSSIBLE_TOTAL}|{POSSIBLE_MEAN}|({TOTAL}) ?[:：]?")
    is_total, is_ambiguous = np.zeros((2, len(values)), bool)
    is_statistic = labels.match(STATISTIC) >= 0
    if (label_codes >= 0).any() or is_blank.any() or is_statistic[-1]:
        is_total, is_ambiguous = _classify_labelled_rows(
            values, labels, label_codes, is_blank, is_statistic
        )
    if labels.match(MAXIMUM_MARKS)[0] >= 0:
        is_exceeded = (values[1:][~is_total[1:]] > values[0]).any()
        (is_ambiguous if is_exceeded else is_total)[0] = True
    remaining = np.flatnonzero(~is_total & ~is_ambiguous)
    for ordered in (remaining, remaining[::-1]) if labels.columns else ():
        totals, group_sizes = _partition_by_sums(values[ordered])
        sums = np.abs(values[ordered[totals]])
        bits = np.nansum(np.where(sums % 1 > 0, 7, np.log2(np.maximum(sums, 1))))
        if bits < MIN_EVIDENCE_BITS or labels.is_one_series(ordered):
            continue
        is_complete, has_columns = totals[-1] == len(ordered) - 1, values.shape[1] > 1
        has_groups = sum(size > 1 for size in group_sizes) > 1
        if is_complete and has_columns and has_groups:
            is_total[ordered[totals]] = True
            grand_total = np.nansum(values[~is_total & ~is_ambiguous], axis=0)
            is_total |= is_ambiguous & _is_sum(values, grand_total)
            break
        is_partial = has_groups and has_columns and bits > 1.5 * MIN_EVIDENCE_BITS
        is_single = group_sizes[0] > 2 and len(totals) == 1
        if is_partial or (is_complete and (has_groups or is_single)):
            is_ambiguous[ordered[totals]] = True
            break
    return is_total, is_ambiguous & ~is_total


def _classify_labelled_rows(
    values: Array, labels: _Labels, label_codes: Indices, is_blank: Mask, is_statistic: Mask
) -> tuple[Mask, Mask]:
    is_subtotal, is_named_total, is_named_mean = (
        labels.match(f"({pattern}) ?[:：]?") >= 0 for pattern in (SUBTOTAL, TOTAL, MEAN)
    )
    is_mean = labels.match(POSSIBLE_MEAN) >= 0
    ends_in_total = is_named_total | (labels.match(".* totals?|.*[合总總][计計]") >= 0)
    is_named = is_named_total | is_named_mean
    groups = label_codes + 1  # group 0 holds the rows with a blank label
    is_candidate, is_total = (label_codes >= 0) | is_blank, is_subtotal.copy()
    # The second pass counts a rejected candidate, such as "Total fat", among the data rows.
    for _ in range(2):
        is_verified = _verify_aggregates(values, is_candidate, ends_in_total, is_mean)
        verified_counts, candidate_counts = (
            np.bincount(groups, mask) for mask in (is_verified, is_candidate)
        )
        is_total |= is_candidate & (2 * verified_counts > candidate_counts)[groups]
        is_candidate = is_total | is_named
    is_total &= (groups > 0) | is_verified
    if (is_total | is_named | is_statistic).all():
        return np.zeros_like(is_total), np.zeros_like(is_total)

    is_closing = np.logical_and.accumulate((is_total | is_named | is_statistic)[::-1])[::-1]
    is_data = ~is_total & ~is_named & ~is_closing
    is_equal, is_doubtful = _verify_statistics(values, labels, is_closing, is_data)
    is_data |= is_closing & is_statistic & ~is_equal & ~is_doubtful
    data = values[is_data]
    high = np.fmax.reduce(data, axis=0)
    known_counts = (~np.isnan(values)).sum(axis=1)
    is_largest = 2 * (values > high).sum(axis=1) > known_counts
    has_column_sum = _is_close(values, np.nansum(data, axis=0), LABELLED_TOLERANCE).any(axis=1)
    is_unique = np.bincount(groups)[groups] == 1
    is_plausible = np.where(is_named_mean, is_equal, is_largest | has_column_sum)
    is_total |= is_closing & is_named & is_unique & is_plausible
    is_total |= is_statistic & is_equal
    is_total |= is_statistic & np.logical_or.accumulate(is_total & is_closing)
    is_ambiguous = (is_closing & is_named & is_unique) | (is_named_total & is_largest)
    return is_total, (is_ambiguous | is_doubtful) & ~is_total


def _verify_statistics(
    values: Array, labels: _Labels, is_closing: Mask, is_data: Mask
) -> tuple[Mask, Mask]:
    """Return the closing rows that equal the statistic in their label, and the doubtful ones."""
    is_equal, is_doubtful = np.zeros((2, len(values)), bool)
    if not 0 < is_closing.sum() <= MAX_CLOSING_ROWS:
        return is_equal, is_doubtful
    is_name = labels.match(AMBIGUOUS_STATISTIC) >= 0
    patterns = {
        int(row): pattern
        for pattern in FUNCTIONS
        for row in np.flatnonzero(is_closing & (labels.match(f"({pattern}) ?[:：]?") >= 0))
    }
    is_data = is_data.copy()
    for row, pattern in sorted(patterns.items()):
        is_equal[row] = equals_statistic(values[row], values[is_data], pattern)
        is_data[row] = is_name[row] and not is_equal.any()
        is_doubtful[row] = not (is_equal[row] or is_name[row] or pattern in (MEAN, COUNT))
    if is_equal.sum() == 1 == is_closing.sum() and (is_equal & is_name).any():
        # A lone "Max" with the highest values may be a person, and "n" follows "m".
        is_series = labels.is_one_series(np.flatnonzero(is_data | is_closing))
        return np.zeros_like(is_equal), is_equal & (not is_series)
    return is_equal, is_doubtful


def _verify_aggregates(values: Array, is_candidate: Mask, is_named: Mask, is_mean: Mask) -> Mask:
    """Return the candidates that equal the sum, or the mean, of adjacent data rows."""
    is_verified = np.zeros(len(values), bool)
    indices = np.flatnonzero(is_candidate)
    own, is_named, is_mean = values[indices], is_named[indices], is_mean[indices]
    is_known = ~np.isnan(own) & (own != 0)
    known_counts = is_known.sum(axis=1)
    for sums, counts in _sum_adjacent_groups(values, is_candidate):
        row_counts = counts.max(axis=1)
        is_match = _is_close(own, sums, LABELLED_TOLERANCE)
        match_counts = is_match.sum(axis=1)
        is_distinctive = (match_counts > 1) | (is_match & (own >= MIN_DISTINCTIVE_SUM)).any(axis=1)
        is_sum = np.where(
            is_named,
            (match_counts > 0) & (2 * match_counts >= known_counts),
            is_distinctive & (2 * match_counts > known_counts) & (row_counts > 1),
        )
        is_verified[indices[is_sum & ~is_mean]] = True
        if is_mean.any():
            means = sums / np.maximum(counts, 1)
            is_match = _is_close(own, means, 1e-4) | (own == means.round(1))
            is_match |= (own == means.round(2)) | ((own == means.round()) & (own >= 100))
            is_equal = (is_match | ~is_known).all(axis=1) & (known_counts > 0) & (row_counts > 1)
            is_verified[indices[is_equal & is_mean]] = True
    return is_verified


def _sum_adjacent_groups(values: Array, is_candidate: Mask) -> Iterator[tuple[Array, Array]]:
    """Yield column sums and counts of the data between each candidate and a nearby boundary."""
    is_data = ~np.isnan(values) & ~is_candidate[:, None]
    boundaries = np.concatenate([[0], np.flatnonzero(is_candidate), [len(values)]])
    sums, counts = (
        np.vstack([np.zeros(values.shape[1]), addends.cumsum(axis=0)])[boundaries]
        for addends in (np.where(is_data, values, 0), is_data)
    )
    own = np.arange(1, len(boundaries) - 1)
    for distance in [*range(1, min(len(own), MAX_NESTED_GROUPS + 1)), len(own)]:
        before, after = np.maximum(own - distance, 0), np.minimum(own + distance, len(own) + 1)
        yield sums[own] - sums[before], counts[own] - counts[before]
        yield sums[after] - sums[own], counts[after] - counts[own]


def _partition_by_sums(values: Array) -> tuple[list[int], list[int]]:
    """Split ``values``, from the top and as far as possible, into groups that end in their sum.

    Return the indices of the sums and the size of each group.
    """
    totals: list[int] = []
    group_sizes: list[int] = []
    start, window, grand_total = 0, 8, np.zeros(values.shape[1])
    while start < len(values):
        if len(group_sizes) > 1 and _is_sum(values[start], grand_total):
            totals.append(start)
            start += 1
            continue
        block = values[start : start + window]
        sums = np.nancumsum(block[:-1], axis=0)
        is_match = _is_sum(block[1:], sums)
        if is_match.any():
            size = int(is_match.argmax()) + 1
            totals.append(start + size)
            group_sizes.append(size)
            grand_total += sums[size - 1]
            start, window = start + size + 1, 8
        elif start + window < len(values) and window < MAX_UNLABELLED_GROUP:
            window *= 8
        else:
            break
    return totals, group_sizes


def _is_sum(values: Array, sums: Array) -> Mask:
    """Return whether each row matches ``sums`` in two thirds of the columns, and at least two.

    A table of one column must match exactly.
    """
    if values.shape[-1] == 1:
        return _is_close(values, sums, 1e-9)[..., 0]
    match_counts = _is_close(values, sums, UNLABELLED_TOLERANCE).sum(axis=-1)
    compared_counts = (~np.isnan(values) & ((values != 0) | (sums != 0))).sum(axis=-1)
    return np.asarray((match_counts > 1) & (3 * match_counts >= 2 * compared_counts))


def _is_close(values: Array, expected: Array, tolerance: float) -> Mask:
    """Zeros never match, since an empty sum would equal them."""
    return np.asarray(np.abs(values - expected) < tolerance * np.abs(values))
