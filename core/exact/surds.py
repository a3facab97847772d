"""Square roots of fractions. Arithmetic stays exact for as long as one root can hold it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..typed.arithmetic import IrrationalNumber

type Number = "Fraction | Surd | float"
type Numbers = NDArray[Any]  # of Number

# Square factors are sought only up to here, so that no large integer is ever factored.
LARGEST_TRIAL_DIVISOR = 200
_PRIMES = [p for p in range(2, LARGEST_TRIAL_DIVISOR) if all(p % d for d in range(2, p))]


@dataclass(frozen=True)
class Surd:
    """The irrational x with x·|x| = ``signed_square``. Make one with ``sqrt``."""

    signed_square: Fraction

    def __float__(self) -> float:
        return math.copysign(math.sqrt(abs(self.signed_square)), self.signed_square)

    def __abs__(self) -> Surd:
        return Surd(abs(self.signed_square))

    def __neg__(self) -> Surd:
        return Surd(-self.signed_square)

    def __mul__(self, other: Number) -> Number:
        if isinstance(other, float):
            return float(self) * other
        return _signed_root(self.signed_square * _signed_square(other)) if other else Fraction(0)

    def __add__(self, other: Number) -> Number:
        if not other:
            return self
        ratio = other / self
        return self * (1 + ratio) if isinstance(ratio, Fraction) else float(self) + float(other)

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __rsub__(self, other: Number) -> Number:
        return -self + other

    def __truediv__(self, other: Number) -> Number:
        return self * (Fraction(1) / other)

    def __rtruediv__(self, other: Number) -> Number:
        return Surd(1 / self.signed_square) * other

    __rmul__ = __mul__
    __radd__ = __add__


def sqrt(x: Number) -> Number:
    """A fraction if the root is one, else a surd; a decimal if x is not a fraction.

    >>> sqrt(Fraction(2)) * sqrt(Fraction(8))
    Fraction(4, 1)
    """
    return _signed_root(Fraction(x)) if isinstance(x, Fraction | int) else math.sqrt(x)


def split_square(n: int) -> tuple[int, int]:
    """(a, r) with √n = a√r."""
    a = 1
    for p in _PRIMES:
        if p * p > n:
            break
        while n % (p * p) == 0:
            a, n = a * p, n // (p * p)
    root = math.isqrt(n)
    return (a * root, 1) if root**2 == n else (a, n)


def fractions(rows: Any) -> Numbers:
    """Rows of integers or fractions as an array that ``@`` multiplies exactly."""
    return np.array([[Fraction(x) for x in row] for row in np.asarray(rows).tolist()])


def convert_entries(rows: Sequence[Sequence[Fraction]]) -> Numbers:
    """Return typed ``rows`` as fractions or, if an entry approximates an irrational, as floats."""
    is_approximate = any(isinstance(x, IrrationalNumber) for row in rows for x in row)
    return np.array(rows, dtype=float) if is_approximate else fractions(rows)


def diagonal(values: Numbers, shape: tuple[int, int] | None = None) -> Numbers:
    """The values down the diagonal of a matrix of zeros, square unless a shape is given."""
    matrix = np.full(shape or (len(values), len(values)), Fraction(0))
    matrix[range(len(values)), range(len(values))] = values
    return matrix


def is_rational(values: Numbers) -> bool:
    return all(isinstance(x, Fraction | int) for x in values.flat)


def sum_of_squares(values: Numbers) -> Number:
    total: Number = sum((x * x for x in values.flat), Fraction(0))
    return total


def unit_columns(W: Numbers) -> Numbers:
    lengths = np.array([sqrt(sum_of_squares(column)) for column in W.T], dtype=object)
    return np.asarray(W / lengths)


def _signed_square(x: Fraction | Surd) -> Fraction:
    return x.signed_square if isinstance(x, Surd) else x * abs(x)


def _signed_root(square: Fraction) -> Fraction | Surd:
    top, bottom = math.isqrt(abs(square.numerator)), math.isqrt(square.denominator)
    if top**2 == abs(square.numerator) and bottom**2 == square.denominator:
        return Fraction(top if square > 0 else -top, bottom)
    return Surd(square)
