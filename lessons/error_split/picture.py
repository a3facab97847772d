"""The data for the figures on a picture."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from core import SVD, exact_svd, spectrum_curves
from core.charts.marks import Axis, Bars, Chart, Dots, Mark, Note
from core.charts.three_curves import curve_charts
from core.checks import Array
from core.exact import splitting
from core.palette import Role
from core.pictures.pixels import to_pixels
from core.pictures.reading import Picture as Photo
from core.roundoff import remove_roundoff
from core.svd.curves import Curves
from core.svd.split import ErrorSplit
from core.theory.draws import Draws, draws
from lessons.shared.cache import Data, cached, drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import percent
from lessons.shared.panels import Heatmap, Picture
from lessons.shared.pictures import grey_matrix
from lessons.shared.text import label
from lessons.shared.visit import visit

from .settings import OVERSAMPLE, POWER, RANKS

LONGEST_SIDE = 128
FULL_COLOUR = 60  # grey levels of error
OVERSAMPLES, POWERS = ([int(x) for x in choice.options] for choice in (OVERSAMPLE, POWER))


@cached
def exact_curves(photo: Data[Photo]) -> Curves:
    return spectrum_curves(_svd(photo).s)


@drawing
def parts(photo: Data[Photo], p: int, q: int, seed: int) -> object:
    A = grey_matrix(photo, LONGEST_SIDE)

    def frame(k: int, s: Array, split: splitting.Parts) -> Frame:
        shares = split.shares(A)
        panels = [
            _residual(split.outside, "outside", "outside", shares.outside),
            _residual(split.inside, "inside", "inside", shares.inside),
            _residual(split.whole, "total", "randomized", shares.total),
        ]
        randomized = spectrum_curves(s, float(np.linalg.norm(split.whole)))
        curves = curve_charts(exact_curves(photo), randomized, rank=k, language=visit().language)
        caption = label(
            "picture.caption", rows=len(A), columns=A.shape[1], best=_percent(_best(photo, k))
        )
        answer = Picture(to_pixels(A - split.whole), label("picture.answer", k=k))
        return Frame([answer, *panels], stop=k, below=curves, caption=caption)

    runs = splitting.sketches(A, _ranks(A), p, q, seed)
    return [frame(k, *run) for k, run in zip(_ranks(A), runs, strict=True)]


@drawing
def shifts(photo: Data[Photo], p: int, q: int, seed: int) -> object:
    ranks = _ranks(grey_matrix(photo, LONGEST_SIDE))
    by_rank = _by_rank(photo, p, q, seed)
    by_oversample = [_by_rank(photo, other, q, seed) for other in OVERSAMPLES]
    by_power = [_by_rank(photo, p, other, seed) for other in POWERS]
    bests = [_best(photo, k) for k in ranks]

    def frame(place: int, k: int) -> Frame:
        over_p, over_q = (
            [splits[place] for splits in table] for table in (by_oversample, by_power)
        )
        top = max(split.total for split in (*over_p, *over_q))
        best = bests[place]
        panels = [
            _stacks("rank", ranks, k, by_rank, bests, by_rank[0].total),
            _stacks("oversample", OVERSAMPLES, p, over_p, [best] * len(over_p), top),
            _stacks("power_steps", POWERS, q, over_q, [best] * len(over_q), top),
        ]
        now = by_rank[place]
        readouts = {label(f"split.{name}"): _percent(x) for name, x in vars(now).items()}
        return Frame(panels, stop=k, readouts=readouts | {label("picture.best"): _percent(best)})

    return [frame(place, k) for place, k in enumerate(ranks)]


def _by_rank(photo: Data[Photo], p: int, q: int, seed: int) -> list[ErrorSplit]:
    draw = _draw(photo, q, seed)
    return [draw.shares(k + p, k) for k in _ranks(grey_matrix(photo, LONGEST_SIDE))]


@cached
def _draw(photo: Data[Photo], q: int, seed: int) -> Draws:
    """One run with the most samples, which holds the run for every k and p."""
    return draws(_svd(photo), RANKS[-1] + OVERSAMPLES[-1], q, 1, seed)


@cached
def _svd(photo: Data[Photo]) -> SVD:
    return exact_svd(grey_matrix(photo, LONGEST_SIDE))


def _ranks(A: Array) -> list[int]:
    return [k for k in RANKS if k <= min(A.shape)]


def _best(photo: Data[Photo], k: int) -> float:
    return float(100 * exact_curves(photo).error[k] ** 2)


def _percent(percentage: float) -> str:
    return percent(float(remove_roundoff(percentage / 100, scale=1)))


def _residual(errors: Array, name: str, role: Role, share: float) -> Heatmap:
    levels = cast(Array, to_pixels(np.abs(errors)))
    title = label(f"picture.{name}", share=_percent(share))
    return Heatmap(levels, FULL_COLOUR, title, positive=role)


def _stacks(
    name: str,
    stops: Sequence[int],
    now: int,
    splits: Sequence[ErrorSplit],
    bests: Sequence[float],
    top: float,
) -> Chart:
    first, top = name == "rank", max(top, 1e-6)
    x, outside = np.arange(len(stops)), np.array([split.outside for split in splits])
    stacked = outside + [split.inside for split in splits]
    place = stops.index(now)
    marks: list[Mark] = [
        Bars(x, outside, "outside", label=label("split.outside") if first else ""),
        Bars(x, stacked, "inside", base=outside, label=label("split.inside") if first else ""),
        Dots(x, bests, "paper", size=6),
        Dots(x, bests, "exact", label=label("picture.best") if first else "", size=4),
        Note(place, stacked[place] + 0.06 * top, "▼"),
    ]
    across = Axis(label(f"control.{name}"), names=[str(stop) for stop in stops])
    return Chart(
        across, Axis(label("picture.axis"), (0, 1.14 * top)), marks, weight=0.6 + len(x) / 9
    )
