"""How large a table may be. Each reader checks these before it allocates anything."""

from ..errors import InputError

MAX_BYTES = 150_000_000
MAX_UNPACKED_BYTES = 400_000_000
MAX_CELLS = 6_000_000
MAX_COLUMNS = 100_000
MAX_SPARSE_SIDE = 200_000
MAX_SPARSE_ENTRIES = 5_000_000


def require_bytes(count: int, limit: int = MAX_BYTES) -> None:
    if count > limit:
        raise InputError("table.too_many_bytes", size=-(-count // 10**6), limit=limit // 10**6)


def require_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise InputError("table.too_many_cells", limit=f"{MAX_CELLS:,}")


def require_dense_shape(rows: int, columns: int) -> None:
    require_cells(rows * columns)
    if columns > MAX_COLUMNS:
        raise InputError("table.too_many_columns", limit=f"{MAX_COLUMNS:,}")


def require_sparse_shape(rows: int, columns: int, entries: int) -> None:
    if max(rows, columns) > MAX_SPARSE_SIDE or entries > MAX_SPARSE_ENTRIES:
        raise InputError(
            "table.sparse_too_large", side=f"{MAX_SPARSE_SIDE:,}", entries=f"{MAX_SPARSE_ENTRIES:,}"
        )
