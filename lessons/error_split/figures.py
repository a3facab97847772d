"""The data for the figures on small matrices."""

import numpy as np

from core import exact_svd
from core.charts.marks import Axis, Bars, Chart, Dots, Line, Mark, Note, Rule
from core.exact import five_by_five, splitting
from core.exact.randomized import WorkedRun, worked_run
from core.exact.splitting import A, B, Q, Tilt
from core.svd.split import ErrorSplit
from core.theory.bounds import optimum
from lessons.shared.cache import cached, drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import number, subscript
from lessons.shared.split import split_bars
from lessons.shared.text import label

from .settings import KEPT, TILT

TILT_STEP = 3
KEPT_RANKS = range(KEPT.low, KEPT.high + 1)


@drawing
def plane() -> object:
    return {"a": A.T, "b": B.T, "q": Q.T, "shadows": (Q @ B).T}


@cached
def example(rank: int) -> WorkedRun:
    return worked_run(five_by_five.A, five_by_five.omega(), rank)


@drawing
def truncating() -> object:
    def frame(run: WorkedRun) -> Frame:
        squares, k = np.array(run.small.squares, dtype=float), run.k
        places, texts = np.arange(len(squares)), [str(square) for square in run.small.squares]
        marks = [
            Bars(places[:k], squares[:k], "sigma", label=label("best.kept"), texts=texts[:k]),
            Bars(places[k:], squares[k:], "inside", label=label("best.cut"), texts=texts[k:]),
        ]
        names = [f"σ{subscript(j + 1)}²" for j in range(len(squares))]
        spectrum = Chart(Axis(label("best.values"), names=names), Axis("σ²", (0, 18)), marks)
        best = run.least
        values = {"outside": run.outside, "inside": run.inside, "total": run.total, "best": best}
        caption = label("best.sum", k=k, **{name: str(x) for name, x in values.items()})
        return Frame([spectrum, split_bars(_split(run), 18, float(best))], stop=k, caption=caption)

    return [frame(example(k)) for k in KEPT_RANKS]


@drawing
def tilting() -> object:
    stops = np.arange(TILT.low, TILT.high + 1, TILT_STEP)
    tilts = [splitting.tilt(float(degrees)) for degrees in stops]
    s = exact_svd(A).s
    best, top = (optimum("total", s, k) for k in (1, 0))
    totals = np.array([tilt.split.total for tilt in tilts])
    curves: list[Mark] = [
        Line(stops, totals, "randomized", label=label("tilt.within")),
        Rule(y=best, role="exact", text=label("tilt.overall"), along=0),
    ]

    def frame(degrees: int, tilt: Tilt) -> Frame:
        now = Dots([degrees], [tilt.split.total], "ink", shape="ring", size=6)
        axes = Axis(label("control.tilt"), (-95, 95)), Axis(label("split.axis"), (0, top))
        panels = [_edge_on(tilt), split_bars(tilt.split, top, best), Chart(*axes, [*curves, now])]
        caption = label("tilt.worse" if degrees else "tilt.equal", gap=tilt.split.total - best)
        return Frame(panels, stop=degrees, name=f"{degrees}°".replace("-", "−"), caption=caption)

    return [frame(int(degrees), tilt) for degrees, tilt in zip(stops, tilts, strict=True)]


@cached
def spectral(rank: int) -> ErrorSplit:
    run = example(rank)
    return splitting.spectral_split(splitting.parts(run.A, run.Q, run.B_k))


@drawing
def two_norms() -> object:
    def sides(split: ErrorSplit, title: str) -> Chart:
        added = split.outside + split.inside
        marks: list[Mark] = [
            Bars([0], [split.outside], "outside", label=label("split.outside")),
            Bars([0], [added], "inside", label=label("split.inside"), base=[split.outside]),
            Note(0, added + 1, number(added)),
            Bars([1], [split.total], "randomized", texts=[number(split.total)]),
        ]
        names = [label("norms.added"), label("norms.measured")]
        verdict = "=" if np.isclose(added, split.total) else "≠"
        x = Axis(f"{number(added)} {verdict} {number(split.total)}", names=names)
        return Chart(x, Axis(label("split.axis"), (0, 18)), marks, title=label(title))

    return [
        Frame(
            [sides(_split(example(k)), "norms.frobenius"), sides(spectral(k), "norms.spectral")],
            stop=k,
        )
        for k in KEPT_RANKS
    ]


def _split(run: WorkedRun) -> ErrorSplit:
    return ErrorSplit(float(run.outside), float(run.inside), float(run.total))


def _edge_on(tilt: Tilt) -> Chart:
    x, y = np.outer(tilt.direction, [-6, 6])
    gaps = np.full_like(tilt.columns, np.nan)
    legs_x, legs_y = np.stack([tilt.columns, tilt.shadows, gaps], axis=-1).reshape(2, -1)
    marks: list[Mark] = [
        Rule(y=0, role="u"),
        Line(x, y, "muted", label=label("tilt.plane"), width=3),
        Line(legs_x, legs_y, "outside", width=4),
        Dots(tilt.columns[0], tilt.columns[1], "ink", label=label("tilt.columns")),
    ]
    across, up = (Axis(label("tilt.along", axis=u), (-4, 4)) for u in ("u₁", "u₃"))
    return Chart(across, up, marks, equal=True, weight=1.1)
