"""What to do about a table's missing entries, before an SVD that needs them all."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import InputError
from ..models.completion import mean_fill
from ..tables.table import Table
from .imputation import ProgressCallback, fill_missing_values
from .preprocessing import complete_rows

TREATMENTS = ("model", "means", "drop")


@dataclass(frozen=True, eq=False)
class Treated:
    """``values`` are the table's ``rows``, with an estimate in each gap."""

    rows: np.ndarray
    values: Any


def treat_gaps(table: Table, how: str, progress: ProgressCallback | None = None) -> Treated:
    """By one of ``TREATMENTS``: a low-rank fit, column means, or dropping the rows."""
    values = table.values
    if not table.missing:
        return Treated(np.arange(values.shape[0]), values)
    if how == "model":
        return Treated(np.arange(len(values)), fill_missing_values(values, progress=progress))
    if how == "means":
        return Treated(np.arange(len(values)), mean_fill(values))
    rows = complete_rows(values)
    if not len(rows):
        raise InputError("decompose.no_complete_row")
    return Treated(rows, values[rows])
