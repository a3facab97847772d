"""The cells of a text file or a sheet, as text, before anything is known about them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..errors import InputError
from .limits import require_dense_shape
from .spelling import tidy

type Index = int | np.intp
type Indices = NDArray[np.intp]
type Mask = NDArray[np.bool_]

# Cells move into Arrow's compact strings this many at a time, which bounds the memory.
BATCH_CELLS = 100_000
TEXT = "string[pyarrow]"


@dataclass(frozen=True, eq=False)
class Grid:
    """``cells`` runs row by row, and ``places[i, j]`` finds a cell in it.

    Rows keep their line in the file and their own length; short ones are padded with blanks.
    """

    cells: pd.Series[str]
    places: Indices
    lines: Indices
    lengths: Indices
    has_quoted_row_names: bool = False  # every line starts with a quotation mark, as R writes

    def text(
        self, rows: Index | Indices, columns: Index | Indices | slice = slice(None)
    ) -> list[str]:
        """The cells of one row or one column."""
        return self.cells.take(np.ravel(self.places[rows, columns])).tolist()

    def quote_row(self, row: Index) -> str:
        """Return the non-blank cells of ``row``, joined for a message."""
        return " ".join(filter(None, map(tidy, self.text(row))))


def make_grid(rows: Iterable[tuple[int, Sequence[str]]]) -> Grid:
    """The grid of rows that come with their line numbers."""
    batches, lines, lengths, width = [], [], [], 0
    batch: list[str] = []
    for line, row in rows:
        lines.append(line)
        lengths.append(len(row))
        batch += row
        if len(row) > width or len(batch) > BATCH_CELLS:
            width = max(width, len(row))
            require_dense_shape(len(lines), width)
            batches.append(pd.Series(batch, dtype=TEXT))
            batch = []
    if not width:
        raise InputError("table.empty")
    require_dense_shape(len(lines), width)
    batches.append(pd.Series([*batch, ""], dtype=TEXT))
    cells = pd.concat(batches, ignore_index=True).str.strip()
    # Arrow would concatenate the batches anew for every lookup; this does it once.
    cells = pd.Series(cells.array.take(np.arange(len(cells))), dtype=TEXT)
    places = np.full((len(lines), width), len(cells) - 1)
    places[np.arange(width) < np.array(lengths)[:, None]] = np.arange(len(cells) - 1)
    return Grid(cells, places, np.array(lines), np.array(lengths))
