"""The two parts of an error, as bars."""

from core.charts.marks import Axis, Bars, Chart, Line, Mark, Note
from core.roundoff import remove_roundoff
from core.svd.split import ErrorSplit

from .notation import number
from .text import label


def split_bars(split: ErrorSplit, top: float, best: float) -> Chart:
    """Outside, inside, and the two stacked, against the least error of any matrix of that rank."""
    outside, inside, total = remove_roundoff([split.outside, split.inside, split.total], top)
    marks: list[Mark] = [
        Bars([0, 2], [outside, outside], "outside", texts=[_format_error(outside)]),
        Bars(
            [1, 2],
            [inside, outside + inside],
            "inside",
            base=[0, outside],
            texts=[_format_error(inside)],
        ),
        Line([1.5, 2.5], [best, best], "exact", label=label("split.best", best=best), dashed=True),
        Note(2, total + 0.065 * top, _format_error(total), "randomized"),
    ]
    names = [label(f"split.{part}") for part in ("outside", "inside", "total")]
    return Chart(Axis(label("split.part"), names=names), Axis(label("split.axis"), (0, top)), marks)


def _format_error(error: float) -> str:
    """A fifth digit from 10 upwards keeps the total as precise as its two parts."""
    return number(error, 5 if error >= 10 else 4)
