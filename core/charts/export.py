"""The three curves as a matplotlib figure, as SVG and as CSV."""

import csv
import io
import itertools
import warnings

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..formatting import format_number
from ..palette import PALETTE
from ..svd.curves import Curves
from .marks import Chart, Dots, Line, Mark, Note, Rule
from .three_curves import curve_charts, named_curves

TICK_DIGITS = 12  # ticks are round numbers, so this only drops their roundoff

# Text stays text, so that whatever opens the file sets it, in any script.
mpl.rcParams["svg.fonttype"] = "none"


def curves_figure(
    exact: Curves | None,
    randomized: Curves | None = None,
    *,
    rank: int | None = None,
    title: str = "",
    language: str = "en",
) -> Figure:
    """Decay, energy and error side by side, with ``rank`` marked if it is given."""
    figure = Figure(figsize=(12, 3.6))
    figure.subplots_adjust(left=0.065, right=0.99, bottom=0.16, top=0.9, wspace=0.27)
    figure.suptitle(title, parse_math=False)
    charts = curve_charts(exact, randomized, rank=rank, language=language)
    for axes, chart in zip(figure.subplots(1, 3), charts, strict=True):
        _draw(axes, chart)
    return figure


def as_svg(figure: Figure) -> bytes:
    file = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure.savefig(file, format="svg", metadata={"Date": None})
    return file.getvalue()


def curves_csv(exact: Curves | None, randomized: Curves | None = None) -> bytes:
    """A row for each rank: the singular value, the share of energy and the relative error."""
    columns = {
        f"{role}_{name}": column.tolist()
        for role, curves in named_curves(exact, randomized).items()
        for name, column in (
            ("singular_value", curves.decay),
            ("energy", curves.energy[:0] if curves.is_zero else curves.energy[1:]),
            ("relative_error", curves.error[1:]),
        )
    }
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(["rank", *columns])
    rows = itertools.zip_longest(*columns.values())
    writer.writerows([rank, *row] for rank, row in enumerate(rows, start=1))
    return file.getvalue().encode()


def _draw(axes: Axes, chart: Chart) -> None:
    for mark in chart.marks:
        _draw_mark(axes, mark)
    for name, axis in (("x", chart.x), ("y", chart.y)):
        axes.set(**{f"{name}label": axis.label, f"{name}scale": "log" if axis.log else "linear"})
        if axis.limits:
            axes.set(**{f"{name}lim": axis.limits})
    if not chart.x.log:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    for scale in (axes.xaxis, axes.yaxis):
        if scale.get_scale() == "linear":
            scale.set_major_formatter(lambda value, _index: format_number(value, TICK_DIGITS))
    axes.spines[["top", "right"]].set_visible(False)
    if axes.get_legend_handles_labels()[0]:
        axes.legend(frameon=False)


def _draw_mark(axes: Axes, mark: Mark) -> None:
    colour = PALETTE[mark.role].light
    match mark:
        case Line():
            style = ("o" if mark.dotted else "") + ("--" if mark.dashed else "-")
            axes.plot(mark.x, mark.y, style, color=colour, label=mark.label, markersize=4)
        case Dots():
            axes.plot(mark.x, mark.y, "o", color=colour, fillstyle="none", markersize=9)
        case Note():
            axes.text(mark.x, mark.y, mark.text, color=colour, ha="center")
        case Rule(x=x) if x is not None:
            axes.axvline(x, color=colour, linestyle=":", linewidth=1)
        case Rule(y=y) if y is not None:
            axes.axhline(y, color=colour, linestyle=":", linewidth=1)
            across, side = axes.get_yaxis_transform(), "right" if mark.along else "left"
            axes.text(mark.along, y, mark.text, color=colour, transform=across, ha=side, va="top")
