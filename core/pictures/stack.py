"""A picture as a stack of rank-one layers: what is drawn, sent to the browser and saved."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..checks import Array
from .pixels import Pixels, bands, to_pixels


@dataclass(frozen=True, eq=False)
class Stack:
    """Layer i adds ``gain[i] * outer(u[i], v[i])`` to channel ``channel[i]``.

    Row c of ``mix`` is the colour of channel c: one number for grey, else red, green and blue.
    """

    u: NDArray[Any]  # layers × height
    v: NDArray[Any]  # layers × width
    gain: Array
    channel: NDArray[np.uint8]
    mix: Array

    @property
    def shape(self) -> tuple[int, int]:
        return self.u.shape[1], self.v.shape[1]

    def pixels(self, zero: float = 0) -> Pixels:
        """The sum of the layers, clipped and rounded, with 0 shown as the level ``zero``."""
        members = [self.channel == index for index in range(len(self.mix))]
        lefts = [(self.u[own].T * self.gain[own]).astype(np.float32) for own in members]
        rights = [self.v[own].astype(np.float32) for own in members]
        mix = self.mix.astype(np.float32)
        pixels = np.empty((*self.shape, len(mix)), np.uint8)
        for band in bands(*self.shape):
            sums = [left[band] @ right for left, right in zip(lefts, rights, strict=True)]
            colours = to_pixels(np.tensordot(mix, sums, axes=(0, 0)) + zero)
            for index, colour in enumerate(colours):
                pixels[band, :, index] = colour
        return pixels if len(mix) == 3 else pixels[..., 0]

    def window(self, rows: slice, columns: slice) -> Stack:
        """Slices of the factors are the factors of a crop."""
        return replace(self, u=self.u[:, rows], v=self.v[:, columns])

    def shrunk(self, height: int, width: int) -> Stack:
        """Shrinking is linear, so shrunk factors are the factors of the shrunk picture."""
        return replace(self, u=_resampled(self.u, height), v=_resampled(self.v, width))

    def in_16_bits(self) -> Stack:
        """Each vector scaled to fill int16, which is fine enough to give back every pixel."""
        (u, u_unit), (v, v_unit) = _whole_numbers(self.u), _whole_numbers(self.v)
        return replace(self, u=u, v=v, gain=self.gain * u_unit * v_unit)


def _resampled(vectors: NDArray[Any], length: int) -> NDArray[Any]:
    if vectors.shape[1] == length or len(vectors) == 0:
        return vectors[:, :length]
    rows = Image.fromarray(vectors.astype(np.float32))
    return np.asarray(rows.resize((length, len(vectors)), Image.Resampling.BICUBIC))


def _whole_numbers(vectors: Array) -> tuple[NDArray[np.int16], Array]:
    largest = np.abs(vectors).max(axis=1)
    unit = np.where(largest > 0, largest, 1) / np.iinfo(np.int16).max
    return np.rint(vectors / unit[:, None]).astype(np.int16), unit
