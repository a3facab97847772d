"""Working as it is written on a board: lines of fractions, radicals and matrices."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction

import numpy as np

from core.exact.surds import Numbers, Surd, split_square
from core.exact.svd import Eigenvalue, QuadraticRoot
from core.formatting import FormattedNumber, is_rounded_text
from core.palette import Role
from core.roundoff import remove_roundoff

from .notation import LONGEST_INTEGER, latex, number, subscript
from .text import label

WIDEST_MATRIX = 34  # characters; a matrix that would be wider is shown in decimals
MAX_EXACT_DIGITS = 7  # a terminating decimal with no more digits is written in full

type Lit = Sequence[tuple[int, int, Role]]


@dataclass(frozen=True)
class Over:
    top: Line
    bottom: Line


@dataclass(frozen=True)
class Root:
    inside: Line


@dataclass(frozen=True)
class Tinted:
    line: Line
    role: Role


@dataclass(frozen=True)
class Words:
    """Upright text. In any other string, letters are set as mathematics."""

    text: str


@dataclass(frozen=True)
class Grid:
    """A matrix under its name. ``lit`` tints and ``faded`` greys the entries at (row, column)."""

    rows: Sequence[Sequence[Line]]
    name: str
    role: Role = "ink"
    _: KW_ONLY
    lit: Lit = ()
    faded: Sequence[tuple[int, int]] = ()
    rounded: bool = False
    part: str = ""  # "left", "right" or "product", in a product that can be explored


type Line = "Sequence[str | Over | Root | Tinted | Words | Grid]"


@dataclass(frozen=True)
class Sheet:
    """One stage. ``symbol``, ``verb`` and ``shape`` stand for it in the diagram of all stages."""

    lines: Sequence[Line]
    caption: str = ""
    _: KW_ONLY
    symbol: str = ""
    verb: str = ""
    shape: tuple[int, ...] = ()
    role: Role = "ink"
    sums: Sequence[Sequence[Line]] = ()  # how each entry of the product arises
    entry: tuple[int, int] = (0, 0)  # the one that is shown first


def captioned(sheet: Sheet, caption: str) -> Sheet:
    """With a word on exploring the product, if there is one, and on rounding, if there is any."""
    rounded = any(isinstance(x, Grid) and x.rounded for line in sheet.lines for x in line)
    notes = {"point": bool(sheet.sums), "rounded": rounded}
    added = [label(f"working.{name}") for name, applies in notes.items() if applies]
    return replace(sheet, caption="".join([caption, *added]).strip())


def sign_between(*grids: Grid) -> str:
    return " ≈ " if any(matrix.rounded for matrix in grids) else " = "


def equation(left: Grid, *factors: Grid) -> Line:
    return [left, sign_between(left, *factors), *factors]


def written(value: Eigenvalue) -> Line:
    """The exact form if there is a short one, else a decimal."""
    return _exact(value) or [_format_decimal(value)]


def is_rounded_line(line: Line) -> bool:
    return any(map(is_rounded_text, line))


def equals(value: Eigenvalue, *, as_decimal: bool = False) -> Line:
    """“= 105/17 ≈ 6.176”, leaving out whichever half says nothing."""
    exact, decimal = None if as_decimal else _exact(value), _format_decimal(value)
    ending = f" {'≈' if decimal.is_rounded else '='} {decimal}"
    if exact is None:
        return [ending]
    if len(exact) == 1 and isinstance(exact[0], str):
        return [" = ", *exact]
    return [" = ", *exact, ending]


def tex(value: Eigenvalue) -> str:
    """``written``, for a formula in prose."""
    exact = _exact(value)
    return _tex(exact) if exact else latex(_format_decimal(value))


def tex_equals(value: Eigenvalue, *operands: Eigenvalue) -> str:
    """``tex`` after =, or after ≈ if it or one of the ``operands`` on the left side is rounded."""
    is_rounded = any(is_rounded_text(tex(x)) for x in (value, *operands))
    return rf"\approx {tex(value)}" if is_rounded else f"= {tex(value)}"


def grid(
    matrix: Numbers,
    name: str,
    role: Role = "ink",
    *,
    lit: Lit = (),
    faded: Sequence[tuple[int, int]] = (),
    scale: float | None = 0.0,
    digits: int = 3,
    as_decimals: bool = False,
) -> Grid:
    """Return ``matrix`` in exact forms if they are short, else to ``digits`` significant digits.

    A float that is roundoff beside the largest entry or ``scale`` is shown as 0. Pass None for
    ``scale`` when every entry has a small relative error, however small the entry is.
    """
    forms = [[_exact(x) or [] for x in row] for row in matrix]
    widths = [max(map(_width, column)) for column in zip(*forms, strict=True)]
    is_short = all(map(all, forms)) and sum(widths) <= WIDEST_MATRIX
    if is_short and not as_decimals and not _typed_as_decimals(matrix):
        return Grid(forms, name, role, lit=lit, faded=faded)
    entries = matrix if scale is None else _remove_float_roundoff(matrix, scale)
    texts = [[_format_decimal(x, digits) for x in row] for row in entries]
    rounded = any(map(is_rounded_line, texts))
    rows = [[[text] for text in row] for row in texts]
    return Grid(rows, name, role, lit=lit, faded=faded, rounded=rounded)


def build_sigma_grid(Sigma: Numbers, name: str = "Σ") -> Grid:
    """Return the grid of a diagonal matrix of singular values, none of which is roundoff."""
    return grid(Sigma, name, "sigma", scale=None, digits=4)


def product(left: Grid, right: Grid, result: Grid, entry: tuple[int, int] = (0, 0)) -> Sheet:
    """left × right = result, with the sum behind whichever entry is pointed at."""
    sign = sign_between(left, right, result)
    name = result.name if len(result.name) == 1 else f"({result.name})"

    def sum_for(i: int, j: int) -> Line:
        pairs = [(a, row[j]) for a, row in zip(left.rows[i], right.rows, strict=True)]
        terms = [[*_factor(a), " ⋅ ", *_factor(b)] for a, b in pairs if ["0"] not in (a, b)]
        joined = [piece for term in terms for piece in (" + ", *term)][1:]
        steps = [sign_between(left, right), *joined] if terms else []
        index = subscript(i + 1) + (subscript(j + 1) if len(result.rows[i]) > 1 else "")
        return [name + index, *steps, sign, *result.rows[i][j]]

    parts = replace(left, part="left"), replace(right, part="right")
    line: Line = [*parts, sign, replace(result, part="product")]
    sums = [[sum_for(i, j) for j in range(len(row))] for i, row in enumerate(result.rows)]
    return Sheet([line], sums=sums, entry=entry)


def nonzero(matrix: Numbers, role: Role, scale: float = 0.0) -> Lit:
    """The entries that are not zero, to be ``lit``."""
    indices = np.argwhere(_remove_float_roundoff(matrix, scale).astype(float)).tolist()
    return [(i, j, role) for i, j in indices]


def _exact(value: Eigenvalue) -> Line | None:
    if isinstance(value, QuadraticRoot):
        centre, offset = _exact(value.centre), _exact(value.offset)
        if not (centre and offset):
            return None
        return [*centre, " − ", *offset[1:]] if offset[0] == "−" else [*centre, " + ", *offset]
    if isinstance(value, float):
        return None
    ratio = value.signed_square if isinstance(value, Surd) else value
    top, bottom = abs(ratio.numerator), ratio.denominator
    if max(top, bottom) > LONGEST_INTEGER:
        return None
    sign = ["−"] if ratio < 0 else []
    if not isinstance(value, Surd):
        return (
            [*sign, Over([str(top)], [str(bottom)])] if bottom > 1 else ["".join(sign) + str(top)]
        )
    (a, r), (b, s) = split_square(top), split_square(bottom)
    if r > 1 and s > 1:
        if r * s > 200:
            return [*sign, Root([Over([str(top)], [str(bottom)])])]
        a, r, s = a * r, 1, r * s  # 2/√6, as books write it, rather than √2/√3
    above, below = _times_root(a, r), _times_root(b, s)
    return [*sign, Over(above, below)] if bottom > 1 else [*sign, *above]


def _format_decimal(value: Eigenvalue, digits: int = 4) -> FormattedNumber:
    """Only a fraction can be exact here: a float stands for a number that has no short form."""
    if not isinstance(value, Fraction | int):
        return FormattedNumber(number(value, digits), is_rounded=True)
    in_full = number(Fraction(value), MAX_EXACT_DIGITS)
    return number(Fraction(value), digits) if in_full.is_rounded else in_full


def _remove_float_roundoff(matrix: Numbers, scale: float) -> Numbers:
    """Return ``matrix`` with 0 for each negligible float. Exact entries are never negligible."""
    is_float = np.array([isinstance(x, float) for x in matrix.flat], bool).reshape(matrix.shape)
    return np.where(is_float, remove_roundoff(matrix.astype(float), scale), matrix)


def _times_root(a: int, r: int) -> Line:
    return [str(a)] if r == 1 else [*([str(a)] if a > 1 else []), Root([str(r)])]


def _typed_as_decimals(matrix: Numbers) -> bool:
    denominators = [getattr(x, "denominator", 3) for x in matrix.flat]
    return all(10**9 % d == 0 for d in denominators) and any(
        d % 5 == 0 < d - 5 for d in denominators
    )


def _factor(line: Line) -> Line:
    negative = isinstance(line[0], str) and line[0].startswith("−")
    return ["(", *line, ")"] if negative else line


def _width(line: Line) -> int:
    def of(piece: object) -> int:
        if isinstance(piece, Over):
            return max(_width(piece.top), _width(piece.bottom))
        return 1 + _width(piece.inside) if isinstance(piece, Root) else len(str(piece))

    return sum(map(of, line))


def _tex(line: Line) -> str:
    def of(piece: object) -> str:
        if isinstance(piece, Over):
            return rf"\frac{{{_tex(piece.top)}}}{{{_tex(piece.bottom)}}}"
        if isinstance(piece, Root):
            return rf"\sqrt{{{_tex(piece.inside)}}}"
        return str(piece).replace("−", "-")

    return "".join(map(of, line))
