"""The frames that Python draws for this lesson."""

import math
from collections.abc import Sequence

import numpy as np

from core.charts.marks import Axis, Chart, Dots, Line, Mark, Rule
from core.charts.three_curves import curve_charts
from core.checks import Array
from core.palette import Role
from core.pictures.codec import Encoded, decompress_image, encode
from core.pictures.decomposing import exact_layers, randomized_layers
from core.pictures.downloads import as_png
from core.pictures.layers import Layers
from core.pictures.pixels import Pixels
from core.pictures.previews import (
    MID_GREY,
    channel_pictures,
    difference,
    fitted,
    thumbnail,
    window_at,
)
from core.pictures.reading import Picture as Photo
from core.pictures.rivals import QualityCurve, quality_curves, rival_pixels, rivals_within
from lessons.shared.cache import Data, cached, drawing, heavy_work
from lessons.shared.figures import Frame
from lessons.shared.notation import number, percent, subscript
from lessons.shared.panels import Cells, Picture
from lessons.shared.pictures import picture_title, sample_picture
from lessons.shared.text import label
from lessons.shared.visit import visit

from .subject import size_text, subject_of

PREVIEW_SIDE = 420
CHANNEL_SIDE = 240
SPECTRA_SIDE = 400
RIVAL_WINDOW = (200, 300)
DIFFERENCE_GAIN = 8
# Each line's colour, and whether it is dashed.
STYLES: list[tuple[Role, bool]] = [
    ("exact", False),
    ("accent", True),
    ("ink", False),
    ("rival", True),
]


@drawing
def first_layers(picture: Data[Photo], mode: str, full: bool) -> Frame:
    subject = subject_of(picture, mode, full)
    layers, count = subject.layers, min(3, subject.layers.top)
    shape = fitted(layers.shape, CHANNEL_SIDE)
    pictures = [
        Picture(
            layers.stack(k, after=k - 1).shrunk(*shape).pixels(zero=MID_GREY if k > 1 else 0),
            ("+ " if k > 1 else "") + "σ{0}u{0}v{0}ᵀ".format(subscript(k)),
        )
        for k in range(1, count + 1)
    ]
    total = Picture(layers.stack(count).shrunk(*shape).pixels(), f"= A{subscript(count)}")
    return Frame([*pictures, total], caption=label("first_layers", size=size_text(subject)))


@drawing
def spectra(names: tuple[str, ...]) -> Frame:
    size = SPECTRA_SIDE, SPECTRA_SIDE
    pictures, lines = [], []
    for name, (role, dashed) in zip(names, STYLES, strict=True):
        whole = sample_picture(name)
        pixels = whole.value.pixels[window_at(whole.value.pixels.shape, (0.5, 0.5), size)]
        error, title = exact_layers(pixels, "rgb").curves.error, picture_title(whole)
        pictures.append(Picture(thumbnail(pixels, CHANNEL_SIDE), title))
        ranks = np.arange(1, len(error))
        lines.append(Line(ranks, 100 * error[1:], role, label=title, dashed=dashed))
    ranks_axis = Axis(label("axis.rank"), (1, SPECTRA_SIDE), log=True, whole=True)
    chart = Chart(ranks_axis, Axis(label("axis.error")), lines)
    return Frame(pictures, below=[chart], caption=label("spectra.caption", side=SPECTRA_SIDE))


@drawing
def at_rank(picture: Data[Photo], mode: str, full: bool, rank: int, caption: str) -> Frame:
    subject = subject_of(picture, mode, full)
    layers = subject.layers
    energy = math.nan if layers.curves.is_zero else layers.curves.energy[rank]
    original = Picture(thumbnail(layers.probe, PREVIEW_SIDE), label("figure.layers.original"))
    title = f"k = {rank}, {size_text(subject)}"
    readouts = {
        label("axis.rank"): str(rank),
        label("figure.layers.energy"): percent(energy, 5),
        label("figure.layers.error"): percent(layers.curves.error[rank]),
        label("bytes.ours"): _kilobytes(len(encode_file(picture, mode, full, rank).data)),
    }
    panels = [original, Picture(_preview(layers, rank), title)]
    return Frame(panels, readouts=readouts, caption=caption)


@drawing
def channels(picture: Data[Photo], rank: int, is_substitute: bool) -> Frame:
    def row(mode: str) -> list[Picture]:
        layers = subject_of(picture, mode).layers
        cost = label(
            "channel.result", numbers=layers.numbers[rank], psnr=_decibels(layers.psnr[rank])
        )
        return [
            *(
                Picture(grey, label(f"channel.{mode}{index}", share=percent(share, 2)))
                for index, (grey, share) in enumerate(_create_channel_previews(picture, mode))
            ),
            Picture(_preview(layers, rank), cost, weight=1.4),
        ]

    caption = label("channel.caption", rank=rank, size=size_text(subject_of(picture, "rgb")))
    if is_substitute:
        caption = f"{label('channel.substitute', name=picture_title(picture))} {caption}"
    return Frame(row("rgb"), below=row("brightness"), caption=caption)


