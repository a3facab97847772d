"""Documents as a table of counts, and the two such tables that ship with the course."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from .terms import STOP_WORDS

FOLDER = Path(__file__).parents[2] / "assets" / "samples" / "text"


@dataclass(frozen=True, eq=False)
class Corpus:
    """``counts`` has a row for each term and a column for each document. It may be sparse."""

    counts: Any
    terms: tuple[str, ...]
    titles: tuple[str, ...]
    years: tuple[int, ...] = ()
    left_out: int = 0  # documents that share no term with any other

    def commonest_term(self) -> str:
        return self.terms[int(self.counts.sum(axis=1).argmax())]


@cache
def deerwester() -> Corpus:
    table = np.loadtxt(FOLDER / "deerwester.csv", str, delimiter=",")
    return Corpus(table[1:, 1:].astype(float), _texts(table[1:, 0]), _texts(table[0, 1:]))


@cache
def addresses() -> Corpus:
    with np.load(FOLDER / "state_of_the_union.npz") as file:
        years = tuple(file["years"].tolist())
        titles = tuple(f"{year} {name}" for year, name in zip(years, file["speakers"], strict=True))
        kept = ~np.isin(file["terms"], list(STOP_WORDS))
        return Corpus(
            file["counts"][kept].astype(float), _texts(file["terms"][kept]), titles, years
        )


def _texts(array: Any) -> tuple[str, ...]:
    return tuple(array.tolist())
