"""A clip as a matrix with one frame in each column, and reading one from an animated picture."""

import io
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..checks import Array
from ..errors import InputError
from ..pictures.pixels import to_pixels

MAX_MEGABYTES, MAX_FRAMES, MAX_FRAME_MEGAPIXELS, MAX_MEGAPIXELS = 50, 2000, 9, 600
MIN_FRAMES = 8
WORKING_FRAMES, WORKING_PIXELS = 60, 192 * 108


@dataclass(frozen=True, eq=False)
class Clip:
    """Grey ``frames`` (count × height × width), and the same three sizes for the file."""

    frames: NDArray[np.uint8]
    full_shape: tuple[int, ...]

    def matrix(self) -> Array:
        return np.ascontiguousarray(self.frames.reshape(len(self.frames), -1).T, np.float64)

    def frames_of(self, matrix: Array) -> NDArray[np.uint8]:
        return to_pixels(matrix).T.reshape(self.frames.shape)


def read_clip(data: bytes) -> Clip:
    """An animated GIF, WebP or PNG, in grey on white, shrunk and thinned to the working size."""
    if not data:
        raise InputError("clip.empty")
    _require_within_limits(len(data) <= MAX_MEGABYTES * 2**20)
    try:
        with Image.open(io.BytesIO(data), formats=("GIF", "WEBP", "PNG")) as image:
            return _decode(image)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise _too_large() from None
    except Exception:  # Pillow's decoders raise a dozen kinds
        raise InputError("clip.unknown") from None


def _decode(image: Image.Image) -> Clip:
    width, height = image.size
    _require_within_limits(width * height <= MAX_FRAME_MEGAPIXELS * 10**6)
    count = getattr(image, "n_frames", 1)
    _require_within_limits(count <= MAX_FRAMES and count * width * height <= MAX_MEGAPIXELS * 10**6)
    if count < MIN_FRAMES:
        raise InputError("clip.too_short", count=count, limit=MIN_FRAMES)
    scale = min(1, math.sqrt(WORKING_PIXELS / (width * height)))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    chosen = set(np.linspace(0, count - 1, min(count, WORKING_FRAMES)).round().tolist())
    frames = []
    for index in range(count):
        image.seek(index)
        # A later frame of a GIF may enlarge the canvas beyond what the header said.
        if image.size != (width, height):
            raise InputError("clip.unknown")
        if index in chosen:
            frame = image.convert("RGBA").resize(size, Image.Resampling.BOX)
            on_white = Image.alpha_composite(Image.new("RGBA", size, "white"), frame)
            frames.append(np.asarray(on_white.convert("L")))
    return Clip(np.stack(frames), (count, height, width))


def _require_within_limits(within: bool) -> None:
    if not within:
        raise _too_large()


def _too_large() -> InputError:
    sizes = {"frame_megapixels": MAX_FRAME_MEGAPIXELS, "megapixels": MAX_MEGAPIXELS}
    return InputError("clip.too_large", megabytes=MAX_MEGABYTES, frames=MAX_FRAMES, **sizes)
