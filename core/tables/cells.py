"""Reading every cell of a grid at once, and settling the decimal mark."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..checks import Array
from ..errors import InputError
from .grid import Grid, Index, Indices, Mask
from .spelling import FRACTION, Kind, Spelling, spell

# Nearly every cell is spelt like this, and Arrow reads those without a Python call each.
PLAIN = r"-?[0-9]+(?:[.,][0-9]+)?(?:[eE][-+]?[0-9]+)?"
# Dates, times and identifiers are mostly distinct, and ``spell`` would take a call for each.
CERTAINLY_TEXT = (
    r"(?:.*[0-9][-/:][0-9]|[0-9_-]*[a-df-zA-DF-Z].*[0-9]|[0-9]+[a-df-zA-DF-Z]|.*[a-zA-Z]{9})"
)
COULD_BE_THOUSANDS = r"-?[1-9][0-9]{0,2}[.,][0-9]{3}"


@dataclass(frozen=True, eq=False)
class Cells:
    """Each cell's kind, and its value under either decimal mark, in the shape of the grid."""

    kinds: NDArray[np.int8]
    with_point: Array
    with_comma: Array
    is_percentage: Mask

    def rough(self, rows: Index | Indices, columns: Indices) -> Array:
        """Values good enough to recognise a header by, before the mark is settled."""
        point, comma = self.with_point[rows][..., columns], self.with_comma[rows][..., columns]
        return np.where(np.isnan(point), comma, point)


def read_cells(
    grid: Grid, decimal: str | None, stored: Array | None, missing_words: Collection[str]
) -> Cells:
    """``stored`` has the numbers that a workbook keeps as numbers, and NaN for other cells.

    A cell that equals one of ``missing_words``, in any letter case, is missing.
    """
    text = grid.cells
    kinds = np.full(len(text), Kind.NUMBER, np.int8)
    point, comma = np.full((2, len(text)), np.nan)

    is_percentage = text.str.endswith("%").to_numpy(bool, copy=True)
    digits = text.str.replace(" ?%$", "", regex=True) if is_percentage.any() else text
    plain = _matches(digits, PLAIN)
    simple = digits[plain]
    has_point, has_comma = (simple.str.contains(mark, regex=False).to_numpy(bool) for mark in ".,")
    pointed = simple.str.replace(",", ".") if has_comma.any() else simple
    value = pointed.astype("float64[pyarrow]").to_numpy(np.float64)
    grouped = np.where(_matches(simple, COULD_BE_THOUSANDS), np.rint(value * 1000), np.nan)
    point[plain] = np.where(has_comma, grouped, value)
    comma[plain] = np.where(has_point, grouped, value)
    point[is_percentage] /= 100
    comma[is_percentage] /= 100

    codes, others = pd.factorize(text[~plain])
    spelt = np.tile(np.array(Spelling(Kind.TEXT), float), (len(others), 1))
    is_unknown = ~np.asarray(others.str.match(CERTAINLY_TEXT), bool)
    spelt[is_unknown] = [spell(cell) for cell in others[is_unknown].tolist()]
    kinds[~plain], point[~plain], comma[~plain] = spelt[codes].T
    is_percentage[~plain] = np.asarray(others.str.contains("[%％]"), bool)[codes]
    if missing_words:
        is_code = others.str.lower().isin([word.lower() for word in missing_words])
        kinds[np.flatnonzero(~plain)[is_code[codes]]] = Kind.MISSING

    if decimal:
        point = comma = point if decimal == "." else comma
        kinds[(kinds == Kind.NUMBER) & np.isnan(point)] = Kind.TEXT
    if stored is not None:
        known = np.flatnonzero(~np.isnan(stored))
        point[known] = comma[known] = stored[known]
        kinds[known] = Kind.NUMBER
    # Beside words, 3/4 may be a date or a score. Among numbers alone it is a fraction.
    words = np.flatnonzero(kinds == Kind.TEXT)
    if len(words) and _matches(text.take(words), FRACTION).all():
        top, bottom = text.take(words).str.split("/", expand=True).to_numpy(np.float64).T
        point[words] = comma[words] = top / bottom
        kinds[words] = Kind.NUMBER
    return Cells(
        kinds[grid.places], point[grid.places], comma[grid.places], is_percentage[grid.places]
    )


def settle_decimal_mark(
    grid: Grid, cells: Cells, rows: Indices, columns: Indices, point_is_usual: bool
) -> tuple[Array, bool]:
    """The values of these cells, and whether any has a decimal comma.

    1,234 and 1.234 have two readings. Their column's other numbers decide, then the whole
    table's; failing both, the reader asks.
    """
    block = np.ix_(rows, columns)
    point, comma = cells.with_point[block], cells.with_comma[block]
    no_point, no_comma = np.isnan(point), np.isnan(comma)
    says_point, says_comma = (no_comma & ~no_point).any(axis=0), (no_point & ~no_comma).any(axis=0)
    silent = ~says_point & ~says_comma
    says_point, says_comma = (says | (silent & says.any()) for says in (says_point, says_comma))
    unsettled = (point != comma) & ~no_point & ~no_comma & (says_point == says_comma)
    if point_is_usual:
        unsettled &= (np.abs(point) > np.abs(comma)) | (says_comma & ~silent)
    if unsettled.any():
        i, j = np.unravel_index(unsettled.argmax(), unsettled.shape)
        small, large = sorted((point[i, j], comma[i, j]), key=abs)
        raise InputError(
            "table.ambiguous_mark",
            line=grid.lines[rows[i]],
            value=grid.text(rows[i], columns[j])[0],
            small=f"{small:g}",
            large=f"{large:g}",
        )
    use_comma = no_point | (says_comma & ~says_point & ~no_comma)
    return np.where(use_comma, comma, point), bool(says_comma.any())


def _matches(text: pd.Series[str], pattern: str) -> Mask:
    return text.str.fullmatch(pattern).to_numpy(bool)
