"""Three ways to turn a picture into matrices, one for each channel."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import DTypeLike
from PIL import Image

from ..checks import Array
from ..errors import InputError
from .pixels import Pixels, bands


@dataclass(frozen=True, eq=False)
class ColourMode:
    """Channel c is the pixels times ``mix[c]``, and gains a layer every ``every[c]`` ranks.

    ``mix`` is orthogonal, so an error in the channels is the same size as in the pixels.
    """

    mix: Array
    every: tuple[int, ...]

    def ranks(self, rank: int) -> list[int]:
        """Each channel's rank when the picture's is ``rank``."""
        return [-(-rank // every) for every in self.every]

    def channel(self, pixels: Pixels, index: int, dtype: DTypeLike) -> Array:
        weights = self.mix[index].astype(dtype)
        levels = np.atleast_3d(pixels)
        if weights[index] == 1:
            return levels[..., index].astype(dtype)
        matrix = np.empty(pixels.shape[:2], dtype)
        for band in bands(*pixels.shape[:2]):
            np.matmul(levels[band].reshape(-1, 3).astype(dtype), weights, out=matrix[band].ravel())
        return matrix


_BRIGHTNESS_AND_COLOUR = np.array([[1, 1, 1], [1, 0, -1], [1, -2, 1]]) / np.sqrt([[3], [2], [6]])
MODES = {
    "grey": ColourMode(np.eye(1), (1,)),
    "rgb": ColourMode(np.eye(3), (1, 1, 1)),
    "brightness": ColourMode(_BRIGHTNESS_AND_COLOUR, (1, 4, 4)),
}


def in_mode(pixels: Pixels, mode: str) -> tuple[Pixels, ColourMode]:
    """The pixels that a mode approximates, and its channels. A grey picture has only one."""
    if not isinstance(mode, str) or mode not in MODES:
        raise InputError("picture.mode", mode=repr(mode), modes=", ".join(map(repr, MODES)))
    if mode == "grey" and pixels.ndim == 3:
        pixels = np.asarray(Image.fromarray(pixels).convert("L"))
    return pixels, MODES[mode if pixels.ndim == 3 else "grey"]
