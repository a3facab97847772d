"""Compressing a picture: its layers, rounded as coarsely as the eye and the error allow."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..checks import as_count
from .container import read_stack, require_stack_size, write_stack
from .decomposing import exact_layers, randomized_layers
from .layers import Layers
from .pixels import PEAK, Pixels, as_pixels, psnr_between
from .stack import Stack

# Rounding may cost this many decibels, and is not refined past the ceiling.
ALLOWED_LOSS = 0.23
PSNR_CEILING = 50
FINEST_STEP = 1e-3
# Past this shorter side, a low rank is found by random sampling.
EXACT_SIDE = 1024


@dataclass(frozen=True)
class Encoded:
    """A file, and the PSNR of its picture against the original."""

    data: bytes
    psnr: float


def compress_image(pixels: ArrayLike, rank: int, *, mode: str = "brightness") -> bytes:
    """A ``.npz`` file of the picture at this rank, from levels 0–255, (h, w) or (h, w, 3).

    ``mode`` is "grey", "rgb" (three channels of that rank) or "brightness" (brightness at that
    rank, and two colour channels at a quarter of it).

    >>> decompress_image(compress_image([[10, 20], [30, 60]], 1)).tolist()
    [[10, 20], [30, 60]]
    """
    pixels = as_pixels(pixels)
    side = min(pixels.shape[:2])
    k = as_count(rank, "rank", 1, side)
    require_stack_size(k, *pixels.shape[:2])
    if side > max(EXACT_SIDE, 4 * k):
        return encode(randomized_layers(pixels, mode, k), k).data
    return encode(exact_layers(pixels, mode), k).data


def decompress_image(data: bytes) -> Pixels:
    """The uint8 pixels, (h, w) or (h, w, 3), of a file that ``compress_image`` wrote."""
    return read_stack(data).pixels()


def encode(layers: Layers, rank: int) -> Encoded:
    stack = layers.stack(rank)
    shown = psnr_between(layers.probed(stack), layers.probe)
    wanted = min(shown, PSNR_CEILING + ALLOWED_LOSS)
    # Rounding to a step Δ adds Δ²/12 to the squared error for each stored number.
    spare_error = layers.entries * PEAK**2 / 10 ** (wanted / 10) * (10 ** (ALLOWED_LOSS / 10) - 1)
    step = 0.97 * math.sqrt(12 * spare_error / max(1, int(layers.numbers[rank])))
    while True:
        rounded = _rounded(stack, max(step, FINEST_STEP))
        reached = psnr_between(layers.probed(rounded), layers.probe)
        # That estimate fails on tiny or flat pictures, so the loss is measured.
        loss = abs(wanted - min(reached, PSNR_CEILING + ALLOWED_LOSS))
        if loss <= ALLOWED_LOSS or step <= FINEST_STEP:
            return Encoded(write_stack(rounded), reached)
        step *= max(0.5, 0.95 * math.sqrt(ALLOWED_LOSS / loss))


def rank_for_size(layers: Layers, budget: int) -> int:
    """A rank whose file fits in ``budget`` bytes while the next does not; 1 if none fits."""
    fits, too_big, rank = 0, layers.top + 1, min(16, layers.top)
    while too_big - fits > 1:
        size = len(encode(layers, rank).data)
        fits, too_big = (rank, too_big) if size <= budget else (fits, rank)
        # Size is nearly proportional to rank. Where it has stopped growing, halve instead.
        stalled = layers.counts[rank] == layers.counts[-1]
        guess = (fits + too_big) // 2 if stalled else round(rank * budget / size)
        rank = min(max(guess, fits + 1), too_big - 1)
    return max(fits, 1)


def _rounded(stack: Stack, step: float) -> Stack:
    """σu and σv in whole steps, so that a weak layer gets few digits and a strong one many."""
    scale = stack.gain[:, None] / step
    u, v = np.rint(stack.u * scale), np.rint(stack.v * scale)
    # Neighbouring layers of one channel are alike, which the zip's compressor makes use of.
    kept = np.flatnonzero(u.any(axis=1) & v.any(axis=1))
    kept = kept[np.argsort(stack.channel[kept], kind="stable")]
    gain = (step**2 / stack.gain[kept]).astype(np.float32)
    return replace(stack, u=u[kept], v=v[kept], gain=gain, channel=stack.channel[kept])
