"""What a flipbook can show side by side: charts, pictures, heat maps and typeset matrices."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.typing import NDArray

from core.charts.marks import Chart
from core.checks import Array
from core.palette import Role

from .notation import number


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: NDArray[np.uint8]  # (h, w) or (h, w, 3)
    title: str
    _: KW_ONLY
    weight: float = 1.0


@dataclass(frozen=True, eq=False)
class Heatmap:
    """Zero is blank, ±``limit`` is the full colour of each sign, and NaN is grey."""

    values: Array
    limit: float
    title: str
    _: KW_ONLY
    positive: Role = "u"
    negative: Role = "v"
    stretch: bool = False  # fill the panel, rather than keep the cells square
    weight: float = 1.0


@dataclass(frozen=True, eq=False)
class Cells:
    """A matrix in brackets or, with headings, a table. ``lit`` tints (row, column, role)."""

    rows: Sequence[Sequence[str]]
    title: str
    _: KW_ONLY
    role: Role = "ink"
    lit: Sequence[tuple[int, int, Role]] = ()
    row_names: Sequence[str] = ()
    column_names: Sequence[str] = ()
    entry_width: int = 0  # minimum, in digits, so that columns do not move during a drag
    weight: float = 1.0


type Panel = Chart | Picture | Heatmap | Cells


def decimals(matrix: Array, digits: int = 3) -> list[list[str]]:
    """Return the entries of ``matrix``, to ``digits`` significant digits, as rows of ``Cells``."""
    return [[number(entry, digits) for entry in row] for row in matrix]
