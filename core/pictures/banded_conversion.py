"""Converting a decoded image to 8 bits and shrinking it, one band of rows at a time."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, TiffImagePlugin

from .bit_depth import UINT16_MAX, SampleRange, measure_sample_range, scale_samples
from .pixels import BAND_PIXELS, PEAK

type Converter = Callable[[Image.Image], Image.Image]


def create_8_bit_converter(image: Image.Image, notes: list[str], may_stretch: bool) -> Converter:
    """Return a function that converts any band of ``image`` to L, LA, RGB, RGBA or CMYK."""
    if image.mode.startswith(("I", "F")) or _get_reinterpreted_dtype(image):
        return _create_deep_grey_converter(image, notes, may_stretch)
    if image.has_transparency_data:
        mode = "LA" if image.mode in ("1", "L", "LA", "La") else "RGBA"
    else:
        mode = {"1": "L", "L": "L", "CMYK": "CMYK"}.get(image.mode, "RGB")
    return lambda band: band if band.mode == mode else band.convert(mode)


def _create_deep_grey_converter(
    image: Image.Image, notes: list[str], may_stretch: bool
) -> Converter:
    # Pillow applies a TIFF's WhiteIsZero only to samples of up to 8 bits.
    is_inverted = (
        isinstance(image, TiffImagePlugin.TiffImageFile)
        and image.tag_v2.get(TiffImagePlugin.PHOTOMETRIC_INTERPRETATION) == 0
    )
    dtype = _get_reinterpreted_dtype(image)

    def get_samples(band: Image.Image) -> NDArray[Any]:
        return np.asarray(band).view(dtype) if dtype else np.asarray(band)

    limits = SampleRange(0, UINT16_MAX)
    if may_stretch:
        limits = measure_sample_range(map(get_samples, iterate_bands(image)))
    notes.append(limits.note)

    def convert(band: Image.Image) -> Image.Image:
        samples = get_samples(band)
        levels = scale_samples(samples, limits, invert=is_inverted)
        if "transparency" in image.info:
            levels[samples == image.info["transparency"]] = PEAK
        return Image.fromarray(levels)

    return convert


def _get_reinterpreted_dtype(image: Image.Image) -> str | None:
    """Return the sample type of a TIFF that Pillow loads with the wrong signedness."""
    if not isinstance(image, TiffImagePlugin.TiffImageFile):
        return None
    sample_format = image.tag_v2.get(TiffImagePlugin.SAMPLEFORMAT, (1,))[0]
    return {("I", 1): "uint32", ("L", 2): "int8"}.get((image.mode, sample_format))


def iterate_bands(image: Image.Image, row_multiple: int = 1) -> Iterator[Image.Image]:
    row_count = row_multiple * max(1, BAND_PIXELS // (image.width * row_multiple))
    for top in range(0, image.height, row_count):
        yield image.crop((0, top, image.width, min(top + row_count, image.height)))


def convert_and_shrink(
    image: Image.Image, convert: Converter, size: tuple[int, int]
) -> Image.Image:
    """Return the converted image, no larger than ``size``, without a second full-size copy.

    Each band is box-averaged to no less than twice ``size``, and the result is then resampled.
    """
    x_factor, y_factor = (max(1, n // (2 * m)) for n, m in zip(image.size, size, strict=True))
    width, height = image.width / x_factor, image.height / y_factor
    corner = image.crop((0, 0, 1, 1))
    converted_corner, reduced = convert(corner), image
    if converted_corner is not corner or x_factor * y_factor > 1:
        reduced, top = Image.new(converted_corner.mode, (math.ceil(width), math.ceil(height))), 0
        for band in iterate_bands(image, y_factor):
            reduced.paste(convert(band).reduce((x_factor, y_factor)), (0, top))
            top += band.height // y_factor
    if image.width <= size[0] and image.height <= size[1]:
        return reduced
    return reduced.resize(size, Image.Resampling.BICUBIC, box=(0, 0, width, height))
