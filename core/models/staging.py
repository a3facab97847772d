"""Scenes staged from sample photos, so that the true background is known."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from ..checks import Array
from ..pictures.gallery import sample_file
from ..pictures.pixels import PEAK, to_pixels
from ..pictures.reading import open_picture
from .clips import Clip

WIDTH, HEIGHT, FRAMES = 128, 80, 40
# Where the balloon is as this frame is shown, and where it waits if it waits.
MOORED_FRAME = 20
CAMERA_NOISE = 1.0
# Shapes are drawn this many times too large and shrunk, which smooths their edges.
FINE = 4


@dataclass(frozen=True, eq=False)
class Scene:
    clip: Clip
    background: Array  # the frames as they would be with nothing in the way


def balloon_scene(waiting: int = 0) -> Scene:
    """A balloon and a walker cross the mountains as the light changes.

    The balloon stands still for ``waiting`` frames around ``MOORED_FRAME``.
    """
    times = np.arange(FRAMES)
    light = 0.92 + 0.08 * np.cos(2 * np.pi * times / FRAMES)
    backgrounds = _photo("mountains") * light[:, None, None]
    offsets = times - MOORED_FRAME
    flown = np.sign(offsets) * np.maximum(np.abs(offsets) - waiting / 2, 0)
    frames = []
    for time, way, background in zip(times, flown, backgrounds, strict=True):
        layer = Image.new("LA", (FINE * WIDTH, FINE * HEIGHT))
        _draw_balloon(ImageDraw.Draw(layer), 70 + 2.9 * way, 36 - 0.45 * way)
        _draw_walker(ImageDraw.Draw(layer), 118 - 2.7 * time, 64, np.sin(1.3 * time))
        grey, alpha = np.asarray(layer.reduce(FINE), np.float64).transpose(2, 0, 1)
        frames.append(background + alpha / PEAK * (grey - background))
    return _filmed(np.stack(frames), backgrounds)


def shadow_scene() -> Scene:
    """A lamp goes round a still life, and a pole's shadow goes round with it."""
    angles = 2 * np.pi * np.arange(FRAMES)[:, None, None] / FRAMES
    y, x = (np.indices((HEIGHT, WIDTH)) - [[[HEIGHT / 2]], [[WIDTH / 2]]]) / (WIDTH / 2)
    towards_lamp = x * np.cos(angles) + y * np.sin(angles)
    lit = (60 + 0.7 * _photo("coffee")) * (0.85 + 0.2 * towards_lamp)
    across = x * np.sin(angles) - y * np.cos(angles) - 0.6 * np.sin(3 * angles + 1)
    return _filmed(lit * np.clip(25 * np.abs(across) - 1.5, 0.3, 1), lit)


def scratched(picture: Array, count: int) -> Array:
    """The picture under ``count`` thin black or white scratches. More extend fewer."""
    rng = np.random.default_rng(0)
    image = Image.fromarray(to_pixels(picture))
    for index in range(count):
        centre, angle = rng.random(2) * image.size, rng.uniform(0.3, 1.2) + index * np.pi / 2
        reach = 0.3 * max(image.size) * np.array([np.cos(angle), np.sin(angle)])
        ImageDraw.Draw(image).line([*(centre - reach), *(centre + reach)], PEAK * (index % 3 < 2))
    return np.asarray(image, np.float64)


def table_with_outlier(size: float) -> tuple[Array, Array]:
    """A 12 × 12 table of rank one with ``size`` added to one entry, and the table without it."""
    side = 1 + 0.4 * np.sin(np.arange(12))
    clean = np.outer(side, side)
    spoilt = clean.copy()
    spoilt[3, 8] += size
    return spoilt, clean


@cache
def _photo(name: str) -> Array:
    grey = Image.fromarray(open_picture(sample_file(name)).pixels).convert("L")
    return np.asarray(ImageOps.fit(grey, (WIDTH, HEIGHT), Image.Resampling.LANCZOS), np.float64)


def _filmed(frames: Array, backgrounds: Array) -> Scene:
    noisy = to_pixels(frames + np.random.default_rng(0).normal(0, CAMERA_NOISE, frames.shape))
    return Scene(Clip(noisy, noisy.shape), backgrounds)


def _draw_balloon(pen: ImageDraw.ImageDraw, x: float, y: float) -> None:
    def at(*offsets: float) -> list[float]:
        return [FINE * ((x, y)[i % 2] + offset) for i, offset in enumerate(offsets)]

    pen.polygon(at(-9, 6, 9, 6, 2, 15, -2, 15), (250, PEAK))
    for half_width, grey in ((11, 250), (7, 205), (3, 250)):
        pen.ellipse(at(-half_width, -11, half_width, 11), (grey, PEAK))
    pen.rectangle(at(-2, 17, 2, 20), (235, PEAK))


def _draw_walker(pen: ImageDraw.ImageDraw, x: float, y: float, stride: float) -> None:
    x, y, swing, colour = FINE * x, FINE * y, FINE * 4 * stride, (240, PEAK)
    pen.circle((x, y - 8 * FINE), 2.3 * FINE, colour)
    pen.line([x, y - 5 * FINE, x, y + 3 * FINE], colour, 4 * FINE)
    for side in (-1, 1):
        pen.line([x, y + 2 * FINE, x + side * swing, y + 11 * FINE], colour, 2 * FINE)
