"""The figure and the downloads of a regression on any table."""

from typing import NamedTuple

import numpy as np

from core.applications.regression import LinearFit, Regression
from core.charts.marks import Axis, Chart, Dots, Line, Mark
from core.tables.selection import select_labels
from core.tables.table import Table, spread_rows
from core.tables.writing import write_csv
from lessons.shared.cache import Data, cached, cached_large, drawing
from lessons.shared.downloads import File
from lessons.shared.figures import Frame
from lessons.shared.notation import number, percent
from lessons.shared.panels import Cells
from lessons.shared.tables import column_names, work_on
from lessons.shared.text import label

from .settings import RIDGE_EXPONENT

DRAWN_ROWS = 600
RIDGE_EXPONENTS = np.arange(RIDGE_EXPONENT.low, RIDGE_EXPONENT.high + 0.25, 0.5)


class Model(NamedTuple):
    target: int
    method: str
    standardise: bool


@cached_large
def build_regression(table: Data[Table], target: int) -> Regression:
    with work_on(table):
        return Regression(table.value.dense(), target)


@cached
def compute_fits(table: Data[Table], model: Model) -> dict[float, LinearFit]:
    """Return the fits by log₁₀ λ. A method without a penalty has one fit."""
    regression = build_regression(table, model.target)
    with work_on(table):
        if model.method == "ridge":
            fits = regression.fit_ridge(10**RIDGE_EXPONENTS, standardise=model.standardise)
            return dict(zip(RIDGE_EXPONENTS.tolist(), fits, strict=True))
        if model.method == "total":
            return {0.0: regression.fit_total(standardise=model.standardise)}
        return {0.0: regression.fit_ordinary()}


@drawing
def draw_fits(table: Data[Table], model: Model) -> list[Frame]:
    regression, names = build_regression(table, model.target), column_names(table)
    target_name = names.pop(model.target)
    shown = spread_rows(len(regression.b), DRAWN_ROWS)
    ends = np.array([regression.b.min(), regression.b.max()])
    diagonal = Line(ends, ends, "muted", dashed=True, width=1.5, label=label("fit.perfect"))
    row_counts = f"{number(len(regression.b))} / {number(table.value.values.shape[0])}"

    def draw_fit(exponent: float, fit: LinearFit) -> Frame:
        predicted = regression.A[shown] @ fit.coefficients
        marks: list[Mark] = [
            diagonal,
            Dots(predicted, regression.b[shown], "accent", size=3.5, opacity=0.7),
        ]
        coefficients = Cells(
            [[number(x, 6)] for x in fit.coefficients],
            label("fit.coefficients", count=len(fit.coefficients)),
            row_names=[label("fit.intercept"), *names],
        )
        r_squared = label("fit.undefined") if fit.r_squared is None else percent(fit.r_squared, 4)
        return Frame(
            [Chart(Axis(label("fit.fitted")), Axis(target_name), marks, weight=4), coefficients],
            stop=exponent,
            name=number(10**exponent, 2),
            readouts={
                label("fit.rows"): row_counts,
                label("fit.explained"): r_squared,
                label("fit.condition"): number(regression.condition, 3),
            },
            caption=_describe_fit(regression, model, fit),
        )

    return [draw_fit(exponent, fit) for exponent, fit in compute_fits(table, model).items()]


def list_downloads(table: Data[Table], model: Model, ridge_exponent: float) -> dict[str, File]:
    """Return the files of the fit on screen, by the name of their button."""
    regression, fits = build_regression(table, model.target), compute_fits(table, model)
    exponent = min(fits, key=lambda each: abs(each - ridge_exponent))
    coefficients, names = fits[exponent].coefficients, list(table.value.column_labels)
    target_name = names.pop(model.target)
    suffix = model.method + ("-standardised" if model.standardise else "")
    suffix += f"-lambda-{10**exponent:.3g}" if model.method == "ridge" else ""

    def write_coefficients() -> bytes:
        return write_csv(coefficients[:, None], ["coefficient"], {"term": ["intercept", *names]})

    def write_predictions() -> bytes:
        predicted = regression.A @ coefficients
        columns = np.column_stack([regression.b, predicted, regression.b - predicted])
        labels = select_labels(table.value, regression.rows)
        return write_csv(columns, [target_name, "predicted", "residual"], labels)

    return {
        "coefficients": File(f"coefficients-{suffix}.csv", write_coefficients),
        "predictions": File(f"predictions-{suffix}.csv", write_predictions),
    }


def _describe_fit(regression: Regression, model: Model, fit: LinearFit) -> str:
    if fit.r_squared is None:
        return label("fit.constant")
    if model.method == "ordinary":
        return label("fit.dependent") if np.isinf(regression.condition) else ""
    return label(f"fit.{model.method}.{'standardised' if model.standardise else 'centred'}")
