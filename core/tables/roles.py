"""Applying the roles that the caller sets or the reader infers: excluded rows and missing codes."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from numbers import Integral

import numpy as np

from ..errors import InputError
from .cells import Cells
from .grid import Grid, Indices, Mask
from .layout import Layout
from .missing_codes import DetectedCode, detect_missing_codes, format_code
from .spelling import Kind, tidy
from .table import LISTED_ITEMS, SourceFormat, Table, note_if, shorten
from .totals import find_total_rows

type RowKeys = int | str | Iterable[int | str]

# A shorter matrix without header or labels is read as typed, with no search for codes.
MIN_BARE_ROWS = 8


def match_excluded_rows(grid: Grid, cells: Cells, keys: RowKeys) -> Mask:
    """Return the rows of ``grid`` whose line number, first cell or text cell is in ``keys``."""
    is_excluded = np.zeros(len(grid.lines), bool)
    for key in _list_row_keys(keys):
        if isinstance(key, str):
            is_equal = (grid.cells == tidy(key)).to_numpy(bool)[grid.places]
            is_match = is_equal[:, 0] | (is_equal & (cells.kinds == Kind.TEXT)).any(axis=1)
        else:
            is_match = grid.lines == key
        if not is_match.any():
            raise InputError("table.no_row", value=shorten(str(key)))
        is_excluded |= is_match
    return is_excluded


def exclude_array_rows(table: Table, keys: RowKeys) -> Table:
    """Return ``table``, a bare array, without the rows whose numbers (from 1) are in ``keys``."""
    numbers = np.arange(1, table.values.shape[0] + 1)
    excluded = _list_row_keys(keys)
    for key in excluded:
        if isinstance(key, str) or not 1 <= key <= len(numbers):
            raise InputError("table.no_row", value=shorten(str(key)))
    kept = numbers[~np.isin(numbers, excluded)]
    if not len(kept):
        raise InputError("table.empty")
    return replace(
        table,
        values=table.values[kept - 1] if excluded else table.values,
        notes=(*table.notes, *note_if("excluded_rows", excluded)),
        source_format=SourceFormat(table.column_labels, (), kept),
    )


def exclude_totals(grid: Grid, cells: Cells, layout: Layout, drop_totals: bool | None) -> Layout:
    """Return ``layout`` without its totals. With ``drop_totals`` None, a doubtful row raises."""
    if drop_totals is False:
        return layout
    is_total, is_ambiguous = find_total_rows(grid, cells, layout.rows)
    if is_ambiguous.any() and not drop_totals:
        row = layout.rows[is_ambiguous.argmax()]
        value = shorten(grid.quote_row(row))
        raise InputError("table.ambiguous_total", line=grid.lines[row], value=value)
    is_total |= is_ambiguous
    totals = layout.rows[is_total].tolist()
    # A note shows its first items and counts the others, so those need no quotation.
    items = [*map(grid.quote_row, totals[:LISTED_ITEMS]), *grid.lines[totals[LISTED_ITEMS:]]]
    notes = [*layout.notes, *note_if("totals", items)]
    return replace(layout, rows=layout.rows[~is_total], notes=notes)


def apply_missing_codes(
    table: Table, codes: Collection[float] | None, column_names: Collection[str]
) -> Table:
    """Return ``table`` with NaN for ``codes`` in ``column_names``, or in all columns if empty.

    With ``codes`` None they are detected, and one that could be a measurement raises.
    """
    for name in sorted(set(column_names) - set(table.column_order)):
        raise InputError("table.no_column", column=shorten(name))
    if table.is_sparse:
        if codes:
            raise InputError("table.sparse_codes")
        return table
    columns = np.flatnonzero([name in column_names for name in table.column_labels])
    if not column_names:
        columns = np.arange(len(table.column_labels))
    if codes is None:
        found = _detect_certain_codes(table, columns)
    else:
        found = [DetectedCode(code, columns, is_certain=True) for code in codes]
    if not found:
        return table
    values, items = table.values.copy(), []
    for code in found:
        rows, indices = np.nonzero(values[:, code.columns] == code.value)
        values[rows, code.columns[indices]] = np.nan
        names = [table.column_labels[j] for j in code.columns[np.unique(indices)]]
        items += [f"{format_code(code.value)} ({', '.join(names)})"] if names else []
    if np.isnan(values).all():
        raise InputError("table.no_numbers")
    return replace(table, values=values, notes=(*table.notes, *note_if("missing_codes", items)))


def _detect_certain_codes(table: Table, columns: Indices) -> list[DetectedCode]:
    source = table.source_format
    assert source is not None
    is_bare = not table.labels and not source.header_rows
    if is_bare and len(table.values) < MIN_BARE_ROWS:
        return []
    is_whole_table = len(columns) == len(table.column_labels)
    detected = detect_missing_codes(table.values if is_whole_table else table.values[:, columns])
    detected = [replace(code, columns=columns[code.columns]) for code in detected]
    for code in detected:
        if not code.is_certain:
            column = code.columns[0]
            raise InputError(
                "table.ambiguous_code",
                line=source.line_numbers[(table.values[:, column] == code.value).argmax()],
                code=format_code(code.value),
                name=shorten(table.column_labels[column]),
            )
    return detected


def _list_row_keys(keys: RowKeys) -> list[int | str]:
    listed = list(keys) if isinstance(keys, Iterable) and not isinstance(keys, str) else [keys]
    for key in listed:
        if isinstance(key, bool) or not isinstance(key, Integral | str):
            raise InputError("table.option", name="exclude_rows", value=repr(key))
    return listed
