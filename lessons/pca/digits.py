"""The figures of the digits' components, and of digits rebuilt from them."""

import numpy as np

from core import Curves
from core.applications.components import moved_along
from core.applications.pca import PCA
from core.checks import Array
from core.tables.samples import DIGIT_INK, DIGIT_SHAPE
from lessons.shared.cache import drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import number, percent, subscript
from lessons.shared.panels import Heatmap
from lessons.shared.tables import sample_data
from lessons.shared.text import label

from . import measurements
from .settings import RANK, SCORE

SHOWN = np.arange(10)  # the first ten pictures are 0 to 9
DIRECTIONS_SHOWN = 5
SCORE_STEP = 0.25


def components() -> PCA:
    return measurements.analysis(sample_data("digits"), True, False).components


def curves() -> Curves:
    return measurements.curves(sample_data("digits"), True, False)


@drawing
def along_each_direction() -> list[Frame]:
    directions = [_direction(j + 1) for j in range(DIRECTIONS_SHOWN)]

    def frame(score: float) -> Frame:
        way = "along" if score > 0 else "against" if score else "mean"
        rows = moved_along(components(), score, DIRECTIONS_SHOWN)
        moved = [
            _ink(row.reshape(DIGIT_SHAPE), label(f"digits.{way}", v=direction.title))
            for row, direction in zip(rows, directions, strict=True)
        ]
        return Frame(moved, stop=score, name=number(score), below=directions)

    return [frame(score) for score in np.arange(SCORE.low, SCORE.high + 0.1, SCORE_STEP)]


@drawing
def rebuilding() -> list[Frame]:
    given = _ink(_tiled(sample_data("digits").value.values[SHOWN]), label("digits.given"), 2)
    energy = curves().energy
    return [
        Frame(
            [
                given,
                _ink(_tiled(components().reconstruct(k, SHOWN)), label("digits.rebuilt", k=k), 2),
                _direction(k),
            ],
            stop=k,
            caption=label("digits.caption", k=k, all=RANK.high, share=percent(energy[k])),
        )
        for k in range(RANK.low, RANK.high + 1)
    ]


def _direction(k: int) -> Heatmap:
    v = components().directions[k - 1].reshape(DIGIT_SHAPE)
    return Heatmap(v, float(np.abs(v).max()), f"v{subscript(k)}")


def _ink(pixels: Array, title: str, weight: float = 1) -> Heatmap:
    levels = np.clip(pixels / DIGIT_INK, 0, 1).astype(np.float32)
    return Heatmap(levels, 1, title, positive="ink", weight=weight)


def _tiled(rows: Array) -> Array:
    """Ten pictures as two rows of five."""
    height, width = DIGIT_SHAPE
    pictures = np.pad(rows.reshape(2, 5, height, width), [(0, 0), (0, 0), (1, 0), (0, 0)])
    return pictures.transpose(0, 2, 1, 3).reshape(2 * (height + 1), -1)[1:]
