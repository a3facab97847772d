"""Telling the columns of numbers from the columns of labels."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..errors import InputError
from .cells import Cells
from .grid import Grid, Indices
from .key_columns import (
    DATE_NAME,
    IDENTIFIER_NAME,
    LABEL_NAME,
    find_shared_scale,
    infer_key_role,
    is_key_name,
)
from .layout import Layout
from .spelling import Kind, spell, tidy
from .table import shorten

type Role = Literal["numbers", "units", "gaps", "text", "date", "identifier", "chosen", "empty"]
NUMERIC: tuple[Role, ...] = ("numbers", "units", "gaps")
LABELS: tuple[Role, ...] = ("text", "date", "identifier", "chosen")

COMPACT_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
MIN_COMPACT_DATE = 19000101
COMPACT_MONTH = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])")
MONTH_NAME = re.compile(r"(year[ _-]?)?month|period|yyyymm|ym|月份|年月", re.IGNORECASE)
# Under these names, 20150618 is a quantity and not a date.
AMOUNT_NAME = re.compile(
    r"(.*[ _])?(pop(ulation)?|sales|revenue|income|amount|total|count|price|cost|gdp|volume)"
    r"([ _].*)?|.*(人口|金额|收入|数量)",
    re.IGNORECASE,
)
PADDED = re.compile(r"0\d+")
RANGE = re.compile(r"[\d.]+ ?([-–~] ?[\d.]+|\+)")
WITH_UNIT = re.compile(r"([-−+]?[\d.,][\d., ]*?) ?([^\W\d_][^\d\s]{0,7}[23]?|°[CF]?|[℃℉‰])")
# An ISBN, an ASIN or the like, which may consist of digits alone.
ALPHANUMERIC_CODE = re.compile(r"(?=.*\d)(?=.*[A-Z])[0-9A-Z]{8,}|(?=.*\d)[0-9a-f]{8,}")
# Whole numbers with more digits than this cannot all be told apart in float64.
MAX_EXACT_DIGITS = 15
# A number that is censored or annotated, such as <0.5 or 6.0 E.
QUALIFIED_NUMBER = re.compile(r"[<>≤≥~≈] ?[\d.,]+|[-−]?\d+[.,]\d+ ?[^\d\s.,/-]{1,3}")
MAX_INDEX_COLUMNS = 3
SAMPLE_CELLS = 200


@dataclass(frozen=True)
class Column:
    index: int
    name: str
    role: Role


def sort_columns(
    grid: Grid, cells: Cells, layout: Layout, labels: Collection[str], numbers: Collection[str]
) -> list[Column]:
    """Each column's name and role. ``labels`` and ``numbers`` name those that the user chose."""
    kinds = cells.kinds[layout.rows]
    counts = {kind: (kinds == kind).sum(axis=0) for kind in Kind}
    present = [j for j, name in enumerate(layout.names) if name or kinds[:, j].any()]
    unnamed = "#{}" if any(layout.names) else "{}"
    names = _unique([layout.names[j] or unnamed.format(i) for i, j in enumerate(present, 1)])
    for name in sorted({*labels, *numbers} - set(names)):
        raise InputError("table.no_column", column=shorten(name))
    point = cells.rough(layout.rows[:SAMPLE_CELLS], np.arange(kinds.shape[1]))
    whole = np.count_nonzero((point % 1 > 0) | (point < 0), axis=0) == 0
    # R and pandas leave the columns of row labels unnamed.
    is_named = [bool(layout.names[j]) for j in present]
    index_count = is_named.index(True) if any(is_named) else 0
    if not all(is_named[index_count:]) or index_count > MAX_INDEX_COLUMNS:
        index_count = 0
    sample_indices = grid.places[layout.rows[:SAMPLE_CELLS]]
    is_padded = grid.cells.take(sample_indices.ravel()).str.fullmatch(PADDED.pattern).to_numpy(bool)
    could_be_key = (is_padded.reshape(point.shape) | (point >= MIN_COMPACT_DATE)).any(axis=0)
    key_columns = {j for j, name in zip(present, names, strict=True) if is_key_name(name)}
    scale = find_shared_scale(point[:, [j for j in present if j not in key_columns]])

    def infer_role(index: int, j: int, name: str) -> Role:
        words = counts[Kind.TEXT][j]
        if name in labels:
            return "chosen"
        if not words and not counts[Kind.NUMBER][j]:
            return "empty"
        if name in numbers:
            return _worded_role(grid, cells, layout.rows, j, name, True) if words else "numbers"
        if index < layout.index_column_count or (index < index_count and (whole[j] or not index)):
            return "text" if words else "identifier"
        if j in key_columns:
            values = cells.with_point[layout.rows, j]
            values = np.where(np.isnan(values), cells.with_comma[layout.rows, j], values)
            if words > counts[Kind.NUMBER][j] and DATE_NAME.fullmatch(name):
                return "date"
            if words and whole[j] and IDENTIFIER_NAME.fullmatch(name) and " " not in name:
                return "text"
            if role := infer_key_role(names, index, values, scale):
                return "text" if words and role == "identifier" else role
        if words > 1 and whole[j] and LABEL_NAME.fullmatch(name):  # titles such as 1917 and Up
            return "text"
        if words:
            return _worded_role(grid, cells, layout.rows, j, name, False)
        if MONTH_NAME.fullmatch(name) and all(
            map(COMPACT_MONTH.fullmatch, grid.text(layout.rows[:SAMPLE_CELLS], j))
        ):
            return "date"
        if not whole[j] or not could_be_key[j]:
            return "numbers"
        return _whole_role(grid.text(layout.rows[:SAMPLE_CELLS], j), name)

    return [
        Column(j, name, infer_role(index, j, name))
        for index, (j, name) in enumerate(zip(present, names, strict=True))
    ]


