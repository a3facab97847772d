"""The figures of a table's components, and of the table rebuilt from them."""

import numpy as np

from core import Curves
from core.applications.components import Analysis, analyse
from core.charts.marks import Axis, Bars, Chart, Dots, Line
from core.checks import Array
from core.palette import Role
from core.roundoff import remove_roundoff
from core.tables.table import Table, spread_rows
from lessons.shared.cache import Data, cached_large, drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import number, percent, subscript
from lessons.shared.panels import Cells, Panel, decimals
from lessons.shared.tables import column_names, work_on
from lessons.shared.text import label

from .scores import draw_scores
from .settings import KEPT

REBUILT_ROWS, LISTED, DRAWN_BARS = 400, 6, 3
# Up to this many columns, loadings are listed in the table's order; beyond it, largest first.
MAX_UNSORTED_LOADINGS = 8
MAX_LISTED_LOADINGS = 300
MAX_PROFILE_POINTS = 500
STRONG_LOADING = 0.45
MIN_BAR_SHARE = 0.01


@cached_large
def analysis(table: Data[Table], centre: bool, standardise: bool) -> Analysis:
    with work_on(table):
        return analyse(table.value.dense(), centre=centre, standardise=standardise)


def curves(table: Data[Table], centre: bool, standardise: bool) -> Curves:
    return analysis(table, centre, standardise).curves


@drawing
def overview(
    table: Data[Table], centre: bool, standardise: bool, category_column: int | None
) -> Frame:
    found = analysis(table, centre, standardise)
    shares = np.diff(curves(table, centre, standardise).energy)
    leading = shares[:DRAWN_BARS]
    texts = [_format_share(share) for share in leading]
    bars = Bars(np.arange(len(leading)), 100 * leading, "sigma", texts=texts)
    directions = Axis(label("figure.axes.direction"), names=_directions(len(leading)))
    share = Axis(label("table.share" if centre else "table.energy"), (0, 112))
    names = column_names(table)
    heaviest = int(np.abs(found.components.directions[0]).argmax())
    alone = abs(found.components.directions[0, heaviest]) > 0.95
    verdict = "uncentred" if not centre else "alone" if alone else "mixed"
    caption = [
        label(
            f"table.{verdict}",
            name=names[heaviest],
            share=percent(shares[0]),
        )
    ]
    if dropped := table.value.values.shape[0] - len(found.rows):
        caption.append(label("table.dropped", count=dropped))
    if found.filled:
        caption.append(label("table.filled", count=found.filled))
    loadings = remove_roundoff(found.components.directions[:2])
    panels: list[Panel] = [
        draw_scores(table, found.rows, found.components.scores[:, :2], category_column),
        _list_loadings(loadings, names),
        Chart(directions, share, [bars], weight=3),
    ]
    profile = [_draw_loadings(loadings, names)] if len(names) > MAX_UNSORTED_LOADINGS else []
    return Frame(panels, below=profile, caption=" ".join(caption))


@drawing
def rebuilding(table: Data[Table], centre: bool, standardise: bool) -> list[Frame]:
    found, names = analysis(table, centre, standardise), column_names(table)
    shown = spread_rows(len(found.rows), REBUILT_ROWS)
    given = found.values[shown]
    ranks = range(1, min(KEPT.high, len(found.components.directions)) + 1)
    pair = [0, len(names) - 1]
    listed = spread_rows(len(names), LISTED)
    axes = [Axis(names[j], _padded(given[:, j])) for j in pair]
    measured = Dots(
        given[:, 0], given[:, -1], "muted", label=label("rebuilt.given"), size=3, opacity=0.5
    )

    def frame(k: int) -> Frame:
        rebuilt = found.components.reconstruct(k, shown)
        dots = Dots(
            rebuilt[:, 0], rebuilt[:, -1], "accent", label=label("rebuilt.rebuilt"), size=2.5
        )
        first = Cells(
            [[number(given[0, j]), number(rebuilt[0, j])] for j in listed],
            label("rebuilt.row", row=found.rows[0] + 1),
            row_names=[names[j] for j in listed],
            column_names=[measured.label, dots.label],
        )
        return Frame([Chart(axes[0], axes[1], [measured, dots], weight=4), first], stop=k)

    return [frame(k) for k in ranks]


def _format_share(share: float) -> str:
    """Return a percentage that is short enough to stand on a bar."""
    return f"<{percent(MIN_BAR_SHARE)}" if 0 < share < MIN_BAR_SHARE else percent(share, 2)


def _list_loadings(directions: Array, names: list[str]) -> Cells:
    order, title = np.arange(len(names)), label("table.loadings")
    if len(names) > MAX_UNSORTED_LOADINGS:
        order = np.argsort(-np.abs(directions).max(axis=0), kind="stable")[:MAX_LISTED_LOADINGS]
        title = label("table.largest_loadings", shown=len(order), count=len(names))
    listed = directions[:, order].T
    strong: list[tuple[int, int, Role]] = [
        (i, j, "v") for i, j in np.argwhere(np.abs(listed) > STRONG_LOADING).tolist()
    ]
    headings = [names[j] for j in order]
    return Cells(
        decimals(listed, 2), title, lit=strong, row_names=headings, column_names=_directions(2)
    )


def _draw_loadings(directions: Array, names: list[str]) -> Chart:
    columns = spread_rows(len(names), MAX_PROFILE_POINTS)
    lines = [
        Line(columns + 1, directions[i, columns], "v", label=name, dashed=bool(i))
        for i, name in enumerate(_directions(2))
    ]
    across = Axis(label("table.columns", first=names[0], last=names[-1]), whole=True)
    return Chart(across, Axis(label("table.loadings")), lines)


def _directions(count: int) -> list[str]:
    return [f"v{subscript(i + 1)}" for i in range(count)]


def _padded(values: Array) -> tuple[float, float]:
    margin = 0.08 * float(np.ptp(values)) or abs(float(values[0])) or 1.0
    return float(values.min()) - margin, float(values.max()) + margin
