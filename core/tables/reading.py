"""``read_table``: from the bytes of a file to numbers, labels and an account of the reading."""

import codecs
import re
from collections.abc import Collection
from pathlib import PurePath

import numpy as np

from ..checks import Array, as_count
from ..errors import InputError
from ..typed.detection import is_matrix_notation
from ..typed.matrices import parse_float_matrix
from .arrays import BANNER, read_matrix_market, read_npy
from .cells import Cells, read_cells, settle_decimal_mark
from .columns import LABELS, NUMERIC, Column, sort_columns
from .delimited import SEPARATORS, decode_text, split_text
from .flags import remove_flags
from .grid import Grid, Mask, make_grid
from .layout import Layout, find_layout
from .limits import require_bytes, require_dense_shape
from .missing_codes import Codes, parse_codes
from .mixed_units import check_mixed_units
from .roles import (
    RowKeys,
    apply_missing_codes,
    exclude_array_rows,
    exclude_totals,
    match_excluded_rows,
)
from .spelling import tidy
from .table import Note, SourceFormat, Table, note_if, numbered

SIGNATURES = {b"PK\x03\x04": "workbook", b"\x93NUMPY": "npy"}
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
UNSUPPORTED = (".ods", ".numbers", ".npz", ".zip", ".gz", ".parquet", ".mat", ".json", ".pdf")


def read_table(
    data: bytes,
    name: str,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    skip_lines: int = 0,
    label_columns: Collection[str] = (),
    number_columns: Collection[str] = (),
    missing_codes: Codes | None = None,
    missing_code_columns: Collection[str] = (),
    exclude_rows: RowKeys = (),
    drop_totals: bool | None = None,
) -> Table:
    """The table in a CSV, TSV, text, XLSX, NPY or Matrix Market file.

    An option left at None is worked out from the file; where the file allows two readings,
    ``InputError`` names the line and the option that settles it. Columns are chosen by name.
    Words in one of the ``number_columns`` count as missing.

    ``missing_codes`` are the numbers or words that mean missing; ``()`` means that none does.
    Numeric codes apply to ``missing_code_columns``, or else to every column of numbers.
    ``exclude_rows`` holds line numbers and row labels. ``drop_totals`` says whether rows that
    look like totals, subtotals or means are left out.

    >>> table = read_table(b"city;rain;sun\\nOslo;76,3;NA\\nRome;80,4;2473", "weather.csv")
    >>> table.row_labels, table.column_labels, table.values.tolist()
    (('Oslo', 'Rome'), ('rain', 'sun'), [[76.3, nan], [80.4, 2473.0]])
    """
    if not isinstance(data, bytes | bytearray):
        raise InputError("table.not_bytes")
    _require_choice("separator", separator, SEPARATORS)
    _require_choice("decimal", decimal, (".", ","))
    _require_choice("header", header, (True, False))
    skip_lines = as_count(skip_lines, "skip_lines", 0)
    require_bytes(len(data))
    _require_choice("drop_totals", drop_totals, (True, False))
    codes, missing_words = None, list[str]()
    if missing_codes is not None:
        codes, missing_words = parse_codes(missing_codes, "missing_codes")

    def apply_roles(table: Table) -> Table:
        return apply_missing_codes(table, codes, _names(missing_code_columns))

    stored = None
    match file_format(data, name):
        case "npy":
            return apply_roles(exclude_array_rows(read_npy(data), exclude_rows))
        case "mtx":
            table = read_matrix_market(data.removeprefix(codecs.BOM_UTF8))
            return apply_roles(exclude_array_rows(table, exclude_rows))
        case "workbook":
            from .workbook import read_sheet

            separator = None
            grid, stored, notes = read_sheet(data, sheet)
        case _:
            text, notes = decode_text(data, encoding)
            # With a decimal comma, "1,5;2,5" is one row of cells and not two rows of a matrix.
            is_delimited = separator or (decimal == "," and not re.search(r"[\[{]", text))
            if is_delimited or not is_matrix_notation(text):
                grid, separator, split_notes = split_text(text, separator)
                notes += split_notes
            elif header or skip_lines or label_columns:
                grid = _make_matrix_grid(_parse_notation(text).values)
                header, decimal = bool(header), "."
            else:
                return apply_roles(exclude_array_rows(_parse_notation(text), exclude_rows))

    cells = read_cells(grid, decimal, stored, missing_words)
    grid, flags = remove_flags(grid, cells)
    if flags:
        cells = read_cells(grid, decimal, stored, missing_words)
    is_excluded = match_excluded_rows(grid, cells, exclude_rows)
    with np.errstate(invalid="ignore", over="ignore"):  # an infinity is refused below, by its line
        layout = find_layout(grid, cells, header, skip_lines, separator, is_excluded)
        layout = exclude_totals(grid, cells, layout, drop_totals)
        columns = sort_columns(grid, cells, layout, _names(label_columns), _names(number_columns))
    notes += [
        *layout.notes,
        *note_if("excluded_rows", grid.lines[is_excluded].tolist()),
        *note_if("flags", flags),
        *check_mixed_units(grid, cells, layout.rows, columns, _names(number_columns)),
    ]
    point_is_usual = separator in (",", "，", " ", "::")
    return apply_roles(_assemble(grid, cells, layout, columns, point_is_usual, notes))


