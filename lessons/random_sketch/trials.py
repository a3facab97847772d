"""The matrices of the lesson, and the draws made on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core import exact_svd
from core.checks import Array
from core.pictures.reading import Picture
from core.spectra import DECAYS, Decay, low_rank_plus_noise, spectrum, with_spectrum
from core.svd.exact import SVD
from core.theory import bounds
from core.theory.draws import draws, require_an_error
from lessons.shared.cache import Data, cached
from lessons.shared.pictures import grey_matrix, sample_picture

from .settings import BOUND_OVERSAMPLE, BOUND_RANK, BOUND_STEPS, OVERSAMPLE, PICTURE

type Source = Decay | Literal["noisy"] | Data[Picture]

DRAWS = 500
PICTURE_SIDE = 64
OVERSAMPLES = range(OVERSAMPLE.high + 1)


@dataclass(frozen=True, eq=False)
class Subject:
    A: Array
    svd: SVD


@cached
def subject(source: Source) -> Subject:
    if isinstance(source, Data):
        A = grey_matrix(source, PICTURE_SIDE)
    else:
        A = low_rank_plus_noise().data if source == "noisy" else with_spectrum(spectrum(source))
    return Subject(A, exact_svd(A))


def with_an_error(source: Source, k: int) -> Subject:
    require_an_error(subject(source).svd.s, k)
    return subject(source)


@cached
def error_ratios(
    source: Source, k: int, oversamples: Sequence[int], batch: int, q: int = 0, count: int = DRAWS
) -> Array:
    """‖A − Â_k‖ over the best possible: a row for each oversampling, a column for each draw."""
    svd = with_an_error(source, k).svd
    made = draws(svd, k + max(oversamples), q, count, batch)
    return np.array([made.ratios(k + p, k) for p in oversamples])


@cached
def observed_errors(source: Source, quantity: bounds.Quantity, k: int, p: int, q: int) -> Array:
    return bounds.observed(quantity, draws(with_an_error(source, k).svd, k + p, q, DRAWS), k, p)


def prepare_bounds() -> None:
    """Changing the quantity also typesets its formula, which leaves no time for the draws."""
    sizes = BOUND_RANK.default, BOUND_OVERSAMPLE.default, BOUND_STEPS.default
    for source in (*DECAYS, sample_picture(PICTURE.default)):
        for quantity in bounds.QUANTITIES:
            observed_errors(source, quantity, *sizes)
