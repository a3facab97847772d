"""The files that the learner can take away."""

import numpy as np

from core.applications.decomposing import Decomposition
from core.charts.export import curves_csv
from core.tables.limits import MAX_CELLS
from core.tables.table import Table
from core.tables.writing import (
    write_approximation_csv,
    write_left_factor_csv,
    write_npz,
    write_right_factor_csv,
)
from lessons.shared.downloads import File


def files(table: Table, found: Decomposition, k: int) -> dict[str, File]:
    """Each file, by the name of its button."""
    svd, rows, scaling = found.svd.truncate(k), found.rows, found.scaling

    def write_factors() -> bytes:
        gaps = {"gaps": np.isnan(table.values[rows])} if table.missing else {}
        return write_npz(U=svd.U, s=svd.s, Vt=svd.Vt, rows=rows, **vars(scaling), **gaps)

    offered = {
        "approximation": File(
            f"approximation-rank-{k}.csv",
            lambda: write_approximation_csv(table, found.approximation(k), rows),
        ),
        "left": File(f"U-rank-{k}.csv", lambda: write_left_factor_csv(table, svd.U, rows)),
        "right": File(
            f"V-rank-{k}.csv",
            lambda: write_right_factor_csv(table, svd.Vt, scaling.offset, scaling.scale),
        ),
        "spectrum": File("singular-values.csv", lambda: curves_csv(found.curves)),
        "factors": File(f"factors-rank-{k}.npz", write_factors),
    }
    if len(rows) * len(table.column_labels) > MAX_CELLS:
        del offered["approximation"]
    return offered
