"""From a picture file to pixels: upright, in sRGB and on white."""

import io
import math
from dataclasses import dataclass, field

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageCms, PngImagePlugin, TiffImagePlugin

from ..checks import Array
from ..errors import InputError
from .banded_conversion import convert_and_shrink, create_8_bit_converter, iterate_bands
from .cicp import CodePoints, read_code_points
from .colour_spaces import convert_to_srgb, is_hdr, is_srgb
from .pixels import (
    MAX_MEGAPIXELS,
    MAX_SIDE,
    PEAK,
    Pixels,
    require_file,
    require_picture_size,
    working_size,
)
from .previews import fitted

FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "BMP", "TIFF")
# JPEG decodes far faster at ½, ¼ or ⅛ size. Such a size is taken if it is this near ours.
DRAFT_SLACK = 0.9
SRGB = ImageCms.createProfile("sRGB")
# ImageOps.exif_transpose also rewrites the metadata, and fails where that is malformed.
UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
# Pillow's own guard must admit pictures within our limit, and its AVIF decoder applies half of it.
Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS or 0, 2 * MAX_MEGAPIXELS * 10**6)


@dataclass(frozen=True, eq=False)
class Picture:
    """Read-only pixels, perhaps shrunk, and what it took to get them from the file.

    ``notes`` holds keys under ``picture.note`` in the messages.
    """

    pixels: Pixels
    full_shape: tuple[int, int]
    notes: tuple[str, ...]
    file: bytes = field(repr=False)

    @property
    def is_shrunk(self) -> bool:
        return self.pixels.shape[:2] != self.full_shape


def read_image(data: bytes) -> Pixels:
    """A picture file's uint8 pixels, (h, w) or (h, w, 3): upright, sRGB, on white, full size.

    Reads JPEG, PNG, HEIC, AVIF, WebP, GIF, BMP and TIFF, by their content.
    """
    return np.array(open_picture(data, shrink=False).pixels)


def open_picture(data: bytes, *, shrink: bool = True) -> Picture:
    """The picture in a file; by default at the working size, which is much quicker to read."""
    require_file(data)
    notes: list[str] = []
    try:
        image, orientation = _open_image(data, notes)
        with image:
            require_picture_size(*image.size)
            return _decode(image, orientation, data, shrink, notes)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError("picture.too_many_pixels", limit=MAX_MEGAPIXELS, side=MAX_SIDE) from None
    except Exception:  # Pillow's decoders raise a dozen kinds, from SyntaxError to struct.error
        raise InputError("picture.damaged" if _has_signature(data) else "picture.unknown") from None


def shrunk_grey(pixels: Pixels, longest_side: int) -> Array:
    """The picture as a float64 matrix of grey levels 0–255, no longer than ``longest_side``."""
    grey = Image.fromarray(pixels).convert("L")
    # Image.thumbnail would round the short side of a thin image down to 0.
    height, width = fitted(pixels.shape, longest_side)
    grey = grey.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=2)
    return np.asarray(grey, dtype=np.float64)


def _open_image(data: bytes, notes: list[str]) -> tuple[Image.Image, int | None]:
    """Return the image, and its orientation if that is not in its EXIF data."""
    if not data.startswith(tuple(TiffImagePlugin.PREFIXES)):
        return Image.open(io.BytesIO(data), formats=FORMATS), None
    from .tiff import open_tiff  # tifffile is slow to import, and rarely needed

    return open_tiff(data, notes)


def _has_signature(data: bytes) -> bool:
    checks = (Image.OPEN[name][1] for name in FORMATS if name in Image.OPEN)
    return any(check and check(data[:16]) for check in checks)


