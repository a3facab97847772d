"""Two ways to lose digits by squaring, each beside a way that keeps them."""

from dataclasses import dataclass
from decimal import ROUND_DOWN, Context, Decimal
from fractions import Fraction
from typing import Any

import numpy as np
import scipy.linalg

from ..checks import Array
from ..spectra import with_spectrum
from ..svd.randomized import randomized_svd

SIGNIFICANT = 16
PLACES = 20
# Their digits, and those of their squares, repeat, so the first wrong one is plain to see.
SMALL_NUMBERS = tuple(Fraction(lead, 3 * 10**power) for power in range(10) for lead in (2, 1))
_EXACT = Context(prec=100, rounding=ROUND_DOWN)


@dataclass(frozen=True)
class Digits:
    """A number written out: ``right`` + ``wrong``, times ten to the ``exponent``."""

    right: str
    wrong: str
    exponent: int = 0

    @property
    def correct(self) -> int:
        return sum(map(str.isdigit, self.right))


def lauchli(mu: float, dtype: Any = np.float64) -> Array:
    """Läuchli's matrix (1961): a row of ones above μI. Its σ are √(3 + μ²), μ and μ."""
    return np.vstack([np.ones(3), mu * np.eye(3)]).astype(dtype)


def values_through_gram(A: Array) -> Array:
    """σ as the square roots of AᵀA's eigenvalues: right on paper, and wrong on a computer."""
    # SciPy keeps float32 as it is, where NumPy would quietly work in float64.
    return np.asarray(np.sqrt(np.abs(scipy.linalg.eigvalsh(_cast_for_lapack(A.T @ A))))[::-1])


def squaring(mu: Fraction, dtype: Any) -> dict[str, Digits]:
    """The first entry of Läuchli's AᵀA, and σ₂ by both routes, against their true values."""
    A = lauchli(float(mu), dtype)
    return {
        "entry": _in_full(1 + mu**2, 1 + mu**2),
        "stored": _in_full((A.T @ A)[0, 0], 1 + mu**2),
        "truth": _scientific(mu, mu),
        "sound": _scientific(scipy.linalg.svdvals(_cast_for_lapack(A))[1], mu),
        "unsound": _scientific(values_through_gram(A)[1], mu),
    }


def cancellation(delta: Fraction) -> dict[str, Digits]:
    """The squared error δ² of rank two, when σ = 2, 4/3, δ: by shortcut and by residual."""
    A = with_spectrum([2, 4 / 3, float(delta)], (6, 4))
    svd = randomized_svd(A, 2)
    whole, kept = np.sum(A**2), np.sum(svd.s**2)
    true_kept = 4 + Fraction(4, 3) ** 2
    return {
        "whole": _in_full(whole, true_kept + delta**2),
        "kept": _in_full(kept, true_kept),
        "truth": _scientific(delta**2, delta**2),
        "sound": _scientific(np.sum((A - svd.reconstruct()) ** 2), delta**2),
        "unsound": _scientific(whole - kept, delta**2),
    }


def has_extended_precision() -> bool:
    """Return whether ``numpy.longdouble`` has more digits than float64 on this platform."""
    return bool(np.finfo(np.longdouble).eps < np.finfo(np.float64).eps)


def _cast_for_lapack(A: Array) -> Array:
    """Return ``A`` in float64 if its type is longer: LAPACK has routines for no longer type."""
    return A.astype(np.float64) if A.dtype == np.longdouble else A


def _in_full(value: Any, truth: Fraction) -> Digits:
    text, true_text = (f"{_decimal(x):.100f}" for x in (value, truth))
    return _split(text[: PLACES + 2], true_text)


def _scientific(value: Any, truth: Fraction) -> Digits:
    if not value:
        return Digits("", "0")
    (text, exponent), (true_text, true_exponent) = (
        f"{_decimal(x):.99e}".split("e") for x in (value, truth)
    )
    text = text[: text.index(".") + SIGNIFICANT]
    return _split(text, true_text if exponent == true_exponent else "", int(exponent))


def _split(text: str, true_text: str, exponent: int = 0) -> Digits:
    agreed = max(i for i in range(len(text) + 1) if text[:i] == true_text[:i])
    return Digits(text[:agreed], text[agreed:], exponent)


def _decimal(value: Any) -> Decimal:
    return _EXACT.divide(*map(Decimal, value.as_integer_ratio()))
