"""Columns that mix percentages with plain numbers, or one currency with another."""

from collections.abc import Collection

import numpy as np

from ..errors import InputError
from .cells import Cells
from .columns import NUMERIC, Column
from .grid import Grid, Indices, Mask
from .spelling import Kind
from .table import Note, note_if, shorten

CURRENCIES = ("[$＄]", "€", "[£￡]", "[¥￥]", "₹", "₩")


def check_mixed_units(
    grid: Grid, cells: Cells, rows: Indices, columns: list[Column], accepted: Collection[str]
) -> list[Note]:
    """Return a note of the numeric ``columns`` that mix units.

    Raise if the values of one cannot be comparable, unless its name is in ``accepted``.
    """
    numeric = [column for column in columns if column.role in NUMERIC]
    indices = np.array([column.index for column in numeric], np.intp)
    block = np.ix_(rows, indices)
    is_number = cells.kinds[block] == Kind.NUMBER
    is_mixed, is_suspect = np.zeros(len(numeric), bool), np.zeros_like(is_number)
    is_percentage = cells.is_percentage[block] & is_number
    if is_percentage.any() and not _is_uniform_by_row(is_percentage, is_number):
        magnitudes = np.abs(cells.rough(rows, indices))
        is_plain = is_number & ~is_percentage & (magnitudes > 0)
        is_mixed |= is_percentage.any(axis=0) & is_plain.any(axis=0)
        is_majority = is_percentage.sum(axis=0) > is_plain.sum(axis=0)
        is_suspect |= is_plain & is_majority & (magnitudes >= 1)
    if grid.cells.str.contains("|".join(CURRENCIES)).any():
        masks = np.array(
            [grid.cells.str.contains(c).to_numpy(bool)[grid.places[block]] for c in CURRENCIES]
        )
        has_symbol, counts = masks.any(axis=0), masks.sum(axis=1)
        has_several = (counts > 0).sum(axis=0) > 1
        is_mixed |= has_several
        is_commonest = np.take_along_axis(masks, counts.argmax(axis=0)[None, None], axis=0)[0]
        is_explicit = (has_symbol | ~is_number).all(axis=0)
        is_suspect |= has_symbol & ~is_commonest & has_several & is_explicit
    is_suspect &= np.array([column.name not in accepted for column in numeric], bool)
    for i, j in np.argwhere(is_suspect)[:1].tolist():
        value = shorten(grid.text(rows[i], indices[j])[0])
        name = shorten(numeric[j].name)
        raise InputError("table.mixed_units", line=grid.lines[rows[i]], value=value, name=name)
    return note_if("mixed_units", [numeric[j].name for j in np.flatnonzero(is_mixed)])


def _is_uniform_by_row(has_unit: Mask, is_number: Mask) -> bool:
    """Return whether the unit belongs to whole rows, as a margin below revenue and cost does."""
    counts = has_unit.sum(axis=1)
    return bool(counts.max() > 1 and ((counts == 0) | (counts == is_number.sum(axis=1))).all())
