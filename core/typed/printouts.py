"""What surrounds a matrix that is copied from a console, a script or a document.

Each rule matches a complete construct of its language. Any other text is left for the parser,
which refuses it.
"""

import re
from collections.abc import Sequence

from ..errors import InputError

_LINE_START = r"(?m)^[^\S\n]*+"
_VARIABLE = r"(?:\\[a-z]++ ?)?\{?[^\W\d][\w.]*+\}?(?:_\{\w++\})?"
_FRAME_RULES = (
    rf"\A\s*+>> .*+(?=\s++{_VARIABLE} =[^\S\n]*+\n)",  # a MATLAB command above its output
    _LINE_START + r"(?:```\w*+|(?:import|from) [\w.]++[ \w,*]*+)[^\S\n]*+$",
    _LINE_START + r"(?:Parameter containing:|(?:Diagonal|Permutation) Matrix)[^\S\n]*+$",
    _LINE_START + rf"(?:>{{1,3}}|In ?\[\d+\]:=?) (?:{_VARIABLE}|\w++\({_VARIABLE}\))[^\S\n]*+$",
    _LINE_START + r"(?:>{1,3} |(?:In|Out) ?\[\d+\](?://MatrixForm)?(?::=?|=)|##(?= ++\[))",
    _LINE_START + rf"(?:print|disp|display)\({_VARIABLE}\);?[^\S\n]*+$",
    # A comment starts with a word, so that neither 50 % 20 % nor #N/A is one.
    r"(?<![^\s;,\]])(?:# |%++ ?)[^\W\d].*+",
)
_MATH_DELIMITERS = re.compile(
    r"\$\$?([^$]*+)\$\$?|\\[\[(](.*)\\[\])]|\\begin\{equation\*?\}(.*)\\end\{equation\*?\}",
    re.DOTALL,
)
ASSIGNMENT = re.compile(rf"\s*+{_VARIABLE}[^\S\n]*+(?:=|<-|:=)")
_TERMINATOR = re.compile(r"(?<=[\])}'])\s*+(?:// ?MatrixForm\s*+)?[;,.]?\Z")

_MATLAB_SIZE = re.compile(r"\s*+(\d++)[*x](\d++)(?: \w++ (?:matrix|\w++ vector))?[^\S\n]*+\n")
MATLAB_SCALE = re.compile(r"\s*+(1\.0*+e[-+]\d++) ++\*[^\S\n]*+\n")
MATLAB_COLUMNS = re.compile(_LINE_START + r"Columns? \d++(?: (?:through|and|to) \d++)?:?[^\S\n]*+$")
R_HEADER = re.compile(_LINE_START + r"(?:\[,\d++\][^\S\n]*+)++$")
R_ROW_LABEL = re.compile(_LINE_START + r"\[\d++,\](?=[^\S\n]++[^\s\[])")
# Column names, unlike prose, are indented past the row labels or start the text.
_R_NAMES = re.compile(r"(?m)(?:\A|^ {4,}+)[^\W\d][\w. ]*+$(?=\n *+\[1,\])")
_FIRST_WORD = re.compile(_LINE_START + r"(?:\[\d++,\]|[^\W\d][\w.]*+)(?= )")
_SYMPY_BRACKETS = str.maketrans("⎡⎢⎣⎤⎥⎦", "[[[]]]")


def strip_frame(text: str) -> str:
    """Remove prompts, imports, comments, code fences and math delimiters."""
    if text.lstrip().startswith(">>> "):
        text = re.sub(r"(?m)^\.\.\. ", "", text)
    if "[[" not in text:  # MATLAB continues a line with three dots; NumPy abridges with them
        text = re.sub(r"(?<=[\d.,;)]) ?\.\.\. *+\n", " ", text)
    for rule in _FRAME_RULES:
        text = re.sub(rule, " ", text)
    delimited = _MATH_DELIMITERS.fullmatch(text.strip())
    return delimited[delimited.lastindex or 0] if delimited else text


def convert_printout(text: str) -> str:
    """Rewrite an assignment, or what MATLAB, Octave, R or SymPy prints, as a matrix literal."""
    assignment = ASSIGNMENT.match(text)
    text = _TERMINATOR.sub("", text[assignment.end() if assignment else 0 :].strip())
    if R_HEADER.match(text):
        return _join_column_blocks([_FIRST_WORD.sub("", block) for block in R_HEADER.split(text)])
    if R_ROW_LABEL.search(text):
        return _join_column_blocks([R_ROW_LABEL.sub("", block) for block in _R_NAMES.split(text)])
    if text[:1] in ("[", "⎡"):
        return _remove_sympy_spacer_rows(text.translate(_SYMPY_BRACKETS))
    size = _MATLAB_SIZE.match(text) if assignment else None
    text = text[size.end() if size else 0 :]
    scale = MATLAB_SCALE.match(text)
    blocks = MATLAB_COLUMNS.split(text[scale.end() if scale else 0 :])
    if not (size or scale or blocks[1:]):
        return text
    rows = _join_column_blocks(blocks)
    lines = rows.splitlines() or [""]
    if size and (len(lines), len(lines[0].split())) != (int(size[1]), int(size[2])):
        raise InputError("typed.abridged")
    return f"{scale[1]} * [{rows}]" if scale else f"[{rows}]"


def _join_column_blocks(blocks: Sequence[str]) -> str:
    """Put side by side the blocks in which a wide matrix is printed."""
    line_lists = [list(filter(str.strip, block.splitlines())) for block in blocks if block.strip()]
    if len(set(map(len, line_lists))) > 1:
        raise InputError("typed.abridged")
    return "\n".join(map(" ".join, zip(*line_lists, strict=True)))


def _remove_sympy_spacer_rows(text: str) -> str:
    lines = text.splitlines()
    has_spacers = all(re.fullmatch(r"\s*+\[ ++\]\s*+", line) for line in lines[1::2])
    return "\n".join(lines[::2]) if has_spacers else text
