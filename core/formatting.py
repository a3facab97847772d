"""The rule by which every number is displayed. ``assets/kit/format.js`` implements it too."""

import math
import numbers
import re
from collections.abc import Mapping
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Self, SupportsFloat

from .words import PLACEHOLDER

# Significant digits of a computed float that are trusted; the rest is roundoff.
RELIABLE_DIGITS = 14
# Decimal exponents that are written without a power of ten: 0.0001 to 999,999,999.
POSITIONAL_EXPONENTS = range(-4, 9)
GROUPING_THRESHOLD = 10_000
# A share between this and 1 is written as a bound, which keeps the text short.
LARGEST_WRITTEN_SHARE = 0.999999
UNDEFINED = "–"

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# "=" and its right-hand side: a tuple, or arithmetic on placeholders and digits.
_EQUATION = re.compile(
    r"(?<![<>!=])=(?P<right_side> *\([^()=]*\)"
    r"|(?:\{\{\w+\}\}|\\[a-z]+(?=\{)|\\times|\\cdot|[ \d{}+−×/√^-])*)"
)


class FormattedNumber(str):
    """Text that records whether the value it displays was rounded."""

    is_rounded: bool

    def __new__(cls, text: str, is_rounded: bool = False) -> Self:
        instance = super().__new__(cls, text)
        instance.is_rounded = is_rounded
        return instance


def format_number(value: SupportsFloat, digits: int = 4) -> FormattedNumber:
    """Return ``value`` to ``digits`` significant digits, with ties rounded away from zero.

    Only a rounded value keeps trailing zeros, and an integer part below 10⁹ keeps all its digits.

    >>> [format_number(x) for x in (2.5, 2.50001, 50050, -1.2e-8)]
    ['2.5', '2.500', '50,050', '−1.2×10⁻⁸']
    """
    approximation = float(value)
    if math.isnan(approximation):
        return FormattedNumber(UNDEFINED)
    sign, magnitude = "−" if approximation < 0 else "", abs(approximation)
    if magnitude in (0, math.inf):
        return FormattedNumber(f"{sign}∞" if magnitude else "0")

    reliable = _round_decimal(Decimal(magnitude), RELIABLE_DIGITS)
    keeps_integer_part = reliable < 10**POSITIONAL_EXPONENTS.stop - 0.5
    integer_digits = reliable.adjusted() + 1 if keeps_integer_part else 0
    rounded = _round_decimal(reliable, max(digits, integer_digits))
    if isinstance(value, Fraction):
        is_rounded = Fraction(rounded) != abs(value)
    else:
        is_rounded = rounded != reliable

    exponent = rounded.adjusted()
    is_positional = exponent in POSITIONAL_EXPONENTS
    mantissa = rounded if is_positional else rounded.scaleb(-exponent)
    decimal_places = max(0, digits - 1 - mantissa.adjusted())
    grouping = "," if mantissa >= GROUPING_THRESHOLD else ""
    text = f"{mantissa:{grouping}.{decimal_places}f}"
    if decimal_places and not is_rounded:
        text = text.rstrip("0").removesuffix(".")
    power = "" if is_positional else f"×10{str(exponent).translate(_SUPERSCRIPTS)}"
    return FormattedNumber(sign + text + power, is_rounded)


def format_percent(share: float, digits: int = 3) -> FormattedNumber:
    """Return ``share`` as a percentage, with more than ``digits`` digits if it would read 100%.

    >>> [format_percent(x) for x in (0.64, 0.99996, 1 - 1e-12, 1)]
    ['64%', '99.996%', '>99.9999%', '100%']
    """
    if math.isnan(share):
        return FormattedNumber(UNDEFINED)
    if LARGEST_WRITTEN_SHARE < share < 1:
        return FormattedNumber(f">{format_number(100 * LARGEST_WRITTEN_SHARE, 6)}%", True)
    text = format_number(100 * float(share), digits)
    if text.is_rounded and re.fullmatch(r"100(\.0+)?", text):
        return format_percent(share, digits + 1)
    return FormattedNumber(f"{text}%", text.is_rounded)


def format_values(template: str, values: Mapping[str, object]) -> dict[str, str]:
    """Return the text for each placeholder of ``template``.

    A number whose placeholder is followed by "%" is in percent, and so is never rounded to 100.
    """

    def format_value(name: str) -> str:
        value = values[name]
        if not isinstance(value, numbers.Real):
            return value if isinstance(value, str) else str(value)
        if "{{" + name + "}}%" not in template:
            return format_number(value)
        text = format_percent(float(value) / 100, 4)
        return FormattedNumber(text.removesuffix("%"), text.is_rounded)

    return {name: format_value(name) for name in PLACEHOLDER.findall(template)}


def mark_approximations(template: str, texts: Mapping[str, str], sign: str = "≈") -> str:
    """Return ``template`` with ``sign`` for each "=" whose right-hand side has a rounded value.

    >>> mark_approximations("k = {{k}}, σ = {{s}}", {"k": "2", "s": format_number(2**0.5)})
    'k = {{k}}, σ ≈ {{s}}'
    """

    def replace_sign(equation: re.Match[str]) -> str:
        right_side = equation["right_side"]
        operands = (texts[name] for name in PLACEHOLDER.findall(right_side))
        return sign + right_side if any(map(is_rounded_text, operands)) else equation[0]

    return _EQUATION.sub(replace_sign, template)


def format_equation(name: str, value: SupportsFloat, digits: int = 4) -> str:
    """Return "name = 2" or "name ≈ 1.414"."""
    text = format_number(value, digits)
    return f"{name} {'≈' if text.is_rounded else '='} {text}"


def is_rounded_text(text: object) -> bool:
    return isinstance(text, FormattedNumber) and text.is_rounded


def _round_decimal(value: Decimal, digits: int) -> Decimal:
    return Context(prec=digits, rounding=ROUND_HALF_UP).plus(value)
