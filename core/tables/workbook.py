"""Reading one sheet of an XLSX workbook into a grid."""

import io
import math
import re
import warnings
import zipfile
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from typing import Any

import numpy as np
import openpyxl
from openpyxl.utils import column_index_from_string
from python_calamine import CalamineWorkbook, CellError

from ..checks import Array
from ..errors import InputError
from .grid import Grid, make_grid
from .limits import MAX_CELLS, MAX_UNPACKED_BYTES, require_bytes, require_cells
from .spelling import Kind, spell
from .table import Note, note_if, shorten

SAMPLE_ROWS = 60
FORMAT_SAMPLE_CELLS = 20_000
# A percent sign that is quoted or escaped is a literal, and does not scale the value.
FORMAT_LITERAL = re.compile(r'"[^"]*"|\\.')
EXCEL_ROWS = 1_048_576
# The XML of a cell with a number in it is never shorter than this.
CELL_BYTES = 15
UNPLACED_CELLS = re.compile(rb'<c(?! r="[A-Z]{1,3}\d{1,7}")[\s/>]'), re.compile(rb":c[\s/>]")
CELL_COLUMN, CELL_ROW = re.compile(rb'<c r="([A-Z]+)'), re.compile(rb'<c r="[A-Z]+(\d+)')
UNCALCULATED = re.compile(rb'(?<!t="str")><f>[^<]*</f>(<v ?/>|<v></v>)?</c>')


def sheet_names(data: bytes) -> list[str]:
    with _opened(data) as (book, _):
        return [sheet.title for sheet in book.worksheets]


def read_sheet(data: bytes, name: str | None) -> tuple[Grid, Array, list[Note]]:
    """The grid, its cells that are stored as numbers (NaN for others), and which sheet it is.

    With no name, this is the first visible sheet that has numbers.
    """
    with _opened(data) as (book, unpacked):
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        if name is None:
            name = max(sheets, key=lambda title: _promise(sheets[title]))
        if name not in sheets:
            names = ", ".join(sheets)
            raise InputError("table.no_sheet", sheet=shorten(str(name)), sheets=names)
        sheet = sheets[name]
        # Formatting can stretch the declared size far beyond the data, and some programs
        # declare too little. It is believed only as far as the file could hold it.
        require_cells(min((sheet.max_row or 0) * (sheet.max_column or 0), unpacked // CELL_BYTES))
        _require_calculated(sheet)
        sheet.reset_dimensions()
        stored = array("d")
        rows = _all_at_once(data, name) if _is_compact(data) else sheet.values
        grid = make_grid(_rows(rows, stored, _sample_percent_formats(sheet)))
    others = [title for title in sheets if title != name]
    return grid, np.array(stored), [Note("sheet", (name,)), *note_if("other_sheets", others)]


@contextmanager
def _opened(data: bytes) -> Iterator[tuple[Any, int]]:
    """The workbook, and the size of its largest part when unpacked."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            sizes = [part.file_size for part in archive.infolist()]
        require_bytes(sum(sizes), MAX_UNPACKED_BYTES)
        # openpyxl warns of the styles and extensions that it skips; none holds a value.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, keep_links=False
            )
            yield book, max(sizes)
    except InputError, KeyboardInterrupt:
        raise
    # openpyxl has no error type for a damaged file, and calamine's panics are no Exception.
    except BaseException as error:
        raise InputError("table.damaged_workbook") from error


def _is_compact(data: bytes) -> bool:
    """Whether every cell says where it is, and no sheet's cells spread beyond the limit.

    Calamine is the faster reader, but it allocates the whole rectangle round a sheet's cells,
    and ends the process if it cannot. Any other workbook is streamed by openpyxl.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return all(_rectangle(archive.read(part)) <= MAX_CELLS for part in archive.infolist())


def _rectangle(xml: bytes) -> float:
    """How many cells lie between A1 and the last row and column of this part's cells."""
    if any(pattern.search(xml) for pattern in UNPLACED_CELLS):
        return math.inf
    rows, columns = ({cell[1] for cell in name.finditer(xml)} for name in (CELL_ROW, CELL_COLUMN))
    width = max((column_index_from_string(letters.decode()) for letters in columns), default=0)
    return width * max(map(int, rows), default=0)


def _all_at_once(data: bytes, name: str) -> Sequence[Sequence[Any]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    return sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)


def _require_calculated(sheet: Any) -> None:
    """A program may save formulas without their values, which openpyxl reports as blanks."""
    with sheet._get_source() as xml:
        while block := xml.read(1 << 22):
            if b"</f>" in block and UNCALCULATED.search(block):
                raise InputError("table.uncalculated")


def _promise(sheet: Any) -> tuple[bool, int]:
    rows = sheet.iter_rows(max_row=SAMPLE_ROWS, max_col=SAMPLE_ROWS, values_only=True)
    numeric = sum(any(spell(_text(cell)).kind == Kind.NUMBER for cell in row) for row in rows)
    return sheet.sheet_state == "visible", min(numeric, 2)


def _sample_percent_formats(sheet: Any) -> list[set[int]]:
    """Return the columns formatted as percentages in each leading row, then those for later rows.

    Only openpyxl reads number formats, and it is too slow for a whole sheet.
    """
    by_row: list[set[int]] = []
    is_percent_column: dict[int, bool] = {}
    cell_count = 0
    for row in sheet.iter_rows():
        formats = {
            index: "%" in FORMAT_LITERAL.sub("", cell.number_format)
            for index, cell in enumerate(row)
            if type(cell.value) in (float, int)
        }
        by_row.append({index for index, is_percent in formats.items() if is_percent})
        is_percent_column |= formats
        cell_count += len(row) + 1
        if cell_count > FORMAT_SAMPLE_CELLS and len(by_row) > 2:
            break
    return [*by_row, {index for index, is_percent in is_percent_column.items() if is_percent}]


def _rows(
    rows: Iterable[Sequence[Any]], stored: array[float], percent_columns: Sequence[set[int]]
) -> Iterator[tuple[int, list[str]]]:
    width = visited = 0
    for line, row in enumerate(islice(rows, EXCEL_ROWS), 1):
        visited += len(row)
        if visited > 2 * MAX_CELLS:
            require_cells(visited)
        if row.count(None) == len(row):
            continue
        cells = list(row)
        while cells[-1] is None:
            cells.pop()
        width = max(width, len(cells))
        require_cells(line * width)
        stored.extend(cell if type(cell) in (float, int) else math.nan for cell in cells)
        texts = [_text(cell) for cell in cells]
        for index in percent_columns[min(line, len(percent_columns)) - 1]:
            if index < len(cells) and type(cells[index]) in (float, int):
                texts[index] = f"{100 * cells[index]:.15g}%"
        yield line, texts


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, datetime):
        return str(cell).removesuffix(" 00:00:00")
    return "" if cell is None else str(cell)
