"""Finding the table in a grid: its column names, its rows of data, and what surrounds them."""

import re
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from .cells import Cells
from .grid import Grid, Index, Indices, Mask
from .headers import HeaderSearch
from .merged_headers import merge_header_rows
from .profile import SEARCHED_ROWS
from .spelling import tidy
from .table import Note, note_if, shorten
from .totals import SUMMARY

MAX_COMPARED_NAMES = 50
FOOTNOTE = re.compile(r"(sources?|notes?|资料来源|来源|注)\s*[:：]|[*©]", re.I)


@dataclass(frozen=True, eq=False)
class Layout:
    names: list[str]  # one for each column of the grid, blank where it has none
    header_rows: list[list[str]]  # the header as the file has it, aligned with ``names``
    index_column_count: int  # leading columns of a pandas index, named in a row of its own
    rows: Indices
    notes: list[Note]


def find_layout(
    grid: Grid,
    cells: Cells,
    header: bool | None,
    skip_lines: int,
    separator: str | None,
    is_excluded: Mask,
) -> Layout:
    """``separator`` is None for a sheet, whose rows cannot be ragged.

    Rows of ``grid`` for which ``is_excluded`` is true are ignored.
    """
    return _Search(grid, cells, skip_lines, separator, is_excluded).layout(header)


class _Search(HeaderSearch):
    def layout(self, header: bool | None) -> Layout:
        header_rows, top, start, index_column_count = self.find_header(header)
        body = self.rows[start:]
        end = len(body)
        while end > max(1, len(body) - SEARCHED_ROWS) and self._is_footer(*body[end - 2 : end]):
            end -= 1
        body, below = body[:end], body[end:]
        repeated = self._find_repeated_headers(top, body)
        body = body[~np.isin(body, repeated)]
        if not self.number[body].any():
            raise InputError("table.no_numbers")
        above = [*self.skipped, *(row for row in self.rows[:start] if row not in header_rows)]
        self._require_unabridged(top, body)
        self._require_even(body)
        header_cells = [
            self._names(row, body) if row == top else list(map(tidy, self.grid.text(row)))
            for row in header_rows
        ]
        names = [""] * self.filled.shape[1]
        if top is not None:
            has_data = self.filled[body].any(axis=0).tolist()
            levels = header_cells[:-1] if index_column_count else header_cells
            names = merge_header_rows(levels, header_rows.index(top), has_data)
            if index_column_count:
                names = [own or name for own, name in zip(header_cells[-1], names, strict=True)]
        header_lines = self.grid.lines[header_rows].tolist()
        notes = [
            *note_if("header" if len(header_rows) == 1 else "header_rows", header_lines),
            *([] if header_rows else [Note("no_header")]),
            *note_if("above", [self.grid.quote_row(row) for row in above]),
            *note_if("below", [self.grid.quote_row(row) for row in below]),
            *note_if("repeated_headers", self.grid.lines[repeated].tolist()),
            *note_if("empty_rows", self._empty_lines(body)),
        ]
        return Layout(names, header_cells, index_column_count, body, notes)

    def _find_repeated_headers(self, top: int | None, body: Indices) -> Indices:
        """Return the rows of ``body`` that repeat row ``top``, as in concatenated files.

        After an empty line, such a row may start another table, so it is not among them.
        """
        if top is None or not self.word[top].any():
            return body[:0]
        rows = body[1:][np.diff(self.grid.lines[body]) == 1]
        rows = rows[(self.word[rows] == self.word[top]).all(axis=1)]
        for column in np.flatnonzero(self.filled[top])[:MAX_COMPARED_NAMES]:
            texts = self.grid.cells.take(self.grid.places[rows, column])
            rows = rows[(texts == self.grid.text(top, column)[0]).to_numpy(bool)]
        return np.asarray(rows)

    def _require_unabridged(self, top: int | None, body: Indices) -> None:
        """Refuse a printed data frame that has an ellipsis for its middle rows or columns."""
        if self.separator != " ":
            return
        empty_rows = body[~(self.number | self.word)[body].any(axis=1)][:SEARCHED_ROWS]
        has_row = any(
            {"..."} <= set(self.grid.text(row)) <= {"...", "..", ""} for row in empty_rows
        )
        if has_row or (top is not None and "..." in self.grid.text(top)):
            raise InputError("table.abridged")

    def _is_footer(self, previous: Index, row: Index) -> bool:
        first = int(self.filled[row].argmax())
        text = self.grid.text(row, first)[0]
        if not self.word[row, first]:
            return False
        if SUMMARY.fullmatch(text):  # a complete row is judged by its values, in totals.py
            is_ragged = self.separator is not None and self.grid.lengths[row] != self.width
            return bool(is_ragged or not self.number[row].any())
        if FOOTNOTE.match(text) and self.grid.lengths[row] != self.width:
            return True
        if self.filled[row].sum() > 1 or len(self.used) == 1:
            return False
        apart = self.grid.lines[row] - self.grid.lines[previous] > 1
        short = self.separator is not None and self.grid.lengths[row] < self.width
        stacked = self.filled[previous].sum() == 1 and not self.number[previous].any()
        return bool(apart or short or stacked or first in self.numeric or FOOTNOTE.match(text))

    def _require_even(self, rows: Indices) -> None:
        """A row with a cell too few or too many would put numbers under the wrong names."""
        if self.separator is None:
            return
        needed = min(self.width, int(self.used[-1]) + 1)
        uneven = (self.grid.lengths[rows] < needed) | self.filled[rows, self.width :].any(axis=1)
        if uneven.any():
            raise self._ragged(rows[uneven.argmax()])

    def _names(self, row: Index, body: Indices) -> list[str]:
        names = [tidy(name) for name in self.grid.text(row)]
        if self.separator is None:
            return names
        length = self.grid.lengths[row]
        if self.filled[body, length:].any():
            # R and pandas print no name above the row labels.
            first = self.cells.with_point[body, 0]
            is_key = (first % 1 == 0).all() and len(np.unique(first)) == len(first)
            has_labels = 0 in self.textual or (is_key and (len(first) > 2 or first[0] in (0, 1)))
            # With commas, the extra cell could be the second half of a decimal number.
            has_row_names = self.grid.has_quoted_row_names or (has_labels and self.separator != ",")
            if length == self.width - 1 and has_row_names:
                return ["", *names[:-1]]
            raise self._ragged(row)
        if any(names[self.width :]):
            raise self._ragged(row)
        return names

    def _ragged(self, row: Index) -> InputError:
        return InputError(
            "table.ragged",
            line=self.grid.lines[row],
            value=shorten(self.grid.quote_row(row)),
            count=self.grid.lengths[row],
            width=self.width,
        )

    def _empty_lines(self, body: Indices) -> list[int]:
        """Lines inside the table that have separators and nothing else."""
        inside = np.arange(body[0], body[-1])
        return list(self.grid.lines[inside[~self.filled[inside].any(axis=1)]])
