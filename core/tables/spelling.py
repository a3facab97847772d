"""What one cell says: the ways in which people write a number, or the lack of one."""

import math
import re
import unicodedata
from enum import IntEnum
from typing import NamedTuple


class Kind(IntEnum):
    BLANK = 0
    MISSING = 1
    NUMBER = 2
    TEXT = 3


class Spelling(NamedTuple):
    """A cell's value if the decimal mark is a point, and if it is a comma; NaN if it has none."""

    kind: Kind
    with_point: float = math.nan
    with_comma: float = math.nan


LONGEST_NUMBER = 100
MISSING = re.compile(
    r"[-–—]{1,3}|\.{1,3}|[?:/]|n[./]?a\.?|-?nan|<na>|null|none|missing|\\n|缺失|无"
    r"|#(n/a|div/0!|value!|ref!|name\?|num!|null!)",
    re.IGNORECASE,
)
INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\u200b\u200e\u200f\ufeff]")
CURRENCY = re.compile(r"^([-+(]?) ?[$€£¥₹₩] ?| ?[$€£¥₹₩]$")
NEGATIVE = re.compile(r"\(([^-+].*)\)|([^-+].*)-")
FRACTION = r"-?[1-9][0-9]{0,2}/[1-9][0-9]{0,2}"
INFINITY = re.compile(r"[-+]?(inf|infinity|∞)", re.IGNORECASE)
# Folding these to plain digits would turn 10² into 102.
RAISED_OR_FRACTION = re.compile(r"[²³¹¼-¾⁰-₉⅐-⅟]")


def _number_pattern(mark: str, other: str) -> re.Pattern[str]:
    thousands = rf"[1-9]\d{{0,2}}([{other} '’]\d{{3}})+"
    lakhs = r"[1-9]\d?(,\d\d)+,\d{3}" if other == "," else thousands
    digits = rf"({thousands}|{lakhs})([{mark}]\d*)?|(\d+([{mark}]\d*)?|[{mark}]\d+)([eE][-+]?\d+)?"
    return re.compile(rf"[-+]?({digits})")


NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}


def tidy(text: str) -> str:
    """A label without invisible characters, its accents composed and its spaces single."""
    if text.isascii() and text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def spell(cell: str) -> Spelling:
    """Read one cell.

    >>> spell("(1,250)")[1:]
    (-1250.0, -1.25)
    """
    if len(cell) > LONGEST_NUMBER or RAISED_OR_FRACTION.search(cell):
        return Spelling(Kind.TEXT)
    text = tidy(unicodedata.normalize("NFKC", cell)).replace("−", "-").replace("–", "-")
    if not text:
        return Spelling(Kind.BLANK)
    if MISSING.fullmatch(text):
        return Spelling(Kind.MISSING)
    if INFINITY.fullmatch(text):
        return Spelling(Kind.NUMBER, math.inf, math.inf)
    text = CURRENCY.sub(r"\1", text)
    if negative := NEGATIVE.fullmatch(text):
        text = "-" + (negative[1] or negative[2])
    divisor = 100 if text.endswith("%") else 1
    text = text.removesuffix("%").rstrip()
    point, comma = (_value(text, mark) / divisor for mark in ".,")
    kind = Kind.TEXT if math.isnan(point) and math.isnan(comma) else Kind.NUMBER
    return Spelling(kind, point, comma)


def _value(text: str, mark: str) -> float:
    if text.endswith(",") or not NUMBER[mark].fullmatch(text):
        return math.nan
    return float(re.sub(rf"[^-+\deE{mark}]", "", text).replace(",", "."))
