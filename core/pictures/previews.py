"""Small pictures for looking at: thumbnails, crops, differences and single channels."""

import numpy as np
from PIL import Image

from .colour import in_mode
from .pixels import Pixels, to_pixels

MID_GREY = 128


def fitted(shape: tuple[int, ...], longest_side: int) -> tuple[int, int]:
    """A height and width in the same proportion, shrunk if need be to ``longest_side``."""
    scale = min(1, longest_side / max(shape[:2]))
    return max(1, round(shape[0] * scale)), max(1, round(shape[1] * scale))


def thumbnail(pixels: Pixels, longest_side: int) -> Pixels:
    height, width = fitted(pixels.shape, longest_side)
    return np.asarray(Image.fromarray(pixels).resize((width, height), Image.Resampling.BICUBIC))


def window_at(
    shape: tuple[int, ...], spot: tuple[float, float], size: tuple[int, int]
) -> tuple[slice, slice]:
    """The rows and columns of a window about a spot, given as shares of the height and width."""

    def span(axis: int) -> slice:
        length = min(size[axis], shape[axis])
        start = min(max(round(spot[axis] * shape[axis] - length / 2), 0), shape[axis] - length)
        return slice(start, start + length)

    return span(0), span(1)


def difference(first: Pixels, second: Pixels, gain: float) -> Pixels:
    """Mid-grey where two pictures agree."""
    return to_pixels(MID_GREY + gain * np.subtract(first, second, dtype=np.float32))


def channel_pictures(pixels: Pixels, mode: str) -> list[tuple[Pixels, float]]:
    """Each channel as a grey picture, with its share of the energy."""
    pixels, colour = in_mode(pixels, mode)
    channels = [colour.channel(pixels, index, np.float64) for index in range(len(colour.mix))]
    energies = [float(np.vdot(channel, channel)) for channel in channels]
    # A colour difference has either sign, so its zero is shown as mid-grey.
    levels = [
        channel + MID_GREY if weights.min() < 0 else channel / weights.sum()
        for channel, weights in zip(channels, colour.mix, strict=True)
    ]
    total = sum(energies) or 1
    return [(to_pixels(grey), e / total) for grey, e in zip(levels, energies, strict=True)]
