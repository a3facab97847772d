"""Checks made once, at the door of each public function."""

import numbers
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError

type Array = NDArray[np.floating[Any]]


def as_real(values: ArrayLike, name: str = "A") -> Array:
    """A non-empty real array of any shape: float32 if it came so, otherwise float64."""
    if is_sparse(values):
        raise InputError("matrix.sparse", name=name)
    if np.ma.is_masked(values):
        values = np.ma.asarray(values, dtype=float).filled(np.nan)
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError("matrix.ragged", name=name) from None
    if array.size == 0:
        raise InputError("matrix.empty", name=name)
    if array.dtype.kind == "c":
        raise InputError("matrix.complex", name=name)
    if array.dtype.kind not in "biuf" and not all(map(_is_real_number, array.flat)):
        raise InputError("matrix.not_numeric", name=name)
    try:
        return array if array.dtype == np.float32 else array.astype(np.float64, copy=False)
    except OverflowError:
        raise InputError("matrix.overflow", name=name) from None


def as_matrix(values: ArrayLike, name: str = "A", *, finite: bool = True) -> Array:
    """A real two-dimensional array. LAPACK can hang on an infinity, so it is refused here."""
    matrix = as_real(values, name)
    if matrix.ndim != 2:
        raise InputError("matrix.dimensions", name=name, count=matrix.ndim)
    if finite:
        require_finite(matrix, name)
    return matrix


def require_finite(matrix: Array, name: str = "A") -> None:
    finite = np.isfinite(matrix)
    if not finite.all():
        row, column = np.unravel_index(finite.argmin(), matrix.shape)
        key = "matrix.nan" if np.isnan(matrix[row, column]) else "matrix.infinite"
        raise InputError(key, name=name, row=row + 1, column=column + 1)


def require_shape(matrix: Array, shape: tuple[int, int], name: str) -> None:
    if matrix.shape != shape:
        rows, columns = matrix.shape
        wanted = {"wanted_rows": shape[0], "wanted_columns": shape[1]}
        raise InputError("matrix.shape", name=name, rows=rows, columns=columns, **wanted)


def as_count(value: object, name: str, low: int, high: int | None = None) -> int:
    """A whole number from ``low`` to ``high``, both included."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise InputError("count.not_whole", name=name, value=repr(value))
    count = int(value)
    if high is not None and not low <= count <= high:
        raise InputError("count.out_of_range", name=name, value=count, low=low, high=high)
    if count < low:
        raise InputError("count.too_small", name=name, value=count, low=low)
    return count


def as_dense_or_sparse(A: Any) -> Any:
    """A real matrix, or a sparse one in rows, whose entries are yet to be checked."""
    if not is_sparse(A):
        return as_matrix(A, finite=False)
    if A.ndim != 2:
        raise InputError("matrix.dimensions", name="A", count=A.ndim)
    if 0 in A.shape:
        raise InputError("matrix.empty", name="A")
    return A.tocsr().astype(as_real(np.zeros(1, A.dtype)).dtype, copy=False)


def require_finite_entries(A: Any) -> None:
    if not is_sparse(A):
        require_finite(A)
    elif not np.isfinite(A.data).all():
        entries = A.tocoo()
        bad = np.isfinite(entries.data).argmin()
        key = "matrix.nan" if np.isnan(entries.data[bad]) else "matrix.infinite"
        raise InputError(key, name="A", row=entries.row[bad] + 1, column=entries.col[bad] + 1)


def is_sparse(values: object) -> bool:
    # Asking the object spares dense callers the import of SciPy.
    return hasattr(values, "tocsr")


def _is_real_number(value: object) -> bool:
    return isinstance(value, numbers.Real | Decimal)
