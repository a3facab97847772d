"""A typed answer such as 105/17, 6.176, 6,176 or sqrt(3), read as a number."""

import contextlib
import math
import re
from itertools import product

from ..errors import InputError
from .expressions import ExpressionParser
from .tokens import build_tree, normalize_characters

MAX_ANSWER_LENGTH = 80


def parse_answer(text: str) -> list[float]:
    """Return every value that a typed answer may mean.

    Parameters
    ----------
    text : str
        One value in the notation of a matrix entry, of at most 80 characters. It may follow
        ``=`` or ``≈``, and end in ``%`` or ``°``.

    Returns
    -------
    list of float
        More than one where the text is ambiguous: a comma may be a decimal or a thousands
        separator, 95% may be 95 or 0.95, and 1/3√2 may be 1/(3√2) or (1/3)√2.

    Raises
    ------
    InputError
        If no reading is a finite real number.

    Examples
    --------
    >>> parse_answer("6,176"), parse_answer("k = 1 1/2")
    ([6.176, 6176.0], [1.5])
    """
    if not isinstance(text, str):
        raise InputError("typed.not_text")
    if len(text) > MAX_ANSWER_LENGTH:
        raise InputError("typed.too_long", limit=MAX_ANSWER_LENGTH)
    answer = re.split(r"[=≈]", normalize_characters(text))[-1].strip(" \t\n$~").rstrip(".°")
    expression = re.sub(r"(?<=[\d)]) *[xX] *(?=[\d(√])", "*", answer.removesuffix("%"))
    ungrouped = re.sub(r"(?<=\d)\s(?=\d{3}(?!\d))", "", expression)
    spellings = [
        ungrouped.replace(",", "."),
        re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", ungrouped),
        expression,
    ]
    values = []
    for spelling, extend_denominator in product(spellings, (True, False)):
        with contextlib.suppress(ValueError, ArithmeticError):
            values.append(float(ExpressionParser(build_tree(spelling), extend_denominator).parse()))
    if answer.endswith("%"):
        values += [value / 100 for value in values]
    if not values or not all(map(math.isfinite, values)):
        raise InputError("typed.answer")
    return list(dict.fromkeys(values))
