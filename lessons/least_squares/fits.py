"""The figures of real data: Longley's and Pearson's."""

import numpy as np

from core import least_squares, pca
from core.applications import fitting
from core.applications.least_squares import condition_number
from core.charts.marks import Arrow, Axis, Chart, Dots, Line, Mark
from core.palette import Role
from core.tables.samples import published_answers, sample_table
from lessons.shared.cache import drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import number
from lessons.shared.panels import Cells
from lessons.shared.tables import column_names, sample_data
from lessons.shared.text import label


@drawing
def longley() -> Frame:
    A, b = fitting.linear_model(sample_table("longley").values, 0)
    certified = np.array(published_answers("longley")["coefficients"])
    ours, textbook = least_squares(A, b), fitting.by_normal_equations(A, b)
    digits = [fitting.correct_digits(x, certified) for x in (ours, textbook)]
    rows = [
        [number(count) for count in row[:2]] + [number(x, 13) for x in row[2:]]
        for row in zip(*digits, certified, ours, strict=True)
    ]
    headings = [label(f"longley.{key}") for key in ("digits", "normal", "certified", "ours")]
    names = [label("fit.intercept"), *column_names(sample_data("longley"))[1:]]
    caption = label("longley.caption", condition=number(condition_number(A), 2))
    return Frame([Cells(rows, "", row_names=names, column_names=headings)], caption=caption)


@drawing
def pearson() -> Frame:
    points, published = sample_table("pearson").values, published_answers("pearson")
    ends = np.array([-0.5, 8])
    roles: dict[str, Role] = {"ordinary": "accent", "total": "rival"}
    lines = {kind: fitting.fit_line(points, total=kind == "total") for kind in roles}
    names = [label(f"pearson.{kind}") for kind in roles]
    marks: list[Mark] = [
        Line(ends, lines[kind].at(ends), role, label=name, dashed=kind == "total")
        for (kind, role), name in zip(roles.items(), names, strict=True)
    ]
    found = pca(points)
    x, y = found.scaling.offset
    marks += [
        Arrow(x + v[0], y + v[1], "v", tail=(x, y), text=name)
        for v, name in zip(found.directions, ("v₁", "v₂"), strict=True)
    ]
    chart = Chart(Axis("t"), Axis("y"), [*marks, Dots(*points.T)], equal=True, weight=4)
    rows = [[number(published[f"{k}_slope"], 9), number(lines[k].slope, 9)] for k in roles]
    headings = [label("pearson.reference"), label("longley.ours")]
    slopes = Cells(rows, label("pearson.slopes"), row_names=names, column_names=headings)
    return Frame([chart, slopes])
