"""The functions that build a matrix in NumPy, PyTorch, SymPy, R and Wolfram."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

# An array of Number objects, of 0 to 2 dimensions.
type Entries = NDArray[Any]
type Constructor = Callable[..., Entries]

MAX_GENERATED_ENTRIES = 10_000
# These keywords do not change the values. ``dtype`` can, and is checked.
IGNORED_KEYWORDS = ("device", "requires_grad", "grad_fn", "copy", "dimnames")


def make_range(start: Entries | int, stop: Entries) -> Entries:
    """R's ``start:stop``."""
    values = range(_to_integer(start), _to_integer(stop) + 1)
    _require_size(len(values))
    return np.array([Fraction(value) for value in values], dtype=object)


def reshape_entries(entries: Entries, *sizes: Entries) -> Entries:
    """NumPy's ``entries.reshape(sizes)``."""
    return entries.reshape([_to_integer(size) for size in _concatenate(*sizes)])


def require_representable(entries: Entries, dtype: str) -> None:
    """Raise ``ValueError`` if converting ``entries`` to ``dtype`` would truncate them."""
    if not re.search(r"int|long|bool|float|double|half|single|object|^\W?[fd]\d?\W?$", dtype, re.I):
        raise ValueError(f"unknown dtype {dtype}")
    if re.search("int|long|bool", dtype, re.IGNORECASE) and any(x % 1 for x in entries.flat):
        raise ValueError(f"entries are not of dtype {dtype}")


def _to_integer(value: Any) -> int:
    number = np.asarray(value).item()
    if number % 1:
        raise ValueError(f"{number} is not an integer")
    return int(number)


def _require_size(entry_count: int) -> None:
    if not 0 < entry_count <= MAX_GENERATED_ENTRIES:
        raise ValueError(f"cannot generate {entry_count} entries")


def _concatenate(*parts: Entries) -> Entries:
    return np.concatenate([part.ravel(order="F") for part in parts])


def _require_list(entries: Entries, /) -> Entries:
    if not entries.ndim:
        raise ValueError("expected a list")
    return entries


def _make_sympy_matrix(*arguments: Entries) -> Entries:
    *sizes, entries = arguments
    if sizes:
        return reshape_entries(entries, *sizes)
    return entries[:, None] if entries.ndim == 1 else _require_list(entries)


def _make_r_matrix(
    data: Entries, nrow: Any = -1, ncol: Any = -1, byrow: Any = False, **abbreviated: Entries
) -> Entries:
    if abbreviated.keys() - {"nr", "nc"}:
        raise ValueError(f"unknown keywords {list(abbreviated)}")
    rows = _to_integer(abbreviated.get("nr", nrow))
    columns = _to_integer(abbreviated.get("nc", ncol))
    shape = (rows, 1 if rows == columns == -1 else columns)
    return _concatenate(data).reshape(shape, order="C" if byrow else "F")


def _make_r_array(data: Entries, dim: Entries) -> Entries:
    return _make_r_matrix(data, *dim.reshape(2))


def _make_half_open_range(*bounds: Entries) -> Entries:
    start, stop = bounds if len(bounds) > 1 else (np.array(0), *bounds)
    return make_range(start, stop)[:-1]


def _bind_vectors(vectors: Sequence[Entries], named: Mapping[str, Entries]) -> Entries:
    """R's ``rbind``, which repeats a scalar along its row."""
    if vectors and named:
        raise ValueError("the order of named and unnamed vectors is not recorded")
    parts = [*vectors, *named.values()]
    width = max(np.atleast_1d(part).shape[-1] for part in parts)
    return np.vstack([part if part.ndim else part.repeat(width) for part in parts])


def _make_diagonal(*parts: Entries) -> Entries:
    if any(part.ndim > (len(parts) == 1) for part in parts) or _concatenate(*parts).size < 2:
        raise ValueError("expected the diagonal entries")
    diagonal = _concatenate(*parts)
    _require_size(len(diagonal) ** 2)
    return np.where(np.eye(len(diagonal), dtype=bool), diagonal, np.array(Fraction(0)))


def get_constructor(name: str, *, is_r: bool) -> Constructor:
    """Return the function called ``name``. NumPy, SymPy and R each have their own ``matrix``."""
    base_name = name.rpartition(".")[2]
    if base_name == "matrix" and is_r:
        return _make_r_matrix
    if base_name == "array" and is_r:
        return _make_r_array
    return _CONSTRUCTORS[base_name]


_CONSTRUCTOR_GROUPS: Mapping[str, Constructor] = {
    "array asarray matrix mat asmatrix Array single double sym MatrixForm": _require_list,
    "tensor as_tensor Tensor FloatTensor DoubleTensor": _require_list,
    "Matrix ImmutableMatrix ImmutableDenseMatrix": _make_sympy_matrix,
    "t transpose Transpose": lambda entries, /: np.atleast_2d(entries).T,
    "diag DiagonalMatrix": _make_diagonal,
    "eye identity IdentityMatrix": lambda size, /: _make_diagonal(make_range(1, size) ** 0),
    "arange": _make_half_open_range,
    "c": _concatenate,
    "rbind": lambda *rows, **named: _bind_vectors(rows, named),
    "cbind": lambda *columns, **named: _bind_vectors([x.T for x in columns], named).T,
    "structure": _make_r_array,
}
_CONSTRUCTORS: Mapping[str, Constructor] = {
    name: constructor
    for names, constructor in _CONSTRUCTOR_GROUPS.items()
    for name in names.split()
}
CONSTRUCTOR_NAMES = frozenset(_CONSTRUCTORS)
