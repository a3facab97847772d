"""Computed values as a reader should see them, in a sentence or in a formula."""

import numbers
import re
from fractions import Fraction

import numpy as np

from core.formatting import FormattedNumber, format_number, format_percent, is_rounded_text

_FROM_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_TO_LATEX = str.maketrans({"−": "-", ",": "{,}", "∞": r"\infty", "%": r"\%", "–": r"\text{–}"})
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_WORD_JOINER = "\u2060"
# A fraction with a longer numerator or denominator is written as a decimal.
LONGEST_INTEGER = 10**11

number = format_number
percent = format_percent


class FormattedLatex(FormattedNumber):
    """A number, vector or matrix that is already typeset."""


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPTS)


def latex(value: object, digits: int = 4) -> FormattedLatex:
    """LaTeX for a number, fraction, vector or matrix. A string is taken to be LaTeX already."""
    match value:
        case FormattedLatex():
            return value
        case FormattedNumber():
            text = re.sub(r"×10([⁻⁰¹²³⁴-⁹]+)", r"\\times10^{\1}", value.translate(_TO_LATEX))
            return FormattedLatex(text.translate(_FROM_SUPERSCRIPTS), value.is_rounded)
        case Fraction(numerator=top, denominator=bottom) if (
            bottom > 1 and max(abs(top), bottom) <= LONGEST_INTEGER
        ):
            return FormattedLatex(rf"{'-' if top < 0 else ''}\tfrac{{{abs(top)}}}{{{bottom}}}")
        case numbers.Real():
            return latex(number(value, digits))
        case np.ndarray() | tuple() | list():
            rows = [[latex(x, digits) for x in (row if np.ndim(row) else [row])] for row in value]
            body = r" \\ ".join(" & ".join(row) for row in rows)
            is_rounded = any(is_rounded_text(entry) for row in rows for entry in row)
            return FormattedLatex(rf"\begin{{bmatrix}} {body} \end{{bmatrix}}", is_rounded)
    return FormattedLatex(str(value).replace("%", r"\%"))


def as_text(text: str) -> str:
    """Markdown that shows exactly this text, whoever wrote it."""
    # Streamlit looks for addresses, :emoji: and arrows after it has undone the escapes.
    broken = re.sub(r"(:(?=\S)|www(?=\.)|@|-(?=[->])|[<>](?=[-=]))", rf"\1{_WORD_JOINER}", text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(broken.split()))
