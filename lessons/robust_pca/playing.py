"""Clips played beside their two separations."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core import exact_svd
from core.models.clips import Clip
from core.models.completion import rmse
from core.models.convergence import Convergence
from core.models.robust_pca import robust_pca, textbook_penalty
from core.models.staging import Scene, balloon_scene, shadow_scene
from core.pictures.pixels import Pixels, to_pixels
from lessons.shared.cache import Data, cached, cached_large
from lessons.shared.figures import Frame, poster_flipbook
from lessons.shared.fitting import fitting, verdict
from lessons.shared.notation import number
from lessons.shared.panels import Picture
from lessons.shared.settings import Whole
from lessons.shared.text import label

# What is still missed at this tolerance is about a tenth of a grey level.
TOLERANCE = 1e-3
USUAL_WAIT = 12
# Multiples of the textbook penalty. Something large that lingers needs less than the whole.
USUAL_MULTIPLE = 0.5
# What is left over is shown this many times brighter, so that faint ghosts can be seen.
GAIN = 2
# Differences of fewer grey levels than this are camera noise.
VISIBLE = 5


class Separation(NamedTuple):
    """Frames of the background and of what is left over, by plain SVD and by robust PCA."""

    svd: Pixels
    svd_rest: Pixels
    low_rank: Pixels
    sparse: Pixels
    rank: int
    sparse_share: float
    convergence: Convergence


@cached
def scene(name: str) -> Scene:
    return shadow_scene() if name == "shadows" else balloon_scene(USUAL_WAIT)


def separate(clip: Clip, multiple: float = USUAL_MULTIPLE, svd_rank: int = 1) -> Separation:
    """With this multiple of the textbook penalty."""
    M = clip.matrix()
    with fitting() as progress:
        penalty = multiple * textbook_penalty(M.shape)
        fit = robust_pca(M, penalty=penalty, tolerance=TOLERANCE, progress=progress)
        plain = exact_svd(M, svd_rank).reconstruct()
    parts = plain, GAIN * np.abs(M - plain), fit.low_rank, GAIN * np.abs(fit.sparse)
    svd, svd_rest, low_rank, sparse = map(clip.frames_of, parts)
    share = float((np.abs(fit.sparse) > VISIBLE).mean())
    return Separation(svd, svd_rest, low_rank, sparse, fit.rank, share, fit.convergence)


@cached_large
def separate_own(clip: Data[Clip], multiple: float) -> Separation:
    return separate(clip.value, multiple)


@cached_large
def separate_staged(name: str, svd_rank: int, multiple: float) -> tuple[Separation, float, float]:
    """With the error of each background: the plain SVD's, then robust PCA's."""
    clip, truth = scene(name).clip, scene(name).background
    parts = separate(clip, multiple, svd_rank)
    return parts, rmse(parts.svd, truth), rmse(parts.low_rank, truth)


def play_staged(name: str, setting: Whole, svd_rank: int, multiple: float = USUAL_MULTIPLE) -> None:
    """The plain SVD is given ``svd_rank``, the true rank of the background."""
    parts, svd, robust = separate_staged(name, svd_rank, multiple)
    caption = label(f"play.{name}", svd=number(svd, 2), robust=number(robust, 2))
    _play(name, scene(name).clip, parts, svd_rank, caption, setting)


def play_own(clip: Data[Clip], multiple: float, setting: Whole) -> None:
    parts = separate_own(clip, multiple)
    caption = f"{label('play.own', rank=parts.rank)} {verdict(parts.convergence)}"
    _play(f"{clip.digest}-{multiple}", clip.value, parts, 1, caption, setting)


def _play(
    name: str, clip: Clip, parts: Separation, svd_rank: int, caption: str, setting: Whole
) -> None:
    titles = ("clip", "svd", "low_rank", "changes", "svd_rest", "sparse")
    names = [label(f"part.{title}", k=svd_rank) for title in titles]

    def frame(t: int) -> Frame:
        now, before = clip.frames[t].astype(int), clip.frames[abs(t - 1)]
        changes = to_pixels(GAIN * np.abs(now - before).astype(float))
        pixels = [clip.frames[t], parts.svd[t], parts.low_rank[t]]
        pixels += [changes, parts.svd_rest[t], parts.sparse[t]]
        panels = [Picture(*pair) for pair in zip(pixels, names, strict=True)]
        return Frame(panels[:3], stop=t + 1, below=panels[3:], caption=caption)

    def frames(stops: Sequence[int]) -> list[Frame]:
        return [frame(stop - 1) for stop in stops]

    stops = range(1, len(clip.frames) + 1)
    poster_flipbook(frames, stops, setting, name, height=190, below_height=190, play=True)
