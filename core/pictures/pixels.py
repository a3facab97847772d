"""Pixels as a value: their limits, their check, and the measures of one picture against another."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..checks import Array, as_real
from ..errors import InputError

type Pixels = NDArray[np.uint8]  # (h, w) or (h, w, 3)

MAX_MEGABYTES = 50
MAX_MEGAPIXELS = 120
MAX_SIDE = 65_500  # the most that JPEG can hold
PEAK = 255
WORKING_PIXELS = 1024 * 768
WORKING_SIDE = 8192  # every browser's canvas can be this long
BAND_PIXELS = 2**18


def require_file(data: object) -> None:
    if not isinstance(data, bytes | bytearray):
        raise InputError("picture.not_bytes", kind=type(data).__name__)
    if len(data) == 0:
        raise InputError("picture.empty")
    if len(data) > MAX_MEGABYTES * 2**20:
        megabytes = math.ceil(len(data) / 2**20)
        raise InputError("picture.too_many_bytes", megabytes=megabytes, limit=MAX_MEGABYTES)


def require_picture_size(width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 10**6 or max(width, height) > MAX_SIDE:
        raise InputError("picture.too_many_pixels", limit=MAX_MEGAPIXELS, side=MAX_SIDE)


def as_pixels(values: ArrayLike) -> Pixels:
    """Grey or RGB pixels from any real array of levels from 0 to 255."""
    is_bytes = isinstance(values, np.ndarray) and values.dtype == np.uint8 and values.size > 0
    levels = np.asarray(values) if is_bytes else as_real(values, "pixels")
    if levels.ndim < 2 or levels.shape[2:] not in ((), (3,)):
        raise InputError("picture.shape", shape=levels.shape)
    require_picture_size(levels.shape[1], levels.shape[0])
    if is_bytes:
        return levels.view(np.uint8)
    if not 0 <= levels.min() <= levels.max() <= PEAK:
        raise InputError("picture.levels")
    if levels.max() <= 1 and (levels % 1).any():
        raise InputError("picture.fractions")
    return to_pixels(levels)


def working_size(width: int, height: int) -> tuple[int, int]:
    scale = min(1, math.sqrt(WORKING_PIXELS / (width * height)), WORKING_SIDE / max(width, height))
    return max(1, int(width * scale + 1e-6)), max(1, int(height * scale + 1e-6))


def bands(height: int, width: int) -> Iterator[slice]:
    """Runs of rows that are small enough to work on in floats, however large the picture."""
    rows = max(16, BAND_PIXELS // width)
    return (slice(top, top + rows) for top in range(0, height, rows))


def to_pixels(levels: Array) -> Pixels:
    """Clip, then round. A bare cast would wrap 298.6 round to 42."""
    clipped = np.clip(levels, 0, PEAK)
    return np.rint(clipped, out=clipped).astype(np.uint8)


def psnr(mean_square_error: ArrayLike) -> Array:
    """Peak signal-to-noise ratio in decibels; infinite where there is no error."""
    with np.errstate(divide="ignore"):
        return np.asarray(10 * np.log10(PEAK**2 / np.asarray(mean_square_error, dtype=float)))


def psnr_between(first: Pixels, second: Pixels) -> float:
    gaps = np.maximum(first, second) - np.minimum(first, second)
    return float(psnr(np.square(gaps, dtype=np.uint16).sum(dtype=np.uint64) / gaps.size))
