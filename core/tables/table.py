"""A table of numbers with its labels, and the account of how it was read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..checks import Array, is_sparse
from ..errors import InputError
from ..words import message
from .limits import MAX_CELLS

LISTED_ITEMS = 6
SHOWN_CHARACTERS = 60


@dataclass(frozen=True)
class Note:
    """One thing that the reader decided or left out. It may quote the file: show it as text."""

    key: str
    items: tuple[str, ...] = ()

    def text(self, language: str = "en") -> str:
        listed = [shorten(item) for item in self.items[:LISTED_ITEMS]]
        if len(self.items) > LISTED_ITEMS:
            listed.append(message("table.more", language, count=len(self.items) - LISTED_ITEMS))
        items = message("table.comma", language).join(listed)
        return message(f"table.note.{self.key}", language, items=items)


@dataclass(frozen=True, eq=False)
class SourceFormat:
    """How the file laid the table out, so that a download can follow it."""

    column_order: tuple[str, ...]  # the names of label, numeric and empty columns
    header_rows: tuple[tuple[str, ...], ...]  # in ``column_order``; empty if there is no header
    line_numbers: NDArray[np.intp]  # of each row, from 1
    is_percentage: NDArray[np.bool_] | None = None  # in the shape of the values


@dataclass(frozen=True, eq=False)
class Table:
    """``values`` is m × n in float64, NaN where missing; a sparse file gives a CSR array.

    ``labels`` holds the columns that are not numbers, by name. Rows and columns that have no
    label are numbered from 1.
    """

    values: Any
    column_labels: tuple[str, ...]
    labels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    source_format: SourceFormat | None = None

    def __post_init__(self) -> None:
        if not self.is_sparse:
            self.values.flags.writeable = False

    @cached_property
    def row_labels(self) -> tuple[str, ...]:
        """The first column of labels."""
        return next(iter(self.labels.values()), ()) or numbered(self.values.shape[0])

    @property
    def column_order(self) -> tuple[str, ...]:
        """The names of all columns, in the file's order."""
        if self.source_format:
            return self.source_format.column_order
        return (*self.labels, *self.column_labels)

    @property
    def is_sparse(self) -> bool:
        return is_sparse(self.values)

    @cached_property
    def missing(self) -> int:
        return 0 if self.is_sparse else int(np.isnan(self.values).sum())

    def dense(self) -> Array:
        """The values, for a method that needs every entry. A large sparse matrix is refused."""
        rows, columns = self.values.shape
        if self.is_sparse and rows * columns > MAX_CELLS:
            raise InputError("table.needs_dense", rows=f"{rows:,}", columns=f"{columns:,}")
        return np.asarray(self.values.toarray() if self.is_sparse else self.values)


def numbered(count: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, count + 1)))


def spread_rows(count: int, most: int) -> np.ndarray:
    """Evenly spaced indices, for a figure that cannot show every row."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)


def note_if(key: str, items: Sequence[object]) -> list[Note]:
    return [Note(key, tuple(map(str, items)))] if len(items) else []


def shorten(text: str) -> str:
    return text if len(text) <= SHOWN_CHARACTERS else text[: SHOWN_CHARACTERS - 1] + "…"