def file_format(data: bytes, name: str) -> str:
    """Which of "text", "workbook", "npy" and "mtx" a file is. Its content outranks its name."""
    suffix = PurePath(name).suffix.lower()
    if not data:
        raise InputError("table.empty")
    if data.startswith(OLD_EXCEL):
        raise InputError("table.old_excel")
    if suffix in UNSUPPORTED:
        raise InputError("table.unsupported", suffix=suffix)
    start = data[:64].removeprefix(codecs.BOM_UTF8)
    if BANNER.match(start):
        return "mtx"
    for signature, kind in SIGNATURES.items():
        if start.startswith(signature):
            return kind
    return {".npy": "npy", ".mtx": "mtx"}.get(suffix, "text")


def _assemble(
    grid: Grid,
    cells: Cells,
    layout: Layout,
    columns: list[Column],
    point_is_usual: bool,
    notes: list[Note],
) -> Table:
    rows = layout.rows
    numeric = [column for column in columns if column.role in NUMERIC]
    if not numeric:
        raise InputError("table.only_labels", column=columns[-1].name)
    indices = np.array([column.index for column in numeric])
    values, decimal_comma = settle_decimal_mark(grid, cells, rows, indices, point_is_usual)
    if np.isnan(values).all():
        raise InputError("table.no_numbers")
    for i, j in np.argwhere(np.isinf(values))[:1].tolist():
        value = grid.text(int(rows[i]), int(indices[j]))[0][:30]
        raise InputError("table.infinite", line=grid.lines[rows[i]], value=value)
    labels = {
        column.name: _labels(grid.text(rows, column.index))
        for column in columns
        if column.role in LABELS
    }
    notes += [Note("decimal_comma")] if decimal_comma else []
    for role in (*LABELS, "units", "gaps", "empty"):
        notes += note_if(role, [column.name for column in columns if column.role == role])
    source_format = SourceFormat(
        column_order=tuple(column.name for column in columns),
        header_rows=tuple(tuple(row[c.index] for c in columns) for row in layout.header_rows),
        line_numbers=grid.lines[rows],
        is_percentage=_find_percentages(values, cells.is_percentage[np.ix_(rows, indices)]),
    )
    column_labels = tuple(column.name for column in numeric)
    return Table(values, column_labels, labels, tuple(notes), source_format)


def _find_percentages(values: Array, has_sign: Mask) -> Mask | None:
    """Return the cells with a percent sign, and the gaps in a row or column of such cells."""
    if not has_sign.any():
        return None
    is_missing = np.isnan(values)
    has_sign = has_sign & ~is_missing
    in_column, in_row = (
        (has_sign | is_missing).all(axis, keepdims=True) & has_sign.any(axis, keepdims=True)
        for axis in (0, 1)
    )
    return np.asarray(has_sign | in_column | (in_row & ~in_column.any()))


def _parse_notation(text: str) -> Table:
    values = parse_float_matrix(text)
    require_dense_shape(*values.shape)
    if np.isnan(values).all():
        raise InputError("table.no_numbers")
    return Table(values, numbered(values.shape[1]), notes=(Note("matrix_notation"),))


def _make_matrix_grid(values: Array) -> Grid:
    """Return ``values`` as cells, for the options that treat some of them as labels."""
    rows = ([repr(value).removesuffix(".0") for value in row] for row in values.tolist())
    return make_grid(enumerate(rows, 1))


def _labels(texts: list[str]) -> tuple[str, ...]:
    tidied = {text: tidy(text) for text in set(texts)}
    return tuple(map(tidied.__getitem__, texts))


def _names(columns: Collection[str]) -> set[str]:
    return {columns} if isinstance(columns, str) else set(map(str, columns))


def _require_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value is not None and value not in list(choices):
        raise InputError("table.option", name=name, value=repr(value))
