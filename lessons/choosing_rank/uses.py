"""The figures that put a chosen rank to use: on a picture, a signal and a task."""

from collections.abc import Sequence

import numpy as np

from core import exact_svd, spectrum_curves
from core.charts.marks import Axis, Chart, Dots, Line, Rule
from core.charts.three_curves import curve_charts
from core.checks import Array
from core.pictures import reading
from core.pictures.layers import layer_numbers
from core.pictures.pixels import PEAK, to_pixels
from core.roundoff import remove_roundoff
from core.spectra import Noisy
from core.theory import denoising, rank_rules
from core.theory.recognition import recognition_rates
from lessons.shared.cache import Data, cached_large, drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import number, percent, subscript
from lessons.shared.panels import Heatmap, Picture
from lessons.shared.pictures import grey_matrix
from lessons.shared.text import label
from lessons.shared.visit import visit

from .settings import PICTURE_RANK, SIGNAL_RANK

PICTURE_RANKS = (1, 2, 4, 8, 12, 16, 24, 32, 64, 96, PICTURE_RANK.high)
SIGNAL_NOISE = 0.6
SIGNAL_RANKS = (*range(1, 11), 15, 20, 40, SIGNAL_RANK.high)
DIGIT_RANKS = (*range(1, 9), 10, 12, 15, 20, 30, 40, 64)
DIGITS_KNOWN = 1200


def picture_ranks(picture: Data[reading.Picture], noise: int) -> list[int]:
    result, chosen = _denoising(picture, noise)
    ranks = (*PICTURE_RANKS, result.best_rank, chosen)
    return sorted({min(max(k, 1), len(result.svd.s)) for k in ranks})


def denoised_picture(
    picture: Data[reading.Picture], noise: int, ranks: Sequence[int]
) -> list[Frame]:
    result, chosen = _denoising(picture, noise)
    noisy, s = result.noisy, result.svd.s
    errors = result.to_truth / np.sqrt(noisy.data.size)
    before = Picture(to_pixels(noisy.data), label("picture.noisy", error=number(errors[-1], 3)))
    marks: list[Line | Rule] = [
        Line(np.arange(1, len(s) + 1), errors[1:], "accent", label=label("errors.to_truth")),
        Line([1, len(s)], [errors[-1]] * 2, "muted", label=label("picture.untouched"), dashed=True),
    ]
    if chosen:
        marks.append(Rule(x=chosen, role="exact", text=label("rule.gavish_donoho"), along=0))
    best = result.best_rank
    caption = label("picture.caption", best=best, error=number(errors[best], 3), chosen=chosen)

    def frame(k: int) -> Frame:
        title = label("picture.kept", k=subscript(k), error=number(errors[k], 3))
        chart = Chart(
            Axis(label("errors.rank"), (0.9, 1.1 * len(s)), log=True, whole=True),
            Axis(label("picture.error"), (0, 1.15 * float(errors[1:].max()))),
            [*marks, Dots([k], [errors[k]], "accent", size=6)],
            weight=1.2,
        )
        after = Picture(to_pixels(result.svd.reconstruct(k)), title)
        curves = curve_charts(result.curves, rank=k, language=visit().language)
        return Frame([before, after, chart], stop=k, caption=caption, below=curves)

    return [frame(k) for k in ranks]


@drawing
def denoised_signal(tones: int) -> list[Frame]:
    noisy = denoising.add_noise(denoising.tones(tones), SIGNAL_NOISE)
    H = denoising.hankel(noisy.data, SIGNAL_RANK.high)
    svd, j = exact_svd(H), np.arange(1, 21)
    matrix = Heatmap(H.astype(np.float32), 3, label("signal.hankel"))

    def frame(k: int) -> Frame:
        cleaned = denoising.signal_of(svd.reconstruct(k))
        values = Chart(
            Axis(label("edge.index"), whole=True),
            Axis("σⱼ", (0, 1.1 * float(svd.s[0]))),
            [
                Dots(j[:k], svd.s[: len(j)][:k], "sigma", label=label("edge.kept")),
                Dots(j[k:], svd.s[k : len(j)], "muted", shape="cross", size=3),
            ],
            weight=1.5,
        )
        before, after = (
            number(denoising.root_mean_square(signal - noisy.truth), 2)
            for signal in (noisy.data, cleaned)
        )
        waves = _waves(noisy, cleaned, label("signal.errors", before=before, after=after))
        return Frame([waves], stop=k, below=[matrix, values])

    return [frame(k) for k in SIGNAL_RANKS]


@drawing
def digits() -> list[Frame]:
    # Tables bring pandas with them, which the first screen should not wait for.
    from core.tables.samples import DIGIT_INK, DIGIT_SHAPE, sample_table

    table = sample_table("digits")
    svd, ranks = exact_svd(table.values[:DIGITS_KNOWN]), np.array(DIGIT_RANKS)
    rates = recognition_rates(
        table.values, table.labels["digit"], DIGITS_KNOWN, svd.Vt, DIGIT_RANKS
    )
    curves, shape = spectrum_curves(svd.s), (DIGITS_KNOWN, table.values.shape[1])
    lines = [
        Line(ranks, 100 * curves.energy[ranks], "exact", label=label("digits.energy"), dashed=True),
        Line(ranks, 100 * rates, "accent", label=label("digits.rate")),
    ]

    def frame(place: int, k: int) -> Frame:
        rows = svd.reconstruct(k)[:20].reshape(4, 5, *DIGIT_SHAPE)
        sheet = np.block([[np.pad(digit, 1) for digit in row] for row in rows])
        now = [Dots([k], [line.y[place]], line.role, size=6) for line in lines]
        chart = Chart(
            Axis(label("errors.rank"), (0.9, 70), log=True),
            Axis(label("digits.axis"), (0, 104)),
            [*lines, *now],
            weight=1.6,
        )
        readouts = {
            label("digits.cost"): percent(k * layer_numbers(*shape) / (shape[0] * shape[1])),
            label("digits.energy"): percent(curves.energy[k]),
            label("digits.error"): percent(remove_roundoff(curves.error)[k]),
            label("digits.rate"): percent(rates[place]),
        }
        pixels = to_pixels(PEAK * (1 - sheet / DIGIT_INK))
        return Frame(
            [Picture(pixels, label("digits.sheet", k=k)), chart], stop=k, readouts=readouts
        )

    return [frame(place, k) for place, k in enumerate(DIGIT_RANKS)]


@cached_large
def _denoising(picture: Data[reading.Picture], noise: int) -> tuple[denoising.Truncations, int]:
    """With the rank that Gavish and Donoho's rule keeps."""
    noisy = denoising.add_noise(grey_matrix(picture, PICTURE_RANK.high), noise)
    result = denoising.truncations(noisy)
    return result, rank_rules.by_gavish_donoho(result.svd.s, noisy.data.shape, noise)


def _waves(noisy: Noisy, cleaned: Array, title: str) -> Chart:
    times = np.arange(len(cleaned))
    return Chart(
        Axis(label("signal.time"), (0, len(times) + 3)),
        Axis(label("signal.value"), (-3.6, 3.6)),
        [
            Dots(times, noisy.data, "muted", size=2, label=label("signal.measured")),
            Line(times, noisy.truth, "accent", label=label("signal.truth"), dashed=True, width=2),
            Line(times, cleaned, "exact", label=label("signal.cleaned")),
        ],
        title=title,
    )
