"""Linear algebra that never leaves the fractions, so that zero is exactly zero."""

import math
from fractions import Fraction

import numpy as np

from .surds import Numbers, fractions

# Each step doubles the digits of a float's estimate, so this many reach some thousands.
NEWTON_STEPS = 8


def gram_schmidt(Y: Numbers) -> Numbers:
    """Perpendicular columns that span Y's. A column that adds nothing is dropped."""
    # Only directions matter, so the work is done in integers, which are far quicker than fractions.
    kept: list[Numbers] = []
    for column in _in_integers(Y).T:
        rest = column
        for w in kept:
            rest = _in_lowest_terms((w @ w) * rest - (w @ rest) * w)
        if any(rest):
            kept.append(_in_lowest_terms(rest))
    columns = [[Fraction(x) for x in w] for w in kept]
    return np.array(columns, dtype=object).reshape(len(kept), len(Y)).T


def complement(Y: Numbers) -> Numbers:
    """Perpendicular columns that span everything perpendicular to Y's columns."""
    basis = gram_schmidt(Y)
    return gram_schmidt(np.hstack([basis, identity(len(Y))]))[:, basis.shape[1] :]


def identity(n: int) -> Numbers:
    return fractions(np.eye(n, dtype=int))


def common_denominator(values: Numbers) -> int:
    return math.lcm(*(x.denominator for x in values.flat))


def characteristic_polynomial(G: Numbers) -> list[Fraction]:
    """The coefficients of det(λI − G), highest power first, by Faddeev and LeVerrier's rule."""
    scale, whole = common_denominator(G), _in_integers(G)
    coefficients, M = [1], np.zeros_like(whole)
    for k in range(1, len(G) + 1):
        M = whole @ (M + coefficients[-1] * np.eye(len(G), dtype=object))
        coefficients.append(-M.trace() // k)
    return [Fraction(c, scale**power) for power, c in enumerate(coefficients)]


def rational_root_near(polynomial: list[Fraction], scale: int, guess: float) -> Fraction | None:
    """The root beside ``guess``, if it is a fraction; ``scale`` is the matrix's denominator.

    An integer matrix's rational eigenvalues are integers, so rounding finds them with no factoring.
    """
    whole = [int(c * scale**power) for power, c in enumerate(polynomial)]
    x = round(Fraction(guess) * scale)
    for _ in range(NEWTON_STEPS):
        p = slope = bend = 0
        for c in whole:
            p, slope, bend = p * x + c, slope * x + p, bend * x + 2 * slope
        if p == 0:
            return Fraction(x, scale)
        # Newton's step on p/p′, which is as quick at a repeated root as at a simple one.
        divisor = slope**2 - p * bend
        step = divisor and (2 * p * slope + divisor) // (2 * divisor)
        if not step:
            break
        x -= step
    return None


def _in_integers(matrix: Numbers) -> Numbers:
    """The matrix times its common denominator."""
    scale = common_denominator(matrix)
    entries = [int(x.numerator) * (scale // x.denominator) for x in matrix.flat]
    return np.array(entries, dtype=object).reshape(matrix.shape)


def _in_lowest_terms(vector: Numbers) -> Numbers:
    """The same direction in coprime integers, which keeps later products short."""
    return vector // (math.gcd(*vector) or 1)
