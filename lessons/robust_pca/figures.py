"""The figures that take robust PCA apart."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from core import SVD, exact_svd, spectrum_curves
from core.charts.marks import Axis, Chart, Dots, Line, Mark, Rule
from core.charts.three_curves import curve_charts
from core.checks import Array
from core.models.completion import rmse
from core.models.convergence import Convergence
from core.models.robust_pca import RobustPCA, admm_steps, robust_pca, textbook_penalty
from core.models.shrinkage import SpectrumShrinker
from core.models.staging import MOORED_FRAME, Scene, balloon_scene, scratched, table_with_outlier
from core.pictures.pixels import PEAK, Pixels, to_pixels
from core.pictures.reading import Picture as Photo
from core.roundoff import remove_roundoff
from lessons.shared.cache import Data, cached, drawing
from lessons.shared.figures import Frame
from lessons.shared.fitting import convergence_chart, shortfalls, verdict
from lessons.shared.notation import number, percent
from lessons.shared.panels import Heatmap, Panel, Picture
from lessons.shared.pictures import grey_square
from lessons.shared.text import label
from lessons.shared.visit import visit

from .playing import GAIN, TOLERANCE, USUAL_MULTIPLE, Separation, scene, separate, separate_staged
from .settings import OUTLIER

MULTIPLES = (0.125, 0.1875, 0.25, 0.375, 0.5, 0.75, 1, 1.5, 2, 4, 8)
RANKS = (1, 2, 3, 5, 10, 20, 40)
WAITS = (0, 12, 16, 20, 24, 32, 40)
SCRATCH_COUNTS = (0, 4, 12, 32, 80, 160)
STEPS = (1, 2, 3, 4, 5, 6, 8, 10)
# The rows of pixels that the balloon and the walker cross.
SHOWN_ROWS = [36, 62]


class Still(NamedTuple):
    """One frame of a separation, and what holds for the whole of it."""

    pictures: tuple[Pixels, Pixels, Pixels]
    rank: int
    sparse_share: float
    error: float
    convergence: Convergence


def outlier_errors(size: float) -> tuple[float, float]:
    """The RMSE against the clean table, of the SVD's rank one and of robust PCA's L."""
    M, clean = table_with_outlier(size)
    errors = rmse(exact_svd(M, 1).reconstruct(), clean), rmse(robust_pca(M).low_rank, clean)
    svd_error, robust_error = remove_roundoff(errors, scale=float(clean.max())).tolist()
    return svd_error, robust_error


@drawing
def outlier() -> list[Frame]:
    sizes = list(range(OUTLIER.high + 1))
    svd, robust = np.array([outlier_errors(size) for size in sizes]).T.copy()
    lines: list[Mark] = [
        Rule(x=exact_svd(table_with_outlier(0)[1]).s[0], role="sigma", text="σ₁"),
        Line(sizes, svd, "rival", label="SVD", dashed=True),
        Line(sizes, robust, "accent", label=label("title")),
    ]
    axes = Axis(label("control.outlier")), Axis(label("outlier.error"))

    def frame(size: int) -> Frame:
        M, clean = table_with_outlier(size)
        tables = {
            "table": M,
            "svd": exact_svd(M, 1).reconstruct(),
            "low_rank": robust_pca(M).low_rank,
        }
        maps = [
            Heatmap(table.astype(np.float32), 2 * float(clean.max()), label(f"outlier.{name}"))
            for name, table in tables.items()
        ]
        rings = Dots([size] * 2, [svd[size], robust[size]], shape="ring", size=7)
        errors = {"svd": number(svd[size], 3), "robust": number(robust[size], 3)}
        panels: list[Panel] = [*maps, Chart(*axes, [*lines, rings], weight=1.4)]
        return Frame(panels, stop=size, caption=label("outlier.caption", **errors))

    return [frame(size) for size in sizes]


@cached
def clip_svd() -> SVD:
    return exact_svd(scene("balloon").clip.matrix())


@drawing
def truncations() -> list[Frame]:
    staged, svd = scene("balloon"), clip_svd()
    M, curves = staged.clip.matrix(), spectrum_curves(svd.s)

    def frame(k: int) -> Frame:
        kept = svd.reconstruct(k)
        background, rest = map(staged.clip.frames_of, (kept, GAIN * np.abs(M - kept)))
        parts = {"clip": staged.clip.frames, "svd": background, "svd_rest": rest}
        return Frame(
            [
                Picture(part[MOORED_FRAME], label(f"part.{name}", k=k))
                for name, part in parts.items()
            ],
            stop=k,
            below=curve_charts(curves, rank=k, language=visit().language),
            readouts={label("readout.error"): number(rmse(background, staged.background), 2)},
        )

    return [frame(k) for k in RANKS]


@drawing
def matrices() -> Frame:
    clip = scene("balloon").clip
    parts = _usual_separation()
    frames = {"clip": clip.frames, "low_rank": parts.low_rank, "sparse": parts.sparse}
    # Each frame is repeated to make its column wide enough to see.
    columns = {
        name: np.repeat(part[:, SHOWN_ROWS, ::2].reshape(len(part), -1).T, 5, axis=1)
        for name, part in frames.items()
    }
    return Frame([Picture(pixels, label(f"matrix.{name}")) for name, pixels in columns.items()])


@drawing
def admm() -> list[Frame]:
    clip = scene("balloon").clip
    M, whole = clip.matrix(), _usual_separation().convergence
    run = admm_steps(M, USUAL_MULTIPLE * textbook_penalty(M.shape), TOLERANCE, SpectrumShrinker())

    def frame(step: int, L: Array, S: Array) -> Frame:
        parts = {"low_rank": L, "sparse": GAIN * np.abs(S)}
        pictures = [
            Picture(clip.frames_of(part)[MOORED_FRAME], label(f"part.{name}"))
            for name, part in parts.items()
        ]
        chart = convergence_chart(whole, "accent", step)
        return Frame([*pictures, chart], stop=step, caption=verdict(whole))

    return [
        frame(step, L, S)
        for step, ((L, S), _) in enumerate(islice(run, whole.steps), 1)
        if step in (*STEPS, whole.steps)
    ]


@cached
def by_penalty() -> list[Still]:
    return [_still(scene("balloon"), multiple) for multiple in MULTIPLES]


@cached
def by_wait() -> list[Still]:
    return [_still(balloon_scene(waiting), USUAL_MULTIPLE) for waiting in WAITS]


@drawing
def penalties() -> list[Frame]:
    stills = zip(by_penalty(), MULTIPLES, strict=True)
    return [_frame(still, multiple, f"× {number(multiple)}") for still, multiple in stills]


@drawing
def waits() -> list[Frame]:
    return [
        _frame(still, waiting, label("waiting.reading", frames=waiting, all=WAITS[-1]))
        for still, waiting in zip(by_wait(), WAITS, strict=True)
    ]


@cached
def _mended(photo: Data[Photo], count: int) -> tuple[Array, RobustPCA]:
    M = scratched(grey_square(photo), count)
    return M, robust_pca(M, tolerance=TOLERANCE)


def scratches(photo: Data[Photo], counts: Sequence[int]) -> list[Frame]:
    clean = grey_square(photo)

    def frame(count: int) -> Frame:
        M, fit = _mended(photo, count)
        parts = {"picture": M, "low_rank": fit.low_rank, "sparse": GAIN * np.abs(fit.sparse)}
        readouts = {
            label("readout.scratched"): percent((clean != M).mean(), 2),
            label("readout.before"): number(rmse(M, clean), 2),
            label("readout.after"): number(remove_roundoff(rmse(fit.low_rank, clean), PEAK), 2),
        }
        pictures = [
            Picture(to_pixels(part), label(f"scratch.{name}")) for name, part in parts.items()
        ]
        return Frame(pictures, stop=count, readouts=readouts, caption=shortfalls(fit.convergence))

    return [frame(count) for count in counts]


def _usual_separation() -> Separation:
    return separate_staged("balloon", 1, USUAL_MULTIPLE)[0]


def _still(staged: Scene, multiple: float) -> Still:
    parts, t = separate(staged.clip, multiple), MOORED_FRAME
    pictures = staged.clip.frames[t].copy(), parts.low_rank[t].copy(), parts.sparse[t].copy()
    error = rmse(parts.low_rank, staged.background)
    return Still(pictures, parts.rank, parts.sparse_share, error, parts.convergence)


def _frame(still: Still, stop: float, name: str) -> Frame:
    titles = [label(f"part.{part}") for part in ("clip", "low_rank", "sparse")]
    readouts = {
        label("readout.rank"): str(still.rank),
        label("readout.sparse"): percent(still.sparse_share, 2),
        label("readout.error"): number(still.error, 2),
    }
    pictures = [Picture(*pair) for pair in zip(still.pictures, titles, strict=True)]
    caption = verdict(still.convergence)
    return Frame(pictures, stop=stop, name=name, readouts=readouts, caption=caption)
