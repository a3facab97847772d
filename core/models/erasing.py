"""A small square picture, and ways to erase parts of it."""

import re

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from ..checks import Array
from ..pictures.pixels import Pixels
from .completion import Mask

SIDE = 112
BRUSH = 5
DAMAGES = ("scattered", "most", "hole", "rows", "none")


def square_grey(pixels: Pixels) -> Array:
    """The middle square of a picture, as ``SIDE`` × ``SIDE`` grey levels."""
    grey = Image.fromarray(pixels).convert("L")
    return np.asarray(ImageOps.fit(grey, (SIDE, SIDE), Image.Resampling.LANCZOS), np.float64)


def erased(damage: str, strokes: str = "") -> Mask:
    """One of ``DAMAGES`` and the brush's ``strokes``, each "x y x y …", separated by semicolons."""
    chance = np.random.default_rng(0).random((SIDE, SIDE))
    rows, columns = np.indices(chance.shape) / SIDE
    masks = {
        "scattered": chance < 0.4,
        "most": chance < 0.8,
        "hole": (np.abs(rows - 0.5) < 0.12) & (np.abs(columns - 0.5) < 0.12),
        "rows": np.abs(rows - 0.3) < 0.03,
        "none": chance < 0,
    }
    image = Image.fromarray(masks[damage])
    pen = ImageDraw.Draw(image)
    for stroke in strokes.split(";"):
        points = [(int(x), int(y)) for x, y in re.findall(r"(\d{1,3}) (\d{1,3})", stroke)]
        if len(points) > 1:
            pen.line(points, 1, BRUSH)
        for point in points:
            pen.circle(point, BRUSH // 2, 1)
    return np.asarray(image.convert("L")) > 0
