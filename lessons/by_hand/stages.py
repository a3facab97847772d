"""The hand calculation, written out one stage to a sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from core.exact.by_hand import FullSVD
from core.exact.surds import Numbers
from core.palette import Role
from lessons.shared.notation import subscript
from lessons.shared.text import label
from lessons.shared.working import (
    Grid,
    Line,
    Root,
    Sheet,
    Tinted,
    build_sigma_grid,
    captioned,
    equals,
    equation,
    grid,
    is_rounded_line,
    product,
    sign_between,
    written,
)

POWERS = ("", "λ", "λ²", "λ³", "λ⁴")


def sheets(svd: FullSVD) -> list[Sheet]:
    (m, n), r = svd.A.shape, svd.compact.rank

    def staged(name: str, symbol: str, shape: tuple[int, ...], role: Role, sheet: Sheet) -> Sheet:
        sheet = captioned(sheet, label(f"stage.{name}", m=m, n=n, r=r))
        return replace(sheet, symbol=symbol, verb=label(f"verb.{name}"), shape=shape, role=role)

    def stages() -> Iterator[Sheet]:
        A = grid(svd.A, "A")
        yield staged("matrix", "A", (m, n), "ink", Sheet([[A]]))
        gram = product(grid(svd.A.T, "Aᵀ"), A, grid(svd.gram, "AᵀA", scale=None))
        yield staged("gram", "AᵀA", (n, n), "ink", gram)
        yield staged("roots", "λ", (1, n), "sigma", _roots(svd))
        for j in range(n):
            name = "repeated" if svd.is_repeated(j) else "right" if j < r else "null"
            yield staged(name, f"v{subscript(j + 1)}", (n, 1), "v", _right(svd, j))
        yield staged("values", "Σ", (m, n), "sigma", _values(svd))
        for j in range(m):
            name, sheet = ("left", _left(svd, j)) if j < r else ("complete", _complete(svd, j))
            yield staged(name, f"u{subscript(j + 1)}", (m, 1), "u", sheet)
        yield staged("check", "UΣVᵀ", (m, n), "ink", _check(svd))

    return list(stages())


def factors(svd: FullSVD) -> tuple[Grid, Grid, Grid]:
    return grid(svd.U, "U", "u"), build_sigma_grid(svd.Sigma), grid(svd.V.T, "Vᵀ", "v")


def _roots(svd: FullSVD) -> Sheet:
    negated, gram = grid(-svd.gram, "λI − AᵀA", scale=None), grid(svd.gram, "", scale=None)
    rows = [
        [["λ − ", *gram.rows[i][i]] if i == j else entry for j, entry in enumerate(row)]
        for i, row in enumerate(negated.rows)
    ]
    roots = [
        Tinted([f"λ{subscript(j + 1)}", *equals(root), "     "], "sigma")
        for j, root in enumerate(svd.eigenvalues)
    ]
    polynomial = _polynomial(svd.polynomial)
    sign = " ≈ " if negated.rounded or is_rounded_line(polynomial) else " = "
    determinant: Line = ["det", replace(negated, rows=rows), Tinted([sign, *polynomial], "ink")]
    return Sheet([determinant, roots])


def _polynomial(coefficients: Sequence[Fraction | float]) -> Line:
    degree = len(coefficients) - 1
    line: Line = [POWERS[degree]]
    for power, c in zip(range(degree - 1, -1, -1), coefficients[1:], strict=True):
        size = [] if abs(c) == 1 and power else written(-c if c < 0 else c)
        line = [*line, " − " if c < 0 else " + ", *size, POWERS[power]] if c else line
    return line


def _right(svd: FullSVD, j: int) -> Sheet:
    index, shifted, v = subscript(j + 1), svd.shifted(j), svd.V[:, [j]]
    scale = float(svd.gram.trace())
    matrix = grid(shifted, f"AᵀA − λ{index}I", scale=scale)
    zero = grid(shifted @ v, "", scale=scale)
    vector = grid(v, f"v{index}", "v")
    line: Line = [matrix, vector, sign_between(matrix, vector), zero]
    return Sheet([line, [Tinted([f"λ{index}", *equals(svd.eigenvalues[j])], "sigma")]])


def _values(svd: FullSVD) -> Sheet:
    def root(j: int) -> Line:
        square, sigma = svd.eigenvalues[j], svd.Sigma[j, j]
        inside = written(square)
        plain = list(written(sigma)) == [Root(inside)] or is_rounded_line(inside)
        shown: Line = [] if plain else [" = ", Root(inside)]
        return [f"σ{subscript(j + 1)}", *shown, *equals(sigma), "     "]

    values = [Tinted(root(j), "sigma") for j in range(min(svd.A.shape))]
    return Sheet([[build_sigma_grid(svd.Sigma)], values])


def _left(svd: FullSVD, j: int) -> Sheet:
    index, v = subscript(j + 1), svd.V[:, [j]]
    image = grid(svd.compute_images()[:, [j]], f"Av{index}")
    u = grid(svd.U[:, [j]], f"u{index}", "u")
    sheet = product(grid(svd.A, "A"), grid(v, f"v{index}", "v"), image, (len(svd.A) - 1, 0))
    sigma = Tinted(written(svd.Sigma[j, j]), "sigma")
    sign = " ≈ " if is_rounded_line(sigma.line) else sign_between(image, u)
    return replace(sheet, lines=[[*sheet.lines[0], sign, sigma, u]])


def _complete(svd: FullSVD, j: int) -> Sheet:
    u = svd.U[:, [j]]
    name = f"u{subscript(j + 1)}"
    zero = grid(svd.A.T @ u, f"Aᵀ{name}", scale=_size(svd.A))
    return product(grid(svd.A.T, "Aᵀ"), grid(u, name, "u"), zero)


def _check(svd: FullSVD) -> Sheet:
    # Multiplied out afresh, so that the check is a real one.
    rebuilt = grid(svd.U @ svd.Sigma @ svd.V.T, "A", scale=_size(svd.A), digits=6)
    return Sheet([equation(rebuilt, *factors(svd))])


def _size(matrix: Numbers) -> float:
    return float(np.abs(matrix).max())
