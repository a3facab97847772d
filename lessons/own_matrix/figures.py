"""The table's decomposition, arranged for drawing."""

from dataclasses import dataclass, replace

import numpy as np

from core.applications.advice import Evidence, gather_evidence
from core.applications.decomposing import Decomposition, decompose
from core.applications.gaps import Treated, treat_gaps
from core.tables.table import Table
from lessons.shared.cache import Data, cached, cached_large, drawing
from lessons.shared.figures import Frame
from lessons.shared.fitting import show_progress
from lessons.shared.tables import (
    PREVIEW_COLUMNS,
    PREVIEW_ROWS,
    account_of,
    column_names,
    preview,
    row_names,
    work_on,
)
from lessons.shared.text import label


@dataclass(frozen=True)
class Preparation:
    centre: bool = True
    standardise: bool = False
    gaps: str = "model"


@cached_large
def treated(table: Data[Table], gaps: str) -> Treated:
    with work_on(table), show_progress() as show:
        return treat_gaps(table.value, gaps, lambda done: show(done, label("view.filling")))


@cached_large
def decomposition(table: Data[Table], how: Preparation) -> Decomposition:
    whole = treated(table, how.gaps)
    with work_on(table):
        return decompose(table.value, whole, centre=how.centre, standardise=how.standardise)


@cached
def evidence(table: Data[Table]) -> Evidence:
    with work_on(table):
        return gather_evidence(table.value)


@drawing
def rebuild(table: Data[Table], how: Preparation) -> dict[str, object]:
    found = decomposition(table, how)
    terms, shape = len(found.svd.s), (len(found.rows), len(table.value.column_labels))
    stored = table.value.values.nnz if table.value.is_sparse else shape[0] * shape[1]
    scaling_count = 0 if table.value.is_sparse else shape[1] * (how.centre + how.standardise)
    state = "centred" if how.centre and not table.value.is_sparse else "plain"
    names = column_names(table)
    order = label("view.order", first=names[0], last=names[-1])
    caption = [label("view.strongest") if table.value.is_sparse else order, label(f"view.{state}")]
    if np.isnan(found.view.values).any():
        caption.append(label("view.gaps"))
    if found.view.values.shape != shape:
        rows, columns = found.view.values.shape
        caption.append(label("view.part", rows=rows, columns=columns, m=shape[0], n=shape[1]))
    return {
        "view": found.view,
        "energy": found.curves.energy[: terms + 1],
        "error": found.curves.error[: terms + 1],
        "numbers": (np.arange(terms + 1) * (sum(shape) + 1) + scaling_count) / stored,
        "caption": " ".join(caption),
    }


@drawing
def reading(table: Data[Table]) -> Frame:
    labels = {"": row_names(table, range(min(PREVIEW_ROWS, table.value.values.shape[0])))}
    named = replace(table.value, column_labels=tuple(column_names(table)), labels=labels)
    return Frame([preview(named)], caption=account_of(table.value))


def result(table: Data[Table], found: Decomposition, rank: int) -> Frame:
    top = slice(PREVIEW_ROWS)
    labels = {"": row_names(table, found.rows[top])}
    corner = Table(found.approximation(rank, top), tuple(column_names(table)), labels)
    cells = preview(corner, label("view.result", k=rank), digits=4)
    if not table.value.missing:
        return Frame([cells])
    gaps = np.argwhere(np.isnan(table.value.values[found.rows[top], :PREVIEW_COLUMNS]))
    marked = replace(cells, lit=[(i, j, "accent") for i, j in gaps.tolist()])
    return Frame([marked], caption=label("view.estimates") if len(gaps) else "")
