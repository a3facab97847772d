"""Rounded values in prose and formulas."""

from fractions import Fraction

import numpy as np
import pytest

from lessons.shared.notation import latex, number, percent
from lessons.shared.text import markdown


@pytest.mark.parametrize(
    ("template", "value", "expected"),
    [
        ("σ = {{x}}", 2.0, "σ = 2"),
        ("σ = {{x}}", number(1.25, 2), r"σ ≈ 1\.3"),
        ("share = {{x}}", percent(1 / 3), r"share ≈ 33\.3\%"),
        ("$s = {{x}}$", 1.25, "$s = 1.25$"),
        ("$s = {{x}}$", 2**0.5, r"$s \approx 1.414$"),
        ("$s = {{x}}$", Fraction(1, 3), r"$s = \tfrac{1}{3}$"),
        ("$s = {{x}}$", Fraction(2**0.5), r"$s \approx 1.414$"),
        ("$s = {{x}}$", latex(1.25, 2), r"$s \approx 1.3$"),
        ("$s = {{x}}$", number(-1.234e-8, 2), r"$s \approx -1.2\times10^{-8}$"),
        ("$s = {{x}}$", percent(0.5), r"$s = 50\%$"),
        ("$s = {{x}}$", 50050, "$s = 50{,}050$"),
        (r"$s = \sqrt{{{x}}}$", 8.0000001, r"$s \approx \sqrt{8.000}$"),
        (r"$s = \cu{{{x}}}$", 2**0.5, r"$s \approx \textcolor{#2563d9}{1.414}$"),
        (r"$k = 2, \quad {{x}}$", 2**0.5, r"$k = 2, \quad 1.414$"),
        (
            "$b = {{x}}$",
            np.array([1, 1 / 3]),
            r"$b \approx \begin{bmatrix} 1 \\ 0.3333 \end{bmatrix}$",
        ),
    ],
)
def test_equals_sign_precedes_only_exact_values(template, value, expected):
    assert markdown(template, x=value) == expected
