"""The data that each figure draws."""

from dataclasses import replace

import numpy as np

from core.exact import by_hand
from core.exact.by_hand import FullSVD
from core.exact.surds import Numbers, convert_entries, fractions
from core.palette import Role
from core.roundoff import multiply_without_roundoff
from core.typed.matrices import Rows, parse_matrix
from lessons.shared.cache import cached, drawing
from lessons.shared.figures import Frame
from lessons.shared.panels import Cells, decimals
from lessons.shared.text import label
from lessons.shared.working import (
    Grid,
    Line,
    Lit,
    Sheet,
    Tinted,
    Words,
    captioned,
    equation,
    grid,
    product,
    sign_between,
)

from . import stages
from .settings import PAIRS, TURN

SIGNS_EXAMPLE = parse_matrix("10 20; -3 4")
TURN_STEP = 5
ENTRY_WIDTH = 7


@cached
def decomposed(A: Rows) -> FullSVD:
    return by_hand.full_svd(convert_entries(A))


@drawing
def walk(A: Rows) -> object:
    return stages.sheets(decomposed(A))


@drawing
def perpendicular_images(A: Rows) -> object:
    svd = decomposed(A)
    images = svd.compute_images()
    dots = multiply_without_roundoff(images.T, images)
    lit: Lit = [(j, j, "sigma") for j in range(svd.compact.rank)]
    left, right = grid(images.T, "(AV)ᵀ", scale=None), grid(images, "AV", scale=None)
    sheet = product(left, right, grid(dots, "VᵀAᵀAV", lit=lit, scale=None), (0, len(dots) - 1))
    return [captioned(sheet, label("images"))]


@drawing
def subspaces(A: Rows) -> object:
    svd = decomposed(A)
    (m, n), r = svd.A.shape, svd.compact.rank
    U, Sigma, Vt = stages.factors(svd)
    columns: Lit = [(i, j, "u" if j < r else "rival") for i, j in np.ndindex(m, m)]
    rows: Lit = [(i, j, "v" if i < r else "accent") for i, j in np.ndindex(n, n)]
    line = equation(grid(svd.A, "A"), replace(U, lit=columns), Sigma, replace(Vt, lit=rows))

    def space(name: str, dimension: int, role: Role) -> Tinted:
        return Tinted(
            [
                Words(label("space.dimension", space=label(f"space.{name}"), count=dimension)),
                "     ",
            ],
            role,
        )

    left = [space("column", r, "u"), space("left_null", m - r, "rival")]
    right = [space("row", r, "v"), space("null", n - r, "accent")]
    return [captioned(Sheet([line, left, right]), "")]


def signed(u: tuple[bool, ...], v: tuple[bool, ...]) -> tuple[Numbers, Numbers, Numbers]:
    """U, V and UΣVᵀ. With nothing reversed, each u has the wrong sign for its v."""
    svd = decomposed(SIGNS_EXAMPLE)
    U, V = by_hand.reversing(-svd.U, u), by_hand.reversing(svd.V, v)
    return U, V, (U @ svd.Sigma @ V.T).astype(float)


def outcome(result: Numbers) -> str:
    sign = by_hand.sign_against(result, fractions(SIGNS_EXAMPLE))
    return {1: "same", -1: "negated", 0: "other"}[sign]


@drawing
def signs(u: tuple[bool, ...], v: tuple[bool, ...]) -> object:
    svd, (U, V, result) = decomposed(SIGNS_EXAMPLE), signed(u, v)
    parts: list[Grid] = [grid(U, "U", "u"), stages.factors(svd)[1], grid(V.T, "Vᵀ", "v")]
    sign = " = " if outcome(result) == "same" else " ≠ "
    line: Line = [*parts, sign_between(*parts), grid(result, "UΣVᵀ"), sign, grid(svd.A, "A")]
    return [Sheet([line], label(f"signs.{outcome(result)}"))]


@drawing
def turning(pair: str) -> object:
    A = np.array(PAIRS[pair], dtype=float)

    def frame(degrees: int) -> Frame:
        V, images, dots = by_hand.turned_pair(A, degrees)
        works = bool(np.isclose(dots[0, 1], 0))
        role: Role = "sigma" if works else "accent"
        panels = [
            Cells(decimals(A), "A"),
            Cells(decimals(V), "V", role="v", entry_width=ENTRY_WIDTH),
            Cells(decimals(images), "AV", entry_width=ENTRY_WIDTH),
            Cells(
                decimals(dots),
                "(AV)ᵀ(AV)",
                lit=[(0, 1, role), (1, 0, role)],
                entry_width=ENTRY_WIDTH,
            ),
        ]
        story = "no" if not works else "swapped" if dots[0, 0] < dots[1, 1] - 1e-9 else "yes"
        return Frame(panels, stop=degrees, name=f"{degrees}°", caption=label(f"turn.{story}"))

    return [frame(degrees) for degrees in range(TURN.low, TURN.high + 1, TURN_STEP)]
