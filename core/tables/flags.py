"""Flags and footnote marks after a number, as in ``6.0 b``, ``5.8 (p)``, ``7.1*`` or ``9[1]``."""

from dataclasses import replace

import numpy as np

from .cells import Cells
from .grid import Grid
from .spelling import Kind

# Eurostat's observation flags. "m" is omitted because it also means million.
LETTERS = "[bcdefinprsuvz]{1,4}"
FOOTNOTE_MARK = r"\[(?:(?:note |nb |n |注 ?)?[0-9]{1,3}|[a-z]{1,4}|citation needed)\]"
FLAG = rf"(?: +{LETTERS}| *\({LETTERS}\)|(?: *{FOOTNOTE_MARK})+| ?[*†‡]{{1,3}})"
FLAGGED_CELL = rf"[-−]?[0-9][0-9., ]*%?{FLAG}|: *[a-z]{{1,4}}|[-−]?[0-9]+[.,][0-9]+[bcdefpu]{{1,3}}"
EUROSTAT_CORNER = r"(?i).*\\time.*"


def remove_flags(grid: Grid, cells: Cells) -> tuple[Grid, list[str]]:
    """Return ``grid`` without the flags in its numeric columns, and the distinct flags."""
    is_text = cells.kinds == Kind.TEXT
    texts = grid.cells.take(grid.places[is_text])
    is_flagged = np.zeros_like(is_text)
    is_flagged[is_text] = texts.str.fullmatch(FLAGGED_CELL).to_numpy(bool)
    if not is_flagged.any():
        return grid, []
    is_eurostat = texts.str.fullmatch(EUROSTAT_CORNER).any() or (grid.cells == ":").any()
    if not is_eurostat:
        # A column's first cell may be a name, such as "7 d".
        is_flagged &= (cells.kinds != Kind.BLANK).cumsum(axis=0) > 1
        number_counts = (cells.kinds == Kind.NUMBER).sum(axis=0)
        is_flagged &= number_counts + is_flagged.sum(axis=0) > (is_text & ~is_flagged).sum(axis=0)
        if not is_flagged[:, number_counts > 0].any():
            return grid, []
    indices = grid.places[is_flagged]
    flagged = grid.cells.take(indices)
    flags = flagged.str.replace(r"^[-−0-9.,%: ]+", "", regex=True).unique().tolist()
    if flags == ["b"] and not is_eurostat:  # may mean billion
        return grid, []
    stripped = grid.cells.copy()
    stripped.array[indices] = flagged.str.replace(r" *[a-z*†‡(\[].*$", "", regex=True).array
    return replace(grid, cells=stripped), flags
