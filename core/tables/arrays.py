"""Reading NumPy and Matrix Market files, which hold numbers alone."""

import io
import math
import re
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.lib import format as npy

from ..checks import as_matrix, require_finite
from ..errors import InputError
from .limits import require_dense_shape, require_sparse_shape
from .table import Table, numbered, shorten

INTEGER = rb"[-+]?\d++"
REAL = rb"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
BANNER = re.compile(rb"\s*+%%?[ \t]*+matrixmarket(.*)", re.IGNORECASE)
PREAMBLE = re.compile(rb"(?:[ \t\r]*+(?:%.*)?\n)*+.*\n")


def read_npy(data: bytes) -> Table:
    stream = io.BytesIO(data)
    try:
        old = npy.read_magic(stream) == (1, 0)
        shape, _, dtype = (npy.read_array_header_1_0 if old else npy.read_array_header_2_0)(stream)
    except ValueError, TypeError, SyntaxError, TokenError:
        raise InputError("table.damaged_npy") from None
    if dtype.kind not in "biuf":
        raise InputError("table.not_real")
    if len(shape) not in (1, 2):
        raise InputError("table.dimensions", count=len(shape))
    require_dense_shape(shape[0], math.prod(shape[1:]))
    try:
        array = np.load(io.BytesIO(data), allow_pickle=False)
    except ValueError, OverflowError:
        raise InputError("table.damaged_npy") from None
    return _dense_table(array[:, None] if array.ndim == 1 else array)


def read_matrix_market(data: bytes) -> Table:
    from scipy.io import mminfo, mmread

    banner = BANNER.match(data)
    if not banner:
        raise InputError("table.damaged_mtx")
    # SciPy needs the banner on the first line. Blank lines move below it, to keep line numbers.
    body = b"\n" * banner[0].count(b"\n") + data[banner.end() :].rstrip() + b"\n"
    data = b"%%MatrixMarket" + banner[1].lower() + body
    try:
        rows, columns, entries, form, field, symmetry = mminfo(io.BytesIO(data))
    except ValueError, OverflowError:
        raise InputError("table.damaged_mtx") from None
    if field == "complex":
        raise InputError("table.not_real")
    if rows == 0 or columns == 0:
        raise InputError("table.empty")
    if symmetry != "general" and rows != columns:
        raise InputError("table.damaged_mtx")
    if form == "array":
        require_dense_shape(rows, columns)
    else:
        require_sparse_shape(rows, columns, entries)
    _require_clean_entries(data, form, field)
    if form == "coordinate":  # SciPy would add the two triangles of a file that lists both
        data = f"%%MatrixMarket matrix coordinate {field} general".encode() + body
    try:
        matrix = mmread(io.BytesIO(data), spmatrix=False)
    except ValueError, OverflowError:
        raise InputError("table.damaged_mtx") from None
    if isinstance(matrix, np.ndarray):
        return _dense_table(matrix)
    sparse = matrix.astype(np.float64).tocsr()
    if not np.isfinite(sparse.data).all():
        raise InputError("matrix.overflow", name="A")
    if symmetry != "general":
        sparse = _mirror_entries(sparse, symmetry)
    return Table(sparse, numbered(columns))


def _mirror_entries(listed: Any, symmetry: str) -> Any:
    """Return the CSR array ``listed`` with each entry that ``symmetry`` implies added once."""
    mirrored = (-listed.T if symmetry == "skew-symmetric" else listed.T).tocsr()
    is_listed_twice = (listed != 0).multiply(mirrored != 0)
    rows, columns = (listed - mirrored).multiply(is_listed_twice).nonzero()
    if len(rows):
        position = {"row": int(rows[0]) + 1, "column_number": int(columns[0]) + 1}
        raise InputError("table.asymmetric_mtx", symmetry=symmetry, **position)
    return (listed + (mirrored - mirrored.multiply(is_listed_twice))).tocsr()


def _require_clean_entries(data: bytes, form: str, field: str) -> None:
    """SciPy reads as much of an entry as it can, so that 1,5 would silently become 1."""
    value = [] if field == "pattern" else [INTEGER if "integer" in field else REAL]
    entry = rb"[ \t]++".join(([] if form == "array" else [INTEGER, INTEGER]) + value)
    lines = re.compile(rb"(?:[ \t]*+(?:%b)?[ \t\r]*+\n)*+" % entry)
    preamble = PREAMBLE.match(data)
    clean = preamble and lines.match(data, preamble.end())
    end = clean.end() if clean else 0
    if end < len(data):
        text = data[end : data.index(b"\n", end)].decode(errors="replace").strip()
        raise InputError("table.bad_entry", line=data.count(b"\n", 0, end) + 1, value=shorten(text))


def _dense_table(array: np.ndarray) -> Table:
    values = as_matrix(array, finite=False).astype(np.float64)
    require_finite(np.where(np.isnan(values), 0, values))
    if np.isnan(values).all():
        raise InputError("table.no_numbers")
    return Table(values, numbered(values.shape[1]))
