"""The tables that ship with the course. Their credits are beside the files."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from .reading import read_table
from .table import Table

FOLDER = Path(__file__).parents[2] / "assets" / "samples" / "tables"
SAMPLES = ("penguins", "iris", "digits", "fertility", "longley", "pearson")
DIGIT_SHAPE = (8, 8)
DIGIT_INK = 16


@cache
def sample_table(name: str) -> Table:
    """One of ``SAMPLES``, read once and shared."""
    if name == "digits":
        return _digits()
    # The year in which a penguin was measured is no measurement of the penguin.
    labels = ["year"] if name == "penguins" else []
    path = FOLDER / f"{name}.csv"
    return read_table(path.read_bytes(), path.name, encoding="utf-8", label_columns=labels)


def published_answers(name: str) -> dict[str, Any]:
    """What others have published about Longley's, Pearson's or the iris data."""
    return dict(json.loads((FOLDER / "published.json").read_bytes())[name])


def _digits() -> Table:
    """A row for each picture, its pixels in reading order, from 0 to ``DIGIT_INK``."""
    with np.load(FOLDER / "digits.npz") as file:
        images, digits = file["images"], file["target"]
    pixels = tuple(f"r{row + 1}c{column + 1}" for row, column in np.ndindex(DIGIT_SHAPE))
    values = images.reshape(len(images), -1).astype(np.float64)
    return Table(values, pixels, {"digit": tuple(map(str, digits))})
