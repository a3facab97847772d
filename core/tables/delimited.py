"""Splitting CSV, TSV, aligned text and pasted cells into a grid."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import chardet

from ..errors import InputError
from .aligned import quote_aligned_labels
from .flags import FLAGGED_CELL
from .grid import Grid, make_grid
from .limits import MAX_COLUMNS, require_cells, require_dense_shape
from .spelling import FRACTION, Kind, spell
from .table import Note, note_if, shorten

# In the order in which they are tried. A space stands for any run of white space.
SEPARATORS = {
    "\t": "tab",
    "::": "double_colon",
    ";": "semicolon",
    "|": "bar",
    ",": "comma",
    "，": "wide",
    " ": "space",
}
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A table has too few letters to choose among more than these: its £ would pass for Cyrillic.
DETECTED_ENCODINGS = (*UNICODE, "cp1252", "gb18030")
SAMPLE_LINES = 60
SAMPLE_CHARACTERS = 400
EXCEL_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
# Comments, the fence around a code block, a Markdown table's rule, and pandas' size line.
DECORATION = re.compile(
    r"\s*+(# |```|[|+][|+: ]*+--[-|+: ]*+$|[-=]{4}[-=| ]*+$"
    r"|\[\d+ rows x \d+ columns\]\s*+$)"
)
SPACED_PERCENT = re.compile(r"(?<=\d) %(?!\S)")
# ``csv`` takes one character as its delimiter, so "::" is replaced by the ASCII unit separator.
UNIT_SEPARATOR = "\x1f"


def split_text(text: str, separator: str | None) -> tuple[Grid, str, list[Note]]:
    """The grid, the separator that made it, and what was left out on the way."""
    if hint := EXCEL_HINT.match(text):
        separator, text = separator or hint[1], text[hint.end() - 1 :]
    line_count = text.count("\n")
    require_cells(line_count)
    lines = text.split("\n")
    sample = list(islice(filter(_has_content, lines), SAMPLE_LINES))
    if not sample:
        raise InputError("table.empty")
    separator = separator or _find_separator([line[:SAMPLE_CHARACTERS] for line in sample])
    if separator == " ":
        width = len(sample[len(sample) // 2].split(maxsplit=MAX_COLUMNS))
        require_dense_shape(line_count - lines.count(""), width)
        lines = quote_aligned_labels(lines)
    else:
        require_cells(text.count(separator) + line_count)
    comments = [line for line in lines if line.startswith("# ")]
    notes = note_if("comments", comments)
    is_quoted = all(line.startswith('"') for line in sample)
    grid = make_grid(_rows(lines, separator))
    if separator in SEPARATORS and grid.lengths.max() > 1:
        notes.insert(0, Note(f"separator.{SEPARATORS[separator]}"))
    return replace(grid, has_quoted_row_names=is_quoted), separator, notes


def decode_text(data: bytes, encoding: str | None) -> tuple[str, list[Note]]:
    """Return the text of ``data``, and a note that names its encoding unless that is Unicode."""
    encoding = encoding or chardet.detect(
        data, max_bytes=len(data), include_encodings=DETECTED_ENCODINGS, no_match_encoding=None
    ).get("encoding")
    if not encoding:
        raise InputError("table.unknown_encoding")
    notes = [] if encoding.lower() in UNICODE else [Note("encoding", (encoding,))]
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding).read(), notes
    except LookupError:
        raise InputError("table.option", name="encoding", value=encoding) from None
    except UnicodeError:
        raise InputError("table.encoding", encoding=encoding.removesuffix("-sig").upper()) from None


def _has_content(line: str) -> bool:
    return bool(line.strip(' \t,;"')) and not DECORATION.match(line)


def _find_separator(sample: list[str]) -> str:
    """The first separator that cuts a number out of most of the lower lines."""
    lower = sample[len(sample) // 2 :]
    for separator in SEPARATORS:
        rows = (next(_reader([line], separator, strict=False)) for line in lower)
        # One "::" in a line is more likely part of a label.
        min_length = 3 if separator == "::" else 2
        fitting = sum(len(row) >= min_length and any(map(_could_be_value, row)) for row in rows)
        if 2 * fitting >= len(lower) and (separator != "," or _commas_separate(sample)):
            return separator
    # There is one column, or there are no numbers, or notes fill the lower lines.
    return max("\t;,", key=lambda mark: sum(mark in line for line in sample if _is_row(line)))


def _is_row(line: str) -> bool:
    return spell(line).kind == Kind.TEXT


def _could_be_value(cell: str) -> bool:
    is_number_like = re.fullmatch(f"{FRACTION}|{FLAGGED_CELL}", cell.strip())
    return spell(cell).kind != Kind.TEXT or bool(is_number_like)


def _commas_separate(sample: list[str]) -> bool:
    """False if the commas are all inside numbers that spaces separate."""
    lines = [line.split() for line in sample if "," in line]
    words = [word for line in lines for word in line if "," in word]
    if not all(re.fullmatch(r"[-+]?[\d.]+,\d+([eE][-+]?\d+)?", word) for word in words):
        return True
    if any(len(line) > 1 for line in lines):
        return False
    if len(lines) < len(sample):
        raise InputError("table.ambiguous_comma", value=shorten(words[0]))
    return True


def _reader(lines: Iterable[str], separator: str, *, strict: bool) -> Iterator[list[str]]:
    if separator == " ":
        lines = (" ".join(line.split()) for line in lines)
        lines = (SPACED_PERCENT.sub("%", line) if "%" in line else line for line in lines)
    elif separator == "::":
        lines, separator = (line.replace("::", UNIT_SEPARATOR) for line in lines), UNIT_SEPARATOR
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _rows(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    read = 0

    def counted() -> Iterator[str]:
        nonlocal read
        for line in lines:
            read += 1
            yield "\n" if DECORATION.match(line) else line + "\n"

    start = 1
    try:
        for row in _reader(counted(), separator, strict=True):
            if row:
                yield start, row
            start = read + 1
    except csv.Error:
        raise InputError("table.quotes", line=start, value=shorten(lines[start - 1])) from None
