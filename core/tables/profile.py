"""Which rows of a grid have content, and which of its columns hold numbers or words."""

import numpy as np

from ..errors import InputError
from .cells import Cells
from .grid import Grid, Mask
from .spelling import Kind

# A header is looked for among this many rows, and a footer likewise.
SEARCHED_ROWS = 50


class GridProfile:
    """``rows`` are the rows with content; ``numeric``, ``textual`` and ``used`` are columns."""

    def __init__(
        self, grid: Grid, cells: Cells, skip_lines: int, separator: str | None, is_excluded: Mask
    ) -> None:
        self.grid, self.cells, self.separator = grid, cells, separator
        self.filled, self.number = cells.kinds != Kind.BLANK, cells.kinds == Kind.NUMBER
        self.word = cells.kinds == Kind.TEXT
        is_present = self.filled.any(axis=1) & ~is_excluded
        self.skipped = np.flatnonzero(is_present & (grid.lines <= skip_lines))
        self.rows = np.flatnonzero(is_present & (grid.lines > skip_lines))
        with_numbers = self.rows[self.number[self.rows].any(axis=1)]
        if not len(with_numbers):
            raise InputError("table.no_numbers" if len(self.rows) else "table.empty")
        # The lower rows are the least likely to be titles, so they show what data looks like.
        typical = with_numbers[min(len(with_numbers) // 3, SEARCHED_ROWS) :]
        numbers, words = self.number[typical].sum(axis=0), self.word[typical].sum(axis=0)
        self.numeric = np.flatnonzero((numbers > 0) & (numbers >= words))
        if not len(self.numeric):
            self.numeric = np.flatnonzero(numbers)
        self.textual = np.flatnonzero(words > numbers)
        self.used = np.flatnonzero(self.filled[typical].any(axis=0))
        self.width = int(np.bincount(grid.lengths[with_numbers]).argmax())
