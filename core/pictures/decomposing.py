"""From pixels to layers: all of them, the leading ones converged, or a randomized estimate."""

import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from threadpoolctl import ThreadpoolController

from ..checks import Array
from ..svd.exact import SVD, with_fixed_signs
from ..svd.randomized import randomized_svd
from .block_lanczos import compute_leading_terms
from .colour import ColourMode, in_mode
from .layers import Layers
from .pixels import WORKING_PIXELS, Pixels, bands

# The Gram matrix cannot tell a singular value below this share of σ₁ from zero.
GRAM_RESOLUTION = 1e-8
# The same for a channel that was rounded to float32.
FLOAT32_RESOLUTION = 1e-7
# A larger picture's channels take turns, so that only one is in memory as floats.
SIDE_BY_SIDE_PIXELS = 20e6
_BLAS = ThreadpoolController().select(user_api="blas")


def exact_layers(pixels: Pixels, mode: str) -> Layers:
    """Every layer of the picture."""
    pixels, colour = in_mode(pixels, mode)
    top = min(pixels.shape[:2])

    def decompose(index: int) -> tuple[SVD, float]:
        svd, k = gram_svd(colour.channel(pixels, index, np.float64)), colour.ranks(top)[index]
        kept = SVD(svd.U[:, :k].astype(np.float32), svd.s[:k], svd.Vt[:k].astype(np.float32))
        return kept, float(np.linalg.norm(svd.s[k:]))

    return _channel_by_channel(pixels, colour, top, decompose)


def compute_leading_layers(
    pixels: Pixels, mode: str, rank: int, *, progress: Callable[[float], object] | None = None
) -> Layers:
    """Return the converged layers up to ``rank``. ``progress`` receives the fraction completed."""
    pixels, colour = in_mode(pixels, mode)
    max_rank = min(rank, *pixels.shape[:2])

    def decompose(index: int) -> tuple[SVD, float]:
        A, k = colour.channel(pixels, index, np.float32), colour.ranks(max_rank)[index]
        svd = compute_leading_terms(A, k)
        count = np.count_nonzero(svd.s > FLOAT32_RESOLUTION * svd.s[0])
        s = svd.s[:count]
        nonzero = SVD(svd.U[:, :count].astype(np.float32), s, svd.Vt[:count].astype(np.float32))
        if count < k or k == min(A.shape):
            return nonzero, 0.0
        energy = float(np.einsum("ij,ij->", A, A, dtype=np.float64))
        return nonzero, math.sqrt(max(0, energy - s @ s))

    return _channel_by_channel(pixels, colour, max_rank, decompose, progress)


def randomized_layers(
    pixels: Pixels,
    mode: str,
    rank: int,
    *,
    oversample: int = 10,
    power_steps: int = 2,
    seed: int = 0,
) -> Layers:
    """Randomized estimates of the layers up to ``rank``; the later singular values are too low."""
    pixels, colour = in_mode(pixels, mode)
    top = min(rank, *pixels.shape[:2])

    def decompose(index: int) -> tuple[SVD, float]:
        A, k = colour.channel(pixels, index, np.float32), colour.ranks(top)[index]
        svd = randomized_svd(A, k, oversample=oversample, power_steps=power_steps, seed=seed)
        return SVD(svd.U, svd.s.astype(np.float64), svd.Vt), _residual(A, svd)

    return _channel_by_channel(pixels, colour, top, decompose)


def gram_svd(A: Array) -> SVD:
    """The nonzero terms of a picture's SVD, from the eigenvectors of AAᵀ or AᵀA.

    That is two or three times quicker than ``exact_svd``. It squares the condition number,
    which 8-bit pixels can afford and a general matrix cannot.
    """
    wide = A if len(A) <= A.shape[1] else A.T
    left = np.linalg.eigh(wide @ wide.T).eigenvectors.T
    right = left @ wide
    # These lengths keep the digits that the eigenvalues lose.
    s = np.sqrt(np.einsum("ij,ij->i", right, right))
    kept = np.argsort(-s)[: np.count_nonzero(s > GRAM_RESOLUTION * s.max())]
    left, right = left[kept], right[kept] / s[kept, None]
    Ut, Vt = (left, right) if wide is A else (right, left)
    return with_fixed_signs(Ut.T, s[kept], Vt)


def _channel_by_channel(
    pixels: Pixels,
    colour: ColourMode,
    top: int,
    decompose: Callable[[int], tuple[SVD, float]],
    progress: Callable[[float], object] | None = None,
) -> Layers:
    started = time.perf_counter()
    count, area = len(colour.mix), math.prod(pixels.shape[:2])
    stride = math.ceil(math.sqrt(area / WORKING_PIXELS))
    results: list[tuple[SVD, float]] = []
    workers = count if area <= SIDE_BY_SIDE_PIXELS else 1
    # Channels side by side already fill the cores, and BLAS's own threads would fight them.
    with _BLAS.limit(limits=1 if workers > 1 else None), ThreadPoolExecutor(workers) as threads:
        for result in threads.map(decompose, range(count)):
            results.append(result)
            if progress:
                progress(len(results) / count)
    channels, residuals = zip(*results, strict=True)
    probe = np.ascontiguousarray(pixels[::stride, ::stride])
    seconds = time.perf_counter() - started
    return Layers(colour, channels, top, math.hypot(*residuals), probe, stride, seconds)


def _residual(A: Array, svd: SVD) -> float:
    """‖A − UΣVᵀ‖ from the difference itself, since ‖A‖² − Σσ² cancels."""
    left, squares = svd.U * svd.s, 0.0
    for band in bands(*A.shape):
        gap = left[band] @ svd.Vt
        gap -= A[band]
        squares += float(np.vdot(gap, gap))
    return math.sqrt(squares)
