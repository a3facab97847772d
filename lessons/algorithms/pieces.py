"""The figures of a matrix met in pieces: a column at a time, in blocks, or only in part."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.algorithms.blocks import block_svds, merge, preview
from core.algorithms.brand import stream_columns
from core.algorithms.comparison import Comparison, compare
from core.charts.marks import Axis, Chart, Line, Note, Rule
from core.charts.three_curves import FEW_VALUES, curve_charts
from core.checks import Array
from core.palette import Role
from core.pictures.gallery import SAMPLES
from core.pictures.pixels import to_pixels
from core.pictures.reading import Picture as Opened
from core.spectra import low_rank_plus_noise
from core.svd.curves import Curves, spectrum_curves
from core.svd.exact import SVD
from lessons.shared.cache import Data, cached, drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import number, percent
from lessons.shared.panels import Picture
from lessons.shared.pictures import grey_matrix, sample_picture
from lessons.shared.text import label
from lessons.shared.visit import visit

from .settings import BLOCK_SHARE, KEPT

SIDE = 64
BLOCKS = 4
STREAM_STOPS = 16
BLOCK_STOPS = (1, 2, 3, 4, 6, 8, 10, 12, 15, SIDE // BLOCKS)
BLANK = 200  # the grey of columns that have not arrived
LOWEST_VALUE = 0.1
BESIDE_CURVES = 0.85  # the weight of the panel that stands before them


@drawing
def stream(picture: Data[Opened], kept: str) -> list[Frame]:
    m, n = grey_matrix(picture, SIDE).shape
    svds, checks = _streamed(picture, kept)
    rows = _curves([(check.exact, check.found) for check in checks], "LAPACK", "Brand")
    frames = []
    for (count, svd), check, curves in zip(svds.items(), checks, rows, strict=True):
        so_far = np.full((m, n), BLANK, np.uint8)
        so_far[:, :count] = to_pixels(svd.reconstruct())
        remembered = Picture(so_far, label("chart.remembered"), weight=BESIDE_CURVES)
        stop, name = round(100 * count / n), f"{count} / {n}"
        frames.append(Frame([remembered, *curves], stop=stop, name=name, readouts=_readouts(check)))
    return frames


def prepare_streams() -> None:
    for name in SAMPLES:
        _streamed(sample_picture(name), KEPT.default)


@drawing
def merging(picture: Data[Opened]) -> list[Frame]:
    A = grey_matrix(picture, SIDE)
    parts = block_svds(A, min(BLOCKS, A.shape[1]))
    most = max(len(part.s) for part in parts)
    sent = {
        terms: [part.truncate(min(terms, len(part.s))) for part in parts]
        for terms in sorted({min(stop, most) for stop in BLOCK_STOPS})
    }
    checks = [compare(A, merge(blocks)) for blocks in sent.values()]
    pairs = [(check.exact, check.found) for check in checks]
    rows = _curves(pairs, "LAPACK", label("chart.merged"))
    gutter = np.full((len(A), 2), 255.0)
    frames = []
    for (terms, blocks), check, curves in zip(sent.items(), checks, rows, strict=True):
        apart = np.hstack([piece for part in blocks for piece in (gutter, part.reconstruct())][1:])
        kept = Picture(to_pixels(apart), label("chart.blocks"), weight=BESIDE_CURVES)
        name = label("chart.all_terms", count=terms) if terms == most else ""
        frames.append(Frame([kept, *curves], stop=terms, name=name, readouts=_readouts(check)))
    return frames


@drawing
def previews() -> list[Frame]:
    A = low_rank_plus_noise().data
    m, n = A.shape
    whole = spectrum_curves(preview(A, m, n)[0])
    outline = Line([0, n, n, 0, 0], [0, 0, -m, -m, 0], "exact", filled=True, width=1.5)
    widths = range(BLOCK_SHARE.low, BLOCK_SHARE.high + 1, 10)
    shapes = [(m if columns == n else round(1.25 * columns), columns) for columns in widths]
    seen = [preview(A, *shape) for shape in shapes]
    pairs = [(whole, spectrum_curves(s)) for s, _ in seen]
    charts = _curves(pairs, label("chart.whole"), label("chart.block"))
    frames = []
    for (rows, columns), (s, scaled), (decay, *others) in zip(shapes, seen, charts, strict=True):
        block = Line([0, columns, columns, 0], [0, 0, -rows, -rows], "accent", filled=True)
        where = Chart(
            Axis("", (-5, n + 5)),
            Axis("", (-m - 5, 5)),
            [outline, block, Note(n - 14, 16 - m, "A", "exact")],
            title=label("chart.read", share=percent(rows * columns / A.size, 2)),
            equal=True,
            bare=True,
            weight=BESIDE_CURVES,
        )
        raised = _line(scaled, "rival", label("chart.scaled"))
        readouts = {
            label("readout.whole"): number(whole.decay[0]),
            label("readout.block"): number(s[0], 3),
            label("readout.scaled"): number(scaled[0], 3),
        }
        panels = [where, replace(decay, marks=[*decay.marks, raised]), *others]
        frames.append(Frame(panels, stop=columns, name=f"{rows} × {columns}", readouts=readouts))
    return frames


@cached
def _streamed(picture: Data[Opened], kept: str) -> tuple[dict[int, SVD], list[Comparison]]:
    """The SVD at each stop, by the number of columns that have arrived, and how good it is."""
    A = grey_matrix(picture, SIDE)
    rank = min(*A.shape, SIDE if kept == "all" else int(kept))
    shown = {-(-A.shape[1] * stop // STREAM_STOPS) for stop in range(1, STREAM_STOPS + 1)}
    svds = {count: svd for count, svd in enumerate(stream_columns(A, rank), 1) if count in shown}
    return svds, [compare(A[:, :count], svd) for count, svd in svds.items()]


def _curves(pairs: Sequence[tuple[Curves, Curves]], exact: str, found: str) -> list[list[Chart]]:
    """The three curves of each pair under these two names, on axes that hold still."""
    every = [curves for pair in pairs for curves in pair]
    decay, energy, error = curve_charts(pairs[-1][0], language=visit().language)
    largest = max(1.0, *(float(curves.decay[0]) for curves in every))
    least_energy = min(86, *(100 * float(curves.energy[1]) - 3 for curves in every))
    most_error = max(1, *(106 * float(curves.error[1]) for curves in every))
    heights = [
        replace(decay.y, limits=(LOWEST_VALUE, 2 * largest), log=True),
        replace(energy.y, limits=(max(0, least_energy), 101.5)),
        replace(error.y, limits=(-0.04 * most_error, most_error)),
    ]
    ranks = [replace(chart.x, limits=_ranks(every), log=True) for chart in (decay, energy, error)]
    rules = [[], [mark for mark in energy.marks if isinstance(mark, Rule)], []]

    def charts(pair: tuple[Curves, Curves]) -> list[Chart]:
        values = zip(*((c.decay, 100 * c.energy[1:], 100 * c.error[1:]) for c in pair), strict=True)
        return [
            Chart(x, y, [*fixed, _line(true, "exact", exact), _line(ours, "accent", found)])
            for x, y, fixed, (true, ours) in zip(ranks, heights, rules, values, strict=True)
        ]

    return [charts(pair) for pair in pairs]


def _ranks(every: Sequence[Curves]) -> tuple[float, float]:
    return 0.9, 1.1 * max(2, *(len(curves.decay) for curves in every))


def _line(y: Array, role: Role, name: str) -> Line:
    ranks, other = np.arange(1, len(y) + 1, dtype=np.uint8), role != "exact"
    few = other and len(y) <= FEW_VALUES
    return Line(ranks, y.astype(np.float32), role, label=name, dashed=other, dotted=few)


def _readouts(check: Comparison) -> dict[str, str]:
    return {
        label("readout.terms"): str(len(check.found.decay)),
        label("readout.gap"): number(check.gap, 2),
        label("readout.error"): percent(check.error),
        label("readout.best"): percent(check.best_error),
    }