@drawing
def real_bytes(picture: Data[Photo], mode: str, full: bool, rank: int) -> Frame:
    subject = subject_of(picture, mode, full)
    layers = subject.layers
    height, width = picture.value.full_shape
    numbers = int(layers.numbers[rank])
    sizes = {
        label("bytes.raw"): layers.entries,
        label("bytes.numbers"): numbers,
        label("bytes.float32"): 4 * numbers,
        label("bytes.ours"): len(encode_file(picture, mode, full, rank).data),
    }
    if not full:
        sizes[label("bytes.png")] = len(as_png(layers.stack(rank).pixels()))
    sizes[label("bytes.upload", width=str(width), height=str(height))] = len(picture.value.file)
    table = Cells(
        [[number(size), percent(size / layers.entries)] for size in sizes.values()],
        f"k = {rank}, {size_text(subject)}",
        lit=[(3, 0, "exact"), (3, 1, "exact")],
        row_names=list(sizes),
        column_names=[label("bytes.bytes"), label("bytes.share")],
    )
    ranks, shares = np.arange(layers.top + 1), 100 * layers.numbers / layers.entries
    has_break_even = bool(layers.find_break_even_rank())
    marks: list[Mark] = [
        Line(ranks, shares, "ink", label=label("bytes.line_numbers")),
        Line(ranks, 4 * shares, "muted", label=label("bytes.line_float32"), dashed=True),
        Rule(y=100, text=label("bytes.break_even" if has_break_even else "bytes.raw"), along=1),
        Dots([rank] * 2, [shares[rank], 4 * shares[rank]], "ink", shape="ring", size=6),
        Dots([rank], [100 * sizes[label("bytes.ours")] / layers.entries], "exact"),
    ]
    share_axis = Axis(label("axis.share"), (0, max(160, 1.1 * shares[rank])))
    rank_axis = Axis(label("axis.rank"), (0, layers.top), whole=True)
    return Frame([table, Chart(rank_axis, share_axis, marks, weight=8)])


@drawing
def rivals(picture: Data[Photo], mode: str, rank: int, spot: tuple[float, float]) -> Frame:
    subject = subject_of(picture, mode)
    original, ours = subject.layers.probe, encode_file(picture, mode, False, rank)
    curves = _quality_curves(picture, mode)
    with heavy_work():
        files = rivals_within(original, curves, len(ours.data))
    decoded = {name: rival_pixels(file.data, original) for name, file in files.items()}
    files, decoded = {"SVD": ours} | files, {"SVD": decompress_image(ours.data)} | decoded
    window = window_at(original.shape, spot, RIVAL_WINDOW)
    pictures: list[Picture] = []
    marks: list[Mark] = []
    for (name, file), (role, dashed) in zip(files.items(), STYLES, strict=False):
        size = _kilobytes(len(file.data))
        pictures.append(Picture(decoded[name][window], f"{name}: {size}, {_decibels(file.psnr)}"))
        sizes, decibels = curves[name]
        marks.append(Line(sizes / 1000, _capped(decibels), role, label=name, dashed=dashed))
        marks.append(
            Dots([len(file.data) / 1000], _capped([file.psnr]), role, shape="ring", size=6)
        )
    chart = Chart(Axis(label("axis.kilobytes"), log=True), Axis(label("axis.psnr")), marks)
    caption = label(_verdict(ours, files["JPEG"]), size=size_text(subject), rank=rank)
    return Frame(pictures, below=[chart], caption=caption)


@drawing
def race(picture: Data[Photo], mode: str, rank: int, p: int, q: int, seed: int) -> Frame:
    subject = subject_of(picture, mode)
    with heavy_work():
        sampled = randomized_layers(
            picture.value.pixels, mode, rank, oversample=p, power_steps=q, seed=seed
        )
    both = {"exact": subject.layers, "randomized": sampled}
    previews = {name: _preview(layers, rank) for name, layers in both.items()}
    gap = difference(previews["exact"], previews["randomized"], DIFFERENCE_GAIN)
    pictures = [Picture(pixels, label(f"race.{name}")) for name, pixels in previews.items()]
    readouts = {
        label(f"race.{name}_time"): f"{number(1000 * layers.seconds, 3)} ms"
        for name, layers in both.items()
    } | {
        label(f"race.{name}_error"): percent(layers.curves.error[rank], 4)
        for name, layers in both.items()
    }
    return Frame(
        [*pictures, Picture(gap, label("race.difference", gain=DIFFERENCE_GAIN))],
        below=curve_charts(
            *(layers.curves for layers in both.values()), rank=rank, language=visit().language
        ),
        readouts=readouts,
        caption=label("race.caption", rank=rank, size=size_text(subject)),
    )


@cached
def encode_file(picture: Data[Photo], mode: str, full: bool, rank: int) -> Encoded:
    layers = subject_of(picture, mode, full).layers
    with heavy_work():
        return encode(layers, rank)


@cached
def _create_channel_previews(picture: Data[Photo], mode: str) -> list[tuple[Pixels, float]]:
    previews = channel_pictures(picture.value.pixels, mode)
    return [(thumbnail(grey, CHANNEL_SIDE), share) for grey, share in previews]


@cached
def _quality_curves(picture: Data[Photo], mode: str) -> dict[str, QualityCurve]:
    layers = subject_of(picture, mode).layers
    with heavy_work():
        return quality_curves(layers)


def _verdict(ours: Encoded, jpeg: Encoded) -> str:
    if len(jpeg.data) > len(ours.data):
        return "rivals.jpeg_too_big"
    return "rivals.jpeg_wins" if jpeg.psnr >= ours.psnr else "rivals.svd_wins"


def _preview(layers: Layers, rank: int) -> Pixels:
    return layers.stack(rank).shrunk(*fitted(layers.shape, PREVIEW_SIDE)).pixels()


def _capped(decibels: Array | Sequence[float]) -> Array:
    """A perfect copy has infinite PSNR, and is drawn at the top of the chart."""
    return np.minimum(decibels, 60.0)


def _decibels(psnr: float) -> str:
    return f"{number(psnr, 3)} dB"


def _kilobytes(size: int) -> str:
    return f"{number(size / 1000, 3)} kB"
