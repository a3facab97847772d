"""Flags as matrices of ones and zeros, from rank one to full rank."""

import numpy as np

from ..checks import Array

FLAGS = ("stripes", "cross", "greek", "disc", "saltire", "diagonal")
HEIGHT, WIDTH = 36, 54


def flag(name: str) -> Array:
    """One of ``FLAGS``: 1 where it is coloured and 0 where it is white."""
    y, x = np.mgrid[:HEIGHT, :WIDTH] + 0.5
    down, across = y / HEIGHT - 0.5, x / WIDTH - 0.5
    canton = (x < 20) & (y < 20)
    coloured = {
        "stripes": y // 12 != 1,
        "cross": (abs(y - 18) < 5) | (abs(x - 20) < 5),
        "greek": np.where(canton, (abs(y - 10) > 2) & (abs(x - 10) > 2), y // 4 % 2 == 0),
        "disc": np.hypot(y - 18, x - 27) < 13,
        "saltire": abs(abs(down) - abs(across)) > 0.09,
        "diagonal": down > across,
    }
    return np.asarray(coloured[name], dtype=np.float64)