def _decode(
    image: Image.Image, orientation: int | None, data: bytes, shrink: bool, notes: list[str]
) -> Picture:
    if getattr(image, "is_animated", False):
        notes.append("first_frame")
    width, height = image.size
    size = working_size(width, height) if shrink else image.size
    if size != image.size:
        image.draft(None, (math.ceil(size[0] * DRAFT_SLACK), math.ceil(size[1] * DRAFT_SLACK)))
    _match_transparent_colour(image)
    image.load()
    # Asked after loading, since the HEIC decoder turns the picture itself.
    orientation = orientation or image.getexif().get(ExifTags.Base.Orientation)
    colour_space = _select_colour_space(image, data)
    has_code_points = isinstance(colour_space, CodePoints)
    convert = create_8_bit_converter(image, notes, may_stretch=not has_code_points)
    max_level = PEAK
    if isinstance(colour_space, CodePoints) and is_hdr(colour_space):
        max_level = max(
            int(np.asarray(convert(band).convert("RGB")).max()) for band in iterate_bands(image)
        )
    image = convert_and_shrink(image, convert, size)
    if orientation in UPRIGHT:
        notes.append("upright")
        image = image.transpose(UPRIGHT[orientation])
        if orientation >= 5:
            width, height = height, width
    pixels = np.asarray(_in_srgb_on_white(image, colour_space, max_level, notes))
    if pixels.ndim == 3 and _is_grey(pixels):
        pixels = pixels[..., 0].copy()
    pixels.flags.writeable = False
    return Picture(pixels, (height, width), tuple(notes), data)


def _match_transparent_colour(image: Image.Image) -> None:
    """Pillow scales a 2- or 4-bit grey PNG to 8 bits, but not its transparent level."""
    if isinstance(image, PngImagePlugin.PngImageFile) and "transparency" in image.info:
        scale = {"L;2": 85, "L;4": 17}.get(str(image.tile[0].args))
        if scale and image.info["transparency"] * scale <= PEAK:
            image.info["transparency"] *= scale


def _select_colour_space(image: Image.Image, data: bytes) -> CodePoints | bytes | None:
    """Return the code points or ICC profile to convert from, or None for sRGB.

    Code points override a profile in PNG. In HEIC and AVIF the profile wins, except for HDR.
    """
    profile: bytes | None = image.info.get("icc_profile")
    code_points = read_code_points(image, data)
    if code_points and (image.format == "PNG" or not profile or is_hdr(code_points)):
        return None if is_srgb(code_points) else code_points
    return profile


def _in_srgb_on_white(
    image: Image.Image, colour_space: CodePoints | bytes | None, max_level: int, notes: list[str]
) -> Image.Image:
    alpha = None
    if image.mode in ("LA", "RGBA"):
        alpha = image.getchannel("A")
        image = image.convert(image.mode[:-1])
    if isinstance(colour_space, CodePoints):
        notes.append("sdr" if is_hdr(colour_space) else "srgb")
        pixels = np.asarray(image.convert("RGB"))
        image = Image.fromarray(convert_to_srgb(pixels, colour_space, max_level))
    elif colour_space:
        image = _from_profile(image, colour_space, notes)
    if image.mode == "CMYK":
        notes.append("srgb")
        image = image.convert("RGB")
    if alpha and alpha.getextrema()[0] != PEAK:
        notes.append("on_white")
        image = Image.composite(image, Image.new(image.mode, image.size, "white"), alpha)
    return image


def _from_profile(image: Image.Image, profile: bytes, notes: list[str]) -> Image.Image:
    """The picture in sRGB. As in a browser, a profile that cannot apply is ignored."""
    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        stored = image
        # Pillow opens 16-bit grey with alpha as RGBA, though its profile is for grey.
        if source.profile.xcolor_space == "GRAY" and _is_grey(np.asarray(image.convert("RGB"))):
            stored = image.convert("L")
        transform = ImageCms.buildTransform(source, SRGB, stored.mode, "RGB")
        if stored.mode == "RGB" and _changes_nothing(transform):
            return image
        converted = transform.apply(stored)
    except OSError, ImageCms.PyCMSError:
        return image
    notes.append("srgb")
    return converted.convert("L") if stored.mode == "L" else converted


def _changes_nothing(transform: ImageCms.ImageCmsTransform) -> bool:
    """Most profiles are sRGB under one of many names, and converting would only cost time."""
    colours = 17 * np.indices((16, 16, 16), np.uint8).reshape(3, 64, 64).T
    converted = np.asarray(transform.apply(Image.fromarray(colours)), dtype=int)
    return bool(np.abs(converted - colours).max() <= 1)


def _is_grey(pixels: Pixels) -> bool:
    # A sparse look first: it settles nearly every colour picture at once.
    return all((part[..., :1] == part).all() for part in (pixels[::32, ::32], pixels))
