"""JPEG and WebP on the same picture, and every format's quality against its bytes."""

import io
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from ..checks import Array
from .codec import Encoded, encode
from .layers import Layers
from .pixels import Pixels, psnr_between

RIVALS: dict[str, dict[str, Any]] = {"JPEG": {"optimize": True}, "WebP": {"method": 2}}
CURVE_QUALITIES = (0, 5, 15, 40, 75, 90, 100)
CURVE_RANKS = (1, 2, 5, 10, 20, 50, 100, 200)


class QualityCurve(NamedTuple):
    sizes: Array
    psnr: Array


def quality_curves(layers: Layers) -> dict[str, QualityCurve]:
    """Bytes and PSNR of real files, ours under "SVD", for a picture at the working size."""
    pixels, ranks = layers.probe, sorted({min(rank, layers.top) for rank in CURVE_RANKS})
    files: dict[str, Iterable[Encoded]] = {"SVD": (encode(layers, rank) for rank in ranks)}
    files |= {rival: _ladder(pixels, rival) for rival in RIVALS}
    with ThreadPoolExecutor() as threads:
        return dict(zip(files, threads.map(_curve, files.values()), strict=True))


def rivals_within(
    pixels: Pixels, curves: dict[str, QualityCurve], budget: int
) -> dict[str, Encoded]:
    """Each rival's best file of at most ``budget`` bytes or, if it has none, its smallest."""

    def best(rival: str) -> Encoded:
        return _measured(_best_within(pixels, rival, curves[rival].sizes, budget), pixels)

    with ThreadPoolExecutor() as threads:
        return dict(zip(RIVALS, threads.map(best, RIVALS), strict=True))


def rival_pixels(data: bytes, like: Pixels) -> Pixels:
    """A rival's file decoded to the shape of ``like``: WebP has no grey of its own."""
    return np.asarray(Image.open(io.BytesIO(data)).convert("L" if like.ndim == 2 else "RGB"))


def _best_within(pixels: Pixels, rival: str, curve_sizes: Array, budget: int) -> bytes:
    """Interpolating between known sizes takes about three tries, where halving takes seven."""
    sizes = dict(zip(CURVE_QUALITIES, curve_sizes, strict=True))
    files: dict[int, bytes] = {}
    while True:
        low = max((quality for quality, size in sizes.items() if size <= budget), default=0)
        high = min((quality for quality in sizes if quality > low), default=low)
        if high - low <= 1 or sizes[low] > budget:
            return files.get(low) or _save(pixels, rival, low)
        guess = max(low + 1, int(np.interp(budget, [sizes[low], sizes[high]], [low, high])))
        files[guess] = _save(pixels, rival, guess)
        sizes[guess] = len(files[guess])


def _ladder(pixels: Pixels, rival: str) -> Iterable[Encoded]:
    return (_measured(_save(pixels, rival, quality), pixels) for quality in CURVE_QUALITIES)


def _curve(files: Iterable[Encoded]) -> QualityCurve:
    return QualityCurve(*np.array([(len(file.data), file.psnr) for file in files]).T)


def _measured(data: bytes, pixels: Pixels) -> Encoded:
    return Encoded(data, psnr_between(rival_pixels(data, pixels), pixels))


def _save(pixels: Pixels, rival: str, quality: int) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, rival, quality=quality, **RIVALS[rival])
    return file.getvalue()