def _whole_role(sample: list[str], name: str) -> Role:
    sample = [text for text in sample if text[:1].isdigit()]
    if (
        len(sample) > 1
        and all(map(COMPACT_DATE.fullmatch, sample))
        and not AMOUNT_NAME.fullmatch(name)
    ):
        return "date"
    lengths = {len(text) if text.isdigit() else 0 for text in sample}
    is_long_key = len(sample) > 9 and len(lengths) <= 2 and min(lengths) > MAX_EXACT_DIGITS
    return "identifier" if is_long_key or any(map(PADDED.fullmatch, sample)) else "numbers"


def _worded_role(grid: Grid, cells: Cells, rows: Indices, j: int, name: str, forced: bool) -> Role:
    """A column with words in it is labels, unless it looks like numbers with a slip."""
    worded = rows[cells.kinds[rows, j] == Kind.TEXT]
    words = grid.text(worded, j)
    numbers = int((cells.kinds[rows, j] == Kind.NUMBER).sum())
    if _strip_common_unit(cells, worded, j, words):
        return "units"
    if forced:
        return "gaps"
    if all(map(ALPHANUMERIC_CODE.fullmatch, words[:SAMPLE_CELLS])):
        sample = grid.text(rows[:SAMPLE_CELLS], j)
        if {len(text) for text in sample if text} == {len(words[0])}:
            return "text"
    varied = len(set(words)) > 1
    is_text = not numbers or (varied and (len(words) > numbers or all(map(RANGE.fullmatch, words))))
    is_qualified = all(map(QUALIFIED_NUMBER.fullmatch, words[:SAMPLE_CELLS]))
    if is_text and not (is_qualified and (numbers or len(set(words)) > 2)):
        return "text"
    line, value = grid.lines[worded[0]], shorten(tidy(words[0]))
    raise InputError("table.not_a_number", line=line, value=value, column=name)


def _strip_common_unit(cells: Cells, rows: Indices, j: int, words: list[str]) -> bool:
    """If all the words are numbers with one unit, as in 5 kg, put those numbers into ``cells``."""
    first = WITH_UNIT.fullmatch(shorten(words[0]))
    if not first or len(words) < 2 or (cells.kinds[rows[0] :, j] == Kind.NUMBER).sum() > len(words):
        return False
    # Beside bare numbers, 5k or 2M is a multiple and not a unit.
    if first[2] in ("k", "K", "M", "B", "bn", "万", "亿", "i", "j"):
        return False
    unit = first[2]
    if len(singular := unit.removesuffix("s")) > 2:  # 1 star, 2 stars
        unit, words = singular, [word.removesuffix("s") for word in words]
    spelt = [spell(word.removesuffix(unit)) for word in words]
    if any(cell.kind != Kind.NUMBER for cell in spelt):
        return False
    cells.kinds[rows, j], cells.with_point[rows, j], cells.with_comma[rows, j] = np.array(spelt).T
    return True


def _unique(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    unique = []
    for name in names:
        candidate = name
        while seen[candidate]:
            seen[name] += 1
            candidate = f"{name} ({seen[name]})"
        seen[candidate] += 1
        unique.append(candidate)
    return unique
