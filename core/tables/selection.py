"""The labels of some of a table's rows."""

import numpy as np
from numpy.typing import NDArray

from .table import Table


def select_labels(table: Table, rows: NDArray[np.intp]) -> dict[str, list[str]]:
    """Return each label column at ``rows``, or their numbers from 1 if ``table`` has no labels."""
    indices = rows.tolist()
    labels = {name: [column[i] for i in indices] for name, column in table.labels.items()}
    return labels or {"row": [str(i + 1) for i in indices]}
