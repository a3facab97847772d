"""The SVD of each channel of a picture, and what each rank of it keeps and costs."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..checks import Array
from ..svd.curves import Curves, spectrum_curves
from ..svd.exact import SVD
from .colour import MODES, ColourMode
from .pixels import Pixels, psnr
from .stack import Stack


@dataclass(frozen=True, eq=False)
class Layers:
    """A picture's layers, known up to rank ``top``. A channel of lower rank has fewer.

    ``probe`` is every ``stride``-th row and column of the picture: all of a small one, and enough
    of a large one to measure a file against without keeping it in memory.
    """

    mode: ColourMode
    channels: tuple[SVD, ...]
    top: int
    residual: float  # the norm of what rank ``top`` leaves out
    probe: Pixels
    stride: int
    seconds: float  # measured

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.channels[0].U), self.channels[0].Vt.shape[1]

    @property
    def entries(self) -> int:
        """How many numbers the picture itself has."""
        return math.prod(self.shape) * len(self.channels)

    @cached_property
    def curves(self) -> Curves:
        """Energy and error of the whole picture.

        The decay is the root of the summed σ² of the channels that gain a layer at every rank.
        """
        added, regular = np.zeros((2, self.top))
        for svd, every in zip(self.channels, self.mode.every, strict=True):
            added[::every][: len(svd.s)] += svd.s**2
            if every == 1:
                regular[: len(svd.s)] += svd.s**2
        whole = spectrum_curves(np.sqrt(added), self.residual)
        return Curves(np.sqrt(regular), whole.energy, whole.error)

    @cached_property
    def psnr(self) -> Array:
        """Decibels at rank 0 … top, before the sum is clipped and rounded to pixels."""
        energy = sum(float(svd.s @ svd.s) for svd in self.channels) + self.residual**2
        return psnr(self.curves.error**2 * energy / self.entries)

    @cached_property
    def counts(self) -> NDArray[np.int32]:
        """How many layers make up rank 0 … top."""
        ranks = np.arange(self.top + 1)
        pairs = zip(self.channels, self.mode.every, strict=True)
        each = [np.minimum(-(-ranks // every), len(svd.s)) for svd, every in pairs]
        return np.asarray(sum(each), np.int32)

    @property
    def numbers(self) -> NDArray[np.int32]:
        """How many numbers rank 0 … top stores."""
        return self.counts * layer_numbers(*self.shape)

    def find_break_even_rank(self) -> int | None:
        """Return the highest rank that stores fewer numbers than ``entries``.

        The result is 0 if no rank does, and None if every rank does.
        """
        full_rank = min(self.shape)
        if self.top < full_rank and self.residual > 0:
            rank = break_even_rank(*self.shape, self.mode)
            return rank if rank < full_rank else None
        rank = int(np.count_nonzero(self.numbers[1:] < self.entries))
        return rank if rank < self.top else None

    def stack(self, rank: int, after: int = 0) -> Stack:
        """The layers that ranks ``after`` + 1 to ``rank`` add, in that order."""
        first, last = self.mode.ranks(after), self.mode.ranks(rank)
        parts = list(
            zip(self.channels, map(slice, first, last, strict=True), self.mode.every, strict=True)
        )
        joins = [every * np.arange(len(svd.s))[own] for svd, own, every in parts]
        order = np.argsort(np.concatenate(joins), kind="stable")
        return Stack(
            u=np.concatenate([svd.U.T[own] for svd, own, _ in parts])[order],
            v=np.concatenate([svd.Vt[own] for svd, own, _ in parts])[order],
            gain=np.concatenate([svd.s[own] for svd, own, _ in parts])[order],
            channel=np.repeat(np.arange(len(parts), dtype=np.uint8), list(map(len, joins)))[order],
            mix=self.mode.mix,
        )

    def probed(self, stack: Stack) -> Pixels:
        """What a stack shows at the places of ``probe``."""
        every = slice(None, None, self.stride)
        return stack.window(every, every).pixels()


def layer_numbers(m: int, n: int) -> int:
    """A layer of an m × n matrix is a u, a v and a σ."""
    return m + n + 1


def break_even_rank(m: int, n: int, mode: ColourMode = MODES["grey"]) -> int:
    """The highest rank at which an m × n picture takes fewer numbers than it has."""
    entries, ranks = m * n * len(mode.mix), range(min(m, n) + 1)
    return max(k for k in ranks if sum(mode.ranks(k)) * layer_numbers(m, n) < entries)
