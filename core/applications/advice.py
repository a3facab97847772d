"""What a table's entries say about the method that suits it."""

from dataclasses import dataclass

import numpy as np

from ..tables.table import Table, spread_rows

# Tukey's "far out": this many interquartile ranges beyond a quartile.
FAR_OUT = 3
MANY_OUTLIERS = 0.001
MANY_ZEROS = 0.1
SAMPLED_ROWS = 20_000


@dataclass(frozen=True)
class Evidence:
    """Shares of the entries. In a sparse matrix, outliers are judged among the stored ones."""

    missing: float
    far_out: float
    negative: float
    zero: float

    @property
    def answers(self) -> dict[str, bool]:
        """A first answer to each question. Many zeros and no negatives suggest counts."""
        return {
            "complete": self.missing == 0,
            "outliers": self.far_out > MANY_OUTLIERS,
            "counts": self.negative == 0 and self.zero > MANY_ZEROS,
        }


def gather_evidence(table: Table) -> Evidence:
    cells = table.values.shape[0] * table.values.shape[1]
    entries = table.values.data[:, None] if table.is_sparse else table.values
    zeros = cells - entries.size + np.count_nonzero(entries == 0)
    negatives = np.count_nonzero(entries < 0)
    return Evidence(table.missing / cells, _far_out(entries), negatives / cells, zeros / cells)


def suggest_method(*, complete: bool, outliers: bool, counts: bool) -> str:
    """Outliers come first, since they mislead every other method; then gaps."""
    if outliers:
        return "robust"
    if not complete:
        return "completion"
    return "parts" if counts else "svd"


def _far_out(entries: np.ndarray) -> float:
    if not entries.size:
        return 0.0
    ordered = np.sort(entries[spread_rows(len(entries), SAMPLED_ROWS)], axis=0)  # NaN goes last
    last = np.maximum(np.count_nonzero(~np.isnan(ordered), axis=0) - 1, 0)
    columns = np.arange(ordered.shape[1])
    low, high = ordered[last // 4, columns], ordered[last - last // 4, columns]
    with np.errstate(over="ignore"):
        reach = np.where(high > low, FAR_OUT * (high - low), np.inf)
        return float(np.mean((ordered < low - reach) | (ordered > high + reach)))
