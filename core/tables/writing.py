"""Downloads: CSV that a spreadsheet opens without running any label as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from ..checks import Array
from .selection import select_labels
from .table import Table

# A spreadsheet that splits at semicolons starts a new cell after one, even inside quotes.
FORMULA_START = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[-=+@＝＋－＠])")
# Spreadsheets truncate a longer cell.
MAX_CELL_LENGTH = 32_000


def as_text(label: str) -> str:
    """The label, with an apostrophe wherever a spreadsheet would see the start of a formula.

    >>> as_text("=1+1"), as_text("a-b")
    ("'=1+1", 'a-b')
    """
    return FORMULA_START.sub(r"\1'", label)


def write_csv(
    values: Array, column_labels: Sequence[str], labels: Mapping[str, Sequence[str]] | None = None
) -> bytes:
    """Columns of labels, then the numbers in full precision, blank where missing.

    The byte-order mark is what tells Excel that the file is UTF-8.
    """
    labels = labels or {}
    header = list(map(as_text, [*labels, *column_labels]))
    rows = (
        [*map(as_text, names), *_list_numbers(numbers)]
        for numbers, *names in zip(values, *labels.values(), strict=True)
    )
    return _encode_csv([header], rows)


def write_approximation_csv(table: Table, values: Array, rows: NDArray[np.intp]) -> bytes:
    """Return ``values``, which approximate ``rows`` of ``table``, in the layout of its file.

    The header rows, column order and percentages are the file's. If those rows had gaps, a last
    column names them.
    """
    source = table.source_format
    header = [list(row) for row in source.header_rows] if source else [list(table.column_order)]
    order = list(table.column_order)
    labels = [[column[i] for i in rows.tolist()] for column in table.labels.values()]
    # Each row is built as numbers, labels and one blank, then permuted into the file's order.
    positions = {name: i for i, name in enumerate([*table.column_labels, *table.labels])}
    permutation = [positions.get(name, -1) for name in order]
    if table.missing and (gaps := np.isnan(table.values[rows])).any():
        labels.append([_describe_gaps(row, table.column_labels) for row in gaps])
        permutation.append(len(positions))
        header = header or [order]
        header = [[*row, "" if i else "gaps filled"] for i, row in enumerate(header)]
    is_percentage = source.is_percentage if source else None

    def format_row(index: int) -> list[object]:
        cells = _list_numbers(values[index])
        if is_percentage is not None:
            for j in np.flatnonzero(is_percentage[rows[index]]).tolist():
                cells[j] = f"{100 * values[index, j]:.15g}%"
        cells += [*(as_text(column[index]) for column in labels), ""]
        return [cells[position] for position in permutation]

    escaped_header = [list(map(as_text, row)) for row in header]
    return _encode_csv(escaped_header, map(format_row, range(len(rows))))


def write_left_factor_csv(table: Table, U: Array, rows: NDArray[np.intp]) -> bytes:
    """Return ``U`` with the labels of ``rows`` of ``table``, or else their numbers."""
    names = [f"u{j + 1}" for j in range(U.shape[1])]
    return write_csv(U, names, select_labels(table, rows))


def write_right_factor_csv(table: Table, Vt: Array, offset: Array, scale: Array) -> bytes:
    """Return V, with the ``offset`` and ``scale`` that restore the units of each column."""
    names = [*(f"v{j + 1}" for j in range(len(Vt))), "subtracted_mean", "scale"]
    return write_csv(np.column_stack([Vt.T, offset, scale]), names, {"column": table.column_labels})


def write_npz(**arrays: Array) -> bytes:
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **arrays)
    return file.getvalue()


def _describe_gaps(is_gap: NDArray[np.bool_], column_labels: Sequence[str]) -> str:
    names = [column_labels[j] for j in np.flatnonzero(is_gap).tolist()]
    return f"{len(names)} of {len(is_gap)}: {', '.join(names)}"[:MAX_CELL_LENGTH] if names else ""


def _list_numbers(numbers: Array) -> list[object]:
    """Return ``numbers`` as Python floats, with None, which ``csv`` leaves blank, for NaN."""
    return list(np.where(np.isnan(numbers), np.array(None), numbers).tolist())


def _encode_csv(header: Iterable[Sequence[str]], rows: Iterable[Sequence[object]]) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerows(header)
    writer.writerows(rows)
    return file.getvalue().encode("utf-8-sig")
