"""Arithmetic on typed numbers, exact while the result is a fraction of moderate length."""

import math
import operator
import re
from collections.abc import Callable
from fractions import Fraction

# Longer numerators and denominators would make exact matrix arithmetic slow.
MAX_EXACT_BITS = 340
MAX_EXACT_ROOT = 12
# The sine of the float nearest to π is not 0, but is below this multiple of the argument.
TRIGONOMETRIC_ROUNDOFF = 4e-16
OPERATORS: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
FUNCTIONS = {"sin": math.sin, "cos": math.cos, "exp": math.exp}
_POWER_OPERAND = r"([\d.]+|π)"
_FACTOR = f"√?{_POWER_OPERAND}"

# A float is a missing entry, or an entry of a table, which needs no exact value.
type Number = Fraction | float


class IrrationalNumber(Fraction):
    """The float nearest to a value such as √3, with the ``expression`` that evaluates to it."""

    expression = ""


def make_irrational(value: float, expression: str) -> Number:
    if math.isnan(value):
        return value
    number = IrrationalNumber(value)
    number.expression = expression
    return number


def format_entry(number: Number) -> str:
    """Return text without spaces that evaluates to exactly ``number``."""
    if isinstance(number, IrrationalNumber):
        return number.expression or repr(float(number))
    decimal = f"{float(number):.15g}"
    return str(number) if isinstance(number, float) or Fraction(decimal) != number else decimal


def negate_number(number: Number) -> Number:
    if isinstance(number, IrrationalNumber):
        return make_irrational(-float(number), f"-{_format_operand(number)}")
    return -number


def apply_operator(symbol: str, left: Number, right: Number) -> Number:
    """Evaluate one of + - * / ^. Raises ``ArithmeticError`` or ``ValueError`` if undefined."""
    if _is_exact(left) and _is_exact(right):
        a, b = Fraction(left), Fraction(right)
        exact = _compute_exact_power(a, b) if symbol == "^" else Fraction(OPERATORS[symbol](a, b))
        if exact is not None and _count_bits(exact) <= MAX_EXACT_BITS:
            return exact
    value = float((math.pow if symbol == "^" else OPERATORS[symbol])(float(left), float(right)))
    if isinstance(left, float) or isinstance(right, float):
        return value
    if value == 0 and left and right and symbol in "*/^":
        raise OverflowError("the result underflows")
    if symbol == "^" and right == Fraction(1, 2):
        return make_irrational(math.sqrt(left), f"√{_format_operand(left)}")
    is_power = symbol == "^"
    left_text = _format_operand(left, _POWER_OPERAND if is_power else f"-?{_FACTOR}")
    right_text = _format_operand(right, _POWER_OPERAND if is_power else _FACTOR)
    return make_irrational(value, left_text + symbol + right_text)


def compute_root(number: Number, degree: Fraction = Fraction(2)) -> Number:
    if number < 0 and degree % 2 == 1:
        return negate_number(compute_root(negate_number(number), degree))
    return apply_operator("^", number, 1 / degree)


def apply_function(name: str, argument: Number) -> Number:
    value = FUNCTIONS[name](argument)
    if name != "exp" and abs(value) < TRIGONOMETRIC_ROUNDOFF * min(math.fabs(argument), 100):
        return Fraction(0)
    return make_irrational(value, f"{name}({format_entry(argument)})")


def _is_exact(number: Number) -> bool:
    return not isinstance(number, IrrationalNumber | float)


def _count_bits(number: Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def _compute_exact_power(base: Fraction, exponent: Fraction) -> Fraction | None:
    degree = exponent.denominator
    if degree > MAX_EXACT_ROOT or abs(exponent) * (_count_bits(base) - 1) > MAX_EXACT_BITS:
        return None
    if degree == 1:
        return base**exponent.numerator
    root = Fraction(*(round(math.pow(part, 1 / degree)) for part in base.as_integer_ratio()))
    return root**exponent.numerator if root**degree == base else None


def _format_operand(number: Number, bare_pattern: str = _FACTOR) -> str:
    """Return ``number`` in parentheses, unless its text matches ``bare_pattern``."""
    text = format_entry(number)
    return text if re.fullmatch(bare_pattern, text) else f"({text})"
