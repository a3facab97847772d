"""Scaling 16-bit, 32-bit and floating-point samples to 8 bits, one block at a time."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .pixels import PEAK, Pixels, to_pixels

UINT16_MAX = 2**16 - 1


class SampleRange(NamedTuple):
    """The sample values that become level 0 and level 255."""

    low: float
    high: float
    is_stretched: bool = False

    @property
    def note(self) -> str:
        return "stretched" if self.is_stretched else "deep"


def measure_sample_range(blocks: Iterable[NDArray[Any]]) -> SampleRange:
    """Return the nominal range of the samples or, if it does not suit them, their own range.

    The nominal range is 0 … 1 for floats and 0 … 65,535 for integers. Instruments often use under a
    quarter of it, which would display as one flat tone.
    """
    low, high, nominal_high = math.inf, -math.inf, UINT16_MAX
    for block in blocks:
        samples = block
        if block.dtype.kind == "f":
            samples, nominal_high = block[np.isfinite(block)], 1
        if samples.size:
            low, high = min(low, float(samples.min())), max(high, float(samples.max()))
    if low < high and (low < 0 or high > nominal_high or high - low < nominal_high / 4):
        return SampleRange(low, high, is_stretched=True)
    return SampleRange(0, nominal_high)


def scale_samples(samples: NDArray[Any], limits: SampleRange, *, invert: bool = False) -> Pixels:
    """Return ``samples`` as levels, reversed if ``invert`` is set. NaN and ±∞ become black."""
    # Halving keeps the difference of two extreme float64 values finite.
    levels = np.multiply(samples, 0.5, dtype=np.float32 if samples.itemsize <= 2 else np.float64)
    black, white = (limits.high, limits.low) if invert else (limits.low, limits.high)
    levels -= black / 2
    levels /= (white / 2 - black / 2) / PEAK
    if samples.dtype.kind == "f":
        levels[~np.isfinite(samples)] = 0
    return to_pixels(levels)
