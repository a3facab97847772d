"""Choosing the latest of the ratings that one user gave one item."""

import re
import warnings
from collections.abc import Sequence

import numpy as np

from ..checks import Array
from ..errors import InputError
from ..tables.table import shorten
from .rating_columns import Indices, RatingColumn

CHINESE_DATE = r"^(\d{4})\s*[年/.]\s*(\d\d?)\s*[月/.]\s*(\d\d?)日?\s*"
YEAR_LAST_DATE = r"^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)\b,?"
CLOCK_TIME = re.compile(r"\d\d?:\d\d(:\d\d)?( ?[ap]m)?", re.IGNORECASE)


def select_latest(
    pairs: Indices,
    values: Array,
    rows: Indices,
    time_columns: Sequence[RatingColumn],
    day_first: bool | None,
) -> tuple[Indices, list[str]]:
    """Return the index of the latest rating of each pair, and the time columns that decided.

    Rating ``values[t]`` of ``pairs[t]`` is in row ``rows[t]`` of ``time_columns``. Among equal
    times, or with none, the last one in the file wins.
    """
    latest = _select_last(pairs, [])
    groups = np.searchsorted(pairs[latest], pairs)
    # Times are parsed only where they matter: for the pairs whose ratings differ.
    is_contested = np.bincount(groups, values != values[latest][groups]) > 0
    contested = np.flatnonzero(is_contested[groups])
    if not len(contested):
        return latest, []
    pairs, values, rows = pairs[contested], values[contested], rows[contested]
    last_rows = rows[_select_last(pairs, [])][np.unique(pairs, return_inverse=True)[1]]
    # A release date or a date of birth is the same in both rows.
    columns = [c for c in time_columns if (c.codes[rows] != c.codes[last_rows]).any()]
    clocks = [c for c in columns if CLOCK_TIME.fullmatch(c.get_text(int(rows[0])))]
    dates = [column for column in columns if column not in clocks] or clocks
    tie_breakers = [_parse_times(c, rows, None)[0] for c in clocks if c not in dates]
    readings = {column: _parse_times(column, rows, day_first) for column in dates}
    for column, times in readings.items():
        first, *others = (_select_last(pairs, [*tie_breakers, time]) for time in times)
        if any((values[other] != values[first]).any() for other in others):
            value = shorten(column.get_text(int(rows[0])))
            raise InputError("ratings.ambiguous_date", value=value, name=shorten(column.name))
    if not readings:
        return latest, []
    winners = _select_last(pairs, [*tie_breakers, *(times[0] for times in readings.values())])
    for column, times in readings.items():
        if (times[0][winners] != times[0][_select_last(pairs, times[:1])]).any():
            names = {"first": shorten(column.name), "second": shorten(dates[-1].name)}
            raise InputError("ratings.ambiguous_time", **names)
    latest[is_contested] = contested[winners]
    return latest, [column.name for column in columns]


def _select_last(pairs: Indices, keys: Sequence[Array]) -> Indices:
    """Return each pair's last index in a stable sort by ``keys``, the last being primary."""
    order = np.lexsort([*keys, pairs])
    return order[np.diff(pairs[order], append=-1) != 0]


def _parse_times(column: RatingColumn, rows: Indices, day_first: bool | None) -> list[Array]:
    """Return the times in ``rows`` as numbers, once for each possible order of day and month."""
    if column.numbers is not None:
        readings = [column.numbers[rows]]
    else:
        readings = _parse_texts(column.texts, rows, day_first)
    for row in rows[np.isnan(np.array(readings)).any(axis=0)][:1].tolist():
        value = shorten(column.get_text(row))
        raise InputError("ratings.invalid_time", value=value, name=shorten(column.name))
    return readings


def _parse_texts(column: Sequence[str], rows: Indices, day_first: bool | None) -> list[Array]:
    import pandas as pd

    all_texts = pd.Series(column, dtype="string[pyarrow]")
    texts = all_texts.take(rows).reset_index(drop=True)
    if texts.str.fullmatch(r"\d+(\.\d+)?|").all():
        return [
            texts.replace("", "nan").astype("float64[pyarrow]").to_numpy(float, na_value=np.nan)
        ]
    texts = texts.str.replace(CHINESE_DATE, r"\1-\2-\3 ", regex=True)
    texts = texts.str.replace(r"([上下])午 ?([\d:]+)", r"\2 \1", regex=True)
    texts = texts.str.replace("上", "AM").str.replace("下", "PM").str.strip()
    orders = [bool(day_first)]
    if day_first is None and texts.str.match(YEAR_LAST_DATE).any():
        # A number above 12 anywhere in the column shows which one is the day.
        above_twelve = r"(1[3-9]|[23]\d)[-/.]"
        patterns = {True: above_twelve, False: rf"\d\d?[-/.]{above_twelve}"}
        orders = [order for order, text in patterns.items() if all_texts.str.match(text).any()]
        orders = orders or [True, False]

    def parse_dates(is_day_first: bool) -> Array:
        month, day = (r"\2", r"\1") if is_day_first else (r"\1", r"\2")
        full_year = YEAR_LAST_DATE.replace(r"|\d\d)", ")")
        dates = texts.str.replace(full_year, rf"\3-{month}-{day}", regex=True)
        dates = dates.str.replace(YEAR_LAST_DATE, rf"{month}/{day}/\3", regex=True)
        times = pd.to_datetime(dates, format="ISO8601", errors="coerce", utc=True)
        # Other spellings go through dateutil, which is far slower and warns of unknown zones.
        with warnings.catch_warnings(action="ignore"):
            others = pd.to_datetime(dates[times.isna()], format="mixed", errors="coerce", utc=True)
        epoch = pd.Timestamp(0, tz="UTC").as_unit("s")
        seconds = (times - epoch).dt.total_seconds()
        return seconds.fillna((others - epoch).dt.total_seconds()).to_numpy(float)

    return list(map(parse_dates, orders))
