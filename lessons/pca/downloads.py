"""The files of a table's principal components."""

import numpy as np

from core.applications.components import Analysis
from core.tables.selection import select_labels
from core.tables.table import Table
from core.tables.writing import write_csv, write_right_factor_csv
from lessons.shared.downloads import File


def list_downloads(table: Table, analysis: Analysis) -> dict[str, File]:
    """Return the files, which hold every component, by the name of their button."""
    components = analysis.components
    names = [f"v{j + 1}" for j in range(len(components.directions))]

    def write_scores() -> bytes:
        headings = [f"score_{name}" for name in names]
        return write_csv(components.scores, headings, select_labels(table, analysis.rows))

    def write_loadings() -> bytes:
        scaling = components.scaling
        return write_right_factor_csv(table, components.directions, scaling.offset, scaling.scale)

    def write_variances() -> bytes:
        shares = np.diff(analysis.curves.energy)
        columns = np.column_stack([components.singular_values, components.variances, shares])
        return write_csv(columns, ["singular_value", "variance", "share"], {"direction": names})

    return {
        "scores": File("pca-scores.csv", write_scores),
        "loadings": File("pca-loadings.csv", write_loadings),
        "variances": File("pca-variances.csv", write_variances),
    }
