"""A picture's layers, and the figure that adds them up in the browser."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.pictures.colour import in_mode
from core.pictures.decomposing import exact_layers
from core.pictures.layers import Layers
from core.pictures.reading import Picture
from core.pictures.stack import Stack

from .cache import Data, cached_large, heavy_work
from .figures import figure, offer_parcel
from .settings import Setting

FIRST_RANKS = 32
RANKS_A_PARCEL = 96
# The slider has every low rank, and then climbs by this factor.
STOP_GROWTH = 1.04


@dataclass(frozen=True)
class Subject:
    """A picture in a colour mode, with its layers at the working size or at full size."""

    picture: Data[Picture]
    mode: str
    layers: Layers

    @property
    def name(self) -> str:
        return f"{self.picture.digest}-{self.mode}-{self.layers.shape[1]}"

    def on_screen(self, rank: int, after: int = 0) -> Stack:
        """Layers at the working size, whichever size they were computed at."""
        height, width = self.picture.value.pixels.shape[:2]
        return self.layers.stack(rank, after).shrunk(height, width).in_16_bits()


def at_working_size(picture: Data[Picture], mode: str) -> Subject:
    mode = mode if picture.value.pixels.ndim == 3 else "grey"
    return Subject(picture, mode, _exact_layers(picture, mode))


def layers_figure(
    subject: Subject,
    group: str,
    *,
    title: str,
    height: int,
    stops: Sequence[int] = (),
    readouts: Sequence[str] = ("error", "psnr", "energy", "numbers", "share"),
    play: bool = True,
    opening: bool = False,
    extras: dict[str, object] | None = None,
    **settings: Setting[Any],
) -> None:
    """The picture under a slider for ``rank``. Each figure on a page has a ``group`` of its own.

    The ``opening`` figure of a page carries its first layers, and so paints without asking again.
    With the settings ``view``, ``wipe``, ``x`` and ``y`` it is compared with the original.
    """
    layers = subject.layers
    stops = stops or rank_stops(layers.top)
    top = stops[-1]
    edges = [0, *range(FIRST_RANKS, top, RANKS_A_PARCEL), top]
    parcels = [
        offer_parcel(
            group, subject.name, f"{after}-{rank}", partial(subject.on_screen, rank, after)
        )
        for after, rank in pairwise(edges)
    ]

    def original() -> object:
        return in_mode(subject.picture.value.pixels, subject.mode)[0]

    data = {
        "group": group,
        "name": subject.name,
        "title": title,
        "height": height,
        "shape": subject.picture.value.pixels.shape[:2],
        "mix": layers.mode.mix,
        "mode": subject.mode,
        "stops": np.array(stops, np.int32),
        "counts": layers.counts,
        "head": subject.on_screen(edges[1]) if opening else None,
        "parcels": parcels,
        "original": offer_parcel(f"{group}-original", _original_name(subject), "", original)
        if "view" in settings
        else "",
        "tables": {name: _tables(layers)[name][: top + 1] for name in readouts},
        "play": play,
    }
    figure("layers", data | (extras or {}), key=group, **settings)


def rank_stops(top: int) -> list[int]:
    stops = [1]
    while stops[-1] < top:
        stops.append(min(top, max(stops[-1] + 1, round(stops[-1] * STOP_GROWTH))))
    return stops


@cached_large
def _exact_layers(picture: Data[Picture], mode: str) -> Layers:
    # A sample is decomposed once for everyone, so it does not queue behind their uploads.
    with heavy_work() if picture.private else nullcontext():
        return exact_layers(picture.value.pixels, mode)


def _original_name(subject: Subject) -> str:
    return f"{subject.picture.digest}-{len(subject.layers.channels)}"


def _tables(layers: Layers) -> dict[str, NDArray[Any]]:
    return {
        "error": layers.curves.error,
        "psnr": layers.psnr,
        "energy": layers.curves.energy,
        "numbers": layers.numbers,
        "share": layers.numbers / layers.entries,
    }
