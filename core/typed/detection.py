"""Telling a matrix in mathematical notation from a table of delimited cells."""

import re

from .constructors import CONSTRUCTOR_NAMES
from .printouts import ASSIGNMENT, MATLAB_COLUMNS, MATLAB_SCALE, R_HEADER, R_ROW_LABEL, strip_frame
from .tokens import normalize_characters

INSPECTED_CHARACTERS = 4_000

_CONSTRUCTOR = rf"(?:\w++\.)*+(?:{'|'.join(sorted(CONSTRUCTOR_NAMES))})"
# A scalar factor or an assignment may precede these, on any line.
_LITERAL_START = re.compile(
    r"(?m)^(?:[^\n=,;\t\"]{1,40}(?:=|<-))?(?:[-+*/\d.()√ ]|(?:\w++\.)?sqrt)*+"
    rf"(?:(?<!\w){_CONSTRUCTOR}[(\[]\s*+(?:[\[({{'\"]|\w++(?: ?=|[(:])|[-\d.]++[,/:])"
    r"|[\[{]\s*+[\[{]|⎡)|\\begin\{\w*(?:matrix|array)"
    r"|\A\s*+\((?:\s*+\(|(?:[-\d./ ]++,)++[-\d./ ]++\)\s*+,?\s*+\()"
)
_VALUE_NAME = (
    r"(?i:(?:\w++\.)?(?:sqrt|pi|nan|sin|cos|exp))|根号|NA|(?<=[\d.])(?:[eE](?=[-+]?\d)|[ij]\b)"
)
# In a text with no words: a radical, a power, an imaginary unit, LaTeX's & or a partition.
_MATHEMATICS = re.compile(
    r"(?i:sqrt|\bpi\b)|根号|[√∛π^&⁰¹²³⁴-⁹¼-¾⅐-⅞]|[\d.][ij]\b|\d ++-?(?!\d{3}\b)[\d.]++ *+\|"
)
# A row label such as [1] or [0, 10), followed by other cells.
_BRACKETED_LABEL = re.compile(r"\s*+\[[^\[\];\n]*?[\])][\s,;]*+[\w\"]")


def is_matrix_notation(text: str) -> bool:
    """Whether ``text`` is for ``parse_float_matrix``, judged by its first characters."""
    head = strip_frame(normalize_characters(text[:INSPECTED_CHARACTERS])).strip()
    if _LITERAL_START.search(head) or (R_HEADER.match(head) and R_ROW_LABEL.search(head)):
        return True
    assignment = ASSIGNMENT.match(head)
    body = head[assignment.end() :] if assignment else head
    if re.match(rf"\s*+[\[{{]\s*+(?:[-+.\d√(¼-¾]|{_VALUE_NAME})", body):
        return not _BRACKETED_LABEL.match(body) or text.rstrip().endswith(("]", "];"))
    if MATLAB_SCALE.match(body) or MATLAB_COLUMNS.search(body):
        return True
    if assignment and re.match(r"\s*+\d++[*x]\d", body):  # a MATLAB live script's size line
        return True
    if re.search(r"[^\W\d_⁰¹²³⁴-⁹¼-¾⅐-⅞πᵀ]", re.sub(_VALUE_NAME, "", body)):
        return False
    is_printed = assignment is not None and not body.partition("\n")[0].strip()
    return is_printed or _has_row_separators(body) or bool(_MATHEMATICS.search(body))


def _has_row_separators(text: str) -> bool:
    """Whether semicolons end rows, as in ``1 2; 3 4``, and do not separate cells."""
    lines = [line.rstrip() for line in text.splitlines() if line.strip()]
    if ";" not in text or not re.search(r"[\d.)][ ,]++[-\d.(]", text):
        return False
    return len(lines) == 1 or "[" in text or all(";" not in line[:-1] for line in lines)
