"""Labels that contain spaces, in text whose columns are aligned with spaces."""

import re
from itertools import groupby

GAP = re.compile(r" {2,}")
TOKEN = re.compile(r"\S+")
LETTER = re.compile(r"[^\W\d_]")
SPACED_LABEL = re.compile(r"[^\W\d_]\S{0,40} \S")
# In a longer text, labels with spaces need quotation marks.
MAX_CHARACTERS = 5_000_000


def quote_aligned_labels(lines: list[str]) -> list[str]:
    """Return ``lines`` with quotation marks around labels such as ``New York`` or ``Week 1``."""
    if sum(map(len, lines)) > MAX_CHARACTERS:
        return lines
    quoted: list[str] = []
    for _, group in groupby(lines, key=lambda line: bool(line.strip())):
        block = list(group)
        text = "\n".join(block[1:])
        if len(block) > 2 and "  " in text and '"' not in text and SPACED_LABEL.search(text):
            # pandas names its index on a line of its own, under the header.
            has_index_name = len(block[1].split()) == 1
            table = [block[0], *block[1 + has_index_name :]]
            table = _split_at_gaps(table) or _split_by_alignment(table) or table
            block = [table[0], *block[1 : 1 + has_index_name], *table[1:]]
        quoted += block
    return quoted


def _split_at_gaps(lines: list[str]) -> list[str] | None:
    """Return the quoted ``lines`` if gaps of two or more spaces separate all their cells."""
    header, *rows = (GAP.split(line.strip()) for line in lines)
    width = len(rows[0])
    if width < 2 or len(header) not in (width - 1, width) or any(len(r) != width for r in rows):
        return None
    spaced = [cell for row in rows for cell in row if " " in cell]
    if not all(LETTER.search(cell) and not re.search(r" (-?\d*\.|-)\d+$", cell) for cell in spaced):
        return None
    # If every line has as many words, "Ann 1" is a label and a value, unlike "Week 1", "Week 2".
    is_even = len({len(line.split()) for line in lines}) == 1
    stems = {cell.rstrip("0123456789") for cell in spaced if cell[-1].isdigit()}
    if is_even and len(stems) > 1:
        return None
    return [" ".join(map(_quote_cell, row)) for row in (header, *rows)]


def _split_by_alignment(lines: list[str]) -> list[str] | None:
    """Return the quoted ``lines`` if one label precedes columns that are aligned in all of them."""
    spans = [[token.span() for token in TOKEN.finditer(line)] for line in lines]
    column_count = 0
    for column in zip(*map(reversed, spans), strict=False):
        starts, ends = map(set, zip(*column, strict=True))
        is_aligned = len(ends) == 1 or len(starts) == 1
        if not is_aligned or min(starts) == 0:
            break
        column_count += 1
    if not column_count:
        return None
    boundary = min(row[-column_count][0] for row in spans)
    corner, *labels = (line[:boundary].strip() for line in lines)
    is_separate = all(line[boundary - 1] == " " for line in lines)
    if not is_separate or not all(LETTER.search(text) and "  " not in text for text in labels):
        return None
    has_number = any(" " in text and not LETTER.search(text.split()[-1]) for text in labels)
    has_header = all(LETTER.search(name) for name in lines[0].split())
    if has_number and corner and (" " in corner or not has_header):
        return None
    return [f"{_quote_cell(line[:boundary].strip())} {line[boundary:]}" for line in lines]


def _quote_cell(cell: str) -> str:
    return f'"{cell}"' if " " in cell else cell
