"""The one matrix grammar, for typed boxes, pasted text and text files."""

import re
from fractions import Fraction
from itertools import zip_longest

import numpy as np

from ..checks import Array
from ..errors import InputError
from .arithmetic import format_entry
from .constructors import Entries
from .literals import MatrixParser
from .printouts import convert_printout, strip_frame
from .tokens import build_tree, normalize_characters

type Rows = tuple[tuple[Fraction, ...], ...]

MAX_EXACT_LENGTH = 20_000
MAX_FLOAT_ENTRIES = 6_000_000


def parse_matrix(text: str) -> Rows:
    """Read a matrix as people type it, or as mathematical software prints it.

    Parameters
    ----------
    text : str
        At most 20,000 characters: rows of numbers, or the notation of NumPy, PyTorch, SymPy,
        MATLAB, R, Wolfram or LaTeX. It is parsed, and never executed.

    Returns
    -------
    tuple of tuples of fractions.Fraction
        The m rows of n entries. An irrational entry holds its nearest float.

    Raises
    ------
    InputError
        Unless the whole of ``text`` has exactly one reading as a real matrix.

    Examples
    --------
    >>> parse_matrix("[1, 1/2; 0.25, 3]") == parse_matrix("np.array([[1, .5], [1/4, 3]])")
    True
    >>> [float(entry) for entry in parse_matrix("1½ √2 10²")[0]]
    [1.5, 1.4142135623730951, 100.0]
    """
    if not isinstance(text, str):
        raise InputError("typed.not_text")
    if len(text) > MAX_EXACT_LENGTH:
        raise InputError("typed.too_long", limit=MAX_EXACT_LENGTH)
    return tuple(map(tuple, _parse_entries(text, MatrixParser(exact=True))))


def parse_float_matrix(text: str) -> Array:
    """Read the same notations as ``parse_matrix`` into floats, with NaN for a missing entry."""
    if _estimate_entry_count(text) > MAX_FLOAT_ENTRIES:
        raise InputError("typed.too_many_entries")
    return _parse_entries(text, MatrixParser(exact=False)).astype(np.float64)


def format_matrix(rows: Rows) -> str:
    """One line that ``parse_matrix`` reads back exactly."""
    return "; ".join(" ".join(map(format_entry, row)) for row in rows)


def _estimate_entry_count(text: str) -> int:
    separator_count = text.count(",") + text.count("&")
    return separator_count or len(text.split(maxsplit=MAX_FLOAT_ENTRIES))


def _parse_entries(text: str, parser: MatrixParser) -> Entries:
    text = strip_frame(normalize_characters(text))
    if cells := _split_spreadsheet_cells(text):
        return parser.parse_cells([[build_tree(cell) for cell in row] for row in cells])
    entries = np.atleast_2d(parser.parse(build_tree(convert_printout(text))))
    if entries.ndim != 2:
        raise InputError("typed.dimensions")
    return entries


def _split_spreadsheet_cells(text: str) -> list[list[str]]:
    """Split lines of tab- or semicolon-separated cells, in which a comma is a decimal separator.

    Returns an empty list if ``text`` has another form.
    """
    lines = list(filter(str.strip, text.splitlines()))
    if re.search(r"[\[{=*&]|,\s", text):
        return []
    if (
        ";" not in text
        and all("\t" in line for line in lines)
        and re.search(r"\S *+\t++ *+\S", text)
    ):
        columns = zip_longest(*(line.split("\t") for line in lines), fillvalue="")
        rows = list(map(list, zip(*(x for x in columns if "".join(x).strip()), strict=True)))
    elif len(lines) > 1 and all(
        re.fullmatch(r" *+[^\s;]++(?: *+; *+[^\s;]++)++ *+", x) for x in lines
    ):
        rows = [line.split(";") for line in lines]
        if all("," in cell for row in rows for cell in row):
            raise InputError("typed.comma", text=lines[0][:30])
    else:
        return []
    if thousands := re.search(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)", text):
        raise InputError("typed.comma", text=thousands[0])
    return [[cell.replace(",", ".") for cell in row] for row in rows]
