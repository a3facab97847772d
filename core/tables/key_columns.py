"""Numeric columns that hold identifiers or dates, judged by name and by value."""

import re
from collections.abc import Sequence
from typing import Literal

import numpy as np

from ..checks import Array

IDENTIFIER_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|code|zip|postcode|zipcode|isbn|phone)|id[ _.-].*|(user|item|movie)id"
    r"|rownames?|n[or]\.|unnamed: 0)|.*[a-z](Id|ID)"
    r"|.*(编号|序号|学号|代码|邮编|[^\x00-\x7f](ID|id))"
)
# Names of a column of row labels; the last form is a two-way corner such as geo\time.
LABEL_NAME = re.compile(r"name|country|geo|movie|film|item|title|姓名|电影|.+\\.+", re.IGNORECASE)
# These also name measurements: nitric oxide, votes against, a price index.
ROW_NUMBER_NAME = re.compile(r"index|row|no|nr|#", re.IGNORECASE)
BESIDE_MEASURED_NO = re.compile(r"(yes|no2|nox|no₂|co|o3|so2)\b.*", re.IGNORECASE)
ENTITY_NAME = re.compile(
    r"user|customer|student|subject|respondent|participant|patient|person|rater|用户|学生|受访者",
    re.IGNORECASE,
)
CODE_SYSTEM = re.compile(
    r"(.*[ _.-])?(zip|post|postal|area|country|region|state|city|product|item|store|class|group"
    r"|category|type|status|site|station|school|gender|sex)[ _.-]code",
    re.IGNORECASE,
)
DATE_NAME = re.compile(r"(?i:(.*[ _.-])?(date|datetime|timestamp)([ _.-].*)?)|.*[a-z]Date|.*日期")
BARE_DATE_NAME = re.compile(r"date|datetime|timestamp|日期", re.IGNORECASE)
QUANTITY_NAME = re.compile(r".*[ _.-](of[ _.-]code|(to|per|by)[ _.-](date|phone))\b.*", re.I)
MIN_PHONE_NUMBER = 10_000
# Years, spreadsheet serial dates, yyyymmdd and Unix times are all above this.
MIN_NUMERIC_DATE = 1000
MAX_SCALE_RANGE = 20


def is_key_name(name: str) -> bool:
    """Return whether ``name`` suggests an identifier or a date, whatever the values."""
    patterns = IDENTIFIER_NAME, ROW_NUMBER_NAME, ENTITY_NAME, DATE_NAME
    return any(pattern.fullmatch(name) for pattern in patterns)


def infer_key_role(
    names: Sequence[str], index: int, values: Array, scale: tuple[float, float] | None
) -> Literal["date", "identifier"] | None:
    """Return the role of column ``names[index]``, or None if ``values`` are measurements.

    ``scale`` is the short range that the other numeric columns share, if there is one.
    """
    name, known = names[index], values[~np.isnan(values)]
    if not len(known) or QUANTITY_NAME.fullmatch(name):
        return None
    is_on_scale = scale is not None and scale[0] - 1 <= known.min() <= known.max() <= scale[1] + 1
    if is_on_scale and len(known) < len(values):
        return None
    steps = np.diff(known)
    is_increasing = bool((steps > 0).all())
    if DATE_NAME.fullmatch(name):
        is_date = BARE_DATE_NAME.fullmatch(name) or known.min() >= MIN_NUMERIC_DATE
        return "date" if is_date or (is_increasing and not is_on_scale) else None
    if (known % 1 != 0).any() or known.min() < 0:
        return None
    is_counting = 4 * (steps == 1).sum() >= 3 * len(steps)
    if ENTITY_NAME.fullmatch(name):
        is_identifier = index == 0 and len(known) > 1 and (is_counting or is_increasing)
    elif ROW_NUMBER_NAME.fullmatch(name):
        is_measured = name.lower() == "no" and any(map(BESIDE_MEASURED_NO.fullmatch, names))
        is_measured |= name == "NO" and not is_increasing
        is_unique = len(np.unique(known)) == len(known)
        is_identifier = is_counting or (index == 0 and is_unique and not is_measured)
    elif name == "ID" and "OD" in names:  # inner and outer diameter
        is_identifier = is_counting
    elif name.lower().endswith("phone"):
        is_identifier = known.min() >= MIN_PHONE_NUMBER
    else:
        is_title = name.endswith(" Code") and not CODE_SYSTEM.fullmatch(name)
        is_identifier = is_counting or not (is_title and is_on_scale)
    return "identifier" if is_identifier else None


def find_shared_scale(values: Array) -> tuple[float, float] | None:
    """Return the short range, such as 1 to 5, that most columns of ``values`` lie in."""
    lows, highs = np.fmin.reduce(values, axis=0), np.fmax.reduce(values, axis=0)
    is_short = np.maximum(np.abs(lows), np.abs(highs)) <= MAX_SCALE_RANGE
    if is_short.sum() < 2 or 2 * is_short.sum() <= (~np.isnan(lows)).sum():
        return None
    return float(lows[is_short].min()), float(highs[is_short].max())
