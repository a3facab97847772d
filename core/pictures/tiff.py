"""Opening a TIFF file: with Pillow, or with tifffile if Pillow lacks its sample type."""

import io
import logging
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import tifffile
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError
from tifffile import EXTRASAMPLE, PHOTOMETRIC

from ..errors import InputError
from .bit_depth import SampleRange, measure_sample_range, scale_samples
from .pixels import bands, require_picture_size

COLOUR_MODES = {PHOTOMETRIC.MINISWHITE: "L", PHOTOMETRIC.MINISBLACK: "L", PHOTOMETRIC.RGB: "RGB"}
# A strip or tile is decompressed whole.
MAX_SEGMENT_BYTES = 200 * 2**20
MAX_SAMPLES_PER_PIXEL = 4

# tifffile's warnings quote the contents of a damaged upload.
logging.getLogger("tifffile").disabled = True


def open_tiff(data: bytes, notes: list[str]) -> tuple[Image.Image, int | None]:
    """Return the first page and any orientation that was removed from it, and extend ``notes``."""
    try:
        image = Image.open(io.BytesIO(data), formats=["TIFF"])
    except UnidentifiedImageError:
        return _read_with_tifffile(data, notes)
    orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    if orientation == 1:
        return image, None
    # Pillow would rotate the image as it loads it, which takes a second full-size copy.
    buffer = io.BytesIO(data)
    with tifffile.TiffFile(buffer) as file:
        if (tag := file.pages.first.tags.get("Orientation")) is None:
            return image, None
        tag.overwrite(1)
    return Image.open(buffer, formats=["TIFF"]), orientation


def _read_with_tifffile(data: bytes, notes: list[str]) -> tuple[Image.Image, int | None]:
    """Read float16, float64 or int64 samples, or deep colour samples, into an 8-bit image."""
    with tifffile.TiffFile(io.BytesIO(data)) as file:
        page = file.pages.first
        require_picture_size(page.imagewidth, page.imagelength)
        _validate_page(page, len(data))
        if file.pages.is_multipage:
            notes.append("first_frame")
        image = _decode_page(page, notes)
        image.info["icc_profile"] = page.iccprofile
        return image, page.tags.valueof("Orientation")


def _validate_page(page: tifffile.TiffPage, file_size: int) -> None:
    # tifffile would pad a truncated strip with zeros.
    if max(map(sum, zip(page.dataoffsets, page.databytecounts, strict=True))) > file_size:
        raise InputError("picture.damaged")
    is_supported = (
        page.photometric in COLOUR_MODES
        and page.samplesperpixel <= MAX_SAMPLES_PER_PIXEL
        and page.imagedepth == 1
        and page.dtype is not None
        and page.dtype.kind in "iuf"
        and page.bitspersample == 8 * page.dtype.itemsize
        and page.dtype != np.uint8
    )
    if not is_supported:
        raise InputError("picture.tiff_samples")
    # Without the optional imagecodecs package, tifffile has no LZW and no float predictor.
    has_codec = page.compression in tifffile.TIFF.DECOMPRESSORS
    has_predictor = page.predictor in tifffile.TIFF.UNPREDICTORS
    segment_bytes = math.prod(page.chunks) * page.bitspersample // 8
    if not (has_codec and has_predictor) or segment_bytes > MAX_SEGMENT_BYTES:
        raise InputError("picture.tiff_compression", bits=page.bitspersample)


def _decode_page(page: tifffile.TiffPage, notes: list[str]) -> Image.Image:
    colour_mode = COLOUR_MODES[PHOTOMETRIC(page.photometric)]
    colour_count = len(colour_mode)
    alpha_suffixes = {EXTRASAMPLE.UNASSALPHA: "A", EXTRASAMPLE.ASSOCALPHA: "a"}
    alpha_suffix = alpha_suffixes.get(EXTRASAMPLE(next(iter(page.extrasamples), 0)), "")
    mode = colour_mode + alpha_suffix
    limits = measure_sample_range(
        block for channel, _, block in _iterate_blocks(page) if channel < colour_count
    )
    notes.append(limits.note)
    is_inverted = page.photometric == PHOTOMETRIC.MINISWHITE

    image = Image.new(mode, (page.imagewidth, page.imagelength))
    for channel, box, block in _iterate_blocks(page):
        if channel >= len(mode):
            continue
        if channel < colour_count:
            levels = scale_samples(block, limits, invert=is_inverted)
        else:
            opaque = 1 if block.dtype.kind == "f" else np.iinfo(block.dtype).max
            levels = scale_samples(block, SampleRange(0, opaque))
        planes = list(image.crop(box).split())
        planes[channel] = Image.fromarray(levels)
        image.paste(Image.merge(mode, planes), box)
    return image


def _iterate_blocks(
    page: tifffile.TiffPage,
) -> Iterator[tuple[int, tuple[int, int, int, int], NDArray[Any]]]:
    """Yield the channel index, the (left, top, right, bottom) box and the samples of each block."""
    for segment, (plane, _, top, left, _), _ in page.segments(maxworkers=1, buffersize=2**20):
        if segment is None:
            raise InputError("picture.damaged")
        # Tiles at the right and bottom edges are padded.
        samples = segment[0, : page.imagelength - top, : page.imagewidth - left]
        for band in bands(*samples.shape[:2]):
            height, width, channel_count = samples[band].shape
            box = left, top + band.start, left + width, top + band.start + height
            for channel in range(channel_count):
                yield plane + channel, box, samples[band, :, channel]
